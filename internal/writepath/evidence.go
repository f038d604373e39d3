package writepath

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/term"
)

// A guard's fault is a finding only with evidence that the guard is there for that effect, and that the effect matters.
// In a small handler both go without saying.

// fewEffects is how many statements and calls with an effect a delivery may have and not be crowded.
const fewEffects = 10

// nearCalls is how many calls below the function that holds its guard an effect is still that function's own work.
// Past farCalls, only an irreversible effect is tied to an ordinary row.
const nearCalls, farCalls = 2, 4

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
	case p.store.Kind == machine.KeyValue && holdsRecord(marker.Access) && !namedForDuplicates(marker) && !isClientsKey(p.Inputs):
		return byChance
	case isMarkerTable(p.store) || isClientsKey(p.Inputs):
		return asMarker
	case p.deliberate || catalog.Words().Marks.In(c.decidingColumn(marker)):
		return asStatus
	}
	return byChance
}

// holdsRecord reports whether an entry is overwritten with encoded data, as a state or a cached row is.
func holdsRecord(a *machine.Access) bool {
	return a.Conflict != nil && !a.Conflict.Ignore && term.Find(tupleOf(a.Sets), func(t *term.Term) bool { return t.Kind == term.Encoded }) != nil
}

// queuesWork reports whether the effect is a row that orders other work, and so weighs as much as that may.
func queuesWork(effect *machine.Op) bool {
	a := effect.Access
	return a != nil && a.Verb == machine.Insert && a.Store.Kind == machine.Table && catalog.Words().OutboxTables.In(a.Store.Name)
}

// distance counts the calls down to the effect from the function that also leads to the marker.
func (c *cell) distance(marker *machine.Op) int {
	effect, mark := writtenAt(c.effect).Route(), writtenAt(marker).Route()
	shared := 0
	for shared < min(len(effect), len(mark))-1 && effect[shared].Pos() == mark[shared].Pos() {
		shared++
	}
	return len(effect) - 1 - shared
}

// convincing reports whether the faults of a cell's guard are worth a finding on the path to its effect.
func (c *cell) convincing(p *protection, e Effect, siblings []*cell) bool {
	writes, _ := c.marks()
	marker := c.decisive(writes)
	meant, distance := c.intentOf(p, marker), c.distance(marker)
	tied := e.Kind.Irreversible() || queuesWork(c.effect) || e.Increment && (distance <= farCalls || !c.crowded) ||
		distance <= nearCalls && (e.Kind != catalog.Publish || !c.crowded || meant != byChance && p.store.Kind != machine.Memory)
	if c.crowded && meant != asMarker {
		p.distance = distance + 1
	}
	switch {
	case p.store.Kind == machine.Memory && marker.Access.Verb == machine.Delete:
		return false // a list of work to do, which a restart loses or loads again
	case c.large() && p.faults[0].Cause == CheckThenWrite && slices.ContainsFunc(c.Ops[:marker.Index], takesLock):
		return false // the blur may hide that the lock is held on every route
	case !p.loses() && p.store.Kind != machine.Memory && p.Key.Standing != Refuted && !isMarkerTable(p.store) && c.stoppedOtherwise(c.effect, c.writes):
		return false
	case c.large() && meant != asMarker && !p.loses() && !p.has(RerunRequested) && (meant == byChance || c.crowded) && slices.ContainsFunc(siblings, c.isOutrunBy):
		return false
	case !c.crowded:
		return tied || meant != byChance || !p.loses()
	case p.store.Kind == machine.Memory:
		return tied && !slices.ContainsFunc(siblings, func(other *cell) bool {
			return other.tests[0].Access.Store.Kind != machine.Memory && other.mayHoldBack()
		})
	case meant == asMarker:
		return true
	case meant == asStatus:
		return tied || p.has(RerunRequested)
	}
	joined := !slices.ContainsFunc(c.tests, func(test *machine.Op) bool { return test.Access.Store == p.store })
	return tied && !joined && !p.loses() && c.hiddenGuard(c.effect, c.route) == ""
}

// isOutrunBy reports whether another row, which is written no later than the effect, may stop the second delivery first.
func (c *cell) isOutrunBy(other *cell) bool {
	return other.tests[0] != c.tests[0] && !queuesWork(c.effect) && !lockTables.In(other.tests[0].Access.Store.Name) && other.mayHoldBack() && slices.ContainsFunc(other.writes, func(w *machine.Op) bool {
		records := w.Access.Verb == machine.Insert || w != c.effect && w.Access.Verb == machine.Update && c.incremented(w) == ""
		return records && w.Access.Store.Kind < machine.KeyValue && (w == c.effect || c.committing(w).Index < c.effect.Index) && c.scene.allows(w.When)
	})
}

// mayHoldBack reports whether a cell stops the second delivery on some routes, or may do so.
func (c *cell) mayHoldBack() bool {
	writes, _ := c.marks()
	s := c.after(writes, c.tests)
	return s.unreadable || c.Logic.With(c.route, s.values) != c.route
}

// keepNearest leaves an effect that a crowded delivery reaches by several routes with the faults of its nearest guards alone.
func keepNearest(drafts []*draft) {
	nearest := map[[2]source.Position]int{}
	each := func(visit func(effect [2]source.Position, p *protection)) {
		for _, d := range drafts {
			for _, p := range d.protections {
				if p.distance > 0 && len(p.faults) > 0 && !d.hidden {
					visit([2]source.Position{d.Entry.Pos, d.blame[0].Pos}, p)
				}
			}
		}
	}
	each(func(effect [2]source.Position, p *protection) {
		nearest[effect] = min(cmp.Or(nearest[effect], p.distance), p.distance)
	})
	each(func(effect [2]source.Position, p *protection) {
		if p.distance > nearest[effect] {
			p.faults = nil
		}
	})
}

// looksMeant reports whether a delivery records its work in the cell: by a row of its own, or by a mark on the row that it read.
func (c *cell) looksMeant() bool {
	writes, _ := c.marks()
	return slices.ContainsFunc(writes, func(w *machine.Op) bool {
		a := w.Access
		return (w != c.effect || a.Verb == machine.Insert && c.tests[0] != w) && a.Store.Kind != machine.Memory && (a.Verb == machine.Insert && a.Store == c.tests[0].Access.Store || setsMark(a))
	})
}

// marksAfter reports whether the row gets a mark once the effect has happened.
func (c *cell) marksAfter() bool {
	writes, _ := c.marks()
	return slices.ContainsFunc(writes, func(w *machine.Op) bool {
		return w.Index > c.effect.Index && w.Access.Verb == machine.Update && setsMark(w.Access)
	})
}

// remembers reports whether the cell is a plain mark in memory, and no count or list.
func (c *cell) remembers() bool {
	writes, _ := c.marks()
	return c.tests[0].Access.Store.Kind == machine.Memory && !c.after(writes, c.tests).unreadable
}

// likelyCell returns a cell that does not stop the second delivery but is too near a guard for a finding that there is none, or nil.
// In a large trace, the routes that pass it by may be the blur's.
func (j *judge) likelyCell(e Effect, cells []*cell) *cell {
	near := func(c *cell) bool {
		if !j.large() {
			return j.crowded && (c.looksMeant() || c.remembers()) && c.tests[0].Access.Store != storeOf(c.effect) && !c.isLock() && c.mayHoldBack()
		} else if e.Kind.Irreversible() {
			return (c.marksAfter() || c.remembers() || catalog.Words().MarkerTables.In(c.tests[0].Access.Store.Name) || c.tests[0].Access.Verb == machine.Insert && namedForDuplicates(c.tests[0])) && c.mayHoldBack()
		}
		return j.crowded && c.looksMeant() || c.mayHoldBack()
	}
	var likely *cell
	for _, c := range cells {
		if near(c) && (likely == nil || c.mayBeGuard()) {
			likely = c
		}
	}
	return likely
}

// mayBeGuard reports whether a cell records the work, and holds a duplicate back on some routes. A lock or a rate limit does not.
func (c *cell) mayBeGuard() bool {
	return c.looksMeant() && c.mayHoldBack() && !c.isLock() && c.incremented(c.writes[0]) == ""
}

func takesLock(op *machine.Op) bool {
	return op.Access != nil && op.Access.Store.Kind != machine.Memory && (op.Access.Verb == machine.Lock || op.Access.Locks)
}
