// Package falseclaim reports a function that says it is idempotent and is not.
package falseclaim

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
	Rule     = rule.New("falseclaim", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	if f.Cause != writepath.Claimed {
		return "", ""
	}
	return fmt.Sprintf("%s claims to be idempotent, but %s, so the second delivery %s", f.At.Func, f.Subject, p.SecondDelivery), "mend the guard or withdraw the claim"
}
