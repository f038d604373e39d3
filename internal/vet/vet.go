// Package vet runs the rules under drivers that see one package at a time:
// go vet, golangci-lint and analysistest.
//
// One inner analyser lowers each first-party package and passes its summary on, with those of all
// that it imports, as a package fact. The analyser of each rule only reports its share of the result.
package vet

import (
	"cmp"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/fix"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

var inner = &analysis.Analyzer{
	Name:       "writepaths",
	Doc:        "find the write paths that a package registers, for idemlint's rules",
	Run:        func(pass *analysis.Pass) (any, error) { return examine(pass), nil },
	ResultType: reflect.TypeFor[*result](),
	FactTypes:  []analysis.Fact{new(packageFact)},
}

// result is what one package has to report.
type result struct {
	// findings includes the mistakes in directives, under the rule findings.Directive.
	findings []rule.Finding
	// failures are reported by whichever analyser comes first, since any of them may be turned off.
	failures       []writepath.Note
	reportFailures sync.Once
}

// The inner analyser runs the rules itself, because its fact must list their findings.
var registry = struct {
	sync.Mutex
	rules map[string]*rule.Rule
}{rules: map[string]*rule.Rule{}}

func registeredRules() []*rule.Rule {
	registry.Lock()
	defer registry.Unlock()
	return slices.SortedFunc(maps.Values(registry.rules), func(r, s *rule.Rule) int { return cmp.Compare(r.Name, s.Name) })
}

// Analyzer returns the analyser that reports a rule's findings.
func Analyzer(r *rule.Rule) *analysis.Analyzer {
	registry.Lock()
	defer registry.Unlock()
	registry.rules[r.Name] = r
	return reporter(r.Name, r.Doc)
}

// Directives reports //idemlint: comments that are malformed or match nothing.
var Directives = reporter(findings.Directive, "report //idemlint: comments that are malformed or match nothing")

func reporter(name, doc string) *analysis.Analyzer {
	run := func(pass *analysis.Pass) (any, error) {
		r := pass.ResultOf[inner].(*result)
		// A failure is a diagnostic and not an error, because go vet caches a package whose
		// analyser returned an error as clean.
		r.reportFailures.Do(func() {
			for _, failure := range r.failures {
				pass.Report(analysis.Diagnostic{Pos: place(pass, failure.Pos), Message: "idemlint could not analyse this: " + failure.Text})
			}
		})
		for _, f := range r.findings {
			if f.Rule == name {
				pass.Report(analysis.Diagnostic{
					Pos:            place(pass, f.Pos),
					Message:        f.Message + " (" + name + ")",
					SuggestedFixes: fix.Suggest(pass, f.Fix),
				})
			}
		}
		return nil, nil
	}
	return &analysis.Analyzer{Name: name, Doc: doc, Requires: []*analysis.Analyzer{inner}, Run: run}
}

// place turns a position into one of the pass's file set.
func place(pass *analysis.Pass, pos source.Position) token.Pos {
	if !pos.IsValid() {
		return pass.Files[0].Package
	}
	line, column := max(pos.Line, 1), max(pos.Column, 1)
	for _, syntax := range pass.Files {
		if file := pass.Fset.File(syntax.FileStart); file.Name() == pos.File && line <= file.LineCount() {
			at := file.LineStart(line) + token.Pos(column-1)
			if found := pass.Fset.Position(at); found.Filename == pos.File && found.Line == line && found.Column == column {
				return at
			}
		}
	}
	// The file is another package's, or line directives intervene. A stand-in with empty lines serves.
	file := pass.Fset.AddFile(pos.File, -1, line+column)
	for offset := range line {
		file.AddLine(offset)
	}
	return file.Pos(line - 1 + column - 1)
}
