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
	drafts = foldMiddleware(drafts)
	place(drafts)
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

// foldMiddleware lists an effect of middleware once for each verdict, and not again for every request that passes it.
func foldMiddleware(drafts []*draft) []*draft {
	type effect struct {
		// calls are the innermost ones, which tell effects apart that share a wrapper.
		calls   [farCalls]Step
		verdict Verdict
	}
	listed := map[effect]bool{}
	return slices.DeleteFunc(drafts, func(d *draft) bool {
		if !d.shared || len(d.Faults) > 0 {
			return false
		}
		key := effect{verdict: d.Verdict}
		copy(key.calls[:], d.blame)
		again := listed[key]
		listed[key] = true
		return again
	})
}

func adviceFor(symbol string) string {
	if symbol == "" {
		return ""
	}
	return fmt.Sprintf("libraries:\n  - calls:\n      - symbols: [%q]\n        does: effect # or harmless\n        effect: call # or payment, notification, provisioning, publish\n", symbol)
}
