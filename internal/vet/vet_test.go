package vet

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/idemlint/idemlint/internal/moduletest"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/writepath"
)

// TestMain lets the test binary serve as the vet tool.
func TestMain(m *testing.M) {
	analyze = engineByNames
	if Invoked(os.Args[1:]) {
		Main([]*analysis.Analyzer{Analyzer(everyFault)})
	}
	os.Exit(m.Run())
}

// engineByNames stands in for the engine. What it says about a function in any linked package
// depends on how the function's name starts.
func engineByNames(pkgs []*summary.Package, _ writepath.Options) *writepath.Analysis {
	a := &writepath.Analysis{}
	for _, pkg := range pkgs {
		for _, fn := range pkg.Funcs {
			name := strings.TrimPrefix(fn.Symbol, pkg.Path+".")
			pos := source.Position{File: pkg.Files[fn.At.File].Name, Line: int(fn.At.Line), Column: int(fn.At.Column)}
			fault := writepath.Fault{At: writepath.Step{Pos: pos, Func: name, Package: pkg.Path}, Subject: name}
			switch {
			case strings.HasPrefix(name, "Schema"):
				text, _ := os.ReadFile(filepath.Join(pkg.ModuleDir, "schema.sql"))
				fault.Subject += " " + strings.TrimSpace(string(text))
			case strings.HasPrefix(name, "Embeds"):
				for _, file := range pkg.Embeds {
					fault.Subject += " " + filepath.Base(file)
				}
			case strings.HasPrefix(name, "Knows"):
				fault.Subject += fmt.Sprint(" ", slices.ContainsFunc(pkg.Consts, func(c summary.Const) bool { return c.Text == strings.TrimPrefix(name, "Knows") }))
			case strings.HasPrefix(name, "Crash"):
				a.Failures = append(a.Failures, writepath.Note{Pos: pos, Text: "the engine failed"})
				continue
			case strings.HasPrefix(name, "Typo"):
				a.Mistakes = append(a.Mistakes, writepath.Note{Pos: pos, Text: "a bad directive"}, writepath.Note{Text: "a symbol matches nothing"})
				continue
			case !strings.HasPrefix(name, "Sure") && !strings.HasPrefix(name, "Maybe"):
				continue
			}
			a.Paths = append(a.Paths, &writepath.Path{ID: fn.Symbol, Faults: []writepath.Fault{fault}, Provisional: strings.HasPrefix(name, "Maybe")})
		}
	}
	return a
}

var everyFault = &rule.Rule{Name: "unguarded", Doc: "report every fault", Check: func(a *writepath.Analysis) []rule.Finding {
	var found []rule.Finding
	for _, path := range a.Paths {
		at := path.Faults[0].At
		found = append(found, rule.Finding{Rule: "unguarded", Pos: at.Pos, Func: at.Func, Package: at.Package, Message: path.Faults[0].Subject})
	}
	return found
}}

func TestUnderAnalysistest(t *testing.T) {
	dir := moduletest.New(t, `
-- src/shop/app/main.go --
package main

import (
	_ "errors"
	_ "example.com/sdk"
	_ "shop/lib"
)

func main() {}

func Maybe()  {} // want `+"`^Maybe \\(unguarded\\)$`"+`
func Schema() {} // want "Schema v1"
-- src/shop/lib/lib.go --
package lib

func Sure() {} // want "Sure"
-- src/shop/lib/lib_test.go --
package lib

var fixture = Sure

func SureInATest() {}
-- src/shop/schema.sql --
v1
-- src/example.com/sdk/sdk.go --
package sdk

func Maybe() {}
-- src/quiet/.idemlint.yaml --
version: 1
rules: {unguarded: false}
-- src/quiet/quiet.go --
package quiet

func Sure() {}
`)
	analysistest.Run(t, dir, Analyzer(everyFault), "shop/...", "quiet")
}

func TestInvoked(t *testing.T) {
	vet := []string{"-V=full", "-flags", "-json /tmp/b001/vet.cfg"}
	for _, args := range append([]string{"", "./...", "-config my.cfg", "-version"}, vet...) {
		if got := Invoked(strings.Fields(args)); got != slices.Contains(vet, args) {
			t.Errorf("Invoked(%q) = %v", args, got)
		}
	}
}
