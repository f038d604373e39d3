// Package unguarded reports an irreversible effect or an increment that nothing guards.
package unguarded

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/vet"
	"github.com/idemlint/idemlint/internal/writepath"
)

//go:embed doc.md
var doc string

// Rule is the check, and Analyzer the same for go/analysis drivers.
var (
	Rule     = rule.New("unguarded", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	if f.Cause != writepath.NoGuard {
		return "", ""
	}
	delivery := rule.Delivery(p.Entry)
	if p.Entry.Kind == catalog.Cron {
		delivery = "a run on another instance, or a repeated one," // the next may well pick other items
	}
	return fmt.Sprintf("nothing guards the %s, so %s %s", cmp.Or(f.Subject, p.Effect.What), delivery, p.Effect.Again), rule.Guard(p.Effect)
}
