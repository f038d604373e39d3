package machine

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// sessionKey is the context key of a session. The session's rawTransaction is the transaction that it is in.
var sessionKey = term.Text("the MongoDB session")

// sessionMethods are those that a program may call through an interface of its own.
var sessionMethods = []string{"StartTransaction", "CommitTransaction", "AbortTransaction"}

// sessionIn returns the session that a context carries, or nil.
func (m *Machine) sessionIn(ctx *term.Term) *term.Term {
	for ctx = m.narrow(ctx).Unboxed(); ctx.Kind == term.Context && len(ctx.Args) > 0; ctx = m.narrow(ctx.Args[0]).Unboxed() {
		if ctx.Args[1] == sessionKey {
			return ctx.Args[2]
		}
	}
	return nil
}

func (m *Machine) transactionIn(session *term.Term) *term.Term {
	if session != nil {
		if field := fieldNamed(m.cellOf(session), rawTransaction); field != nil {
			return m.read(field)
		}
	}
	return term.Nil
}

// mongoTransaction finds the transaction that a call's context carries.
func (m *Machine) mongoTransaction(c *call) (tx *Op, unknown bool) {
	running := m.transactionIn(m.sessionIn(c.arg(0)))
	if running.Kind == term.Handle {
		return m.op(running), false
	}
	tx, unknown = m.transactionOf(&call{Callee: c.Callee, args: c.args[:1]})
	return tx, unknown || tx == nil && running.Kind != term.Zero
}

// readMongoSession models sessions and their transactions, in both versions of the driver.
func (m *Machine) readMongoSession(c *call) *term.Term {
	carrying := func(session *term.Term) *term.Term {
		return term.New(term.Context, "", c.arg(0), sessionKey, session.Unboxed())
	}
	switch c.Name {
	case "NewSessionContext":
		return carrying(c.arg(1))
	case "SessionFromContext":
		return cmp.Or(m.sessionIn(c.arg(0)), m.follows(c))
	case "WithSession", "UseSession", "UseSessionWithOptions":
		inner := *c
		if inner.args = slices.Clone(c.args); c.recv == nil {
			inner.args[0] = carrying(c.arg(1))
		} else {
			inner.args[0] = carrying(m.made(c))
		}
		return m.callWith(&inner, c.args[len(c.args)-1], func(*program.Type) *term.Term { return inner.args[0] })
	}
	session := cmp.Or(m.sessionIn(c.recv), c.recv)
	running, result := m.transactionIn(session), term.Nil
	switch {
	case c.Name == "StartTransaction":
		op := m.record(Begins)
		m.setAttribute(session, rawTransaction, m.handleOf(op, "", program.NoType))
		return m.choose(m.mayFail(op), m.of(term.Failure, op, ""), term.Nil)
	case c.Name == "WithTransaction":
		// A context that was made for the session earlier is in the transaction too, which begins with the next operation.
		m.setAttribute(session, rawTransaction, m.of(term.Handle, &Op{Index: len(m.ops)}, ""))
		if outer, _ := m.transactionOf(c); outer != nil {
			m.setAttribute(session, rawTransaction, term.Nil)
		}
		result = m.transact(c)
	case running.Kind != term.Handle:
		return m.follows(c)
	case c.Name == "CommitTransaction":
		result = m.commitOf(m.op(running)).outcome.err
	default:
		tx := m.op(running)
		tx.outcome.rolledBack = m.logic.Or(tx.outcome.rolledBack, m.pc)
	}
	m.setAttribute(session, rawTransaction, term.Nil)
	return result
}
