package compare

import (
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/oracle/analyser"
	"github.com/idemlint/idemlint/oracle/corpus"
	"github.com/idemlint/idemlint/oracle/generate"
	"github.com/idemlint/idemlint/oracle/harness"
)

var (
	survives  = harness.Outcome{Runs: 9}
	repeating = harness.Outcome{Runs: 9, Repeats: "a duplicate"}
	losing    = harness.Outcome{Runs: 9, Loses: "a crash"}
)

func program(h generate.Handler) corpus.Program {
	return corpus.Program{Handler: h, Effect: h.Package() + "/" + h.Name() + ".go:7"}
}

func newCase(h generate.Handler, outcome harness.Outcome, verdicts ...analyser.Verdict) *Case {
	c := &Case{Program: program(h), Outcome: outcome}
	for _, v := range verdicts {
		c.Paths = append(c.Paths, analyser.Path{Effect: analyser.Site{Pos: c.Effect + ":2"}, Verdict: v})
	}
	return c
}

func called(outcome harness.Outcome, verdicts ...analyser.Verdict) *Case {
	return newCase(generate.Handler{}, outcome, verdicts...)
}

func (c *Case) reported(rule, message string) *Case {
	c.Findings = append(c.Findings, analyser.Finding{Rule: rule, Posn: c.Effect + ":2", Message: message})
	return c
}

func (c *Case) elsewhere(v analyser.Verdict) *Case {
	c.Paths = append(c.Paths, analyser.Path{Effect: analyser.Site{Pos: c.Effect + "0:2"}, Verdict: v})
	return c
}

func TestJudge(t *testing.T) {
	const looking = analyser.IdempotentLooking
	for i, test := range []struct {
		c    *Case
		want string
	}{
		{called(survives, analyser.Idempotent), ""},
		{called(repeating, analyser.Unguarded).reported("unguarded", ""), ""},
		{called(losing, analyser.Unknown), ""},
		{called(repeating, analyser.Idempotent, looking), ""},
		{called(repeating).elsewhere(analyser.Unknown), ""},
		{called(losing, looking).reported("guardtx", "a crash loses it, as it is not tried again"), ""},
		{called(repeating, looking).reported("guardtx", "a crash charges again"), ""},
		{called(repeating, analyser.Idempotent), "1. called idempotent"},
		{called(losing, analyser.Idempotent).elsewhere(analyser.Unguarded), "1. called idempotent"},
		{called(survives).elsewhere(analyser.Idempotent), "2. the receipt has no path"},
		{called(repeating, looking).reported("guardtx", "a failure loses the event"), "3. guardtx says that the effect is lost"},
		{called(losing, looking).reported("keyscope", "so it pays twice"), "3. keyscope says that the effect repeats"},
		{called(losing, looking).reported("randomkey", ""), "3. randomkey says that the effect repeats"},
		{called(repeating, looking).reported("stalewrite", ""), "3. stalewrite"},
		{called(survives, looking), "4. survives every run, but is called idempotent-looking"},
	} {
		s := Judge([]*Case{test.c})
		if test.want == "" {
			if !s.Passes() || len(s.Disagreements) > 0 {
				t.Errorf("case %d: got %v, want agreement", i, s.Disagreements)
			}
		} else if s.Passes() || len(s.Disagreements) != 1 || !strings.HasPrefix(s.Disagreements[0].Kind, test.want) {
			t.Errorf("case %d: got %v, want a failure with %q", i, s.Disagreements, test.want)
		}
	}
}

func TestTargets(t *testing.T) {
	mix := func(wrong int, bad, good *Case) *Score {
		return Judge(append(slices.Repeat([]*Case{bad}, wrong), slices.Repeat([]*Case{good}, 100-wrong)...))
	}
	sound := called(survives, analyser.Idempotent)
	for name, test := range map[string]struct {
		allowed   int
		bad, good *Case
	}{
		"wrongly idempotent": {0, called(repeating, analyser.Idempotent), sound},
		"findings":           {1, called(losing, analyser.Unguarded).reported("unguarded", ""), called(repeating, analyser.Unguarded).reported("unguarded", "")},
		"survivors":          {5, called(survives, analyser.Unknown), sound},
	} {
		if !mix(test.allowed, test.bad, test.good).Passes() || mix(test.allowed+1, test.bad, test.good).Passes() {
			t.Errorf("%s: the limit is not %d in 100", name, test.allowed)
		}
	}
}

func TestGroupsNameWhatTheirHandlersShare(t *testing.T) {
	var cases []*Case
	for _, h := range generate.Sample(1, 1000) {
		verdict := analyser.Unguarded
		if h.Choices["key"] == "clock" || h.Choices["test"] == "returning" && h.Choices["shape"] == "generic" {
			verdict = analyser.Idempotent
		}
		cases = append(cases, newCase(h, repeating, verdict))
	}
	s := Judge(cases)
	found, rest := groups(s.Disagreements, cases, 8)
	var got []string
	for _, g := range found {
		got = append(got, strings.Join(slices.Sorted(slices.Values(g.shared)), " "))
	}
	slices.Sort(got)
	if want := []string{"key=clock", "shape=generic test=returning"}; !slices.Equal(got, want) || rest != 0 {
		t.Errorf("got groups %q and %d more, want %q", got, rest, want)
	}

	var out strings.Builder
	s.Print(&out, "dir", 1)
	for _, want := range []string{".go:7: idempotent\n", "runs: repeats on a duplicate\n", " more\n", "1000 handlers, 9000 runs"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}

func TestJoin(t *testing.T) {
	programs := []corpus.Program{program(generate.Handler{Number: 0}), program(generate.Handler{Number: 1})}
	outcomes := []harness.Outcome{survives, repeating}
	cases, err := Join(programs, outcomes, analyser.Answers{
		Paths:    []analyser.Path{{Effect: analyser.Site{Pos: "batch00/h0000.go:7:2"}, Verdict: analyser.Idempotent}},
		Findings: []analyser.Finding{{Rule: "unguarded", Posn: "/tmp/h0000/batch00/store/h0001.go:3:1"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if cases[0].verdict() != analyser.Idempotent || len(cases[0].Findings) != 0 || cases[1].verdict() != noPath || len(cases[1].Findings) != 1 {
		t.Errorf("answers went to the wrong handlers: %v and %v", cases[0].Answers, cases[1].Answers)
	}
	if _, err := Join(programs, outcomes, analyser.Answers{Findings: []analyser.Finding{{Posn: "other.go:1:1"}}}); err == nil {
		t.Error("a finding outside every handler is no error")
	}
}

func TestRewrites(t *testing.T) {
	for want, test := range map[string]struct {
		spoil   func(family []*Case)
		changed int
	}{
		"nothing":            {func([]*Case) {}, 0},
		"rename identifiers": {func(f []*Case) { f[1].Paths[0].Verdict = analyser.Unknown }, 1},
		"extract helpers":    {func(f []*Case) { f[2].Findings = nil }, 1},
		"no path": {func(f []*Case) {
			for _, c := range f {
				c.Paths = nil
			}
		}, 1},
		"changes behaviour": {func(f []*Case) { f[3].Outcome = losing }, 0},
	} {
		var family []*Case
		for i := range 1 + len(generate.Rewrites) {
			family = append(family, newCase(generate.Handler{Number: i}, repeating, analyser.Unguarded).reported("unguarded", ""))
		}
		test.spoil(family)
		changed, err := Rewrites(family)
		said := "nothing"
		if err != nil {
			said = err.Error()
		} else if len(changed) > 0 {
			said = changed[0].Kind
		}
		if len(changed) != test.changed || !strings.Contains(said, want) {
			t.Errorf("got %d changes and %q, want %d and %q", len(changed), said, test.changed, want)
		}
	}
}
