package machine

import (
	"cmp"
	"strings"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// readXormSession models the calls that read and write no rows. A session changes in place:
// it holds the next statement's parts, and the transaction once one has begun.
func (m *Machine) readXormSession(c *call) *term.Term {
	results := c.sig.Results()
	switch chains := len(results) == 1 && results[0].Symbol().Name == "Session"; {
	case c.Owner != "Session" && chains:
		session := m.made(c)
		m.note(session, term.Nil, c)
		return session
	case c.Owner != "Session":
	case chains:
		return m.extend(c)
	case strings.HasPrefix(c.Name, "Begin"):
		if tx, _ := m.transactionOf(c); tx != nil {
			return term.Nil
		}
		handle, err := m.newTransaction(c)
		m.setAttribute(c.recv, rawTransaction, handle)
		return err
	case c.Name == "Commit":
		defer m.setAttribute(c.recv, rawTransaction, term.Nil)
		return m.commit(c)
	case c.Name == "Rollback" || c.Name == "Close":
		defer m.setAttribute(c.recv, rawTransaction, term.Nil)
		return m.rollBack(c)
	case hasPrefix(c.Name, "Sync", "Create", "Drop", "IsTable"):
		m.setAttribute(c.recv, history, term.Nil)
	}
	return m.harmless(c)
}

// readXorm models the calls that run a statement, which the session then forgets.
func (m *Machine) readXorm(c *call) *term.Term {
	args := m.spread(c)
	if !strings.HasPrefix(c.Name, "Insert") || len(args) < 2 {
		return m.runXorm(c, args)
	}
	err := term.Nil
	for _, bean := range args {
		m.under(m.isNil(err), func() { err = m.choose(m.pc, last(m.runXorm(c, []*term.Term{bean})), err) })
	}
	return m.withError(c, err)
}

func (m *Machine) runXorm(c *call, args []*term.Term) *term.Term {
	bean, event := argument(args, 0), strings.TrimSuffix(strings.TrimSuffix(c.Name, "One"), "Multi")
	hooks := func(name string) {
		m.onRows(bean, func(row *term.Term) { m.runHook(row, name, func(*program.Type) *term.Term { return c.recv }) })
	}
	hooks("Before" + event)
	var q *xormQuery
	forget := func() {
		if c.Owner == "Session" {
			m.setAttribute(c.recv, history, term.Nil)
		}
	}
	defer forget()
	return m.runSpelled(&call{Callee: c.Callee, sig: c.sig, recv: c.recv}, func(s *speller) fragment {
		q = s.xormChain(c.recv)
		return q.spelled(c.Name, args)
	}, func(op *Op) *term.Term {
		if forget(); op.Access == nil {
			return m.answer(op, c)
		}
		if q.model != nil && q.raw.text == "" && op.Access.Verb != Read {
			op.Access.Model = q.model.table
		}
		// A session that was made out of sight may have begun a transaction.
		op.TxUnknown = op.TxUnknown || op.Tx == nil && c.Owner == "Session" && !stepOf(c.recv).of(xormPath)
		if op.Access.Verb == Insert && q.model != nil {
			m.fillKey(op, q.model)
		}
		m.under(m.isNil(op.outcome.err), func() {
			if after := func() { hooks("After" + event) }; op.Tx == nil || m.run == nil {
				after()
			} else {
				m.run.hooks = append(m.run.hooks, commitHook{op.Tx, m.pc, after})
			}
		})
		return m.xormResults(op, c, args)
	})
}

func (m *Machine) xormResults(op *Op, c *call, args []*term.Term) *term.Term {
	switch {
	case strings.HasPrefix(c.Name, "Get"):
		m.scan(op, args)
		op.outcome.err = m.errorOf(op, c.Name == "GetOrError")
	case strings.HasPrefix(c.Name, "Find"):
		m.scan(op, args[:1])
	case strings.HasPrefix(c.Name, "Query"):
		return tuple(m.many(op.outcome.rows, m.of(term.Result, op, wholeRow)), m.errorOf(op, false))
	case strings.HasPrefix(c.Name, "Sum"):
		return tuple(m.output(op, 0), m.errorOf(op, false))
	case c.Name == "Iterate":
		model := cmp.Or(args[0].Type, program.NoType).Base()
		m.under(op.outcome.rows, func() {
			op.outcome.err = m.choose(m.pc, m.callWith(c, args[1], func(t *program.Type) *term.Term {
				if t.Kind == summary.Int {
					return term.Number(0, term.Sample)
				}
				return term.Boxed(program.PointerTo(model), pointerTo(m.newCell("", model, m.rowAs(op, model))))
			}), op.outcome.err)
		})
	}
	return m.answer(op, c)
}
