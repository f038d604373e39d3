// Package findings runs the rules over an analysis and settles which findings stand.
package findings

import (
	"cmp"
	"slices"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/writepath"
)

// Directive is the name under which Mistakes and Unmatched are reported.
const Directive = "directive"

// Result is what the rules found, in order of position, before any baseline.
type Result struct {
	// Findings are the ones to report.
	Findings []rule.Finding
	// Accepted are the findings that waivers cover.
	Accepted []Accepted
	// Silenced are the findings of rules that are off, and those in excluded files.
	Silenced []rule.Finding
	// Mistakes are directives and configured symbols that are malformed or match nothing.
	Mistakes []writepath.Note
	// Unmatched are the waivers that cover no finding. They mean something only where every
	// path through the waiver's package was in sight, which is not so under go vet.
	Unmatched []writepath.Note
}

// Accepted is a risk taken on purpose. Where it takes several waivers to cover a finding, there
// is one Accepted for each, whose Finding has the paths that this waiver covers.
type Accepted struct {
	Finding rule.Finding
	Waiver  writepath.Waiver
}

// Settle runs the rules and applies the rule switches, the excluded paths and the waivers.
func Settle(a *writepath.Analysis, rules []*rule.Rule, cfg *config.Config) Result {
	var all []rule.Finding
	for _, r := range rules {
		all = append(all, r.Check(a)...)
	}
	Sort(all)

	var result Result
	waivers, mistakes := readWaivers(a)
	for _, f := range all {
		// Silenced findings use their waivers too, so that switching a rule off reports none.
		accepted := waivers.accept(f)
		switch {
		case accepted != nil:
			result.Accepted = append(result.Accepted, accepted...)
		case !cfg.Enabled(f.Rule) || cfg.Excludes(f.Pos.File):
			result.Silenced = append(result.Silenced, f)
		default:
			result.Findings = append(result.Findings, f)
		}
	}
	result.Mistakes = wanted(mistakes, cfg)
	result.Unmatched = wanted(waivers.unmatched(rules), cfg)
	return result
}

// Sort orders findings by position, then by rule and message.
func Sort(findings []rule.Finding) {
	slices.SortStableFunc(findings, func(f, g rule.Finding) int {
		return cmp.Or(f.Pos.Compare(g.Pos), cmp.Compare(f.Rule, g.Rule), cmp.Compare(f.Message, g.Message))
	})
}

func wanted(notes []writepath.Note, cfg *config.Config) []writepath.Note {
	notes = slices.DeleteFunc(notes, func(n writepath.Note) bool { return cfg.Excludes(n.Pos.File) })
	slices.SortFunc(notes, func(m, n writepath.Note) int {
		return cmp.Or(m.Pos.Compare(n.Pos), cmp.Compare(m.Text, n.Text))
	})
	return notes
}
