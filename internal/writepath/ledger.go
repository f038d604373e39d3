package writepath

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/term"
)

// settleLedger judges a row that commits before an outside call, by what the next delivery does with
// a row that a crash or a timeout has left unconfirmed. It reports false if the row is no ledger but a plain marker.
func (c *cell) settleLedger(p *protection, writes []*machine.Op, exclusive bool) bool {
	effect := c.effect
	split := slices.IndexFunc(writes, func(w *machine.Op) bool { return c.committing(w).Index > effect.Index })
	if split < 0 {
		return false
	}
	requested, confirmed := writes[:split], writes[split:]
	// In a large trace, many a row is made and changed later without being a ledger.
	if c.large() && !isMarkerTable(p.store) && !slices.ContainsFunc(confirmed, func(w *machine.Op) bool {
		return w.Access.Verb == machine.Delete || statusOf(requested[len(requested)-1], w) != ""
	}) {
		return false
	}
	if !slices.ContainsFunc(requested, recordsRequest) {
		return false
	}
	open := c.after(requested, c.tests)
	if !c.stops(open) && c.Logic.With(c.route, open.values) == c.route {
		return false // the first write changes nothing that is tested
	}
	p.at = stepOf(writtenAt(requested[0]))
	p.What, p.Pos, p.deliberate = "the ledger "+p.store.Name, p.at.Pos, true
	if p.store.Kind == machine.KeyValue {
		p.What = "the ledger in " + p.store.Name
	}
	evidence := []Note{{p.Pos, "the request is recorded here"}, {confirmed[0].Written.Pos(), "it is confirmed here"}}
	rerun := !c.stops(open) || open.lapse != 0 || c.rerunsAfterTimeout() && !c.releasedOnFailure() || requested[len(requested)-1].Access.Expires && p.ttl != requested[len(requested)-1].Access.TTL
	asks := c.asksProvider(open)
	// A claim stays one although the look-up can let a second delivery through.
	if claim := requested[0]; asks != nil && claim.Access.Verb == machine.Insert && slices.Contains(c.tests, claim) && c.identityOf(claim).collides() {
		exclusive = true
	}
	switch {
	case rerun && asks == nil && retriable(effect) && !c.relays(confirmed[0]):
		p.Atomic = Fact{Refuted, "a row whose outcome is unknown is run again without asking the provider", evidence}
		p.fault(RerunRequested, effect.Written.Pos()).At = stepOf(writtenAt(c.tests[0]))
		p.crash = &CrashWindow{effect.Written.Pos(), confirmed[0].Written.Pos(), Repeats}
	case rerun && asks == nil:
		c.markedAfter(p, confirmed[0])
	case !exclusive:
		p.Atomic = Fact{Refuted, "the row is read and then written, with no lock or unique key in between", evidence}
		p.fault(CheckThenWrite, c.tests[0].Written.Pos()).At = stepOf(writtenAt(c.tests[0]))
		p.crash = &CrashWindow{c.tests[0].Written.Pos(), p.Pos, Repeats}
	case asks != nil:
		p.Atomic = shown("a ledger records the request first, and settles an unconfirmed row by asking the provider", append(evidence, Note{asks.Written.Pos(), "the provider is asked here"})...)
		c.noteOverlap(p, open)
	case c.releasedOnFailure():
		return false
	default:
		if park := c.parks(open, writes); park != nil {
			p.Atomic = shown("a ledger records the request first, and parks an unconfirmed row for a person", append(evidence, Note{park.Written.Pos(), "it is parked here"})...)
			break
		}
		p.pending = statusOf(requested[len(requested)-1], confirmed[0])
		p.relays = c.relays(confirmed[0])
		for _, test := range c.tests {
			term.Walk(cmp.Or(test.Access.Where, term.Nil), func(t *term.Term) bool {
				if t.Kind == term.String {
					p.due = append(p.due, t.Text)
				}
				return true
			})
		}
		return false
	}
	return true
}

// noteOverlap allows for two deliveries at once: the second finds the first's row, and asks the provider too early.
func (c *cell) noteOverlap(p *protection, open state) {
	switch kind, key := c.Delivery.Kind, c.providerProtection(c.effect, nil); {
	case key != nil && key.Key.Standing == Shown: // the provider drops the second call
	case c.Logic.With(c.effect.When, open.values) == logic.False || slices.ContainsFunc(c.Ops[:c.effect.Index], func(op *machine.Op) bool { return op.Access != nil && op.Access.Verb == machine.Lock }):
	case kind == catalog.Webhook || kind == catalog.Request:
		p.Atomic.Standing = NotShown
		p.Atomic.Text += ", but a second request that overlaps the first asks before the call has landed"
	default:
		p.assumptions = append(p.assumptions, "Two deliveries of one message do not overlap: the second would ask the provider before the first call has landed.")
	}
}

// rerunsAfterTimeout reports whether what a failed call writes lets the next delivery make it again.
func (c *cell) rerunsAfterTimeout() bool {
	first := c.scene
	defer func() { c.scene = first }()
	c.scene = c.stage(c.effect.When, lost(c.effect))
	route := c.scene.route
	// Each way of handling the failure is a scene of its own.
	for _, last := range c.writes {
		if c.scene.route = c.Logic.And(route, c.scene.reduce(c.happens(last))); last.Index < c.effect.Index || c.scene.route == logic.False {
			continue
		}
		left := c.after(c.writesIn(c.scene), c.tests)
		if !c.stops(left) || left.lapse != 0 {
			return true
		}
	}
	return false
}

// asksProvider returns the look-up that decides what happens to an unconfirmed row, or nil.
func (c *cell) asksProvider(open state) *machine.Op {
	for _, op := range c.Ops {
		if op.Kind != machine.Asks || c.Logic.With(c.scene.reduce(op.When), open.values) == logic.False {
			continue
		}
		decides := func(when logic.Cond) bool {
			left := c.Logic.With(when, open.values)
			return slices.Contains(c.tested(left), op) || op.Fails != 0 && c.Logic.Meets(left, c.fails(op)) && slices.Contains(c.support(left), op.Fails)
		}
		// A look-up that every delivery makes, such as for the customer's address, settles nothing.
		routine := c.scene.ensures(op.When)
		settles := slices.ContainsFunc(c.writes, func(w *machine.Op) bool {
			return w.Index > op.Index && !c.Logic.Meets(w.When, c.effect.When) && decides(w.When)
		})
		if settles || !routine && decides(c.effect.When) {
			return op
		}
	}
	return nil
}

// parks returns the write that gives an unconfirmed row a status of its own, or nil.
func (c *cell) parks(open state, usual []*machine.Op) *machine.Op {
	for _, write := range c.writes {
		sets := write.Access.Sets
		if write.Access.Verb == machine.Insert && write.Access.Conflict != nil {
			sets = write.Access.Conflict.Sets
		} else if write.Access.Verb != machine.Update || slices.Contains(usual, write) {
			continue
		}
		if c.Logic.With(c.scene.reduce(write.When), open.values) != logic.False && slices.ContainsFunc(sets, func(set machine.Set) bool {
			value := set.Value.Unboxed()
			return value.Constant() && !value.Empty() && !slices.ContainsFunc(usual, func(w *machine.Op) bool {
				have := valueOf(w.Access.Sets, set.Column)
				return have != nil && have.Unboxed().Hash == value.Hash
			})
		}) {
			return write
		}
	}
	return nil
}

// statusOf returns the constant that one write gives a column which the other changes.
func statusOf(first, then *machine.Op) string {
	for _, set := range first.Access.Sets {
		if set.Value.Unboxed().Kind == term.String && valueOf(then.Access.Sets, set.Column) != nil {
			return set.Value.Unboxed().Text
		}
	}
	return ""
}

// recordsRequest reports whether a write may note that a call is about to be made: it makes a row, or sets a status, a lease or an attempt.
func recordsRequest(write *machine.Op) bool {
	a, words := write.Access, catalog.Words()
	return a.Verb != machine.Update || isMarkerTable(a.Store) || slices.ContainsFunc(a.Sets, func(set machine.Set) bool {
		return set.Value.Unboxed().Constant() || words.Marks.In(set.Column) || words.Attempts.In(set.Column) || leases.In(set.Column)
	})
}

var leases = catalog.Phrases{"lock*", "lease*", "claim*", "start*", "request*", "reserved", "sending", "processing", "visible", "available", "next"}
