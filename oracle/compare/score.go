package compare

import (
	"fmt"

	"github.com/idemlint/idemlint/oracle/analyser"
)

// The least share, in per cent, of findings that runs must bear out, and of survivors that must be called idempotent.
const (
	findingsTarget  = 99
	survivorsTarget = 95
)

// plainDuplicate names the run in which nothing fails.
const plainDuplicate = "a duplicate"

// Score is how far the analyser agrees with the runs.
type Score struct {
	Handlers, Runs int
	// WronglyIdempotent counts handlers called idempotent that repeat or lose their effect in a run.
	WronglyIdempotent     int
	Findings, BorneOut    int
	Survivors, Recognised int
	// Unlisted counts handlers whose effect is not in the receipt.
	Unlisted      int
	Disagreements []Disagreement

	cases []*Case
}

// Disagreement is one answer that the runs contradict.
type Disagreement struct {
	// Kind is a heading. Those that sort first are the gravest.
	Kind string
	Case *Case
	// Pos is from the module's root, or absolute.
	Pos, Detail string
}

// Judge scores the cases.
func Judge(cases []*Case) *Score {
	s := &Score{Handlers: len(cases), cases: cases}
	for _, c := range cases {
		s.Runs += c.Outcome.Runs
		s.judgeVerdict(c)
		for _, f := range c.Findings {
			s.Findings++
			if said := claimOf(f); said.borneOutBy(c.Outcome) {
				s.BorneOut++
			} else {
				kind := fmt.Sprintf("3. %s says that the effect %s, and no run shows it", f.Rule, said)
				s.Disagreements = append(s.Disagreements, Disagreement{kind, c, f.Posn, f.Message})
			}
		}
	}
	return s
}

func (s *Score) judgeVerdict(c *Case) {
	verdict, survives := c.verdict(), c.Outcome.Survives()
	if survives {
		s.Survivors++
	}
	var kind string
	switch {
	case verdict == noPath && c.Outcome.Loses == plainDuplicate && c.Outcome.Repeats == "":
		// Two deliveries with no failure did not reach the effect either: it is dead code.
		return
	case verdict == noPath:
		s.Unlisted++
		kind = "2. the receipt has no path to the effect"
	case verdict == analyser.Idempotent && survives:
		s.Recognised++
		return
	case verdict == analyser.Idempotent:
		s.WronglyIdempotent++
		kind = "1. called idempotent, but a run repeats or loses the effect"
	case survives:
		kind = fmt.Sprintf("4. survives every run, but is called %s", verdict)
	default:
		return
	}
	s.Disagreements = append(s.Disagreements, Disagreement{Kind: kind, Case: c, Pos: c.Effect})
}

// Passes reports whether every target is met.
func (s *Score) Passes() bool {
	return s.WronglyIdempotent == 0 && s.Unlisted == 0 &&
		100*s.BorneOut >= findingsTarget*s.Findings &&
		100*s.Recognised >= survivorsTarget*s.Survivors
}
