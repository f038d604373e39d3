package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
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

// handlesOtherRoute reports whether middleware calls, by name, the handler of another route, which has paths of its own.
func (m *Machine) handlesOtherRoute(a activation) bool {
	if m.run == nil || m.run.entry.router == nil || m.frame == nil || a.fn == m.run.entry.Func || a.fn.Receiver() == nil || !m.servesHTTP(a.fn.Signature()) {
		return false
	}
	own := m.usage[m.run.entry.Func]
	return (own == nil || len(own.active) == 0) && !strings.HasPrefix(a.fn.Named().Name, "ServeHTTP") && slices.ContainsFunc(m.frame.fn.Uses, func(use int32) bool { return m.frame.fn.Package.Callees()[use].Func == a.fn }) &&
		slices.ContainsFunc(m.Entries, func(e *Entry) bool { return e.Func == a.fn })
}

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

// A large flow that many branches start, such as a rollback or a second attempt, multiplies all that is below it.
const (
	// flowSteps is the cost of a call from which it is such a flow, and maxFlows on how many routes one is followed.
	flowSteps, maxFlows = 4_000, 4
	// crowdedSteps is how much a run may cost before that limit holds.
	crowdedSteps = 150_000
)

// repeatsFlow reports whether a costly run has followed a like call of a flow with effects often enough.
func (m *Machine) repeatsFlow(a activation, use *usage) bool {
	if m.run == nil || m.frame == nil || !use.acts || use.steps < flowSteps*use.calls {
		return false
	}
	if use.alike == nil {
		use.alike = map[uint64]int{}
	}
	key := identity(a, m.frozen)
	use.alike[key]++
	spent := entrySteps - m.steps
	// A bus that cannot tell its messages apart feeds itself, and no two of its calls are alike.
	feedsItself := len(use.active) > 0 && use.calls >= maxFlows && spent > 2*crowdedSteps
	return (use.alike[key] >= maxFlows && spent > crowdedSteps || feedsItself) && !m.passesCode(a)
}

func (m *Machine) skipFlow(a activation, use *usage) *term.Term {
	c := &call{Callee: &program.Callee{Sig: use.callee.Sig}, sig: a.fn.Signature().With(a.typeArgs)}
	return m.skipRepeat(c, use, "a call of "+a.fn.String()+", which more routes lead to than are followed")
}

// skipRepeat stands for a call that has been followed on other routes.
func (m *Machine) skipRepeat(c *call, use *usage, reason string) *term.Term {
	results := m.unfollowed(c, reason)
	op := m.ops[len(m.ops)-1]
	op.Repeated, op.OnlyReads = true, !use.writes && len(use.active) == 0
	return results
}
