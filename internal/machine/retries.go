package machine

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/term"
)

// retry runs a retry library's callback once, as a turn that is taken again after an error.
func (m *Machine) retry(c *call) *term.Term {
	outer := m.turn
	turn := &Turn{Outer: outer, Site: m.here(), Born: m.tick(), Source: c.row.Source, Options: tuple(m.snapshots(c.args)...)}
	if turn.Source == nil {
		turn.Source = &catalog.Source{Name: c.String()}
	}
	m.turn = turn
	results := m.callCallback(c)
	err := last(results)
	marked := func(mark string) logic.Cond {
		return m.inChain(err, func(link *term.Term) logic.Cond { return logic.Of(link.Kind == term.Error && link.Text == mark) })
	}
	turn.Again = m.and(m.pc, m.and(m.isNil(err).Not(), marked(permanent).Not()))
	if c.row.OnlyMarked {
		turn.Again = m.and(turn.Again, marked(retryable))
	}
	if test := term.PartNamed(turn.Options, "RetryIf"); test != nil && signatureOf(test) != nil {
		m.under(turn.Again, func() { turn.Again = m.and(m.truth(m.apply(test, signatureOf(test), []*term.Term{err})), m.pc) })
	}
	m.turn = outer
	return results
}
