package analyzers_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/idemlint/idemlint/analyzers"
	"github.com/idemlint/idemlint/internal/vet"
)

// everything reports what all the rules do, and the mistakes in directives.
var everything = &analysis.Analyzer{
	Name:     "everything",
	Doc:      "run every rule",
	Requires: vet.Directives.Requires,
	Run: func(pass *analysis.Pass) (any, error) {
		for _, a := range append(analyzers.All(), vet.Directives) {
			if _, err := a.Run(pass); err != nil {
				return nil, err
			}
		}
		return nil, nil
	},
}

func TestDirectives(t *testing.T) {
	analysistest.Run(t, filepath.Join(analysistest.TestData(), "../../testdata"), everything, "directives/...")
}
