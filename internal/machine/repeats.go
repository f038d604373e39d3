package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
)

// Middleware often calls the next handler from two places, say with and without compression, so a
// chain of n has 2^n routes to its handler. A costly handler is followed on its first routes, and
// those stand for any later one on which nothing has yet happened that could guard it.

const (
	// maxHandovers is on how many such routes a handler is followed to its effects.
	maxHandovers = 2
	// maxHandoversAfterLookUps is the same for routes that have only read ordinary rows, such as the tenant's.
	maxHandoversAfterLookUps = 4
)

// repeatsHandover reports whether an earlier route stands for this call of the next handler.
func (m *Machine) repeatsHandover(a activation, use *usage) bool {
	if m.run == nil || m.run.delivery.Kind != catalog.Request && m.run.delivery.Kind != catalog.Webhook ||
		use.steps < idleSteps || m.run.handovers[a.hash()] < maxHandovers {
		return false
	}
	if m.run.written == nil {
		m.run.blurred = true
		return true
	}
	return !m.mayBeGuarded(m.run.handovers[a.hash()] >= maxHandoversAfterLookUps)
}

// noteHandover counts a call of the next handler that began at the moment and has had an effect.
func (m *Machine) noteHandover(a activation, since moment) {
	changed := m.run != nil && slices.ContainsFunc(m.ops[since.ops:], func(op *Op) bool {
		return op.changes() && (op.Access == nil || op.Access.Store.Kind != Memory)
	})
	if changed {
		m.run.handovers[a.hash()]++
	}
}

// mayBeGuarded reports whether the present route has looked at anything that the entry writes.
func (m *Machine) mayBeGuarded(ignoreLookUps bool) bool {
	m.spend(len(m.ops) / 8)
	return slices.ContainsFunc(m.ops, func(op *Op) bool {
		if a := op.Access; ignoreLookUps && a != nil && a.Verb == Read && a.Store.Kind < KeyValue && !catalog.Words().MarkerTables.In(a.Store.Name) {
			return false
		}
		return op.Kind != Begins && m.concerns(op) && m.logic.Meets(op.When, m.pc)
	})
}
