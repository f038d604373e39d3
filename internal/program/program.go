// Package program links package summaries: it resolves their references to types,
// functions and catalog rows, each on first use. It is safe for concurrent use.
package program

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/summary"
)

// Program is the first-party code.
type Program struct {
	Packages []*Package
	Catalog  *catalog.Catalog

	packages map[string]*Package
	funcs    map[string]*Func
	decls    map[string][]declRef
	// declared holds the rows that directives give to first-party symbols.
	declared map[string][]*catalog.Row

	rows, methods, implementers, named sync.Map
	reached                            sync.Once
}

type declRef struct {
	pkg  *Package
	decl *summary.Decl
}

// Package is a linked package.
type Package struct {
	*summary.Package
	Program *Program
	Funcs   []*Func
	// Types and Callees resolve the summary's tables.
	Types   func() []*Type
	Callees func() []*Callee
	// Sees holds the package and all that it imports, directly or not.
	Sees func() map[*Package]bool
	// used is set if a package that is no stand-in imports this one.
	used bool
}

// Func is a first-party function with a body.
type Func struct {
	*summary.Func
	Package *Package
	Body    func() *summary.Body
	reach   Reach
}

// Link joins the summaries. Declared gives rows to first-party symbols.
func Link(summaries []*summary.Package, known *catalog.Catalog, declared map[string][]*catalog.Row) *Program {
	p := &Program{Catalog: known, packages: map[string]*Package{}, funcs: map[string]*Func{}, decls: map[string][]declRef{}, declared: declared}
	for _, s := range slices.SortedFunc(slices.Values(summaries), func(a, b *summary.Package) int { return cmp.Compare(a.Path, b.Path) }) {
		pkg := &Package{Package: s, Program: p}
		pkg.Types, pkg.Callees, pkg.Sees = sync.OnceValue(pkg.linkTypes), sync.OnceValue(pkg.linkCallees), sync.OnceValue(pkg.closure)
		for i := range s.Funcs {
			fn := &Func{Func: &s.Funcs[i], Package: pkg, Body: sync.OnceValue(s.Funcs[i].Body)}
			pkg.Funcs, p.funcs[fn.Symbol] = append(pkg.Funcs, fn), fn
		}
		for i := range s.Decls {
			p.decls[s.Decls[i].Name] = append(p.decls[s.Decls[i].Name], declRef{pkg, &s.Decls[i]})
		}
		p.Packages, p.packages[s.Path] = append(p.Packages, pkg), pkg
	}
	for _, pkg := range p.Packages {
		if !pkg.IsDouble() || pkg.Name == "main" {
			pkg.markUsed()
		}
	}
	return p
}

// Package returns the first-party package of that path, or nil.
func (p *Program) Package(path string) *Package { return p.packages[path] }

// Func returns the function of that symbol, or nil.
func (p *Program) Func(symbol string) *Func { return p.funcs[symbol] }

// Symbols yields every function that the program declares or calls.
func (p *Program) Symbols() iter.Seq[catalog.Symbol] {
	return func(yield func(catalog.Symbol) bool) {
		for _, pkg := range p.Packages {
			for _, fn := range pkg.Funcs {
				if !yield(fn.Named()) {
					return
				}
			}
			for _, callee := range pkg.Callees() {
				if !yield(callee.Symbol) {
					return
				}
			}
		}
	}
}

func (p *Package) linkTypes() []*Type {
	types := make([]*Type, len(p.Package.Types))
	store := make([]Type, len(types))
	for i, t := range p.Package.Types {
		// A type's parts come before it in the table.
		linked := &store[i]
		*linked = Type{Kind: t.Kind, Name: t.Name, Count: int(t.Count), Variadic: t.Variadic, Methods: t.Methods, Args: make([]*Type, len(t.Args))}
		for j, arg := range t.Args {
			linked.Args[j] = types[arg]
		}
		linked.Fields = linkFields(t.Fields, types)
		types[i] = linked.seal()
	}
	return types
}

func linkFields(fields []summary.Field, types []*Type) []Field {
	var out []Field
	for _, field := range fields {
		out = append(out, Field{field.Name, field.Tag, types[field.Type], field.Embedded})
	}
	return out
}

func (p *Package) closure() map[*Package]bool {
	seen := map[*Package]bool{p: true}
	for work := []*Package{p}; len(work) > 0; work = work[1:] {
		for _, path := range work[0].Imports {
			if next := p.Program.packages[path]; next != nil && !seen[next] {
				seen[next], work = true, append(work, next)
			}
		}
	}
	return seen
}

// Position resolves a place in the package.
func (p *Package) Position(at summary.Place) source.Position {
	if at.Line == 0 {
		return source.Position{File: p.Files[0].Name, Line: 1, Column: 1}
	}
	return source.Position{File: p.Files[at.File].Name, Line: int(at.Line), Column: int(at.Column)}
}

// IsDouble reports whether the package holds stand-ins for tests. One that the program's own code uses may keep fixtures beside its work.
func (p *Package) IsDouble() bool {
	return catalog.Words().Doubles.In(p.Name) || slices.Contains(p.Imports, "testing") && !p.used
}

// markUsed marks what the package imports, directly or not.
func (p *Package) markUsed() {
	for _, path := range p.Imports {
		if next := p.Program.packages[path]; next != nil && !next.used {
			next.used = true
			next.markUsed()
		}
	}
}

// Pos is where the function is declared.
func (f *Func) Pos() source.Position { return f.Package.Position(f.At) }

// PosAt is a place in the function's file.
func (f *Func) PosAt(line, column int32) source.Position {
	return f.Package.Position(summary.Place{File: f.At.File, Line: line, Column: column})
}

// Generated reports whether a tool wrote the function.
func (f *Func) Generated() bool { return f.At.Line > 0 && f.Package.Files[f.At.File].Generated }

// Signature leaves out the receiver.
func (f *Func) Signature() *Type { return f.Package.Types()[f.Sig] }

// Generic reports whether the signature has a type parameter in it.
func (f *Func) Generic() bool { return f.Signature().generic }

// Receiver returns the receiver's type, or nil.
func (f *Func) Receiver() *Type {
	if f.Recv == 0 {
		return nil
	}
	return f.Package.Types()[f.Recv]
}

// Named splits the function's symbol.
func (f *Func) Named() catalog.Symbol {
	rest := f.Symbol[len(f.Package.Path)+1:]
	if owner, name, ok := strings.Cut(rest, "."); ok {
		return catalog.Symbol{Package: f.Package.Path, Owner: owner, Name: name}
	}
	return catalog.Symbol{Package: f.Package.Path, Name: rest}
}

// Declaration returns the function itself, or for a literal the declared function around it.
func (f *Func) Declaration() *Func {
	symbol, _, _ := strings.Cut(f.Symbol, "$")
	return cmp.Or(f.Package.Program.funcs[symbol], f)
}

// String is the name that people read: "billing.(*Worker).Handle". A literal goes by the function around it.
func (f *Func) String() string {
	f = f.Declaration()
	named := f.Named()
	switch receiver := f.Receiver(); {
	case receiver == nil:
		name, _, _ := strings.Cut(named.Name, "#")
		return f.Package.Name + "." + name
	case receiver.Kind == summary.Pointer:
		return f.Package.Name + ".(*" + named.Owner + ")." + named.Name
	}
	return f.Package.Name + "." + named.Owner + "." + named.Name
}

// Rows returns what the configuration and directives say of the function.
func (f *Func) Rows() []*catalog.Row { return f.Package.Program.rowsOf(f.Named(), f.Symbol) }
