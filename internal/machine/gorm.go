package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// gormSessions are the calls whose result can start any number of chains.
var gormSessions = []string{"Session", "WithContext", "Debug", "Open", "New"}

// inChainOfGORM reports whether a handle is in the middle of a chain, where GORM changes it in place.
func inChainOfGORM(handle *term.Term) bool {
	l := stepOf(handle)
	return l.Callee != nil && l.Owner == "DB" && l.Package == "gorm.io/gorm" && !slices.Contains(gormSessions, l.Name)
}

// hookedRow is the attribute of a hook's handle that holds the row which the hook is about.
const hookedRow = "hooked row"

// readGORMChain models the calls that run no statement.
func (m *Machine) readGORMChain(c *call) *term.Term {
	switch {
	case c.Name == "SetColumn":
		handle := c.recv
		if c.Owner == "Statement" && handle.Kind == term.Field {
			handle = handle.Args[0]
		}
		if row := m.attribute(handle, hookedRow); row.Kind == term.Box && row.Args[0].Kind == term.Pointer {
			s := &speller{Machine: m}
			if p := s.gormRecord(row).property(s.words(c.arg(0))); p != nil {
				m.setField(row.Type, row.Args[0].Cell, p.field, c.arg(1).Unboxed())
			}
		}
		return m.ignore(c)
	case c.Name == "RecordNotFound":
		return term.When(m.inChain(m.attribute(c.recv, "Error"), func(link *term.Term) logic.Cond {
			return logic.Of(link.Kind == term.Failure && link.Text == string(catalog.Missing))
		}))
	case c.Name == "New" || c.Name == "Session" && m.attribute(c.arg(0), "NewDB") == term.True:
		return m.made(c)
	case c.Name == "Scopes" && c.Owner == "DB":
		return m.applyAll(m.derive(c), c.arg(0))
	case c.Name == "Scopes":
		// A generic scope changes the statement in ways that are not read.
		return m.applyAll(m.derive(c), m.list(m.unknown("a scope")))
	case c.recv != nil && inChainOfGORM(c.recv) && !slices.Contains(gormSessions, c.Name):
		return m.extend(c)
	case c.recv != nil && c.recv.Kind == term.Result:
		// A handle that goes on from a statement keeps its error.
		handle := m.derive(c)
		m.setAttribute(handle, "Error", m.attribute(c.recv, "Error"))
		return handle
	}
	return m.derive(c)
}

// gormCall is a call that runs a statement. Its args have no context, and the variadic ones are unpacked.
type gormCall struct {
	*Machine
	*call
	args    []*term.Term
	generic bool
	// query is the latest reading of the chain, and target the record of the first argument.
	query  *gormQuery
	target *record
}

func (m *Machine) readGORM(c *call) *term.Term {
	g := &gormCall{Machine: m, call: c, args: m.spread(c)[len(c.args)-len(c.data()):], generic: c.Owner != "DB"}
	if len(g.args) > 0 && g.generic && c.sig.Params()[1].Kind != summary.String && !c.sig.Params()[1].IsAny() {
		g.args = append([]*term.Term{m.box(c.sig.Params()[1], g.args[0])}, g.args[1:]...)
	}
	switch {
	case c.Name == "Exec":
		return g.run(func(q *gormQuery) fragment { return q.text(g.args) }, func(*Op) {})
	case hasPrefix(c.Name, "Create", "Save"):
		return g.create()
	case hasPrefix(c.Name, "Update", "Delete"):
		events := map[string][]string{"Update": {"Save", "Update"}, "Updates": {"Save", "Update"}, "Delete": {"Delete"}}[c.Name]
		subject := (&speller{Machine: m}).gormChain(c.recv, g.first()).subject
		g.hooks(subject, nil, events...)
		return g.run(g.change, func(op *Op) {
			if g.query.returned != nil {
				m.scan(op, []*term.Term{subject})
			}
			g.hooks(subject, op, events...)
		})
	}
	return g.run(g.find, g.found)
}

func (g *gormCall) first() *term.Term { return argument(g.args, 0) }

// run runs the statement that spell makes of the chain, and gives its outcome every form that GORM has for one.
func (g *gormCall) run(spell func(*gormQuery) fragment, finish func(*Op)) *term.Term {
	// A chain can go on from an earlier result, which does not show its transaction.
	origin := *g.call
	if steps := (&speller{Machine: g.Machine}).noted(g.recv); len(steps) > 0 && g.recv.Root().Kind == term.Result {
		origin.recv = steps[0].recv
	}
	return g.runSpelled(&origin, func(s *speller) fragment {
		g.query, g.target = s.gormChain(g.recv, g.first()), s.gormRecord(g.first())
		return spell(g.query)
	}, func(op *Op) *term.Term {
		if op.Access != nil {
			if g.query.model != nil && !g.isRaw() {
				op.Access.Model = g.query.model.table
			}
			finish(op)
		}
		result := g.answer(op, g.call)
		if inChainOfGORM(g.recv) {
			g.setAttribute(g.recv, "Error", g.errorOf(op, false))
			g.setAttribute(g.recv, "RowsAffected", g.countOf(op))
		} else if g.query.result != nil {
			g.setAttribute(g.query.result, "RowsAffected", g.countOf(op))
		}
		switch results := g.sig.Results(); {
		case results[0].Symbol().Name == "DB":
			g.note(result, g.recv, g.call)
		case g.generic && op.Access != nil && hasPrefix(g.Name, "First", "Last", "Take", "Find") && len(results) == 2:
			return g.collect(op, g.call)
		}
		return result
	})
}

func (g *gormCall) isRaw() bool { return g.Name == "Exec" || g.query.raw.text != "" }

// hooks runs a model's hooks: before a statement if op is nil, and else after it has succeeded.
func (g *gormCall) hooks(rows *term.Term, op *Op, events ...string) {
	moment, when, first := "Before", logic.True, len(g.ops)
	if op != nil {
		moment, when = "After", g.isNil(op.outcome.err)
	}
	g.under(when, func() {
		g.onRows(rows, func(row *term.Term) {
			for _, event := range events {
				g.runHook(row, moment+event, func(*program.Type) *term.Term {
					handle := term.FieldOf(g.made(&call{Callee: g.Callee, sig: g.sig, recv: g.recv}), "session")
					g.setAttribute(handle, hookedRow, row)
					return handle
				})
			}
		})
	})
	// GORM puts a statement and its hooks in one transaction, unless it is configured not to.
	for _, inner := range g.ops[first:] {
		inner.TxUnknown = inner.Access != nil && inner.Tx == nil
	}
}

func (g *gormCall) find(q *gormQuery) fragment {
	switch {
	case g.Name == "Count":
		q.selected = []fragment{plain("count(*)")}
	case g.Name == "Pluck":
		q.selected = []fragment{plain(q.words(g.first()))}
	case len(g.args) > 1 && g.Name != "FindInBatches":
		q.where = append(q.where, q.filter(g.args[1:]))
	}
	if g.target != nil && g.first().Type != nil && g.first().Type.Base().Kind == summary.Struct && g.Name != "Scan" {
		q.where = append(q.where, q.byPrimaryKey(g.target)...)
	}
	if g.Name == "Count" && g.generic && q.raw.text == "" {
		q.selected = nil
	}
	return q.selection()
}

func (g *gormCall) found(op *Op) {
	q, destination := g.query, g.first()
	if g.Name == "Pluck" {
		destination = argument(g.args, 1)
	}
	if g.Name == "FindInBatches" {
		g.inBatches(op)
		return
	}
	many := destination.Unboxed().Kind != term.Zero && !(g.generic && g.Name == "Count") && g.scan(op, []*term.Term{destination})
	// Version 1 also reports a missing row where Find or Scan is given a struct.
	single := !many && strings.Contains(g.Package, "jinzhu") && (g.Name == "Find" || g.Name == "Scan")
	op.outcome.err = g.errorOf(op, single || g.Name == "First" || g.Name == "Take" || g.Name == "Last")
	if strings.HasPrefix(g.Name, "FirstOr") && g.target != nil {
		sets := Equalities(op.Access.Where)
		for _, p := range slices.Concat(q.given(q.defaults), q.given(q.assigned)) {
			sets = append(sets, Set{p.name, p.value.Unboxed()})
		}
		g.under(op.outcome.rows.Not(), func() {
			for _, set := range sets {
				if p, row := g.target.property(set.Column), g.target.value; p != nil && row.Args[0].Kind == term.Pointer {
					g.setField(row.Type, row.Args[0].Cell, p.field, set.Value)
				}
			}
		})
		if g.Name == "FirstOrCreate" {
			g.createMissing(op)
		}
	}
}

func (g *gormCall) inBatches(op *Op) {
	if !g.generic {
		g.scan(op, g.args[:1])
	}
	g.under(op.outcome.rows, func() {
		err := g.callWith(g.call, g.callback(g.call), func(t *program.Type) *term.Term {
			if t.Kind == summary.Slice {
				return g.many(logic.True, g.rowAs(op, t.Elem()))
			}
			return g.callTerm(g.call, -1, t, []*term.Term{g.recv})
		})
		if g.generic {
			op.outcome.err = g.choose(g.pc, err, op.outcome.err)
		}
	})
}

// createMissing is the second half of FirstOrCreate: an insert of what the look-up did not find, or an update with what Assign was given.
func (g *gormCall) createMissing(read *Op) {
	q, count, err := g.query, term.Nil, read.outcome.err
	then := func(when logic.Cond, spell func(*speller) fragment, finish func(*Op)) {
		g.under(g.logic.And(when, g.isNil(read.outcome.err)), func() {
			g.runSpelled(g.call, spell, func(op *Op) *term.Term {
				if op.Access != nil {
					op.Access.Model = q.model.table
					finish(op)
				}
				count, err = g.choose(g.pc, g.countOf(op), count), g.choose(g.pc, op.outcome.err, err)
				return term.Nil
			})
		})
	}
	g.under(read.outcome.rows.Not(), func() { g.hooks(g.first(), nil, "Save", "Create") })
	then(read.outcome.rows.Not(), func(s *speller) fragment {
		g.target = s.gormRecord(g.first())
		return g.insert(s.gormChain(g.recv, g.first()))
	}, func(op *Op) { g.fillKey(op, g.target) })
	if len(q.assigned) > 0 {
		then(read.outcome.rows, func(s *speller) fragment {
			update := s.gormChain(g.recv, g.first())
			update.where = append(update.where, s.byPrimaryKey(s.gormRecord(g.first()))...)
			return update.update(update.given(update.assigned))
		}, func(*Op) {})
	}
	read.outcome.count, read.outcome.err = count, err
}

// isGORMPool reports whether each value that a handle can have is fresh from Open, with or without logging.
func isGORMPool(handle *term.Term) bool {
	if handle.Kind == term.Choice {
		return !slices.ContainsFunc(handle.Args, func(alt *term.Term) bool { return alt.Kind != term.Zero && !isGORMPool(alt) })
	}
	l := stepOf(handle)
	return l.of(gormPath) && (l.Name == "Open" || l.Name == "Debug" && isGORMPool(l.recv))
}
