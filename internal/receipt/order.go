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

// tellApart sets Via where one entry reaches one call by several routes, as through a helper that
// sends every email: to the last of the call sites that the fewest of those routes share.
func tellApart(paths []report.Path) {
	type ends struct {
		entry  report.Entry
		effect report.Effect
	}
	type step struct {
		ends
		pos report.Position
	}
	routes, passing := map[ends]int{}, map[step]int{}
	for _, p := range paths {
		routes[ends{p.Entry, p.Effect}]++
		for i, pos := range p.Route {
			if !slices.Contains(p.Route[:i], pos) {
				passing[step{ends{p.Entry, p.Effect}, pos}]++
			}
		}
	}
	for i, p := range paths {
		fewest := routes[ends{p.Entry, p.Effect}]
		for _, pos := range slices.Backward(p.Route) {
			if n := passing[step{ends{p.Entry, p.Effect}, pos}]; n < fewest {
				paths[i].Via, fewest = pos, n
			}
		}
	}
}
