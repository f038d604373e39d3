package catalogcheck

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
)

// Universe holds the declarations of the pinned modules. It type-checks a package on first use, without
// its function bodies. A type that comes from a module which is not pinned is invalid, and fits anything.
type Universe struct {
	fset     *token.FileSet
	packages map[string]*source
	// paths are the keys of packages, sorted.
	paths []string
}

type source struct {
	unversioned, dir string
	types            *types.Package
	members          []Member
	// texts holds the string literals in the package.
	texts map[string]bool
}

// Member is a function, method, field, variable, constant or type, named as the engine names it.
type Member struct {
	catalog.Symbol
	Object types.Object
}

func (m Member) String() string {
	return strings.ReplaceAll(m.Package+"."+m.Owner+"."+m.Name, "..", ".")
}

// Load downloads the modules and finds their packages.
func Load(modules []*Module) (*Universe, error) {
	if err := download(modules); err != nil {
		return nil, err
	}
	std, err := standardLibrary()
	if err != nil {
		return nil, err
	}
	u := &Universe{fset: token.NewFileSet(), packages: map[string]*source{}}
	for _, m := range append([]*Module{std}, modules...) {
		directories, err := m.directories()
		if err != nil {
			return nil, err
		}
		for importPath, dir := range directories {
			u.packages[importPath] = &source{unversioned: catalog.Unversioned(importPath), dir: dir}
		}
	}
	u.paths = slices.Sorted(maps.Keys(u.packages))
	return u, nil
}

// Import implements types.Importer.
func (u *Universe) Import(importPath string) (*types.Package, error) {
	s := u.packages[importPath]
	switch {
	case importPath == "unsafe":
		return types.Unsafe, nil
	case s == nil:
		return nil, fmt.Errorf("%s is not pinned", importPath)
	case s.texts != nil:
		return s.types, nil
	}
	s.texts = map[string]bool{}
	var files []*ast.File
	for _, name := range sources(s.dir) {
		file, err := parser.ParseFile(u.fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		s.trim(file)
		files = append(files, file)
	}
	config := types.Config{Importer: u, IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}}
	s.types, _ = config.Check(importPath, u.fset, files, nil)
	s.members = membersOf(s.types)
	return s.types, nil
}

// trim notes the literals that could be header names, and frees the function bodies.
func (s *source) trim(file *ast.File) {
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING && len(literal.Value) < 40 && strings.Contains(literal.Value, "-") {
			s.texts[strings.Trim(literal.Value, "\"`")] = true
		}
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
			fn.Body.List = nil
		}
	}
}

// membersOf lists what a user's code can name. A method belongs to the type that declares it, and
// to each interface of the same package that embeds it.
func membersOf(pkg *types.Package) (members []Member) {
	// An unexported type's members count only if a user can get hold of the type.
	exposed := map[string]bool{}
	add := func(owner string, object types.Object) {
		if object.Exported() && object.Pkg() == pkg {
			members = append(members, Member{catalog.Symbol{Package: pkg.Path(), Owner: owner, Name: object.Name()}, object})
		}
	}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		add("", object)
		named, ok := object.Type().(*types.Named)
		if !ok || named.Obj() != object {
			continue
		}
		for method := range named.Methods() {
			add(name, method)
		}
		switch t := named.Underlying().(type) {
		case *types.Signature:
			// A value of a function type is called by the type's name.
			add("", types.NewFunc(object.Pos(), pkg, name, t))
		case *types.Interface:
			for method := range t.Methods() {
				add(name, method)
			}
		case *types.Struct:
			for field := range t.Fields() {
				add(name, field)
				exposed[nameOf(field.Type())] = exposed[nameOf(field.Type())] || field.Embedded()
			}
		}
	}
	for _, m := range members {
		exposed[nameOf(m.Object.Type())] = exposed[nameOf(m.Object.Type())] || m.Owner == "" || token.IsExported(m.Owner)
		if sig, ok := m.Object.Type().(*types.Signature); ok && sig.Results().Len() > 0 {
			exposed[nameOf(sig.Results().At(0).Type())] = true
		}
	}
	return slices.DeleteFunc(members, func(m Member) bool { return m.Owner != "" && !token.IsExported(m.Owner) && !exposed[m.Owner] })
}

// packagesOf returns the import paths that a pattern speaks of.
func (u *Universe) packagesOf(p catalog.Pattern) (found []string) {
	fixed, _, _ := strings.Cut(p.Package, "*")
	for _, importPath := range u.paths {
		if have := u.packages[importPath].unversioned; strings.HasPrefix(have, fixed) {
			if matched, _ := path.Match(p.Package, have); matched || p.Everything && within(have, p.Package) {
				found = append(found, importPath)
			}
		}
	}
	return found
}

// Members returns what a pattern that names something matches.
func (u *Universe) Members(p catalog.Pattern) (found []Member, err error) {
	for _, importPath := range u.packagesOf(p) {
		if _, err := u.Import(importPath); err != nil {
			return nil, err
		}
		s := u.packages[importPath]
		for _, member := range s.members {
			if p.Matches(catalog.Symbol{Package: s.unversioned, Owner: member.Owner, Name: member.Name}) {
				found = append(found, member)
			}
		}
	}
	return found, nil
}
