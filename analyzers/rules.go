// Package analyzers lists idemlint's rules. Each lives in a package of its own below this one.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/rule"
)

// Rules returns every rule.
func Rules() []*rule.Rule { return nil }

// All returns every rule as an analyser.
func All() []*analysis.Analyzer { return nil }
