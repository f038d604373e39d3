package writepath

import (
	"slices"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/source"
)

// noteInverted finds a marker whose test is the wrong way round: only a duplicate gets through.
func (j *judge) noteInverted(op *machine.Op, d *draft, cells []*cell) {
	for _, c := range cells {
		for _, test := range c.tests {
			a := test.Access
			first := c.firstPasses(test)
			if first == logic.False || slices.Contains(c.writes, op) || j.Logic.Meets(c.route, first) {
				continue
			}
			// Work on both sides of the test is a choice between two things, not a guard.
			if slices.ContainsFunc(j.Ops, func(other *machine.Op) bool {
				return isEffect(other) && other.Index > test.Index && !slices.Contains(c.writes, other) && j.Logic.Meets(j.scene.reduce(other.When), j.Logic.And(j.scene.reduce(test.When), first))
			}) {
				continue
			}
			// A refund, an alert or a note may be meant for a transition that fails; a count is not.
			if a.Verb == machine.Update && !d.Effect.Increment {
				d.withhold(Fact{NotShown, "it happens only where a claim finds nothing to change", []Note{{test.Written.Pos(), "the claim is here"}}})
				continue
			}
			noun, _ := describeStore(a.Store)
			p := &protection{at: stepOf(writtenAt(test)), deliberate: true}
			p.What, p.Pos = "the "+noun, p.at.Pos
			key, _ := c.key(test)
			p.Key, _, _ = keyFact(key)
			p.Storage, p.Lifetime = Fact{Standing: NotShown, Text: "does not matter"}, Fact{Standing: NotShown, Text: "does not matter"}
			p.Atomic = Fact{Standing: Refuted, Text: "its test is the wrong way round: the first delivery does nothing, and every later one acts"}
			p.fault(Inverted, source.Position{})
			p.crash = &CrashWindow{p.Pos, op.Written.Pos(), Lost}
			d.protections = append(d.protections, p)
		}
	}
}

// firstPasses is the outcome of a claim that only the first delivery sees. It is False for any other test.
func (c *cell) firstPasses(test *machine.Op) logic.Cond {
	switch a := test.Access; {
	case a.Store.Kind == machine.Memory || a.Found == 0:
	case a.Verb == machine.Insert && c.incremented(test) == "" && (isMarkerTable(a.Store) || c.servesAsMarker(test)):
		return c.Logic.Holds(a.Found).Not()
	case a.Verb == machine.Update:
		if found, known := c.after([]*machine.Op{test}, []*machine.Op{test}).values[a.Found]; known && !found {
			return c.Logic.Holds(a.Found)
		}
	}
	return logic.False
}

// noteDropping withholds the fourth fact where a guard can drop work that was never done.
func (j *judge) noteDropping(op *machine.Op, d *draft, cells []*cell) {
	if !slices.ContainsFunc(d.protections, func(p *protection) bool { return p.Atomic.Standing == Shown }) || j.Coarse {
		return
	}
	if swallowed := j.swallowedFailure(op, cells); swallowed != nil {
		d.withhold(Fact{NotShown, "an error of the store is answered like a duplicate, so the work is dropped", []Note{{swallowed.Written.Pos(), "this can fail"}}})
	}
	if lock := stuckLock(cells); lock != nil {
		d.withhold(Fact{NotShown, "a crash leaves the lock held for ever, and every retry is skipped", []Note{{lock.Written.Pos(), "it is taken here"}}})
	}
	for _, test := range j.tested(j.scene.route) {
		if test != op && j.claimsByCounter(test) {
			d.withhold(Fact{NotShown, "a marker is keyed by a counter, which names other work after a restart", []Note{{test.Written.Pos(), "it is claimed here"}}})
		}
	}
	if d.Effect.Converges {
		j.doubtConvergence(op, d, cells)
	}
	if op.Access != nil && op.Tx != nil && !op.TxUnknown && len(j.commits[op.Tx]) == 0 {
		d.withhold(Fact{NotShown, "no commit of its transaction is seen", []Note{{op.Tx.Site.Pos(), "it begins here"}}})
	}
}

func (j *judge) claimsByCounter(op *machine.Op) bool {
	if op.Access == nil || op.Access.Verb != machine.Insert || op.Access.Store.Kind == machine.Memory || !j.servesAsMarker(op) {
		return false
	}
	_, counted := j.identityOf(op).key.Find(effectkeys.Counter)
	return counted
}

// withhold puts a doubt in the place of the fourth fact, wherever that was shown.
func (d *draft) withhold(doubt Fact) {
	for _, p := range d.protections {
		if p.Atomic.Standing == Shown {
			p.Atomic = doubt
		}
	}
}

// swallowedFailure returns a guard's operation whose failure stops the effect and is answered with success, or nil.
func (j *judge) swallowedFailure(effect *machine.Op, cells []*cell) *machine.Op {
	// With no way to refuse a delivery, the handler's answer shows nothing.
	if j.Rejects == logic.False || j.Delivery.Kind == catalog.Cron || j.Delivery.Kind == catalog.Request {
		return nil
	}
	// Work that runs after the answer, or whose every error is only logged, is at most once by design.
	if !j.Logic.Meets(j.scene.route, (&scene{judge: j, given: lost(effect)}).reduce(j.Rejects)) {
		return nil
	}
	happens := j.happens(effect)
	for _, v := range j.support(happens) {
		op := j.Atoms[v].Op
		if j.Atoms[v].Kind != machine.Fails || op == nil || op == effect || op.Access == nil || op.Access.Store.Kind == machine.Memory {
			continue
		}
		if !isEffect(op) && !isMarkerTable(op.Access.Store) && !slices.ContainsFunc(cells, func(c *cell) bool { return c.asks(op.Site) }) {
			continue
		}
		failing := &scene{judge: j, given: logic.Values{v: true}}
		reached := j.Logic.And(j.scene.route, failing.reduce(op.When))
		if reached != logic.False && !j.Logic.Meets(reached, failing.reduce(happens)) && !j.Logic.Meets(reached, failing.reduce(j.Rejects)) {
			return op
		}
	}
	return nil
}

// stuckLock returns a claim that is released on every exit but a crash, and that never expires, or nil.
func stuckLock(cells []*cell) *machine.Op {
	for _, c := range cells {
		writes := c.writesIn(c.scene)
		if len(writes) != 2 || writes[0].Index > c.effect.Index || writes[0].Tx != nil || writes[0].Access.Store.Kind != machine.Table ||
			!slices.Contains(c.tests, writes[0]) || writes[1].Access.Verb != machine.Delete && len(writes[1].Access.Sets) > 2 {
			continue
		}
		if held := c.after(writes[:1], c.tests); c.stops(held) && held.lapse == 0 && !c.stops(c.after(writes, c.tests)) {
			return writes[0]
		}
	}
	return nil
}

// servesAsMarker reports whether an insert is there for the sake of another effect, even if it fails to guard it.
func (j *judge) servesAsMarker(op *machine.Op) bool {
	a := op.Access
	if a == nil || a.Verb != machine.Insert || a.Store.Kind != machine.Table {
		return false
	}
	marker, ledger := isMarkerTable(a.Store), (catalog.Phrases{"ledger*"}).In(a.Store.Name)
	if !marker && !ledger {
		return false
	}
	rows := j.writesTo(op)
	confirm := slices.IndexFunc(rows, func(write *machine.Op) bool { return write.Access.Verb == machine.Update && statusOf(op, write) != "" })
	return slices.ContainsFunc(j.Ops, func(other *machine.Op) bool {
		if other.Action != nil && confirm >= 0 && ledger {
			return op.Index < other.Index && other.Index < rows[len(rows)-1].Index
		}
		return marker && isEffect(other) && (other.Access == nil || other.Access.Store != a.Store)
	})
}

// asks reports whether one of the cell's tests is the statement at the site, or a subquery of it.
func (c *cell) asks(site *machine.Site) bool {
	return slices.ContainsFunc(c.tests, func(test *machine.Op) bool { return test.Site.Pos() == site.Pos() })
}
