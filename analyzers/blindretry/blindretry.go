// Package blindretry reports a call that is made again although its outcome is unknown.
package blindretry

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/vet"
	"github.com/idemlint/idemlint/internal/writepath"
)

//go:embed doc.md
var doc string

// Rule is the check, and Analyzer the same for go/analysis drivers.
var (
	Rule     = rule.New("blindretry", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	switch f.Cause {
	case writepath.RetriedBlindly:
		return fmt.Sprintf("%s takes a timeout of the %s (%s) for a failure, so after a lost answer it %s", f.Subject, p.Effect.What, f.Other.Short(), p.Effect.Again),
			"pass a key made before the first attempt, ask the provider first, or retry only refusals"
	case writepath.RerunRequested:
		return fmt.Sprintf("a row of %s whose %s may have happened is run anew, so after a timeout or a crash it %s", strings.TrimPrefix(f.Subject, "the row in "), p.Effect.What, p.Effect.Again),
			"ask the provider first, pass it a stable key, or park the row for a person"
	}
	return "", ""
}
