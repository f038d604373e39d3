package writepath

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/source"
)

// place moves each finding to the line to change, so that one cause has one.
func place(drafts []*draft) {
	placeUnguarded(drafts)
	joinEntries(drafts)
	joinBranches(drafts)
	joinFeeders(drafts)
	nameProviders(drafts)
	placeOutsiders(drafts)
}

// missing returns the index of the fault that says there is no guard, or -1.
func (d *draft) missing() int {
	return slices.IndexFunc(d.Faults, func(f Fault) bool { return f.Cause == NoGuard })
}

// below returns the steps from the effect up to a given one, which is left out.
func (d *draft) below(step Step) []Step { return d.blame[:max(slices.Index(d.blame, step), 0)] }

// placeUnguarded moves the finding for a missing guard out of the code that other work shares: a wrapper
// that sound paths or other callers use, or one of several providers behind one call.
func placeUnguarded(drafts []*draft) {
	sound := map[source.Position]bool{}
	callers := map[source.Position]map[source.Position]bool{}
	for _, d := range drafts {
		for i, step := range d.blame {
			sound[step.Pos] = sound[step.Pos] || d.missing() < 0 && d.Entry.Kind != catalog.Retry && d.Entry.Kind != catalog.Backfill
			if i+1 < len(d.blame) && d.Effect.Kind != catalog.Write {
				if callers[step.Pos] == nil {
					callers[step.Pos] = map[source.Position]bool{}
				}
				callers[step.Pos][d.blame[i+1].Pos] = true
			}
		}
	}
	for _, d := range drafts {
		at := d.missing()
		if at < 0 {
			continue
		}
		// The handler's own function is as far out as a finding goes.
		limit := slices.IndexFunc(d.blame, func(step Step) bool { return step.Func == d.Entry.Name })
		if limit < 0 {
			limit = len(d.blame) - 1
		}
		line := 0
		for i, step := range d.blame[:limit] {
			if sound[step.Pos] || len(callers[step.Pos]) > 1 || d.blame[i+1].Pos == d.fork && siblings(drafts, d) {
				line = i + 1
			}
		}
		d.Faults[at].At = d.blame[line]
	}
}

// carriesAny names the functions that send whatever they are given.
var carriesAny = catalog.Phrases{"send*", "mail*", "email*", "notif*", "post*", "publish*", "dispatch*", "deliver*", "do", "call", "request", "client*"}

// joinEntries gives one finding to the entries of a large service that lead into one piece of unguarded work.
func joinEntries(drafts []*draft) {
	// within holds, for each finding, the steps of such work that all its paths take, outermost last.
	within := map[Step][]Step{}
	for _, d := range drafts {
		if at := d.missing(); at >= 0 && d.sizeable {
			place := d.Faults[at].At
			below := d.below(place)
			if _, known := within[place]; !known {
				within[place] = slices.Clone(below)
			}
			within[place] = slices.DeleteFunc(within[place], func(step Step) bool { return carriesAny.In(step.Func) || !slices.Contains(below, step) })
		}
	}
	findings := map[Step]int{}
	for _, steps := range within {
		for _, step := range steps {
			findings[step]++
		}
	}
	for _, d := range drafts {
		if at := d.missing(); at >= 0 && d.sizeable {
			for _, step := range within[d.Faults[at].At] {
				if findings[step] > 1 {
					d.Faults[at].At = step
				}
			}
		}
	}
}

// joinBranches gives one finding to the branches by which one entry of a large service comes to the same unguarded work.
func joinBranches(drafts []*draft) {
	byEntry := map[source.Position][]*draft{}
	for _, d := range drafts {
		if d.missing() >= 0 && d.sizeable {
			byEntry[d.Entry.Pos] = append(byEntry[d.Entry.Pos], d)
		}
	}
	for _, open := range byEntry {
		for _, d := range open {
			for _, other := range open {
				from, to := d.Faults[d.missing()].At, other.Faults[other.missing()].At
				if from != to && d.Effect.Kind == other.Effect.Kind && (slices.Index(d.blame, to) > slices.Index(d.blame, from) || to.Pos.Compare(from.Pos) < 0 && shareWork(d, other, from, to)) {
					moveFinding(open, from, to)
				}
			}
		}
	}
}

// joinFeeders lets a path of a large service that runs through another path's finding for the same effect share that one.
func joinFeeders(drafts []*draft) {
	reported := map[[2]source.Position]bool{}
	for _, d := range drafts {
		if at := d.missing(); at >= 0 && d.sizeable {
			reported[[2]source.Position{d.Effect.Pos, d.Faults[at].At.Pos}] = true
		}
	}
	for _, d := range drafts {
		if at := d.missing(); at >= 0 {
			if inner := slices.IndexFunc(d.blame, func(step Step) bool { return reported[[2]source.Position{d.Effect.Pos, step.Pos}] }); inner >= 0 {
				d.Faults[at].At = d.blame[inner]
			}
		}
	}
}

// shareWork reports whether two paths take one step below their findings, other than in a function that sends anything.
func shareWork(a, b *draft, underA, underB Step) bool {
	theirs := b.below(underB)
	return slices.ContainsFunc(a.below(underA), func(step Step) bool {
		return step.Package == underA.Package && !carriesAny.In(step.Func) && slices.Contains(theirs, step)
	})
}

func moveFinding(drafts []*draft, from, to Step) {
	for _, d := range drafts {
		if fault := &d.Faults[d.missing()]; fault.At == from {
			fault.At = to
		}
	}
}

// nameProviders has a finding that stands for several providers speak of the kind of effect, since any one of them may not be in use.
func nameProviders(drafts []*draft) {
	for _, d := range drafts {
		if at := d.missing(); at >= 0 && d.fork.IsValid() && slices.ContainsFunc(drafts, func(other *draft) bool {
			theirs := other.missing()
			return theirs >= 0 && other.Faults[theirs].At == d.Faults[at].At && other.Effect.Kind == d.Effect.Kind && other.Effect.What != d.Effect.What
		}) {
			d.Faults[at].Subject = string(d.Effect.Kind)
		}
	}
}

// siblings reports whether the call that chooses an implementation leads to another of the same effect.
func siblings(drafts []*draft, d *draft) bool {
	return slices.ContainsFunc(drafts, func(other *draft) bool {
		return other.fork == d.fork && other.Effect.Pos != d.Effect.Pos && other.Effect.Kind == d.Effect.Kind && other.Entry.Pos == d.Entry.Pos
	})
}

// placeOutsiders gives one finding, at the guard, to several providers of one effect that all stand outside its transaction.
func placeOutsiders(drafts []*draft) {
	for _, d := range drafts {
		at := slices.IndexFunc(d.Faults, func(f Fault) bool { return f.Cause == OutsideTx })
		if at < 0 || d.Guard == nil || !d.Effect.Kind.Irreversible() || !slices.ContainsFunc(drafts, func(other *draft) bool {
			return other.Guard != nil && other.Guard.Pos == d.Guard.Pos && other.Entry.Pos == d.Entry.Pos && other.Effect.What == d.Effect.What && other.Effect.Pos != d.Effect.Pos
		}) {
			continue
		}
		if guard := slices.IndexFunc(d.protections, func(p *protection) bool { return p.Pos == d.Guard.Pos }); guard >= 0 {
			d.Faults[at].At = d.protections[guard].at
		}
	}
}
