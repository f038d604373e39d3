package writepath

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// cell is a row that the route to an effect tests and the delivery writes: a guard, if that stops the duplicate.
type cell struct {
	*judge
	effect *machine.Op
	// route is the condition under which the effect happens when nothing fails but what must.
	route  logic.Cond
	tests  []*machine.Op
	writes []*machine.Op
	// usual are the writes of a delivery that goes well.
	usual []*machine.Op
}

// state is what a cell's tests answer after some of its writes.
type state struct {
	values logic.Values
	// unreadable is set where a test looks at what was written but cannot be evaluated.
	unreadable bool
	// lapse is the time after which the answers turn round; it is negative where that is not known.
	lapse time.Duration
}

// cellsOf groups the tests on the route to an effect by the row that they look at.
func (j *judge) cellsOf(effect *machine.Op, route logic.Cond) []*cell {
	var cells []*cell
	for _, test := range j.tested(route) {
		if test.Access == nil || test.Access.Verb == machine.Lock || test.Access.Verb == machine.Expire || test.Access.Store.Name == "" {
			continue
		}
		if test.Access.Store.Kind == machine.Memory && (j.Delivery.Kind == catalog.Request && !test.Access.HasClientsKey() || j.isCache(test) || j.isGauge(test)) {
			continue
		}
		// The clearing of old rows before the test marks nothing.
		writes := slices.DeleteFunc(slices.Clone(j.writesTo(test)), func(w *machine.Op) bool {
			return w.Index < test.Index && w.Access.Verb == machine.Delete && w.Access.Where != nil && clockIn(w.Access.Where) != nil
		})
		if len(writes) == 0 || j.takesJob(test) || rateLimits.In(test.Access.Store.Name) || j.looksAside(test, effect) {
			continue
		}
		at := slices.IndexFunc(cells, func(c *cell) bool {
			return slices.ContainsFunc(writes, func(w *machine.Op) bool { return slices.Contains(c.writes, w) })
		})
		if at < 0 {
			at, cells = len(cells), append(cells, &cell{judge: j, effect: effect, route: route})
		}
		c := cells[at]
		c.tests, c.writes = append(c.tests, test), append(c.writes, writes...)
		slices.SortFunc(c.writes, func(a, b *machine.Op) int { return a.Index - b.Index })
		c.writes = slices.Compact(c.writes)
	}
	return cells
}

// narrowingNodes bounds what it may cost to leave out the writes that an earlier one excludes.
const narrowingNodes = 2_000

// writesIn returns the cell's writes that a scene has. Of several that exclude each other, those after the first are left out.
func (c *cell) writesIn(s *scene) []*machine.Op {
	var writes []*machine.Op
	route := s.route
	for _, write := range c.writes {
		// In a large trace, an earlier write that is merely possible is more likely on a route that has ended.
		if write.Index < c.effect.Index && c.large() && !slices.Contains(c.tests, write) && !s.ensures(write.When) {
			continue
		}
		// Nor is the claim that came before it made again after it, but on another route through the middleware.
		if write.Index > c.effect.Index && c.large() && write.Access.Verb == machine.Insert && slices.ContainsFunc(c.Ops[:c.effect.Index], func(claim *machine.Op) bool {
			return claim.Site.Pos() == write.Site.Pos() && claim.Site.Caller != nil && write.Site.Caller != nil && claim.Site.Caller.Pos() == write.Site.Caller.Pos() && slices.Contains(c.tests, claim)
		}) {
			continue
		}
		// An update's own row count is no reason to doubt that it happens.
		happens := s.reduce(c.happens(write))
		if !c.Logic.Meets(route, happens) {
			continue
		}
		if writes = append(writes, write); write.Index > c.effect.Index {
			if narrower, ok := c.Logic.AndWithin(route, happens, narrowingNodes); ok {
				route = narrower
			}
		}
	}
	return writes
}

// after evaluates some of the cell's tests on the row that the writes leave.
func (c *cell) after(writes, tests []*machine.Op) state {
	asked := question{c.scene.route, c.route, indexHash(writes), indexHash(tests)}
	result, known := c.scene.answers[asked]
	if !known {
		result = c.evaluate(writes, tests)
		c.scene.answers[asked] = result
	}
	return result
}

// question is what a state depends on.
type question struct {
	scene, route  logic.Cond
	writes, tests uint64
}

func indexHash(ops []*machine.Op) (h uint64) {
	for _, op := range ops {
		h = program.Mix(h+1, uint64(op.Index))
	}
	return h
}

func (c *cell) evaluate(writes, tests []*machine.Op) state {
	result := state{values: logic.Values{}}
	support := c.deepSupport(c.route)
	for _, test := range tests {
		e := &evaluation{judge: c.judge, test: test, row: &row{}}
		touched := false
		for _, write := range writes {
			if slices.Contains(c.writesTo(test), write) {
				e.row.apply(write.Access)
				touched = true
			}
		}
		if !touched {
			continue
		}
		set := func(v logic.Var, a answer) {
			if a == yes || a == no {
				result.values[v] = a == yes
			}
			result.unreadable = result.unreadable || a == unreadable && slices.Contains(support, v)
		}
		switch a := test.Access; {
		case e.row.deleted && (a.Store == writes[len(writes)-1].Access.Store):
			set(a.Found, no)
		case a.Verb == machine.Insert:
			set(a.Found, answerOf(e.row.inserted))
			if a.Conflict != nil && a.Conflict.Where != nil {
				set(a.Conflict.Passes, e.predicate(a.Conflict.Where))
			}
		default:
			matches := e.predicate(a.Where)
			if matches == unchanged && e.row.inserted && a.Store == writes[0].Access.Store {
				matches = yes
			}
			set(a.Found, matches)
		}
		for _, v := range c.variablesOn(test) {
			if _, onRoute := slices.BinarySearch(support, v); onRoute || !c.large() {
				e.steps = 0
				set(v, e.atom(c.Atoms[v]))
			}
		}
		if e.lapse != 0 {
			result.lapse = e.lapse
		}
	}
	c.extend(result.values, c.route, map[logic.Var]bool{})
	return result
}

// variablesOn returns the tests that Go code makes on what an operation returned.
func (j *judge) variablesOn(op *machine.Op) []logic.Var {
	if j.testsOn == nil {
		j.testsOn = map[*machine.Op][]logic.Var{}
		for v := logic.Var(1); int(v) < len(j.Atoms); v++ {
			if kind := j.Atoms[v].Kind; (kind == machine.Truth || kind == machine.Equal || kind == machine.Less) && (j.Delivered(j.Atoms[v].A) || j.Delivered(j.Atoms[v].B)) {
				for _, subject := range j.subjectsOf(v) {
					j.testsOn[subject] = append(j.testsOn[subject], v)
				}
			}
		}
	}
	return j.testsOn[op]
}

func (c *cell) stops(s state) bool {
	// However blurred the route is, a row that the feeding read no longer returns gets no turn.
	if feed := c.feed(); feed != nil {
		if found, known := s.values[feed.Access.Found]; known && !found {
			return true
		}
	}
	return c.Logic.With(c.route, s.values) == logic.False
}

// feed returns the test whose rows the effect is done for, or nil.
func (c *cell) feed() *machine.Op {
	for turn := c.effect.Turn; turn != nil; turn = turn.Outer {
		if slices.Contains(c.tests, turn.Feed) {
			return turn.Feed
		}
	}
	return nil
}

// marks returns the writes of a delivery that goes well. Where the last one takes back the
// others, it is returned apart, as the release.
func (c *cell) marks() (writes []*machine.Op, release *machine.Op) {
	if c.usual == nil {
		c.usual = append([]*machine.Op{}, c.writesIn(c.wellEnded())...)
	}
	writes = c.usual
	if n := len(writes) - 1; n > 0 && writes[n].Access.Verb == machine.Delete && writes[0].Access.Verb == machine.Insert {
		return writes[:n], writes[n]
	}
	return writes, nil
}

// wellEnded returns the scene in which a claim is confirmed, where the code chooses between that and
// giving it back. An error that no failed operation explains would otherwise pass for the usual end.
func (c *cell) wellEnded() *scene {
	last := c.writes[len(c.writes)-1]
	if last.Access.Verb == machine.Delete || last.Index < c.effect.Index || c.writes[0].Index > c.effect.Index || c.writes[0].Access.Verb != machine.Insert {
		return c.scene
	}
	confirmed := *c.scene
	if confirmed.route = c.Logic.And(c.scene.route, c.scene.reduce(c.happens(last))); confirmed.route == logic.False {
		return c.scene
	}
	return &confirmed
}

// releasedOnFailure reports whether the row is deleted when the effect fails.
func (c *cell) releasedOnFailure() bool {
	writes := c.writesIn(c.stage(c.effect.When, lost(c.effect)))
	return len(writes) > 0 && writes[len(writes)-1].Access.Verb == machine.Delete
}

// isLock reports whether the cell is a claim that is released on every exit.
func (c *cell) isLock() bool {
	if !slices.ContainsFunc(c.writes, func(w *machine.Op) bool { return w.Access.Verb == machine.Delete }) {
		return false
	}
	if c.takesRedisLock(c.writes[0]) {
		return true
	}
	_, release := c.marks()
	return release != nil && c.releasedOnFailure()
}

// takesRedisLock reports whether a claim is named as a lock and holds a token, by which its holder alone can release it.
func (j *judge) takesRedisLock(op *machine.Op) bool {
	claim := op.Access
	if claim == nil || claim.Store.Kind != machine.KeyValue || !claim.Expires || !(catalog.Phrases{"lock"}).In(op.Site.Func.Named().Name) {
		return false
	}
	_, random := j.keyOf(cmp.Or(valueOf(claim.Sets, "value"), term.Nil), logic.True, nil).Find(effectkeys.Random)
	return random
}

// guardsAmong returns the cells that stop the second delivery alone. Where none does, but several
// that each cover some routes do, it returns those, and together is set. Unreadable are those that may stop it.
func guardsAmong(cells []*cell) (guards, unreadable []*cell, together bool) {
	var partial []*cell
	all := state{values: logic.Values{}}
	for _, c := range cells {
		if c.isLock() {
			continue
		}
		writes, _ := c.marks()
		s := c.after(writes, c.tests)
		if c.stops(s) {
			guards = append(guards, c)
			continue
		}
		// In a large program, a map that is read in such a way is a pool or a cache.
		if s.unreadable && (c.tests[0].Access.Store.Kind != machine.Memory || !c.large()) {
			unreadable = append(unreadable, c)
		}
		if c.Logic.With(c.route, s.values) != c.route && len(writes) > 0 {
			partial = append(partial, c)
			maps.Copy(all.values, s.values)
		}
	}
	if len(guards) == 0 && len(partial) > 1 && partial[0].stops(all) {
		for _, c := range partial {
			others := logic.Values{}
			for _, other := range partial {
				if writes, _ := other.marks(); other != c {
					maps.Copy(others, other.after(writes, other.tests).values)
				}
			}
			// Each answers for the routes that the others leave open.
			if narrowed := *c; c.Logic.With(c.route, others) != logic.False {
				narrowed.route = c.Logic.With(c.route, others)
				guards = append(guards, &narrowed)
			}
		}
		return guards, unreadable, true
	}
	return guards, unreadable, false
}

// decisive returns the first write after which the second delivery is stopped.
func (c *cell) decisive(writes []*machine.Op) *machine.Op {
	for i, write := range writes {
		if c.stops(c.after(writes[:i+1], c.tests)) {
			return write
		}
	}
	return writes[len(writes)-1]
}

// claims returns the tests that write in the same step, so that of two rivals only one passes, and the
// condition under which the delivery goes through one.
func (c *cell) claims() (claims []*machine.Op, through logic.Cond) {
	for _, test := range c.tests {
		when := c.Logic.And(c.route, c.scene.reduce(test.When))
		if test.Access.Verb == machine.Read || when == logic.False {
			continue
		}
		// An update that lets the delivery through by finding no row has written nothing.
		left := c.after([]*machine.Op{test}, []*machine.Op{test}).values
		if (test.Access.Verb == machine.Insert || !left[test.Access.Found] || c.Logic.Meets(when, c.Logic.Holds(test.Access.Found)) && !c.large()) && c.Logic.With(when, left) == logic.False {
			claims, through = append(claims, test), c.Logic.Or(through, when)
		}
	}
	return claims, through
}

// locked reports whether rivals are kept out from before the cell is read until it is written.
func (c *cell) locked(marker *machine.Op, siblings []*cell) bool {
	if marker.Tx != nil && marker.Tx.Serializable && c.tests[len(c.tests)-1].Tx == marker.Tx {
		return true
	}
	return slices.ContainsFunc(c.tests, func(test *machine.Op) bool {
		if test.Index > marker.Index || !c.stops(c.after(c.writesIn(c.scene), []*machine.Op{test})) {
			return false
		}
		// A row that is not there yet cannot be locked.
		if test.Access.Locks && test.Tx != nil && test.Tx == marker.Tx && marker.Access.Verb != machine.Insert {
			return true
		}
		return slices.ContainsFunc(c.Ops[:test.Index], func(op *machine.Op) bool {
			switch a := op.Access; {
			case a == nil || a.Store.Kind == machine.Memory || !c.scene.ensures(op.When):
				return false
			case a.Verb == machine.Lock:
				return true
			case op.Tx != nil && op.Tx == marker.Tx && op.Tx == test.Tx:
				return a.Verb == machine.Update && c.changesRow(op) || a.Locks && !slices.Contains(c.tests, op) || a.Verb == machine.Insert && a.Conflict != nil && !a.Conflict.Ignore
			}
			return slices.ContainsFunc(siblings, func(lock *cell) bool {
				return slices.Contains(lock.tests, op) && op.Access.Verb == machine.Insert && lock.isLock()
			})
		})
	})
}

// changesRow reports whether an update can be taken to have found its row, and so locked it, on the route to the effect.
func (c *cell) changesRow(update *machine.Op) bool {
	return !slices.Contains(c.deepSupport(c.route), update.Access.Found) || c.Logic.Implies(c.route, c.Logic.Holds(update.Access.Found))
}

// failsOpen reports whether the effect goes ahead when the store cannot be asked.
func (c *cell) failsOpen(done state) bool {
	failing := maps.Clone(done.values)
	for _, test := range c.tests {
		if test.Fails != 0 && test != c.effect {
			failing[test.Fails] = true
		}
	}
	s := &scene{judge: c.judge, given: failing}
	return len(failing) > len(done.values) && s.reduce(c.happens(c.effect)) != logic.False
}
