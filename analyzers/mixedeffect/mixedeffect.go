// Package mixedeffect reports a handler that builds a projection and also has an irreversible effect.
package mixedeffect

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
	Rule     = rule.New("mixedeffect", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	if f.Cause != writepath.MixedWith {
		return "", ""
	}
	return fmt.Sprintf("this handler builds a projection (%s, %s) and also makes the %s, so a replay that rebuilds the projection reaches that too", f.Subject, f.Other.Short(), p.Effect.What),
		"move the effect to a consumer of its own"
}
