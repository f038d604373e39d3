package receipt_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/observe"
	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/receipttest"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/report"
)

func analysed(in receipt.Input, id string) *writepath.Path {
	return in.Analysis.Paths[slices.IndexFunc(in.Analysis.Paths, func(p *writepath.Path) bool { return p.ID == id })]
}

func find(t *testing.T, r *report.Receipt, id string) *report.Path {
	t.Helper()
	path, err := receipt.Find(r, id)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMoneyAndMessagesComeFirstAndEntriesStayTogether(t *testing.T) {
	var got []string
	for _, p := range receipttest.Sample().Paths {
		got = append(got, p.ID)
	}
	want := []string{receipttest.Charge, receipttest.Email, receipttest.Refund, receipttest.Reminder, receipttest.Credit, receipttest.Export}
	if !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}

func TestOnlyPositionsDependOnTheWorkingDirectory(t *testing.T) {
	in := receipttest.Input()
	in.Dir = filepath.Join(in.Dir, "migrations")
	here, there := find(t, receipttest.Sample(), receipttest.Credit), find(t, receipt.Build(in), receipttest.Credit)
	if here.Effect.Pos.File != "billing/worker.go" || there.Effect.Pos.File != "../billing/worker.go" {
		t.Errorf("the effect is at %v and at %v", here.Effect.Pos, there.Effect.Pos)
	}
	if here.GuardID != there.GuardID || *here.Observed != *there.Observed {
		t.Errorf("%+v differs from %+v", here, there)
	}
}

func TestRulesIncludeAcceptedAndSilencedFindings(t *testing.T) {
	in := receipttest.Input()
	on := []*writepath.Path{analysed(in, receipttest.Credit)}
	in.Findings = findings.Result{
		Findings: []rule.Finding{{Rule: "stalewrite", Paths: on}, {Rule: "stalewrite", Paths: on}},
		Silenced: []rule.Finding{{Rule: "replayscope", Paths: on}},
		Accepted: []findings.Accepted{{Finding: rule.Finding{Rule: "mixedeffect", Paths: on}}},
	}
	r := receipt.Build(in)
	path := find(t, r, receipttest.Credit)
	if want := []string{"mixedeffect", "replayscope", "stalewrite"}; !slices.Equal(path.Rules, want) {
		t.Errorf("the rules are %v, want %v", path.Rules, want)
	}
	if path.Verdict == report.Idempotent || r.Summary.Idempotent != 0 {
		t.Errorf("an accepted risk counts as idempotent: %s, %+v", path.Verdict, r.Summary)
	}
}

func TestAnObservationGoesStaleWithItsGuard(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*writepath.Path)
		stale  bool
	}{
		"moved":          {func(p *writepath.Path) { p.Guard.Pos.Line += 7 }, false},
		"reworded":       {func(p *writepath.Path) { p.Guard.Atomic.Text = "in other words" }, false},
		"removed":        {func(p *writepath.Path) { p.Guard = nil }, true},
		"another key":    {func(p *writepath.Path) { p.Guard.Inputs.Text = "OrderID" }, true},
		"another store":  {func(p *writepath.Path) { p.Guard.What = "a Redis key" }, true},
		"a lifetime":     {func(p *writepath.Path) { p.Guard.SafeFor = time.Hour }, true},
		"no transaction": {func(p *writepath.Path) { p.Guard.Atomic.Standing = writepath.Refuted }, true},
	} {
		in := receipttest.Input()
		in.Observations = observe.Store{receipttest.Credit: {Observation: observe.Observation{
			Statement: observe.Statement{Text: "fine"}, Guard: find(t, receipttest.Sample(), receipttest.Credit).GuardID,
		}}}
		test.change(analysed(in, receipttest.Credit))
		if got := find(t, receipt.Build(in), receipttest.Credit).Observed; got.Stale != test.stale {
			t.Errorf("%s: stale is %v", name, got.Stale)
		}
	}
}

func TestSafeForNeedsTheOtherThreeFacts(t *testing.T) {
	r := receipttest.Sample()
	if random, stable := find(t, r, receipttest.Charge).Guard.SafeFor, find(t, r, receipttest.Refund).Guard.SafeFor; random != 0 || stable != 86400 {
		t.Errorf("a random key is safe for %v and a stable one for %v", random, stable)
	}
}

func TestConsumerClasses(t *testing.T) {
	for effect, want := range map[writepath.Effect]report.Class{
		{Kind: catalog.Provisioning}:          report.Irreversible,
		{Kind: catalog.Call}:                  report.Irreversible,
		{Kind: catalog.Call, Converges: true}: report.Rebuildable,
		{Kind: catalog.Derived}:               report.Rebuildable,
		{Kind: catalog.Publish}:               report.Unclassified,
		{Kind: catalog.Unfollowed}:            report.Unclassified,
	} {
		in := receipttest.Input()
		write := analysed(in, receipttest.Credit)
		in.Analysis.Paths = []*writepath.Path{write, {ID: "other", Entry: write.Entry, Effect: effect, Verdict: writepath.Idempotent}}
		if got := receipt.Build(in).Consumers; len(got) != 1 || got[0].Class != want {
			t.Errorf("%+v gives %+v, want %s", effect, got, want)
		}
	}
}

func TestAFailureOfTheAnalyserIsListed(t *testing.T) {
	in := receipttest.Input()
	in.Analysis.Failures = []writepath.Note{{Text: "the walk failed"}}
	if gaps := receipt.Build(in).Gaps; gaps[0].Text != "the walk failed" {
		t.Errorf("the gaps are %+v", gaps)
	}
}

func TestFind(t *testing.T) {
	r := receipt.Build(receipttest.LargeInput(17))
	if path := find(t, r, "A0000000001"); path.ID != "a00000000010" {
		t.Errorf("found %s", path.ID)
	}
	for id, want := range map[string]string{"a0": "17 write paths", "b": "no write path", "": "no write path"} {
		if _, err := receipt.Find(r, id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", id, err, want)
		}
	}
}

func TestCompareVerdicts(t *testing.T) {
	for _, test := range []struct {
		was, now      report.Verdict
		better, worse int
	}{
		{report.Unguarded, report.Unguarded, 0, 0},
		{report.Unguarded, report.IdempotentLooking, 1, 0},
		{report.Unknown, report.Idempotent, 1, 0},
		{report.Idempotent, report.IdempotentLooking, 0, 1},
		{report.Unguarded, report.Unknown, 0, 1},
		{report.Unknown, report.Unguarded, 0, 1},
	} {
		old, current := receipttest.Sample(), receipttest.Sample()
		old.Paths[0].Verdict, current.Paths[0].Verdict = test.was, test.now
		current.Paths[0].Effect.Pos.Line += 10
		c := receipt.Compare(old, current)
		if len(c.Better) != test.better || len(c.Worse) != test.worse || len(c.New)+len(c.Gone)+len(c.Altered) != 0 {
			t.Errorf("%s to %s: %d better, %d worse", test.was, test.now, len(c.Better), len(c.Worse))
		}
	}
}

func TestPathsThroughOneHelperAreToldApart(t *testing.T) {
	in := receipttest.Input()
	first := analysed(in, receipttest.Charge)
	second := *first
	second.ID, second.Route = "second", slices.Clone(first.Route)
	second.Route[0].Pos.Line = 9
	in.Analysis.Paths = append(in.Analysis.Paths, &second)
	r := receipt.Build(in)
	for id, line := range map[string]int{first.ID: 6, second.ID: 9, receipttest.Email: 0} {
		if via := find(t, r, id).Via; via.Line != line {
			t.Errorf("%s goes by way of %v, want line %d", id, via, line)
		}
	}
}

func TestARaceIsNotCalledACrash(t *testing.T) {
	for cause, want := range map[writepath.Cause]report.Mishap{
		writepath.MarkedAfter: report.Crash, writepath.CheckThenWrite: report.Overlap, writepath.RetriedBlindly: report.Timeout,
	} {
		in := receipttest.Input()
		p := analysed(in, receipttest.Reminder)
		p.Entry.Kind, p.Crash.Outcome, p.Faults = catalog.Retry, writepath.Repeats, []writepath.Fault{{Cause: cause}}
		if got := find(t, receipt.Build(in), p.ID).Crash.Mishap; got != want {
			t.Errorf("cause %d gives %s, want %s", cause, got, want)
		}
	}
}
