package writepath

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/source"
)

var worstFirst = []Verdict{Unguarded, IdempotentLooking, Unknown, Idempotent}

func compareRoutes(a, b *draft) int {
	return cmp.Or(compareEntries(a.Entry, b.Entry), slices.CompareFunc(a.Route, b.Route, func(a, b Step) int { return a.Pos.Compare(b.Pos) }), cmp.Compare(a.Effect.What, b.Effect.What))
}

// identify merges the drafts of one path, of which the worst gives the verdict, and gives each path its id.
func identify(drafts []*draft) []*draft {
	type key struct {
		entry, effect, written source.Position
		kind                   catalog.EntryKind
		label, source, what    string
	}
	slices.SortStableFunc(drafts, func(a, b *draft) int {
		return cmp.Or(compareEntries(a.Entry, b.Entry), slices.Index(worstFirst, a.Verdict)-slices.Index(worstFirst, b.Verdict), len(a.Route)-len(b.Route), compareRoutes(a, b))
	})
	var merged []*draft
	seen := map[string]*draft{}
	for _, d := range drafts {
		k := fmt.Sprint(key{d.Entry.Pos, d.Effect.Pos, d.blame[0].Pos, d.Entry.Kind, d.Entry.Label, d.Entry.Source, d.Effect.What}, d.course)
		first := seen[k]
		if first == nil {
			seen[k], merged = d, append(merged, d)
			continue
		}
		first.hidden, first.Provisional = first.hidden && d.hidden, first.Provisional && d.Provisional
		first.Entry.Packages = slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Entry.Packages, d.Entry.Packages))))
		for _, fault := range d.Faults {
			if !slices.ContainsFunc(first.Faults, func(have Fault) bool { return have.Cause == fault.Cause }) && (!fault.OnGuard() || first.Verdict == d.Verdict) {
				first.Faults = append(first.Faults, fault)
			}
		}
	}
	slices.SortStableFunc(merged, compareRoutes)
	count := map[string]int{}
	for _, d := range merged {
		name := d.Entry.Name + "\n" + d.Entry.Label + "\n" + d.Effect.What
		for _, step := range d.Route {
			name += "\n" + step.Package + " " + step.Func
		}
		count[name]++
		d.ID = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, name, count[name])))[:12]
	}
	return merged
}

// publish puts the paths that are worth listing, their entries and their gaps into the analysis.
func (a *Analysis) publish(drafts []*draft) {
	drafts = slices.DeleteFunc(drafts, func(d *draft) bool {
		return d.hidden && !slices.ContainsFunc(d.Faults, func(f Fault) bool { return !f.OnGuard() })
	})
	placeUnguarded(drafts)
	placeOutsiders(drafts)
	for _, d := range drafts {
		a.Paths, a.Entries = append(a.Paths, d.Path), append(a.Entries, d.Entry)
		if d.Effect.Kind == catalog.Unfollowed || d.unjudged {
			a.Gaps = append(a.Gaps, Gap{Note{d.blame[0].Pos, strings.TrimPrefix(d.doubt, "it is ")}, adviceFor(d.advice)})
		}
	}
	slices.SortStableFunc(a.Entries, compareEntries)
	a.Entries = slices.CompactFunc(a.Entries, func(x, y Entry) bool { return compareEntries(x, y) == 0 })
	compareNotes := func(x, y Note) int { return cmp.Or(x.Pos.Compare(y.Pos), cmp.Compare(x.Text, y.Text)) }
	slices.SortFunc(a.Gaps, func(x, y Gap) int { return compareNotes(x.Note, y.Note) })
	a.Gaps = slices.Compact(a.Gaps)
	slices.SortFunc(a.Failures, compareNotes)
	slices.SortFunc(a.Mistakes, compareNotes)
	slices.SortFunc(a.Waivers, func(x, y Waiver) int { return x.Pos.Compare(y.Pos) })
}

func adviceFor(symbol string) string {
	if symbol == "" {
		return ""
	}
	return fmt.Sprintf("libraries:\n  - calls:\n      - symbols: [%q]\n        does: effect # or harmless\n        effect: call # or payment, notification, provisioning, publish\n", symbol)
}

// placeUnguarded moves the finding for a missing guard out of the code that other work shares: a wrapper
// that sound paths or other callers use, or one of several providers behind one call.
func placeUnguarded(drafts []*draft) {
	missing := func(d *draft) int {
		return slices.IndexFunc(d.Faults, func(f Fault) bool { return f.Cause == NoGuard })
	}
	sound := map[source.Position]bool{}
	callers := map[source.Position]map[source.Position]bool{}
	for _, d := range drafts {
		for i, step := range d.blame {
			sound[step.Pos] = sound[step.Pos] || missing(d) < 0 && d.Entry.Kind != catalog.Retry && d.Entry.Kind != catalog.Backfill
			if i+1 < len(d.blame) && d.Effect.Kind != catalog.Write {
				if callers[step.Pos] == nil {
					callers[step.Pos] = map[source.Position]bool{}
				}
				callers[step.Pos][d.blame[i+1].Pos] = true
			}
		}
	}
	for _, d := range drafts {
		at := missing(d)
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
