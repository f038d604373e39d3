package receipt

import (
	"crypto/sha256"
	"fmt"
	"slices"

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
		Remedies:       remedies(p, found),
		Assumptions:    list(p.Assumptions),
	}
	slices.Sort(path.Rules)
	path.Rules = slices.Compact(path.Rules)
	if crash := p.Crash; crash != nil {
		path.Crash = &report.CrashWindow{After: b.position(crash.After), Before: b.position(crash.Before), Outcome: report.Outcome(crash.Outcome)}
	}
	if path.Verdict == report.Idempotent && path.Accepted() {
		path.Verdict = report.IdempotentLooking
	}
	return path
}

func (b *builder) entry(e writepath.Entry) report.Entry {
	return report.Entry{
		Kind: report.EntryKind(e.Kind), Name: e.Name, Pos: b.position(e.Pos), Label: e.Label, Source: e.Source,
		Window: report.Window{Basis: report.Basis(e.Window.Basis), Length: report.Seconds(e.Window.Length.Seconds()), Pos: b.position(e.Window.Pos)},
	}
}

func (b *builder) finding(f pathFinding) report.Finding {
	finding := report.Finding{Rule: f.Rule, Pos: b.position(f.Pos), Message: f.Message}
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
