// Package summarytest lowers source text, for tests that need no loader.
package summarytest

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"testing"

	"github.com/idemlint/idemlint/internal/summary"
)

// The importer is shared, so that the standard library is read once. It is not safe for parallel tests.
var standardLibrary = importer.Default()

// Lower summarises a file with the given name and text, as the only package of a module in its folder.
func Lower(t testing.TB, name, code string) *summary.Package {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, code, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}
	pkg, err := (&types.Config{Importer: standardLibrary}).Check(file.Name.Name, fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	lowered := summary.Lower(fset, pkg, []*ast.File{file}, info)
	lowered.ModuleDir = filepath.Dir(name)
	return lowered
}
