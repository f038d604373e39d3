// Package analyzers lists idemlint's rules. Each lives in a package of its own below this one.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/analyzers/blindretry"
	"github.com/idemlint/idemlint/analyzers/eventtime"
	"github.com/idemlint/idemlint/analyzers/falseclaim"
	"github.com/idemlint/idemlint/analyzers/guardtx"
	"github.com/idemlint/idemlint/analyzers/keyscope"
	"github.com/idemlint/idemlint/analyzers/memoryguard"
	"github.com/idemlint/idemlint/analyzers/mixedeffect"
	"github.com/idemlint/idemlint/analyzers/randomkey"
	"github.com/idemlint/idemlint/analyzers/replayflag"
	"github.com/idemlint/idemlint/analyzers/replayscope"
	"github.com/idemlint/idemlint/analyzers/shortwindow"
	"github.com/idemlint/idemlint/analyzers/sourceid"
	"github.com/idemlint/idemlint/analyzers/stalewrite"
	"github.com/idemlint/idemlint/analyzers/unguarded"
	"github.com/idemlint/idemlint/internal/rule"
)

// Rules returns every rule.
func Rules() []*rule.Rule {
	return []*rule.Rule{
		mixedeffect.Rule,
		replayflag.Rule,
		randomkey.Rule,
		keyscope.Rule,
		guardtx.Rule,
		memoryguard.Rule,
		shortwindow.Rule,
		blindretry.Rule,
		eventtime.Rule,
		stalewrite.Rule,
		sourceid.Rule,
		replayscope.Rule,
		unguarded.Rule,
		falseclaim.Rule,
	}
}

// All returns every rule as an analyser.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		mixedeffect.Analyzer,
		replayflag.Analyzer,
		randomkey.Analyzer,
		keyscope.Analyzer,
		guardtx.Analyzer,
		memoryguard.Analyzer,
		shortwindow.Analyzer,
		blindretry.Analyzer,
		eventtime.Analyzer,
		stalewrite.Analyzer,
		sourceid.Analyzer,
		replayscope.Analyzer,
		unguarded.Analyzer,
		falseclaim.Analyzer,
	}
}
