// Package replayflag reports an effect whose only guard is a replay boolean.
package replayflag

import (
	_ "embed"
	"fmt"

	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/vet"
	"github.com/idemlint/idemlint/internal/writepath"
)

//go:embed doc.md
var doc string

// Rule is the check, and Analyzer the same for go/analysis drivers.
var (
	Rule     = rule.New("replayflag", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	if f.Cause != writepath.OnlyFlag {
		return "", ""
	}
	return fmt.Sprintf("only the flag %s holds back the %s (%s), so a duplicate that does not carry it %s", f.Subject, p.Effect.What, p.Effect.Pos.Short(), p.Effect.Again),
		"keep the flag as policy, and " + rule.Guard(p.Effect)
}
