package writepath

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
)

// Spell writes a duration as people do: "24 h", "3 d".
func Spell(d time.Duration) string {
	for _, unit := range []struct {
		from, size time.Duration
		name       string
	}{{48 * time.Hour, 24 * time.Hour, "d"}, {time.Hour, time.Hour, "h"}, {time.Minute, time.Minute, "min"}, {time.Second, time.Second, "s"}} {
		if d >= unit.from {
			return strconv.FormatFloat(float64(d*10/unit.size)/10, 'f', -1, 64) + " " + unit.name
		}
	}
	return fmt.Sprintf("%d ms", max(d.Milliseconds(), 1))
}

// settleLifetime compares how long a guard lasts with the entry's retry window.
func (p *protection) settleLifetime(entry Entry) {
	if p.Lifetime.Standing != "" {
		return
	}
	window, lasts := entry.Window, "lasts "+Spell(p.ttl)
	p.SafeFor = p.ttl
	if p.expiry.IsValid() && p.expires {
		p.Lifetime.Evidence = []Note{{p.expiry, "its lifetime is set here"}}
	}
	switch p.Lifetime.Standing = NotShown; {
	case !p.expires:
		p.Lifetime.Standing, p.Lifetime.Text = Shown, "never expires"
	case entry.Kind == catalog.Retry && p.provider:
		p.Lifetime.Standing, p.Lifetime.Text = Shown, "outlives a retry loop in the process"
	case p.ttl <= 0 && p.provider:
		p.Lifetime.Text = "nothing shows how long the provider keeps the key"
	case p.ttl <= 0:
		p.Lifetime.Text = "expires after a time that is only known at run time"
	case window.Length == 0:
		p.Lifetime.Text = lasts + ", and the retry window is " + string(window.Basis)
	case p.ttl >= window.Length:
		p.Lifetime.Standing, p.Lifetime.Text = Shown, lasts+", which covers the retry window of "+Spell(window.Length)
	default:
		p.Lifetime.Standing, p.Lifetime.Text = Refuted, lasts+", less than the retry window of "+Spell(window.Length)
		if !p.provider || window.Basis == Configured {
			fault := p.fault(Expires, p.expiry)
			if fault.Lifetime = p.ttl; p.pruner.Pos.IsValid() {
				fault.At = p.pruner
			}
		}
	}
}

func (p *protection) facts() []Fact { return []Fact{p.Key, p.Storage, p.Lifetime, p.Atomic} }

func (p *protection) sound() bool {
	return !slices.ContainsFunc(p.facts(), func(f Fact) bool { return f.Standing != Shown })
}

// strength orders guards: a sound one, then one with a good key and store, and among those the least at fault.
func (p *protection) strength() int {
	strength := -len(p.faults)
	for i, weight := range []int{1000, 100, 10, 10} {
		strength += weight * map[Standing]int{Shown: 2, NotShown: 1}[p.facts()[i].Standing]
	}
	if p.provider && p.Key.Standing != Refuted {
		strength += 35 // for as long as it lasts, it closes the window that a marker leaves open
	}
	if p.sound() {
		strength += 10000
	}
	return strength
}

func (p *protection) has(cause Cause) bool {
	return slices.ContainsFunc(p.faults, func(f Fault) bool { return f.Cause == cause })
}

// loses reports whether the guard can make the retry skip work that was never done.
func (p *protection) loses() bool {
	return p.crash != nil && p.crash.Outcome == Lost || p.has(FixedKey) || p.has(SharedKey)
}

// settle gives a path its verdict.
func (d *draft) settle() {
	for _, p := range d.protections {
		p.settleLifetime(d.Entry)
	}
	if len(d.protections) == 0 {
		d.settleUnprotected()
		return
	}
	byStrength := func(a, b *protection) int { return cmp.Compare(a.strength(), b.strength()) }
	best := slices.MaxFunc(d.protections, byStrength)
	if d.together {
		best = slices.MinFunc(d.protections, byStrength)
	}
	// However strong the best guard is, it cannot bring back work that a weaker one has dropped.
	if at := slices.IndexFunc(d.protections, (*protection).loses); at >= 0 && (best.sound() || best.provider && best.Key.Standing != Refuted) && !d.hidden {
		// That it expires does no harm where a sound guard then takes over.
		backed := best.sound()
		best = d.protections[at]
		best.faults = slices.DeleteFunc(best.faults, func(f Fault) bool { return backed && (f.Cause == RemovedOnDone || f.Cause == Expires) })
		if best.store.Kind == machine.Memory && best.Key.Standing == Shown {
			meant := len(best.faults) > 0 || !d.sizeable
			best.faults, best.Atomic = nil, Fact{Standing: Refuted, Text: "the mark is made before the work, so the retry after a failure is skipped"}
			if d.Entry.Kind != catalog.Request && meant {
				best.fault(MarkedBefore, d.Effect.Pos)
			}
		}
	}
	if !d.worthFinding(best) {
		best.faults = nil
	}
	d.Guard, d.Crash, d.Assumptions, d.Faults = &best.Guard, cmp.Or(best.crash, d.Crash), best.assumptions, append(d.Faults, best.faults...)
	d.Verdict, d.Outcome = IdempotentLooking, Repeats
	switch cause := d.firstCause(); {
	case best.sound() && cause == 0:
		d.Verdict, d.Outcome, d.SecondDelivery = Idempotent, Skipped, "is skipped"
		if best.converges && d.Effect.Converges {
			d.Outcome, d.SecondDelivery = Converges, "changes nothing"
		}
		if d.rejected {
			d.Outcome, d.SecondDelivery = Fails, "changes nothing, and is answered with an error"
		}
	case cause == FixedKey || cause == SharedKey:
		d.Outcome, d.SecondDelivery = Lost, "is skipped, and so is other work under the same key"
	case cause == Inverted:
		d.Outcome, d.SecondDelivery = Lost, "acts, where the first delivery did nothing"
	case best.Key.Standing == Refuted:
		d.SecondDelivery = d.Effect.Again
	case best.Storage.Standing == Refuted && cause != MarkedBefore:
		d.SecondDelivery = d.Effect.Again + " after a restart or on another instance"
	case d.Crash != nil && d.Crash.Outcome == Lost:
		d.Outcome, d.SecondDelivery = Lost, "is skipped, even if the first one failed before the work was done"
	case cause == CheckThenWrite:
		d.SecondDelivery = d.Effect.Again + " if it overlaps the first"
	case cause == RerunRequested || cause == RetriedBlindly:
		d.SecondDelivery = d.Effect.Again + " if the first one's outcome was not recorded"
	case d.Crash != nil:
		d.SecondDelivery = d.Effect.Again + " if the first one crashed before the guard was written"
	case cause == RemovedOnDone:
		d.SecondDelivery = d.Effect.Again + " once the first one is done"
	case best.SafeFor > 0 && best.Lifetime.Standing != Shown:
		d.SecondDelivery = "is skipped for " + Spell(best.SafeFor) + ", and " + d.Effect.Again + " after that"
	default:
		d.Outcome, d.SecondDelivery = Undecided, "is meant to be skipped, but not all four facts are shown"
	}
}

// worthFinding reports whether a guard's faults do harm on this path. A second line in a log does none,
// nor a miscounted attempt, nor the same write done twice.
func (d *draft) worthFinding(p *protection) bool {
	switch {
	case d.bookkeeping, d.doubt != "" && d.Effect.Kind == catalog.Write && !d.Effect.Increment, d.Effect.Converges && !p.provider && p.has(FreshKey):
		return false
	case d.logs:
		return p.store.Kind < machine.KeyValue && (isMarkerTable(p.store) || p.deliberate && p.store == d.store && p.Key.Standing == Refuted)
	case d.Entry.Kind == catalog.Cron && d.Effect.Kind == catalog.Write && !d.Effect.Increment && p.store == d.store:
		return isMarkerTable(p.store) || p.Key.Standing == Refuted && p.deliberate && !d.Effect.Converges // runs of one schedule seldom overlap
	case d.Effect.Converges && p.store.Kind == machine.Memory:
		return p.loses() && d.Entry.Kind != catalog.Cron
	case d.Effect.Converges && !p.provider && !p.converges:
		return isMarkerTable(p.store) || p.deliberate && p.inserts
	}
	return true
}

func (d *draft) firstCause() Cause {
	for _, fault := range d.Faults {
		if fault.OnGuard() {
			return fault.Cause
		}
	}
	return 0
}

func (d *draft) settleUnprotected() {
	d.Verdict, d.Outcome, d.SecondDelivery = Unguarded, Repeats, d.Effect.Again
	switch {
	case d.doubt != "":
		d.Verdict, d.Outcome, d.SecondDelivery = Unknown, Undecided, "is not known: "+d.doubt
	case d.excuse != nil:
		d.Verdict, d.Guard = IdempotentLooking, &d.excuse.Guard
		d.SecondDelivery += " unless it is marked as a replay"
		if d.excuse.faults[0].Cause == OnlyAge {
			d.SecondDelivery = d.Effect.Again + " unless it is old"
		}
		// A log of what happened is worth no finding.
		if !d.logs {
			d.Faults = append(d.Faults, d.excuse.faults...)
		}
	case !d.quiet:
		d.Faults = append(d.Faults, Fault{Cause: NoGuard, At: d.blame[0]})
	}
}
