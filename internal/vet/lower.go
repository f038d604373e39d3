package vet

import (
	"go/ast"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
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
	lowered := summary.Lower(pass.Fset, pkg, files, info)
	lowered.ModuleDir, lowered.Embeds = home.moduleDir, embeds(home.dir, files)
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

// embeds returns the files that go:embed directives name, which drivers do not pass on.
// The go command has already refused patterns that are malformed or match nothing.
func embeds(dir string, files []*ast.File) []string {
	var names []string
	for _, file := range files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if d, ok := ast.ParseDirective(comment.Slash, comment.Text); ok && d.Tool == "go" && d.Name == "embed" {
					args, _ := d.ParseArgs()
					for _, arg := range args {
						names = append(names, embedded(dir, arg.Arg)...)
					}
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func embedded(dir, pattern string) []string {
	pattern, all := strings.CutPrefix(pattern, "all:")
	tree := os.DirFS(dir)
	matches, _ := fs.Glob(tree, pattern)
	var names []string
	for _, match := range matches {
		_ = fs.WalkDir(tree, match, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			hidden := name != match && !all && strings.ContainsAny(path.Base(name)[:1], "._")
			if hidden && entry.IsDir() {
				return fs.SkipDir
			}
			if !hidden && !entry.IsDir() {
				names = append(names, filepath.Join(dir, name))
			}
			return nil
		})
	}
	return names
}
