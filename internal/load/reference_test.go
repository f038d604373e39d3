package load

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/load/outline"
	"github.com/idemlint/idemlint/internal/moduletest"
	"github.com/idemlint/idemlint/internal/summary"
)

var realModule = flag.String("module", "../..", "the module on which to compare the loader with a full type check")

func TestSummariesEqualThoseOfAFullTypeCheck(t *testing.T) {
	t.Setenv(cache.Variable, "off")
	t.Run("awkward", func(t *testing.T) {
		archive, err := os.ReadFile("testdata/awkward.txtar")
		must(t, err)
		compareWithFullCheck(t, moduletest.New(t, string(archive)))
	})
	t.Run("real", func(t *testing.T) { compareWithFullCheck(t, *realModule) })
}

func compareWithFullCheck(t *testing.T, dir string) {
	got, err := Summaries(t.Context(), Request{Dir: dir})
	must(t, err)
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax}, "./...")
	must(t, err)
	byPath := map[string]*summary.Package{}
	for _, pkg := range got {
		pkg.ModuleDir, pkg.Embeds = "", nil
		byPath[pkg.Path] = pkg
	}
	for _, pkg := range pkgs {
		if len(pkg.Syntax) == 0 {
			continue
		}
		for _, file := range pkg.Syntax {
			TrimTables(file)
		}
		want := summary.Lower(pkg.Fset, pkg.Types, pkg.Syntax, pkg.TypesInfo)
		if got := byPath[pkg.PkgPath]; got == nil || !bytes.Equal(got.Encode(), want.Encode()) {
			t.Errorf("the summary of %s differs", pkg.PkgPath)
		}
	}
}

func TestOutlinesOfAllDependenciesTypeCheck(t *testing.T) {
	t.Setenv(cache.Variable, "off")
	p, err := open(t.Context(), Request{Dir: *realModule, Patterns: []string{"./...", "std"}})
	must(t, err)
	for _, u := range p.units {
		u.wanted = map[string]bool{outline.Everything: true}
	}
	p.declare(t.Context(), nil)
	names := 0
	for _, u := range p.units {
		names += u.declared.Scope().Len()
		for _, problem := range u.declProblems {
			t.Error(problem)
		}
	}
	if names < 10000 {
		t.Errorf("only %d names were declared", names)
	}
}
