package machine

import (
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// allowance returns how many nodes one step may add to a condition. A test of something that was decided
// long ago would take more, and many such tests would double the condition each. It gets a
// variable of its own instead, which loses only how it goes together with the earlier tests.
func (m *Machine) allowance() int {
	if m.run == nil || m.run.written == nil {
		return 10
	}
	// A detailed run is exact for as long as it is small.
	return max(10, 128>>(m.logic.Since(m.wiring.mark)/20_000))
}

// rejoin returns the union of two routes or, if that is too large, the route that both came from.
func (m *Machine) rejoin(a, b, origin logic.Cond) logic.Cond {
	if neither, ok := m.logic.AndWithin(a.Not(), b.Not(), 16*m.allowance()); ok {
		return neither.Not()
	}
	if m.run != nil && m.run.written == nil {
		m.run.blurred = true
	}
	return origin
}

// near returns c, or what stands in for it on the route.
func (m *Machine) near(route, c logic.Cond) logic.Cond {
	both, ok := m.logic.AndWithin(route, c, m.allowance())
	if ok && both != route && both != logic.False {
		_, ok = m.logic.AndWithin(route, c.Not(), m.allowance())
	}
	switch {
	case ok && both == route:
		return logic.True
	case ok && both == logic.False || !ok && !m.logic.Meets(route, c):
		return logic.False
	case ok:
		return c
	case m.logic.Implies(route, c):
		return logic.True
	}
	if m.run != nil && m.run.written == nil {
		m.run.blurred = true
	}
	m.spend(m.allowance() / 4)
	plain, negated := c&^1, c&1
	key := program.Mix(uint64(StandIn), uint64(plain))
	if earlier, known := m.tests.get(key); known {
		if _, ok := m.logic.AndWithin(route, earlier, m.allowance()); ok {
			return earlier ^ negated
		}
	}
	m.atoms = append(m.atoms, Atom{Kind: StandIn, For: plain, On: route, At: m.place()})
	_, standIn := m.logic.NewVar(route)
	m.tests.set(key, standIn)
	return standIn ^ negated
}

// and narrows a route by a condition. The route is kept exactly.
func (m *Machine) and(route, c logic.Cond) logic.Cond {
	if both, ok := m.logic.AndWithin(route, c, m.allowance()); ok {
		return both
	}
	return m.logic.And(route, m.near(route, c))
}

// or joins two conditions on values. The first is kept exactly.
func (m *Machine) or(a, b logic.Cond) logic.Cond { return m.and(a.Not(), b.Not()).Not() }

// local words each alternative's condition for the present route, the only one on which the value is used.
// That keeps the route's own tests out of the values, which would otherwise grow with it.
func (m *Machine) local(alts []term.Alt) []term.Alt {
	for i := range alts {
		alts[i].When = m.within(alts[i].When, m.pc)
	}
	return alts
}

// within leaves the wiring's conditions whole: its choices are tested again all along one long route.
func (m *Machine) within(c, care logic.Cond) logic.Cond {
	if m.run == nil {
		return c
	}
	return m.logic.Within(c, care)
}
