// Package randomkey reports an idempotency key that differs on each delivery.
package randomkey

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
	Rule     = rule.New("randomkey", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	if f.Cause != writepath.FreshKey {
		return "", ""
	}
	remedy = "derive it from " + cmp.Or(f.Instead, "the event's own id")
	if p.Entry.Kind == catalog.Retry {
		remedy = "make it once, before the first attempt"
	}
	return fmt.Sprintf("the %s comes from %s (%s), so %s %s", f.Subject, f.Input.Name, f.Input.Pos.Short(), rule.Delivery(p.Entry), p.Effect.Again), remedy
}
