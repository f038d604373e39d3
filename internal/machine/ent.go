package machine

import (
	"go/token"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// readEnt models a call of the client that ent has generated, or returns nil where the function is to be followed.
// Args start with the receiver.
func (m *Machine) readEnt(callee *program.Callee, args []*term.Term) *term.Term {
	if !callee.Func.Generated() || !token.IsExported(callee.Name) || strings.Contains(callee.Name, "$") || !slices.Contains(callee.Func.Package.Imports, "entgo.io/ent/dialect/sql/sqlgraph") {
		return nil
	}
	spec, _ := m.entEdge(callee)
	if spec == nil && m.prog.Func(callee.Package+".NewClient") == nil {
		return nil
	}
	m.hands, m.forks = false, false
	c := &call{Callee: callee, sig: callee.Sig, args: args}
	if spec != nil {
		return m.made(c)
	} else if callee.Owner == "" {
		return m.entFunction(c)
	}
	c.recv, c.args = m.nonNil(m.narrow(args[0])), args[1:]
	spec, role := m.entRole(c.Package, c.Owner)
	switch {
	case c.Owner == "Client" || c.Owner == "Tx" || c.Owner == "config":
		return m.entClient(c)
	case c.Owner != "selector" && (spec == nil || role == "" && !hasPrefix(c.Name, "Update", "Query")):
		return nil
	}
	return m.split(c.recv, func(recv *term.Term) *term.Term {
		one := *c
		one.recv = recv
		return m.entBuilder(&one, role)
	})
}

var entErrors = map[string]catalog.ErrorClass{"IsNotFound": catalog.Missing, "MaskNotFound": catalog.Missing, "IsConstraintError": catalog.Duplicate}

func (m *Machine) entFunction(c *call) *term.Term {
	class := entErrors[c.Name]
	switch {
	case c.Name == "NewClient" || c.Name == "Open":
		return m.returning(c, m.made(c))
	case class == "":
		return nil
	}
	is := m.inChain(c.arg(0), func(link *term.Term) logic.Cond {
		if link.Kind != term.Failure {
			return logic.False
		}
		return m.failureOfClass(link, class, term.Text(c.Name))
	})
	if c.Name == "MaskNotFound" {
		return m.choose(is, term.Nil, c.arg(0))
	}
	return term.When(is)
}

func (m *Machine) entClient(c *call) *term.Term {
	switch c.Name {
	case "Tx", "BeginTx":
		return m.begin(c)
	case "Commit":
		return m.commit(c)
	case "Rollback":
		return m.rollBack(c)
	case "ExecContext", "QueryContext":
		if c.recv.Kind == term.Pointer {
			c.recv = m.deref(c.recv)
		}
		return m.query(c)
	case "Client", "Debug":
		return m.made(c)
	case "Mutate", "OnCommit":
		return m.unreadable(c)
	}
	return m.ignore(c)
}

func (m *Machine) entBuilder(c *call, role string) *term.Term {
	runs := c.sig.Count > 0 && c.sig.Params()[0].IsContext()
	switch {
	case len(c.sig.Results()) == 0 && !runs:
		return term.Nil
	case role == "Client" || role == "" && c.Owner != "selector" || strings.HasPrefix(c.Name, "Query"):
		builder := m.made(c)
		m.note(builder, term.Nil, c)
		if c.Name == "MapCreateBulk" {
			m.callWith(c, c.arg(1), func(t *program.Type) *term.Term {
				if t.Kind == summary.Int {
					return term.Number(0, term.Sample)
				}
				return builder
			})
		}
		if !runs {
			return builder
		}
		c.recv = builder
	case c.Name == "Clone":
		return m.derive(c)
	case c.Name == "Update" && strings.HasPrefix(role, "Upsert"):
		m.applyAll(c.recv, m.list(c.arg(0)))
		return c.recv
	case !runs:
		c.recv = m.entBuilderIn(c.recv)
		return m.extend(c)
	}
	return m.runEnt(c, m.entBuilderIn(c.recv))
}

// entBuilderIn returns the builder whose embedded field a promoted method was called on.
func (m *Machine) entBuilderIn(recv *term.Term) *term.Term {
	if inner := m.deref(recv); inner.Kind == term.Field && m.historyOf(inner.Args[0]).Kind == term.List {
		return inner.Args[0]
	}
	return recv
}

func (m *Machine) runEnt(c *call, builder *term.Term) *term.Term {
	runner := &call{Callee: c.Callee, sig: c.sig, args: c.args[:1]}
	var q *entQuery
	name, panics := strings.CutSuffix(c.Name, "X")
	return m.runSpelled(runner, func(s *speller) fragment {
		q = &entQuery{speller: s}
		sql := q.spelled(builder, c.Callee)
		runner.recv = q.client
		return sql
	}, func(op *Op) *term.Term {
		if op.Access == nil {
			return m.answer(op, c)
		}
		op.Access.Model = q.entity.table
		// The update locks its own rows only after it has looked along an edge, so the transaction does not guard that look.
		for _, look := range m.ops[op.Index+1:] {
			look.Tx, look.TxUnknown = nil, true
		}
		results := c.sig.Results()
		many := len(results) > 0 && results[0].Kind == summary.Slice && results[0].Name == ""
		if name == "Scan" {
			m.scan(op, c.args[1:])
		}
		// A row that DO NOTHING skips gives no id to read, which is sql.ErrNoRows.
		err := m.errorOf(op, q.single || op.Access.Verb == Read && !many && !slices.Contains([]string{"Scan", "Exist", "Count"}, name))
		if panics {
			m.pc = m.logic.And(m.pc, m.isNil(err))
		}
		return m.resultsOf(c.sig, func(_ int, t *program.Type) *term.Term {
			switch {
			case t.IsError():
				return err
			case name == "Exist":
				return term.When(op.outcome.rows)
			case name == "Count" || t.Kind == summary.Int && (name == "Save" || name == "Exec"):
				return m.countOf(op)
			case many:
				return m.many(op.outcome.rows, q.row(op, name, t.Elem()))
			}
			return m.choose(op.outcome.rows, q.row(op, name, t), term.Nil)
		})
	})
}

// row is one of a call's results: an id, a selected value, or an entity, which keeps the client that it came from.
func (q *entQuery) row(op *Op, method string, t *program.Type) *term.Term {
	if strings.Contains(method, "ID") {
		return q.outputNamed(op, q.entity.column("ID"))
	} else if t.Kind != summary.Pointer {
		return q.output(op, 0)
	}
	names, values := []string{"config"}, []*term.Term{q.client}
	for _, field := range q.structFields(t) {
		if token.IsExported(field.Name) {
			names, values = append(names, field.Name), append(values, q.outputNamed(op, q.entity.column(field.Name)))
		}
	}
	return pointerTo(q.newCell("", t.Elem(), term.WithFields(q.of(term.Result, op, wholeRow), names, values)))
}
