package receipt

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/report"
)

// pathFinding is a finding on a path, with the waiver that accepts it, if one does.
type pathFinding struct {
	rule.Finding
	waiver *writepath.Waiver
}

// rank puts what is wrong with the guard, at zero, before the findings that stand beside it.
func (f pathFinding) rank() int {
	return 1 + slices.Index([]string{"mixedeffect", "replayscope", "falseclaim"}, f.Rule)
}

// findingsByPath includes silenced findings: switching a rule off quietens CI, and mends nothing.
func findingsByPath(result findings.Result) map[string][]pathFinding {
	byPath := map[string][]pathFinding{}
	add := func(f rule.Finding, waiver *writepath.Waiver) {
		for _, p := range f.Paths {
			byPath[p.ID] = append(byPath[p.ID], pathFinding{f, waiver})
		}
	}
	for _, f := range slices.Concat(result.Findings, result.Silenced) {
		add(f, nil)
	}
	for _, accepted := range result.Accepted {
		add(accepted.Finding, &accepted.Waiver)
	}
	for _, found := range byPath {
		slices.SortStableFunc(found, func(f, g pathFinding) int { return f.rank() - g.rank() })
	}
	return byPath
}

func (b *builder) path(p *writepath.Path, found []pathFinding) report.Path {
	path := report.Path{
		ID:             p.ID,
		Entry:          b.entry(p.Entry),
		Route:          each(p.Route, func(s writepath.Step) report.Position { return b.position(s.Pos) }),
		Callers:        each(p.Route, func(s writepath.Step) string { return s.Func }),
		Effect:         report.Effect{Kind: report.EffectKind(p.Effect.Kind), What: p.Effect.What, Pos: b.position(p.Effect.Pos)},
		Transaction:    b.position(p.Transaction),
		SecondDelivery: p.SecondDelivery,
		Outcome:        report.Outcome(p.Outcome),
		Guard:          b.guard(p.Guard),
		GuardID:        guardID(p.Guard),
		Verdict:        report.Verdict(p.Verdict),
		Rules:          each(found, func(f pathFinding) string { return f.Rule }),
		Findings:       each(found, b.finding),
		Crash:          b.crashWindow(p),
		Assumptions:    list(p.Assumptions),
	}
	slices.Sort(path.Rules)
	path.Rules = slices.Compact(path.Rules)
	if p.Verdict != writepath.Idempotent && (len(found) == 0 || found[0].rank() > 0) {
		path.Remedy = generalRemedy(p)
	}
	if path.Verdict == report.Idempotent && path.Accepted() {
		path.Verdict = report.IdempotentLooking
	}
	return path
}

func (b *builder) crashWindow(p *writepath.Path) *report.CrashWindow {
	if p.Crash == nil {
		return nil
	}
	mishap := report.Crash
	for _, fault := range p.Faults {
		switch {
		case fault.Cause == writepath.Inverted:
			return nil // the work is lost with no mishap at all
		case fault.Cause == writepath.CheckThenWrite && p.Crash.Outcome == writepath.Repeats:
			mishap = report.Overlap
		case fault.Cause == writepath.RetriedBlindly && p.Entry.Kind == catalog.Retry:
			mishap = report.Timeout
		}
	}
	return &report.CrashWindow{Mishap: mishap, After: b.position(p.Crash.After), Before: b.position(p.Crash.Before), Outcome: report.Outcome(p.Crash.Outcome)}
}

func (b *builder) entry(e writepath.Entry) report.Entry {
	return report.Entry{
		Kind: report.EntryKind(e.Kind), Name: e.Name, Pos: b.position(e.Pos), Label: e.Label, Source: e.Source,
		Window: report.Window{Basis: report.Basis(e.Window.Basis), Length: report.Seconds(e.Window.Length.Seconds()), Pos: b.position(e.Window.Pos)},
	}
}

func (b *builder) finding(f pathFinding) report.Finding {
	problem := strings.TrimSuffix(f.Message, "; "+f.Remedy)
	finding := report.Finding{Rule: f.Rule, Pos: b.position(f.Pos), Problem: problem, Remedy: f.Remedy}
	if f.waiver != nil {
		finding.Accepted, finding.Reason = true, f.waiver.Reason
	}
	return finding
}

func (b *builder) guard(g *writepath.Guard) *report.Guard {
	if g == nil {
		return nil
	}
	guard := &report.Guard{
		What: g.What, Pos: b.position(g.Pos),
		Key: b.fact(g.Key), Storage: b.fact(g.Storage), Lifetime: b.fact(g.Lifetime), Atomic: b.fact(g.Atomic),
	}
	// A lifetime makes nothing safe while another fact fails.
	if g.Key.Standing == writepath.Shown && g.Storage.Standing == writepath.Shown && g.Atomic.Standing == writepath.Shown {
		guard.SafeFor = report.Seconds(g.SafeFor.Seconds())
	}
	return guard
}

func (b *builder) fact(f writepath.Fact) report.Fact {
	return report.Fact{Standing: report.Standing(f.Standing), Text: f.Text, Evidence: each(f.Evidence, b.note)}
}

// guardID digests what the guard is, and neither where it stands nor how its facts are worded.
// It starts with letters so that no spreadsheet takes it for a number.
func guardID(g *writepath.Guard) string {
	if g == nil {
		return "guard-none"
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %q", g.What, g.Inputs.Text, g.SafeFor,
		[]writepath.Standing{g.Key.Standing, g.Storage.Standing, g.Lifetime.Standing, g.Atomic.Standing}))
	return fmt.Sprintf("guard-%x", sum[:4])
}
