package program

import (
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/summary"
)

// Callee is a function or interface method as a call names it.
type Callee struct {
	catalog.Symbol
	// Sig leaves out the receiver.
	Sig *Type
	// Func is nil for library code and for interface methods.
	Func *Func
	// Own is set for first-party code.
	Own  bool
	Hash uint64

	program *Program
	full    string
	rows    atomic.Pointer[[]*catalog.Row]
}

func (p *Package) linkCallees() []*Callee {
	types := p.Types()
	callees := make([]*Callee, len(p.Package.Callees))
	store := make([]Callee, len(callees))
	for i, c := range p.Package.Callees {
		linked := &store[i]
		linked.Symbol = catalog.Symbol{Package: c.Package, Owner: c.Recv, Name: c.Name}
		linked.full, linked.program, linked.Sig = c.Symbol(), p.Program, types[c.Sig]
		linked.Func, linked.Own, linked.Hash = p.Program.funcs[linked.full], p.Program.packages[c.Package] != nil, HashText(linked.full)
		callees[i] = linked
	}
	return callees
}

// Callee names the function as a call would.
func (f *Func) Callee() *Callee {
	return &Callee{Symbol: f.Named(), Sig: f.Signature(), Func: f, Own: true, Hash: HashText(f.Symbol), program: f.Package.Program, full: f.Symbol}
}

// Through returns the method as one of a library's interface, which served as a first-party one.
func (c *Callee) Through(iface *Type) *Callee {
	named := iface.Symbol()
	named.Owner, named.Name = named.Name, c.Name
	full := iface.Base().Name + "." + c.Name
	return &Callee{Symbol: named, Sig: c.Sig, Hash: HashText(full), program: c.program, full: full}
}

// ValueOf returns a library's function type as the callee of a value of that type.
func (p *Program) ValueOf(t, sig *Type) *Callee {
	return &Callee{Symbol: t.Symbol(), Sig: sig, Hash: HashText(t.Name), program: p, full: t.Name}
}

// Rows returns what the catalog says of the callee.
func (c *Callee) Rows() []*catalog.Row {
	rows := c.rows.Load()
	if rows == nil {
		found := c.program.rowsOf(c.Symbol, c.full)
		rows = &found
		c.rows.Store(rows)
	}
	return *rows
}

func (p *Program) rowsOf(symbol catalog.Symbol, full string) []*catalog.Row {
	if p.packages[symbol.Package] != nil {
		return append(slices.Clip(p.declared[full]), p.Catalog.OwnRows(symbol)...)
	}
	rows, ok := p.rows.Load(full)
	if !ok {
		rows, _ = p.rows.LoadOrStore(full, p.Catalog.Rows(symbol))
	}
	return rows.([]*catalog.Row)
}

// Full is the symbol with its import path, as the configuration writes it.
func (c *Callee) Full() string { return c.full }

// Standard reports whether the callee is in the standard library.
func (c *Callee) Standard() bool {
	first, _, _ := strings.Cut(c.Package, "/")
	return !c.Own && !strings.Contains(first, ".")
}

// String is the short name that messages use: "uuid.NewString".
func (c *Callee) String() string {
	pkg := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(path.Base(catalog.Unversioned(c.Package)), "go-"), "-go"), ".go")
	if c.Owner == "" {
		return pkg + "." + c.Name
	}
	return pkg + "." + c.Owner + "." + c.Name
}

// Method is a member of a type's method set.
type Method struct {
	*Callee
	Through   []Field
	ByPointer bool
}

type methodSet struct {
	byName map[string]*Method
	all    []*Method
}

func (p *Program) methodSet(t *Type) *methodSet {
	name := t.Base().Name
	if set, ok := p.methods.Load(name); ok {
		return set.(*methodSet)
	}
	set := &methodSet{byName: map[string]*Method{}}
	for _, ref := range p.decls[name] {
		for _, m := range ref.decl.Methods {
			method := &Method{ref.pkg.Callees()[m.Callee], linkFields(m.Through, ref.pkg.Types()), m.ByPointer}
			if set.byName[method.Name] == nil {
				set.byName[method.Name], set.all = method, append(set.all, method)
			}
		}
	}
	p.methods.Store(name, set)
	return set
}

// Method returns the named method of t or of a pointer to it, or nil.
func (p *Program) Method(t *Type, name string) *Method { return p.methodSet(t).byName[name] }

// Methods returns all that Method would.
func (p *Program) Methods(t *Type) []*Method { return p.methodSet(t).all }

// Owns reports whether t, or what it points to, is declared in first-party code.
func (p *Program) Owns(t *Type) bool { return p.packages[t.Symbol().Package] != nil }

// Underlying returns the definition of a first-party named type, and any other type as it is.
func (p *Program) Underlying(t *Type) *Type {
	for _, ref := range p.decls[t.Name] {
		if ref.decl.Underlying != 0 {
			return ref.pkg.Types()[ref.decl.Underlying].With(t.Args)
		}
	}
	return t
}

// Implements reports whether t has a method of each name that the interface has.
func (p *Program) Implements(t, iface *Type) bool {
	set := p.methodSet(t)
	return !slices.ContainsFunc(iface.Methods, func(name string) bool { return set.byName[name] == nil })
}

// Implementers returns the types that the program converts to an interface and that could serve
// a call of method through iface. Stand-ins for tests are left out.
func (p *Program) Implementers(iface *Type, method *Callee) []*Type {
	key := Mix(iface.Hash, method.Hash)
	if found, ok := p.implementers.Load(key); ok {
		return found.([]*Type)
	}
	var found []*Type
	seen := map[string]bool{}
	for _, pkg := range p.Packages {
		for _, ref := range pkg.Boxed {
			t := pkg.Types()[ref]
			m := p.Method(t, method.Name)
			if m == nil || seen[t.Base().Name] || !p.Implements(t, iface) || !alike(m.Sig, method.Sig) {
				continue
			}
			if home := p.packages[t.Symbol().Package]; !pkg.IsDouble() && (home == nil || !home.IsDouble()) && !catalog.Words().Doubles.In(t.Symbol().Name) {
				seen[t.Base().Name], found = true, append(found, t)
			}
		}
	}
	p.implementers.Store(key, found)
	return found
}

func alike(a, b *Type) bool {
	return a.Hash == b.Hash || (a.generic || b.generic) && a.Kind == summary.Signature && len(a.Args) == len(b.Args)
}
