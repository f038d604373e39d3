package machine

import (
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/term"
)

// mediator is what has been registered with a library that dispatches on a message's type.
type mediator struct {
	// handlers holds the Handle methods by the type that they take.
	handlers map[uint64][]*term.Term
	// guarded is set if a behaviour around the handlers is named as if it held a guard or a transaction.
	guarded bool
}

var guardingBehaviours = catalog.Phrases{"transact*", "tx", "unit of work", "idempot*", "dedup*", "inbox"}

// readMediator models go-mediatr, whose Send and Publish call the handlers at once.
func (m *Machine) readMediator(c *call) *term.Term {
	if !strings.HasPrefix(c.Name, "Register") {
		return m.mediate(c)
	}
	known := &m.wiring.mediator
	for _, handler := range m.spread(c) {
		if factory := signatureOf(handler); factory != nil && factory.Count == 0 {
			handler = m.apply(handler, factory, nil)
		}
		for _, handle := range m.methodsOf(m.narrow(handler), "Handle") {
			switch params := signatureOf(handle).Params(); {
			case m.run != nil:
			case len(params) > 2:
				known.guarded = known.guarded || guardingBehaviours.In(handle.Type.Symbol().Name)
			case known.handlers == nil:
				known.handlers = map[uint64][]*term.Term{}
				fallthrough
			default:
				message := c.typeArgs[0].Hash
				known.handlers[message] = append(known.handlers[message], handle)
			}
		}
	}
	return term.Nil
}

func (m *Machine) mediate(c *call) *term.Term {
	return m.split(m.narrow(c.arg(1)), func(message *term.Term) *term.Term {
		t := c.typeArgs[0]
		if m.isInterface(t) && message.Kind == term.Box {
			t, message = message.Type, message.Unboxed()
		}
		handlers := m.wiring.mediator.handlers[t.Hash]
		switch {
		case len(handlers) == 0:
			return m.unfollowed(c, "a call of "+c.String()+", whose handlers the wiring does not show")
		case c.Name == "Send" && m.wiring.mediator.guarded:
			return m.unfollowed(c, "a call of "+c.String()+", whose pipeline may hold a guard")
		}
		call := func(handle *term.Term) *term.Term {
			m.hands = true
			return m.apply(handle, signatureOf(handle), []*term.Term{c.arg(0), message})
		}
		if c.Name == "Send" {
			return call(handlers[0])
		}
		err := term.Nil
		for _, handle := range handlers {
			m.under(m.isNil(err), func() { err = m.choose(m.isNil(err), call(handle), err) })
		}
		return err
	})
}
