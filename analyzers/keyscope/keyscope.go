// Package keyscope reports an idempotency key that is too narrow or too wide.
package keyscope

import (
	"cmp"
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
	Rule     = rule.New("keyscope", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	remedy = "make it from " + cmp.Or(f.Instead, "the event's own id") + " and the effect's purpose"
	switch f.Cause {
	case writepath.MisscopedKey:
		return fmt.Sprintf("the %s holds %s, which changes with the delivery or the replay, so the next one %s", f.Subject, f.Input.Name, p.Effect.Again), remedy
	case writepath.FixedKey:
		return fmt.Sprintf("the %s is constant or empty, so it cannot tell events apart and later ones may be dropped", f.Subject), remedy
	case writepath.SharedKey:
		return fmt.Sprintf("the %s and another effect of the same event (%s) share one key in %s, so whichever comes first suppresses the other", p.Effect.What, f.Other.Short(), f.Subject),
			"add each effect's purpose to its key"
	}
	return "", ""
}
