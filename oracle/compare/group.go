package compare

import (
	"maps"
	"math"
	"slices"
)

// maxShared is the most choices that describe a group.
const maxShared = 4

// group is the disagreements of one kind whose handlers share some choices.
type group struct {
	shared  []string
	members []Disagreement
	// spared counts the handlers that have those choices too, and no disagreement of this kind.
	spared int
}

// grouper describes disagreements of one kind by the choices that set their handlers apart from the rest.
type grouper struct {
	pairs  map[*Case][]string
	left   []Disagreement
	others []*Case
}

// next takes one group out of what is left. It adds choices one at a time, each time that with the
// greatest information gain, as rule learners do.
func (g *grouper) next() group {
	found := group{members: g.left}
	others := g.others
	for len(found.shared) < maxShared && len(others) > 0 {
		pair, ok := g.mostTelling(found.members, others)
		if !ok {
			break
		}
		lacks := func(c *Case) bool { return !slices.Contains(g.pairs[c], pair) }
		found.shared = append(found.shared, pair)
		found.members = slices.DeleteFunc(slices.Clone(found.members), func(d Disagreement) bool { return lacks(d.Case) })
		others = slices.DeleteFunc(slices.Clone(others), lacks)
	}
	found.spared = len(others)
	taken := map[*Case]bool{}
	for _, d := range found.members {
		taken[d.Case] = true
	}
	g.left = slices.DeleteFunc(slices.Clone(g.left), func(d Disagreement) bool { return taken[d.Case] })
	return found
}

func (g *grouper) mostTelling(members []Disagreement, others []*Case) (best string, ok bool) {
	inside, outside := map[string]int{}, map[string]int{}
	for _, d := range members {
		for _, pair := range g.pairs[d.Case] {
			inside[pair]++
		}
	}
	for _, c := range others {
		for _, pair := range g.pairs[c] {
			outside[pair]++
		}
	}
	purity := func(in, out int) float64 { return math.Log(float64(in) / float64(in+out)) }
	bestGain := 0.0
	for _, pair := range slices.Sorted(maps.Keys(inside)) {
		gain := float64(inside[pair]) * (purity(inside[pair], outside[pair]) - purity(len(members), len(others)))
		if gain > bestGain {
			best, bestGain = pair, gain
		}
	}
	return best, bestGain > 0
}

// groups returns up to limit groups for one kind of disagreement, and how many disagreements they leave out.
func groups(disagreements []Disagreement, cases []*Case, limit int) (found []group, rest int) {
	g := &grouper{pairs: map[*Case][]string{}, left: disagreements}
	involved := map[*Case]bool{}
	fates := map[bool]bool{}
	for _, d := range disagreements {
		involved[d.Case] = true
		fates[d.Case.Outcome.Survives()] = true
	}
	for _, c := range cases {
		g.pairs[c] = c.Choices.Pairs()
		// Set against handlers of another fate, a group would only show why its own fail or survive.
		if !involved[c] && fates[c.Outcome.Survives()] {
			g.others = append(g.others, c)
		}
	}
	for len(g.left) > 0 && len(found) < limit {
		found = append(found, g.next())
	}
	return found, len(g.left)
}
