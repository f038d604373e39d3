package receipt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/report"
)

// consumers classifies the handlers that past events can be fed to, the barred ones first.
func (b *builder) consumers(paths []*writepath.Path) []report.Consumer {
	replayable := []catalog.EntryKind{catalog.Consumer, catalog.Event, catalog.Job, catalog.Webhook}
	paths = slices.DeleteFunc(slices.Clone(paths), func(p *writepath.Path) bool { return !slices.Contains(replayable, p.Entry.Kind) })
	type handler struct {
		name string
		pos  source.Position
	}
	groups := groupBy(paths, func(p *writepath.Path) handler { return handler{p.Entry.Name, p.Entry.Pos} })
	consumers := each(groups, func(group []*writepath.Path) report.Consumer {
		class, reason := classify(group)
		return report.Consumer{Name: group[0].Entry.Name, Pos: b.position(group[0].Entry.Pos), Class: class, Reason: reason}
	})
	order := []report.Class{report.Irreversible, report.Unclassified, report.Rebuildable}
	slices.SortStableFunc(consumers, func(c, d report.Consumer) int {
		return cmp.Compare(slices.Index(order, c.Class), slices.Index(order, d.Class))
	})
	return consumers
}

// classify goes by effects alone: a guard protects against a stray duplicate, and licenses no replay.
func classify(paths []*writepath.Path) (report.Class, string) {
	var outside, unfollowed, published []string
	for _, p := range paths {
		switch effect := p.Effect; {
		case effect.Kind.Irreversible(), effect.Kind == catalog.Call && !effect.Converges:
			outside = append(outside, effect.What)
		case effect.Kind == catalog.Unfollowed:
			unfollowed = append(unfollowed, effect.What)
		case effect.Kind == catalog.Publish:
			published = append(published, effect.What)
		}
	}
	switch {
	case outside != nil:
		return report.Irreversible, "cannot be taken back: " + distinct(outside)
	case unfollowed != nil:
		return report.Unclassified, "could not be analysed: " + distinct(unfollowed)
	case published != nil:
		return report.Unclassified, "depends on what the receivers do: " + distinct(published)
	}
	return report.Rebuildable, "only keeps state, which a replay can build afresh"
}

func distinct(names []string) string {
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

func (b *builder) claim(c writepath.Claim) report.Claim {
	return report.Claim{Func: c.Func, Pos: b.position(c.Pos), Text: c.Text, Standing: report.Standing(c.Standing), Reason: c.Reason, Paths: list(c.Paths)}
}

func (b *builder) acceptedRisk(a findings.Accepted) report.AcceptedRisk {
	return report.AcceptedRisk{
		Rule: a.Finding.Rule, Message: a.Finding.Message, Pos: b.position(a.Waiver.Pos), Reason: a.Waiver.Reason,
		Paths: each(a.Finding.Paths, func(p *writepath.Path) string { return p.ID }),
	}
}

// assumptions lists each sentence once, with the paths that rest on it.
func assumptions(paths []report.Path) []report.Assumption {
	all := []report.Assumption{}
	index := map[string]int{}
	for i := range paths {
		for _, text := range paths[i].Assumptions {
			if _, ok := index[text]; !ok {
				index[text] = len(all)
				all = append(all, report.Assumption{Text: text})
			}
			all[index[text]].Paths = append(all[index[text]].Paths, paths[i].ID)
		}
	}
	return all
}

// gaps includes the analyser's own failures, so that a receipt never hides them.
func (b *builder) gaps(a *writepath.Analysis) []report.Gap {
	failures := each(a.Failures, func(n writepath.Note) report.Gap { return report.Gap{Note: b.note(n)} })
	return append(failures, each(a.Gaps, func(g writepath.Gap) report.Gap { return report.Gap{Note: b.note(g.Note), Advice: g.Advice} })...)
}
