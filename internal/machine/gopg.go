package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// readGoPGChain models the calls that make a query or add to one, which go-pg changes in place.
func (m *Machine) readGoPGChain(c *call) *term.Term {
	switch {
	case c.Owner != "Query":
		made := m.made(c)
		m.note(made, term.Nil, c)
		return made
	case c.Name == "Clone" || c.Name == "New" || c.Name == "WrapWith":
		return m.derive(c)
	case c.Name == "Apply":
		return m.applyAll(c.recv, m.list(c.arg(0)))
	case isGoPGGroup(c.Name):
		group := *c
		group.args = []*term.Term{m.applyAll(m.made(c), m.list(c.arg(0)))}
		return m.extend(&group)
	}
	return m.extend(c)
}

// readGoPGTransaction models Begin and RunInTransaction. On a transaction they make no savepoint, but use that transaction.
func (m *Machine) readGoPGTransaction(c *call) *term.Term {
	outer, _ := m.transactionOf(c)
	switch begins := strings.HasPrefix(c.Name, "Begin"); {
	case begins && outer == nil:
		return m.begin(c)
	case begins:
		return m.returning(c, m.handleOf(outer, "", c.sig.Results()[0]))
	case outer == nil:
		return m.transact(c)
	}
	err := m.callWith(c, m.callback(c), func(t *program.Type) *term.Term { return m.handleOf(outer, "", t) })
	m.under(m.isNil(err), func() { err = m.choose(m.pc, m.commitOf(outer).outcome.err, err) })
	return err
}

// goPGVerbs are the statements that a query's last call runs; any other selects.
var goPGVerbs = map[string]string{"Insert": "Insert", "Update": "Update", "UpdateNotZero": "Update", "Delete": "Delete", "ForceDelete": "Delete"}

// readGoPG models the call that ends a chain.
func (m *Machine) readGoPG(c *call) *term.Term {
	runner, verb := *c, cmp.Or(goPGVerbs[c.Name], "Select")
	subject := (&speller{Machine: m}).goPGSubject(c.recv)
	hooks := func(name string) {
		m.onRows(subject, func(row *term.Term) {
			m.runHook(row, name, func(*program.Type) *term.Term { return m.contextIn(c.sig, c.args) })
		})
	}
	if verb != "Select" {
		hooks("Before" + verb)
	}
	var q *goPGQuery
	return m.runSpelled(&runner, func(s *speller) fragment {
		q = s.goPGChain(c.recv)
		runner.recv = cmp.Or(q.conn, c.recv)
		q.omitsZero, q.onlyDeleted = c.Name == "UpdateNotZero", q.onlyDeleted || c.Name == "ForceDelete" && !q.withDeleted
		return q.spelledAs(verb)
	}, func(op *Op) *term.Term {
		if op.Access == nil {
			return m.answer(op, c)
		}
		if q.model != nil {
			op.Access.Model = q.model.table
		}
		var targets []*term.Term
		if c.sig.Variadic {
			targets = m.elements(c.args[len(c.args)-1])
		}
		wanted := len(q.returning) > 0 || verb == "Select" && c.Name != "Exists" && !strings.HasPrefix(c.Name, "Count")
		var many bool
		switch {
		case len(targets) > 0:
			many = m.scan(op, m.goPGTargets(targets))
		case verb == "Insert" && q.model != nil:
			m.fillKey(op, q.model)
			many = isSliceValue(m.narrow(subject))
		case wanted:
			many = m.scan(op, []*term.Term{subject})
		}
		op.outcome.err = m.errorOf(op, wanted && !many)
		m.under(m.isNil(op.outcome.err), func() { hooks("After" + verb) })
		return m.answer(op, c)
	})
}

// readGoPGText models Exec and Query. Their text is of type any, and follows the destination if there is one.
func (m *Machine) readGoPGText(c *call) *term.Term {
	runner, rest := *c, c.data()
	var targets []*term.Term
	if strings.HasPrefix(c.Name, "Query") {
		targets, rest = m.goPGTargets(rest[:1]), rest[1:]
	}
	text := rest[0]
	if c.Owner == "Stmt" {
		text = statementText(c.recv)
	}
	return m.runSpelled(&runner, func(s *speller) fragment {
		q, values := s.newGoPGQuery(), s.members(rest[len(rest)-1])
		if c.Owner == "Query" {
			q = s.goPGChain(c.recv)
			runner.recv = cmp.Or(q.conn, c.recv)
		} else if n := len(values); n > 0 && s.narrow(values[n-1]).Kind == term.Box {
			q.readModel(values[n-1]) // its fields are the named values
		}
		return s.fillIn(text, values, q.value, q.named)
	}, func(op *Op) *term.Term {
		if op.Access != nil {
			m.scan(op, targets)
			op.outcome.err = m.errorOf(op, strings.Contains(c.Name, "One"))
		}
		return m.answer(op, c)
	})
}

// goPGTargets returns the variables that rows go to, which Scan and Array may wrap.
func (m *Machine) goPGTargets(given []*term.Term) (targets []*term.Term) {
	for _, target := range given {
		if l := stepOf(m.narrow(target)); l.of(goPGPath) && slices.Contains([]string{"Scan", "Array"}, l.Name) {
			targets = append(targets, m.goPGTargets(m.spread(&call{sig: l.Sig, args: l.args}))...)
		} else {
			targets = append(targets, target)
		}
	}
	return targets
}
