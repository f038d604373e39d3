package cli

import (
	"fmt"
	"strings"

	"github.com/idemlint/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/internal/writepath"
)

// printCoverage ends a run by saying what it covered, so that silence is not taken for safety.
func (s *session) printCoverage(st *study, chosen selection, verbose bool) {
	a := st.analysis
	for _, e := range chosen.stale {
		s.say("%s: %s in %s matches no finding; \"idemlint baseline\" drops it", baseline.FileName, e.Rule, e.Func)
	}
	hint := ""
	if verbose {
		s.printGaps(a.Gaps)
	} else if len(a.Gaps) > 0 {
		hint = " (-v lists them)"
	}
	heldBack := aside(
		tally{len(st.result.Accepted), "accepted"}, tally{len(st.result.Silenced), "silenced by the configuration"},
		tally{chosen.known, "in the baseline"}, tally{chosen.earlier, "older than the change"})
	s.say("idemlint: %s%s; %s%s", count(len(chosen.findings), "finding"), heldBack, covered(a), hint)
}

func covered(a *writepath.Analysis) string {
	verdicts := map[writepath.Verdict]int{}
	for _, path := range a.Paths {
		verdicts[path.Verdict]++
	}
	var byVerdict []tally
	for _, v := range []writepath.Verdict{writepath.Idempotent, writepath.IdempotentLooking, writepath.Unguarded, writepath.Unknown} {
		byVerdict = append(byVerdict, tally{verdicts[v], string(v)})
	}
	return fmt.Sprintf("%s, %s%s; %s not followed",
		count(len(a.Entries), "entry"), count(len(a.Paths), "write path"), aside(byVerdict...), count(len(a.Gaps), "call"))
}

func (s *session) printGaps(gaps []writepath.Gap) {
	advised := map[string]bool{"": true}
	for _, gap := range gaps {
		s.note(writepath.Note{Pos: gap.Pos, Text: "not followed: " + gap.Text})
		if !advised[gap.Advice] {
			advised[gap.Advice] = true
			s.say("    to say what it does, add to .idemlint.yaml:")
			for line := range strings.Lines(gap.Advice) {
				s.say("        %s", strings.TrimSuffix(line, "\n"))
			}
		}
	}
}

type tally struct {
	n     int
	label string
}

// aside lists the tallies that are not zero, in parentheses.
func aside(tallies ...tally) string {
	var parts []string
	for _, t := range tallies {
		if t.n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t.n, t.label))
		}
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "y"); ok {
		noun = stem + "ie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
