package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/load"
	"github.com/idemlint/idemlint/internal/summary"
)

func withoutTests(pass *analysis.Pass) []*ast.File {
	if pass.Pkg.Name() == "main" && strings.HasSuffix(pass.Pkg.Path(), ".test") {
		return nil // the main package that go test generates
	}
	return slices.DeleteFunc(slices.Clone(pass.Files), func(f *ast.File) bool {
		return isTest(pass.Fset.File(f.FileStart).Name())
	})
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// ownsSyntax is set in a process of go vet, where no other tool's analyser reads the files.
var ownsSyntax bool

// lower returns the summary of a package's files and what they import.
func lower(pass *analysis.Pass, files []*ast.File, home home) (*summary.Package, []*types.Package, error) {
	pkg, info := pass.Pkg, pass.TypesInfo
	if len(files) < len(pass.Files) {
		// Test files add variables, types and methods to the package, so the rest is checked anew.
		conf := &types.Config{Importer: importsOf(files, info), Sizes: pass.TypesSizes, GoVersion: pkg.GoVersion()}
		info = load.NewInfo(files)
		var err error
		if pkg, err = conf.Check(pkg.Path(), pass.Fset, files, info); err != nil {
			return nil, nil, err
		}
	}
	if ownsSyntax {
		for _, file := range files {
			load.TrimTables(file)
		}
	}
	lowered := summary.Lower(pass.Fset, pkg, files, info)
	lowered.ModuleDir, lowered.Embeds = home.moduleDir, load.Embeds(home.dir, files...)
	return lowered, pkg.Imports(), nil
}

// resolved is an importer of the packages that the driver has already loaded.
type resolved map[string]*types.Package

func (r resolved) Import(path string) (*types.Package, error) { return r[path], nil }

func importsOf(files []*ast.File, info *types.Info) resolved {
	imports := resolved{}
	for _, file := range files {
		for _, spec := range file.Imports {
			spelled, _ := strconv.Unquote(spec.Path.Value) // the file has passed the parser
			if name := info.PkgNameOf(spec); name != nil {
				imports[spelled] = name.Imported()
			}
		}
	}
	return imports
}
