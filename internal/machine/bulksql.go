package machine

import "github.com/idemlint/idemlint/internal/term"

// readBulkSQL models helpers that repeat the VALUES of a statement for each struct of a slice, as the statement for the first.
func (m *Machine) readBulkSQL(c *call) *term.Term {
	last := c.sig.Count - 1
	text, rows := c.arg(c.param(isString)), c.arg(last)
	first := m.box(c.sig.Params()[last].Elem(), argument(m.elements(rows), 0))
	if len(c.sig.Results()) > 1 {
		return tuple(text, m.list(first), term.Nil)
	}
	err := term.Nil
	m.under(m.hasElements(rows), func() {
		result := m.runSQL(c, text, func() []*term.Term { return []*term.Term{first} }, func(op *Op) *term.Term {
			if len(op.outcome.outputs) == 0 {
				return m.answer(op, c)
			}
			// RETURNING is scanned back into the structs, and one that gets no row is an error.
			m.scan(op, []*term.Term{first})
			return m.errorOf(op, true)
		})
		err = m.choose(m.pc, result, err)
	})
	return err
}
