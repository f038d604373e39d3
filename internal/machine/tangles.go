package machine

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// A function that compares, formats or walks values of many kinds can fill the space of conditions in few steps.
// It is given up, so that the rest of the walk is not.

const (
	// tangledCost is what all calls of a function that only computes may cost one walk.
	tangledCost = 30_000
	// knottedCost is what one call may cost in its own body.
	knottedCost = 150_000
)

// tangled reports whether a function that only computes data has cost too much to be followed again.
func (m *Machine) tangled(a activation, use *usage) bool {
	cost := use.cost
	if len(use.active) > 0 {
		cost += m.logic.Cost() - use.active[0].costBefore
	}
	if cost <= tangledCost || use.acts || spellsSQL(a.fn) || classifiesError(a.fn.Signature()) {
		return false
	}
	if m.run == nil {
		return !use.registers && m.onlyComputes(a) && (a.fn.Receiver() == nil || a.fn.Reach()&program.Operates == 0)
	}
	return a.fn.Reach()&program.Operates == 0 && m.onlyComputes(a)
}

// onlyComputes reports whether a call neither takes nor gives code, and adds to no stored row.
func (m *Machine) onlyComputes(a activation) bool {
	sig := a.fn.Signature()
	return !m.passesCode(a) && !m.servesHTTP(sig) && !slices.ContainsFunc(sig.Params(), func(t *program.Type) bool { return !t.IsContext() && m.mayHoldCode(t) }) &&
		(m.run == nil || a.fn.Reach()&program.Adds == 0 || !slices.ContainsFunc(a.args, m.mayChangeRow))
}

// knotted reports whether the rest of a call's body is left out. In a delivery, it must have done nothing so far.
func (m *Machine) knotted(f *frame) bool {
	if own := m.logic.Cost() - f.costBefore - f.calleeCost; own > tangledCost && f.caller != nil && !f.abandoned {
		idle := len(m.ops) == 0 || m.ops[len(m.ops)-1].Born < f.born
		f.abandoned = own > knottedCost && (m.run == nil || idle && !m.servesHTTP(f.fn.Signature())) ||
			m.run != nil && f.fn.Reach()&program.Operates == 0 && m.onlyComputes(f.activation)
	}
	return f.abandoned
}

// abandon ends a knotted call as if it had returned. What it might have done is reported as not followed.
func (m *Machine) abandon(f *frame) {
	var result *term.Term
	switch m.pc = f.entered; {
	case m.run == nil:
		m.Stopped = cmp.Or(m.Stopped, "the conditions in "+f.fn.String()+" are too complex")
		result = m.widened(f.activation)
	case f.fn.Reach()&program.Operates == 0:
		result = m.passOver(f.activation)
	default:
		rest := &call{Callee: &program.Callee{Sig: f.fn.Signature()}, sig: f.fn.Signature().With(f.typeArgs)}
		result = m.unfollowed(rest, "the rest of "+f.fn.String()+", whose conditions are too complex")
	}
	f.returns = []term.Alt{{When: f.entered, Value: result}}
}

// charge adds what a call has cost to its function and its caller.
func (m *Machine) charge(f *frame, use *usage) {
	cost := m.logic.Cost() - f.costBefore
	if len(use.active) == 0 {
		use.cost += cost
	}
	if f.caller != nil {
		f.caller.calleeCost += cost
	}
}
