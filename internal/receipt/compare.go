package receipt

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/report"
)

// Compare returns the paths that are new, gone, better or worse in current.
func Compare(old, current *report.Receipt) *report.Changes {
	changes := &report.Changes{Old: old, Current: current}
	unmatched := map[string]*report.Path{}
	for i := range old.Paths {
		unmatched[old.Paths[i].ID] = &old.Paths[i]
	}
	for i := range current.Paths {
		now := &current.Paths[i]
		was := unmatched[now.ID]
		delete(unmatched, now.ID)
		if was == nil {
			changes.New = append(changes.New, now)
			continue
		}
		switch change, gain := (report.Change{Was: was, Now: now}), improvement(was, now); {
		case gain < 0:
			changes.Worse = append(changes.Worse, change)
		case gain > 0:
			changes.Better = append(changes.Better, change)
		case was.GuardID != now.GuardID || was.Accepted() != now.Accepted() || !slices.Equal(was.Rules, now.Rules):
			changes.Altered = append(changes.Altered, change)
		}
	}
	for i := range old.Paths {
		if was := &old.Paths[i]; unmatched[was.ID] != nil {
			changes.Gone = append(changes.Gone, was)
		}
	}
	return changes
}

// improvement is positive where the path got better and negative where it got worse.
func improvement(was, now *report.Path) int {
	// Losing sight of a faulty path mends nothing, and finding its fault breaks nothing new, but
	// both deserve a reviewer's eye.
	if was.Verdict != now.Verdict && (now.Verdict == report.Unknown || was.Verdict == report.Unknown && now.Verdict != report.Idempotent) {
		return -1
	}
	return cmp.Or(
		cmp.Compare(now.Verdict.Rank(), was.Verdict.Rank()),
		cmp.Compare(len(was.Rules), len(now.Rules)),
		cmp.Compare(factsShown(now.Guard), factsShown(was.Guard)))
}

func factsShown(g *report.Guard) int {
	shown := 0
	for _, fact := range g.Facts() {
		if fact.Standing == report.Shown {
			shown++
		}
	}
	return shown
}
