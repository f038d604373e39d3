// Package memoryguard reports a guard that lives in one process's memory.
package memoryguard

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
	Rule     = rule.New("memoryguard", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	if f.Cause != writepath.InMemory {
		return "", ""
	}
	return fmt.Sprintf("only %s guards the %s (%s), so after a restart or on another instance %s %s", f.Subject, p.Effect.What, p.Effect.Pos.Short(), rule.Delivery(p.Entry), p.Effect.Again),
		rule.Guard(p.Effect)
}
