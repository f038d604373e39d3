// Package eventtime reports an effect whose only guard is the event's age.
package eventtime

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
	Rule     = rule.New("eventtime", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	if f.Cause != writepath.OnlyAge {
		return "", ""
	}
	return fmt.Sprintf("only the event's age holds back the %s (%s), so a recent duplicate %s", p.Effect.What, p.Effect.Pos.Short(), p.Effect.Again), rule.Guard(p.Effect)
}
