package machine

import (
	"cmp"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

func (m *Machine) verify(c *call) *term.Term {
	if m.run != nil && (m.run.delivery.Kind == catalog.Request || m.run.delivery.Kind == catalog.Webhook) {
		m.run.delivery.Kind, m.run.delivery.Source = catalog.Webhook, cmp.Or(c.row.Source, m.run.delivery.Source)
	}
	// The event comes from the body or the request, and owes nothing to the signature beside it.
	at := c.param(func(t *program.Type) bool { return t.Kind == summary.Slice || t.Kind == summary.Pointer })
	body := m.snapshot(c.arg(at))
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term {
		if i == 0 && at >= 0 && !t.IsError() && t.Kind != summary.Bool {
			return term.Decode(body)
		}
		return m.derived(c, i, t, []*term.Term{body})
	})
}

// noteHeader takes a request for a webhook once it reads a header that a provider signs its events with.
func (m *Machine) noteHeader(name string) {
	r := m.run
	if r == nil || m.frame == nil || r.delivery.Kind != catalog.Request && r.delivery.Kind != catalog.Webhook {
		return
	}
	if strings.EqualFold(name, "Authorization") && m.usage[r.entry.Func] == nil {
		r.signsIn = m.frame.fn
	}
	switch sender := catalog.Words().Sender(name); {
	case sender == nil, r.signsIn == m.frame.fn: // one more place where middleware looks for a user's token
	case r.delivery.Kind == catalog.Request || r.delivery.Source == nil:
		r.delivery.Kind, r.delivery.Source, r.sender = catalog.Webhook, sender, sender
	case r.sender != nil && r.sender != sender && r.sender.Name != anySender.Name && sender.Name != anySender.Name:
		r.delivery.Source = anySender
	}
}

// anySender is the source of a webhook that several providers post to.
var anySender = &catalog.Source{Name: "the webhook's sender", Unordered: true}
