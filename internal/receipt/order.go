package receipt

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/report"
)

// inReadingOrder groups paths by entry. The gravest path leads its group, and places the group.
func inReadingOrder(paths []*writepath.Path) []*writepath.Path {
	paths = slices.Clone(paths)
	slices.SortStableFunc(paths, func(p, q *writepath.Path) int {
		return cmp.Or(
			cmp.Compare(gravity(p.Effect.Kind), gravity(q.Effect.Kind)),
			cmp.Compare(report.Verdict(p.Verdict).Rank(), report.Verdict(q.Verdict).Rank()),
			cmp.Compare(p.Entry.Name, q.Entry.Name),
			p.Effect.Pos.Compare(q.Effect.Pos),
			cmp.Compare(p.ID, q.ID))
	})
	type entry struct {
		kind                catalog.EntryKind
		name, label, source string
		pos                 source.Position
	}
	return slices.Concat(groupBy(paths, func(p *writepath.Path) entry {
		return entry{p.Entry.Kind, p.Entry.Name, p.Entry.Label, p.Entry.Source, p.Entry.Pos}
	})...)
}

// gravity is lowest for money, and highest for an effect that is not known.
func gravity(kind catalog.EffectKind) int {
	if i := slices.Index(catalog.EffectKinds, kind); i >= 0 {
		return i
	}
	return len(catalog.EffectKinds)
}

// groupBy keeps the order of the paths, within each group and among the groups' first paths.
func groupBy[Key comparable](paths []*writepath.Path, key func(*writepath.Path) Key) [][]*writepath.Path {
	var groups [][]*writepath.Path
	index := map[Key]int{}
	for _, p := range paths {
		i, ok := index[key(p)]
		if !ok {
			i = len(groups)
			index[key(p)] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], p)
	}
	return groups
}
