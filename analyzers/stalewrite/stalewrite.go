// Package stalewrite reports a write by which an older event can undo a newer one.
package stalewrite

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
	Rule     = rule.New("stalewrite", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	if f.Cause != writepath.Overwrites {
		return "", ""
	}
	return fmt.Sprintf("two kinds of event set %s to different values (also at %s) and may come out of order, so %s undoes a newer one", f.Subject, f.Other.Short(), rule.Delivery(p.Entry)),
		"compare a version in the statement, or fetch the current state"
}
