// Package compare sets what the analyser says of each handler beside what its runs showed.
package compare

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/oracle/analyser"
	"github.com/idemlint/idemlint/oracle/corpus"
	"github.com/idemlint/idemlint/oracle/harness"
)

// Case is one handler, its runs, and the analyser's answers about it.
type Case struct {
	corpus.Program
	Outcome harness.Outcome
	analyser.Answers
}

var handlerFile = regexp.MustCompile(`(h\d+)\.(?:go|sql):\d+`)

// Join gives each path and finding to the handler in whose file it stands.
func Join(programs []corpus.Program, outcomes []harness.Outcome, answers analyser.Answers) ([]*Case, error) {
	var cases []*Case
	byName := map[string]*Case{}
	for i, p := range programs {
		byName[p.Name()] = &Case{Program: p, Outcome: outcomes[i]}
		cases = append(cases, byName[p.Name()])
	}
	owner := func(pos string) (*Case, error) {
		if match := handlerFile.FindStringSubmatch(filepath.Base(pos)); match != nil && byName[match[1]] != nil {
			return byName[match[1]], nil
		}
		return nil, fmt.Errorf("the analyser speaks of %q, which is in no handler", pos)
	}
	for _, path := range answers.Paths {
		c, err := owner(path.Effect.Pos)
		if err != nil {
			return nil, err
		}
		c.Paths = append(c.Paths, path)
	}
	for _, finding := range answers.Findings {
		c, err := owner(finding.Posn)
		if err != nil {
			return nil, err
		}
		c.Findings = append(c.Findings, finding)
	}
	return cases, nil
}

// noPath stands for the verdict of an effect that the receipt leaves out.
const noPath analyser.Verdict = "no path"

var worstFirst = []analyser.Verdict{analyser.Unguarded, analyser.IdempotentLooking, analyser.Unknown, analyser.Idempotent, noPath}

// verdict is the worst among the paths to the handler's effect. A retry loop adds a second path to it.
func (c *Case) verdict() analyser.Verdict {
	worst := len(worstFirst) - 1
	for _, p := range c.Paths {
		if strings.HasPrefix(filepath.ToSlash(p.Effect.Pos), c.Effect+":") {
			worst = min(worst, slices.Index(worstFirst, p.Verdict))
		}
	}
	// A call that was not followed stands in for the effect behind it.
	if worstFirst[worst] == noPath && slices.ContainsFunc(c.Paths, func(p analyser.Path) bool { return p.Verdict == analyser.Unknown }) {
		return analyser.Unknown
	}
	return worstFirst[worst]
}

// claim is what a finding says will happen.
type claim string

const (
	repeats      claim = "repeats"
	loses        claim = "is lost"
	eitherHarm   claim = "repeats or is lost"
	doesNotApply claim = "has a fault that no generated handler has"
)

var (
	wordsOfLoss       = regexp.MustCompile(`\b(lose|loses|lost|losing|drops?|dropped|suppress(es|ed)?)\b`)
	wordsOfRepetition = regexp.MustCompile(`\b(again|twice|repeats?|repeated)\b`)
)

func claimOf(f analyser.Finding) claim {
	switch f.Rule {
	case "unguarded", "replayflag", "eventtime", "randomkey", "memoryguard", "shortwindow", "blindretry":
		return repeats
	case "guardtx", "keyscope":
		switch {
		case wordsOfLoss.MatchString(f.Message):
			return loses
		case wordsOfRepetition.MatchString(f.Message):
			return repeats
		}
		return eitherHarm
	}
	return doesNotApply
}

func (c claim) borneOutBy(o harness.Outcome) bool {
	switch c {
	case repeats:
		return o.Repeats != ""
	case loses:
		return o.Loses != ""
	case eitherHarm:
		return !o.Survives()
	}
	return false
}

func describe(o harness.Outcome) string {
	var parts []string
	if o.Repeats != "" {
		parts = append(parts, "repeats on "+o.Repeats)
	}
	if o.Loses != "" {
		parts = append(parts, "is lost on "+o.Loses)
	}
	if o.Survives() {
		return fmt.Sprintf("survives all %d runs", o.Runs)
	}
	return strings.Join(parts, "; ")
}
