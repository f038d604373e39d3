package findings

import (
	"fmt"
	"slices"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

type waiver struct {
	writepath.Waiver
	used bool
}

// waiversByFile holds the well-formed waivers.
type waiversByFile map[string][]*waiver

// readWaivers returns the waivers that may silence a finding, and all mistakes.
func readWaivers(a *writepath.Analysis) (waiversByFile, []writepath.Note) {
	waivers := waiversByFile{}
	mistakes := slices.Clone(a.Mistakes)
	for _, w := range a.Waivers {
		if w.Rule != "" {
			if err := config.CheckRuleName(w.Rule); err != nil {
				mistakes = append(mistakes, writepath.Note{Pos: w.Pos, Text: "//idemlint:accept names an " + err.Error()})
				continue
			}
		}
		waivers[w.Pos.File] = append(waivers[w.Pos.File], &waiver{Waiver: w})
	}
	return waivers, mistakes
}

// accept returns how the finding is accepted, or nil if any of its paths is not.
func (ws waiversByFile) accept(f rule.Finding) []Accepted {
	onLine := ws.over(f.Pos, f.Rule, "")
	var order []*waiver
	covered := map[*waiver][]*writepath.Path{}
	complete := true
	for _, path := range f.Paths {
		found := ws.over(path.Entry.Pos, f.Rule)
		for _, step := range path.Route {
			found = append(found, ws.over(step.Pos, f.Rule)...)
		}
		if len(found) == 0 {
			complete = false
			continue
		}
		if covered[found[0]] == nil {
			order = append(order, found[0])
		}
		covered[found[0]] = append(covered[found[0]], path)
	}
	if len(onLine) > 0 {
		return []Accepted{{f, onLine[0].Waiver}}
	}
	if !complete {
		return nil
	}
	var accepted []Accepted
	for _, w := range order {
		f.Paths = covered[w]
		accepted = append(accepted, Accepted{f, w.Waiver})
	}
	return accepted
}

// over returns the waivers for one of the rules that span pos, and marks them as used.
func (ws waiversByFile) over(pos source.Position, rules ...string) []*waiver {
	var found []*waiver
	for _, name := range rules {
		for _, w := range ws[pos.File] {
			if w.Rule == name && w.FirstLine <= pos.Line && pos.Line <= w.LastLine {
				w.used = true
				found = append(found, w)
			}
		}
	}
	return found
}

// unmatched describes the unused waivers, leaving out those that a rule which did not run might use.
func (ws waiversByFile) unmatched(rules []*rule.Rule) []writepath.Note {
	ran := map[string]bool{}
	for _, r := range rules {
		ran[r.Name] = true
	}
	var notes []writepath.Note
	for _, inFile := range ws {
		for _, w := range inFile {
			switch {
			case w.used:
			case ran[w.Rule]:
				notes = append(notes, writepath.Note{Pos: w.Pos, Text: fmt.Sprintf("//idemlint:accept %s matches no finding; remove it", w.Rule)})
			case w.Rule == "" && len(ran) == len(config.RuleNames):
				notes = append(notes, writepath.Note{Pos: w.Pos, Text: "//nolint:idemlint matches no finding; remove it"})
			}
		}
	}
	return notes
}
