// Package shortwindow reports a guard that is gone before the retries are over.
package shortwindow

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
	Rule     = rule.New("shortwindow", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	switch window := writepath.Spell(p.Entry.Window.Length); f.Cause {
	case writepath.Expires:
		return fmt.Sprintf("%s lasts %s but retries go on for %s, so a late one gets past it to the %s and %s", f.Subject, writepath.Spell(f.Lifetime), window, p.Effect.What, p.Effect.Again),
			"keep a guard for longer than " + window
	case writepath.RemovedOnDone:
		return fmt.Sprintf("%s is removed once the %s is done, so %s %s", f.Subject, p.Effect.What, rule.Delivery(p.Entry), p.Effect.Again),
			"keep it until the retry window is over"
	}
	return "", ""
}
