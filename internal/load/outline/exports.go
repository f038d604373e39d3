package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
)

// Exports cuts a package down to what importers can see, in a form that passes a type check which
// includes function bodies. sources hold the files' names and text.
//
// It is for where the names of imported packages are not known, and takes them from the paths. If
// the declarations show that to be wrong, or leave it in doubt, it returns false.
func Exports(sources []Source) ([]Source, bool) {
	first, err := parser.ParseFile(token.NewFileSet(), "", sources[0].Text, parser.PackageClauseOnly)
	if err != nil {
		return nil, false
	}
	files := make([]File, len(sources))
	for i, src := range sources {
		if files[i] = Skim(src.Name, string(src.Text), usualName); !namesAreDistinct(files[i].Imports) {
			return nil, false
		}
	}
	x := NewIndex(files)
	cut := x.Select(first.Name.Name, slices.Values([]string{Everything})).Sources
	for i := range cut {
		syntax, err := parser.ParseFile(token.NewFileSet(), "", cut[i].Text, parser.SkipObjectResolution)
		if err != nil || !x.resolves(syntax) {
			return nil, false
		}
		cut[i].Text = neverReturning(cut[i].Text, syntax)
	}
	if len(cut) == 0 {
		cut = []Source{{sources[0].Name, header(first.Name.Name, &File{}, nil)}}
	}
	return cut, true
}

var nameInPath = regexp.MustCompile(`(\w+)(?:[.-]go)?(?:[./]v\d+)?$`)

// usualName is what a package with this import path is most often called.
func usualName(path string) string {
	if parts := nameInPath.FindStringSubmatch(path); parts != nil {
		return parts[1]
	}
	return "_"
}

func namesAreDistinct(imports []Import) bool {
	seen := map[string]bool{}
	for _, imp := range imports {
		if imp.Name == "." || imp.Name != "_" && seen[imp.Name] {
			return false
		}
		seen[imp.Name] = true
	}
	return true
}

// resolves reports whether each name before a dot is either an import or the package's own, and each import is used.
func (x *Index) resolves(file *ast.File) bool {
	used := map[string]bool{}
	for _, spec := range file.Imports {
		used[spec.Name.Name] = false
	}
	ok := true
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, is := node.(*ast.SelectorExpr); is {
			if qualifier, is := selector.X.(*ast.Ident); is {
				_, isImport := used[qualifier.Name]
				if ok = ok && isImport != (len(x.byName[qualifier.Name]) > 0); isImport {
					used[qualifier.Name] = true
				}
			}
		}
		return ok
	})
	for _, isUsed := range used {
		ok = ok && isUsed
	}
	return ok
}

// neverReturning fills the empty function bodies with a loop, since they lack a return statement.
func neverReturning(text []byte, file *ast.File) []byte {
	var filled []byte
	copied := 0
	ast.Inspect(file, func(node ast.Node) bool {
		if body, ok := node.(*ast.BlockStmt); ok {
			end := int(body.Rbrace - file.FileStart)
			filled, copied = append(append(filled, text[copied:end]...), "for{}"...), end
		}
		return true
	})
	return append(filled, text[copied:]...)
}
