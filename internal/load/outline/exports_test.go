package outline

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/types"
	"os"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"
)

var module = flag.String("module", "", "check the exports of all that the module in this `folder` imports")

func TestExportsGivesUpWhereANameIsInDoubt(t *testing.T) {
	for src, want := range map[string]bool{
		`import "x/go-sdk/v2"; func F() sdk.T { return nil }`:                     true,
		`import "x/client"; func F() { client := sdk.New(); client.Do() }`:        true,
		`import "x/client"; func F() sdk.T { client := sdk.New(); client.Do() }`:  false,
		`import "x/client"; var client sdk.T; var X = client.Field`:               false,
		`import "x/client"; var own struct{ client T }; var X = own.client.Field`: false,
		`import ("a/client"; "b/client"); var X client.T`:                         false,
		`import . "x/sdk"; var X T`:                                               false,
		`func F(`:                                                                 false,
	} {
		if _, got := Exports([]Source{{"p.go", []byte("package p; " + src)}}); got != want {
			t.Errorf("%s: got %v", src, got)
		}
	}
}

type importer map[string]*packages.Package

func (i importer) Import(path string) (*types.Package, error) { return i[path].Types, nil }

func TestExportsDeclareWhatTheWholePackageDoes(t *testing.T) {
	pattern := "net/http"
	if *module != "" {
		pattern = "./..."
	}
	roots, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax, Dir: *module}, pattern)
	if err != nil {
		t.Fatal(err)
	}
	cut, all := 0, 0
	for pkg := range packages.Postorder(roots) {
		var sources []Source
		for _, name := range pkg.CompiledGoFiles {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			sources = append(sources, Source{name, text})
		}
		if len(sources) == 0 || len(pkg.Errors) > 0 {
			continue
		}
		all++
		exports, ok := Exports(sources)
		if !ok {
			continue
		}
		cut++
		var files []*ast.File
		for _, src := range exports {
			file, _ := parser.ParseFile(pkg.Fset, src.Name, src.Text, 0) // the type check fails on what does not parse
			files = append(files, file)
		}
		got, err := (&types.Config{Importer: importer(pkg.Imports), Sizes: pkg.TypesSizes}).Check(pkg.Types.Path(), pkg.Fset, files, nil)
		if err != nil {
			t.Errorf("%s: %v", pkg.PkgPath, err)
		} else if !slices.Equal(describe(got), describe(pkg.Types)) {
			t.Errorf("%s declares\n%q, want\n%q", pkg.PkgPath, describe(got), describe(pkg.Types))
		}
	}
	if t.Logf("cut %d of %d packages", cut, all); cut < all*3/4 {
		t.Error("too few packages were cut")
	}
}

func describe(pkg *types.Package) []string {
	var lines []string
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		lines = append(lines, object.String(), types.NewMethodSet(object.Type()).String(), types.NewMethodSet(types.NewPointer(object.Type())).String())
		if constant, ok := object.(*types.Const); ok {
			lines = append(lines, constant.Val().ExactString())
		}
	}
	return lines
}
