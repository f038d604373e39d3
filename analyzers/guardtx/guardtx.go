// Package guardtx reports a guard that does not commit together with its effect.
package guardtx

import (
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
	Rule     = rule.New("guardtx", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	effect, delivery := p.Effect.What, rule.Delivery(p.Entry)
	remedy = "write both in one transaction"
	if p.Effect.Kind != catalog.Write && p.Effect.Kind != catalog.Derived {
		remedy = "pass the provider a stable key, or keep a ledger that settles unconfirmed rows"
		if p.Effect.Kind == catalog.Publish {
			remedy = rule.Guard(p.Effect)
			if catalog.Words().OutboxTables.In(f.Subject) {
				remedy = "send the row's id with the message, so that the receiver can deduplicate"
			}
		}
	}
	switch f.Cause {
	case writepath.MarkedBefore:
		return fmt.Sprintf("%s commits before the %s (%s), so after a failure in between %s is skipped and the work is lost", f.Subject, effect, f.Other.Short(), delivery), remedy
	case writepath.MarkedAfter:
		return fmt.Sprintf("%s is written after the %s (%s), so after a crash in between %s %s", f.Subject, effect, f.Other.Short(), delivery, p.Effect.Again), remedy
	case writepath.OutsideTx:
		return fmt.Sprintf("the %s is not part of the transaction (%s) that holds %s, so after a failed commit %s %s", effect, f.Other.Short(), f.Subject, delivery, p.Effect.Again), remedy
	case writepath.CheckThenWrite:
		return fmt.Sprintf("%s is checked and then written with no lock or unique key, so when two deliveries overlap the %s happens twice", f.Subject, effect),
			"claim it with one write under a unique key, or lock before the check"
	case writepath.Inverted:
		return fmt.Sprintf("the test of %s is the wrong way round, so the first delivery loses the %s and only a duplicate makes it", f.Subject, effect), "go on when the row is new"
	}
	return "", ""
}
