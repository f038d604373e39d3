package writepath

import "github.com/idemlint/idemlint/internal/summary"

// Analyze links the packages, walks each entry and judges its paths.
func Analyze(pkgs []*summary.Package, opts Options) *Analysis {
	return &Analysis{}
}
