package writepath

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// A guard that is meant as one can still fail a fact without doing harm. Its path is then idempotent-looking, with no finding.

// weighFaults leaves a guard with the faults that have evidence and do harm.
func (c *cell) weighFaults(p *protection, e Effect, siblings []*cell) {
	if len(p.faults) > 0 && !c.convincing(p, e, siblings) {
		p.faults = nil
	}
	p.faults = slices.DeleteFunc(p.faults, func(f Fault) bool { return c.harmless(f, p, e) })
}

func (c *cell) harmless(f Fault, p *protection, e Effect) bool {
	writes, _ := c.marks()
	marker, kind := c.decisive(writes), c.Delivery.Kind
	plain := !e.Kind.Irreversible() && !e.Increment && !queuesWork(c.effect)
	ordinary := p.store.Kind < machine.KeyValue && !isMarkerTable(p.store) && !isClientsKey(p.Inputs)
	switch {
	case p.store.Kind == machine.Table && strings.Trim(p.store.Name, sqlfacts.Hole) == "":
		return true // the table may be any
	case ordinary && marker.Access.Verb == machine.Delete && !c.takesWorkAway(marker, e):
		return true
	case p.store.Kind == machine.KeyValue && marker.Access.Verb == machine.Delete && f.Cause == MarkedBefore:
		return e.Kind != catalog.Payment && !e.Increment // a record or a one-time token is used up
	case ordinary && (c.crowded || c.sizeable && plain && f.Cause == MarkedBefore) && marker.Access.Verb == machine.Insert && e.Kind == catalog.Write && !e.Increment && f.Cause != FreshKey:
		return true // one of many rows, made where it is missing
	case catalog.Phrases{"cache", "caches"}.In(p.store.Name) && p.store.Kind < machine.KeyValue && plain:
		return true
	case c.sizeable && plain && (ordinary || e.Kind == catalog.Derived && p.store.Kind < machine.KeyValue) && storeOf(c.effect).Kind == machine.KeyValue:
		return true // a cache entry is filled again
	case c.inMiddleware(marker) && p.store.Kind >= machine.KeyValue && !isClientsKey(p.Inputs) && !namedForDuplicates(marker) && c.sizeable:
		return true // what the sign-in remembers
	case kind == catalog.Request && p.store.Kind == machine.KeyValue && !isClientsKey(p.Inputs) && (c.incremented(marker) != "" || e.Kind != catalog.Payment && !namedForDuplicates(marker)):
		return true // a rate limit, a reservation or a cache
	case c.crowded && plain && c.effect.Access != nil && c.incremented(c.effect) != "":
		return true // a statistic
	case plain && catalog.Words().Attempts.In(c.decidingColumn(marker)) && f.Cause != RerunRequested:
		return true // the row is run again on purpose
	case plain && p.store.Kind == machine.Memory && (c.sizeable && p.store.Name == "a sync.Once" || keepsResult(marker)):
		return true // something is set up once, or kept for the next use
	case kind == catalog.Cron && p.store.Kind == machine.Memory && strings.HasPrefix(p.store.Name, "the variable") && marker.Access.Sets[len(marker.Access.Sets)-1].Value.Constant() && c.large():
		return true // the last state that a monitor has seen
	case lockTables.In(p.store.Name) && slices.ContainsFunc(marker.Access.Sets, func(set machine.Set) bool { return clockIn(set.Value) != nil }) && marker.Access.Verb == machine.Update:
		return true // a lease on the whole job
	case c.large() && c.effect.Action != nil && !p.loses() && len(c.providerKeys(c.effect)) > 0 && c.providerProtection(c.effect, nil) == nil:
		return true // only the blur may leave a route without the key
	case plain && c.replacesRows():
		return true
	}
	// A large dispatcher that leases a message and sends it on is at least once by design.
	forwards := plain && c.effect.Action != nil && c.large() && p.store.Kind == machine.KeyValue && p.expires && writes[0].Index < c.effect.Index
	switch f.Cause {
	case MarkedBefore:
		// A schedule comes round again once its lease, or the time of the next check, has passed.
		lapses := p.expires || slices.ContainsFunc(marker.Access.Sets, func(set machine.Set) bool { return isLaterTime(set.Value) })
		return c.sizeable && c.effect.Action != nil && c.effect.Action.Fleeting || kind == catalog.Cron && (lapses && !e.Kind.Irreversible() || c.sizeable && ordinary && e.Kind == catalog.Notification && c.commitsWithWork(marker))
	case MarkedAfter, OutsideTx:
		return kind == catalog.Request && (e.Kind == catalog.Publish || c.sizeable && ordinary && plain) || forwards || c.sizeable && (c.outlivesJob(marker) || e.Kind == catalog.Publish && (c.sendsStoredMessage() || f.Cause == OutsideTx && ordinary && c.makesNewID(marker)))
	case RerunRequested:
		return e.Kind == catalog.Call && c.eventID(c.effect, nil) != "" || c.sizeable && c.reference(c.effect, catalog.Words().References, nil) != "" || forwards || kind == catalog.Request && c.sizeable && plain || kind == catalog.Request && ordinary && !catalog.Words().Marks.In(c.decidingColumn(marker)) && writes[0].Access.Verb == machine.Update
	case CheckThenWrite:
		// Nobody runs a one-off command twice at once, and a queue gives a job to one worker at a time.
		alone := kind == catalog.Backfill || c.sizeable && (kind == catalog.Job || kind == catalog.Consumer && plain)
		return alone && e.Kind != catalog.Payment || c.large() && c.refusesDuplicate(marker)
	case FreshKey:
		// To look for a row before making it, under a row that is new, claims nothing.
		return ordinary && plain && (strings.HasPrefix(f.Input.Name, newRows) || c.sizeable && marker == c.effect && c.fillsLookUp(marker) && slices.ContainsFunc(c.Ops[:marker.Index], takesLock))
	}
	return false
}

// takesWorkAway reports whether deleting an ordinary row is how the work is marked as done, and no cleaning up beside it.
func (c *cell) takesWorkAway(marker *machine.Op, e Effect) bool {
	if catalog.Words().OutboxTables.In(marker.Access.Store.Name) {
		return true
	}
	if slices.ContainsFunc(c.judge.writes, func(w *machine.Op) bool {
		return w.Access.Verb == machine.Insert && w.Access.Store == marker.Access.Store && w.Index > c.effect.Index && w.Index < marker.Index && c.scene.allows(w.When)
	}) {
		return false // the row that takes its place is the mark
	}
	answered := c.effect.Action != nil && slices.Contains(c.tested(c.scene.reduce(marker.When)), c.effect)
	always := c.scene.ensures(marker.When) || c.large() && !answered && c.feed() != nil || answered && !c.deletedOnFailure()
	return always && (e.Kind.Irreversible() || e.Increment || c.feed() != nil)
}

func (c *cell) deletedOnFailure() bool {
	return slices.ContainsFunc(c.writesIn(c.stage(c.effect.When, lost(c.effect))), func(w *machine.Op) bool {
		return w.Access.Verb == machine.Delete && w.Index > c.effect.Index
	})
}

// makesNewID reports whether an insert gives its row a random id. A message about a row that was rolled back then names nothing.
func (c *cell) makesNewID(insert *machine.Op) bool {
	_, random := c.keyOf(cmp.Or(valueOf(insert.Access.Sets, "id"), term.Nil), logic.True, nil).Find(effectkeys.Random)
	return random
}

// keepsResult reports whether what is put in memory is a value that a library has computed, and no mark or time.
func keepsResult(marker *machine.Op) bool {
	for _, value := range cmp.Or(valueOf(marker.Access.Sets, "value"), term.Nil).Alts {
		if value = value.Unboxed(); value.Kind == term.Call && !value.Callee.Standard() && !value.Callee.Own {
			return true
		}
	}
	return false
}

// commitsWithWork reports whether a mark shares its transaction with a write to another table. It is that work's guard, and a notice afterwards a courtesy.
func (c *cell) commitsWithWork(marker *machine.Op) bool {
	return marker.Tx != nil && slices.ContainsFunc(c.judge.writes, func(w *machine.Op) bool {
		return w.Tx == marker.Tx && w.Access.Store != marker.Access.Store && !catalog.Words().LogTables.In(w.Access.Store.Name) && c.scene.allows(w.When)
	})
}

// outlivesJob reports whether a job leaves the effect and its mark to a goroutine. The queue has then been answered, and a crash brings no retry.
func (c *cell) outlivesJob(marker *machine.Op) bool {
	return c.Delivery.Kind == catalog.Job && c.inGoroutine(marker)
}

// sendsStoredMessage reports whether a publish passes on a row's bytes as they are, which may well hold an id.
func (c *cell) sendsStoredMessage() bool {
	return slices.ContainsFunc(c.partsSent(c.effect, catalog.Phrases{"^ value $", "^ body $", "^ payload $", "^ data $"}.In), func(part term.Part) bool {
		value := part.Value.Unboxed()
		return value.Kind == term.Column && slices.Contains(c.tests, c.OpOf(value))
	})
}

// replacesRows reports whether the effect inserts rows in the place of those that its transaction has just deleted.
func (c *cell) replacesRows() bool {
	a := c.effect.Access
	return a != nil && a.Verb == machine.Insert && slices.ContainsFunc(c.Ops[:c.effect.Index], func(op *machine.Op) bool {
		return op.Access != nil && op.Access.Verb == machine.Delete && op.Access.Store == a.Store && op.Tx == c.effect.Tx && c.scene.allows(op.When) && clockIn(cmp.Or(op.Access.Where, term.Nil)) == nil
	})
}

// namedForDuplicates reports whether a key-value entry is called a marker, by its key or by the code that writes it. Others are caches.
func namedForDuplicates(marker *machine.Op) bool {
	words := catalog.Words()
	return keyNames(marker, words.Keys) || keyNames(marker, words.MarkerTables) ||
		slices.ContainsFunc(marker.Site.Route(), func(site *machine.Site) bool { return words.Keys.In(site.Func.String()) })
}

func isLaterTime(value *term.Term) bool { return clockIn(value) != nil && machine.Offset(value) > 0 }

// reclaims reports whether some job gives back the rows that a claim has held for too long.
func (j *joins) reclaims(d *draft, p *protection) bool {
	return p.claimTime != "" && j.others(d, p.store, func(other *draft) bool { return slices.Contains(other.agedBy, p.claimTime) }) != nil
}

// keyedElsewhere reports whether a statement's conflict clause serves another kind of entry, which gives it a stable key.
func (j *joins) keyedElsewhere(d *draft, p *protection) bool {
	return p.store == d.store && !d.Effect.Increment && j.others(d, d.store, func(other *draft) bool {
		return other.Effect.Pos == d.Effect.Pos && other.Entry.Kind != d.Entry.Kind && other.Entry.Kind != catalog.Retry && other.Effect.Converges
	}) != nil
}

// excuse drops the faults that other paths show to be harmless.
func (j *joins) excuse(d *draft, p *protection) {
	p.faults = slices.DeleteFunc(p.faults, func(f Fault) bool {
		return f.Cause == MarkedBefore && !d.Effect.Kind.Irreversible() && j.reclaims(d, p) || f.Cause == FreshKey && j.keyedElsewhere(d, p)
	})
}
