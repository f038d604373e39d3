package machine

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/term"
)

const boundTask = "task"

// readTask models a call that binds a function to the arguments that a scheduler will give it.
func (m *Machine) readTask(c *call) *term.Term {
	return term.New(term.Apply, boundTask, m.spread(c)...)
}

// taskIn returns the function that a scheduler is given and then its arguments, or nil if it takes none.
func (m *Machine) taskIn(c *call) []*term.Term {
	args := m.spread(c)
	for _, arg := range args {
		if arg = arg.Unboxed(); arg.Kind == term.Apply && arg.Text == boundTask {
			return arg.Args
		}
	}
	if params := c.sig.Params(); c.row.Entry == catalog.Cron && c.sig.Variadic && len(params) == 2 && params[0].IsAny() && params[1].Elem().IsAny() {
		return args
	}
	return nil
}

// bindGiven puts the bound arguments in their places. The scheduler itself may pass a context before them.
func (m *Machine) bindGiven(e *Entry, args []*term.Term) {
	params, first := signatureOf(e.handler).Params(), 0
	if len(e.given) < len(params) && params[0].IsContext() {
		first = 1
	}
	for i, value := range e.given[:min(len(e.given), len(params)-first)] {
		if !m.isInterface(params[first+i]) {
			value = m.each(value, (*term.Term).Unboxed)
		}
		args[first+i] = value
	}
}
