package writepath

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
)

// A guard's fault is a finding only with evidence that the guard is there for that effect, and that the effect matters.
// In a small handler both go without saying.

// fewEffects is how many statements and calls with an effect a delivery may have and not be crowded.
const fewEffects = 10

// nearCalls is how many calls below the function that holds its guard an effect is still that function's own work.
const nearCalls = 2

// intent is how surely a cell is meant to stop duplicates.
type intent uint8

const (
	// byChance: a row or a value that a delivery happens both to test and to write.
	byChance intent = iota
	// asStatus: a column that says whether the work is done.
	asStatus
	// asMarker: a row that is there for nothing else, or a client's key.
	asMarker
)

func (c *cell) intentOf(p *protection, marker *machine.Op) intent {
	switch {
	case isMarkerTable(p.store) || isClientsKey(p.Inputs):
		return asMarker
	case p.deliberate || catalog.Words().Marks.In(c.decidingColumn(marker)):
		return asStatus
	}
	return byChance
}

// grave reports whether repeating or losing the effect does harm by itself. A queued row stands for the work that it orders.
func (c *cell) grave(e Effect) bool {
	a := c.effect.Access
	return e.Kind.Irreversible() || e.Increment || a != nil && a.Verb == machine.Insert && catalog.Words().OutboxTables.In(a.Store.Name)
}

// near reports whether the effect stands within a few calls of the function that also leads to the marker.
func (c *cell) near(marker *machine.Op) bool {
	effect, mark := writtenAt(c.effect).Route(), writtenAt(marker).Route()
	shared := 0
	for shared < min(len(effect), len(mark))-1 && effect[shared].Pos() == mark[shared].Pos() {
		shared++
	}
	return len(effect)-1-shared <= nearCalls
}

// convincing reports whether the faults of a cell's guard are worth a finding on the path to its effect.
func (c *cell) convincing(p *protection, e Effect, siblings []*cell) bool {
	writes, _ := c.marks()
	marker := c.decisive(writes)
	switch meant := c.intentOf(p, marker); {
	case p.store.Kind == machine.Memory && marker.Access.Verb == machine.Delete:
		return false // a list of work to do, which a restart loses or loads again
	case !c.crowded:
		return true
	case p.store.Kind == machine.Memory:
		return (c.grave(e) || c.near(marker)) && !slices.ContainsFunc(siblings, (*cell).mayHoldBack)
	case meant == asMarker || meant == asStatus && c.grave(e):
		return true
	case slices.ContainsFunc(p.faults, func(f Fault) bool { return f.Cause == RerunRequested }):
		return meant == asStatus
	case meant == asStatus:
		return c.near(marker)
	}
	joined := !slices.ContainsFunc(c.tests, func(test *machine.Op) bool { return test.Access.Store == p.store })
	return !joined && !p.loses() && (c.grave(e) || c.near(marker)) && c.hiddenGuard(c.effect, c.route) == ""
}

// mayHoldBack reports whether a durable cell stops the second delivery on some routes, or may do so.
func (c *cell) mayHoldBack() bool {
	writes, _ := c.marks()
	s := c.after(writes, c.tests)
	return c.tests[0].Access.Store.Kind != machine.Memory && (s.unreadable || c.Logic.With(c.route, s.values) != c.route)
}
