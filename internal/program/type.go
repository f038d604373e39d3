package program

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/summary"
)

// Type is a summary.Type with its references resolved. Identical types have one Hash.
type Type struct {
	Kind     summary.Kind
	Name     string
	Args     []*Type
	Count    int
	Variadic bool
	Fields   []Field
	Methods  []string
	Hash     uint64
	generic  bool
}

// Field is a field of a struct.
type Field struct {
	Name, Tag string
	Type      *Type
	Embedded  bool
}

// HashText and Mix make the hashes by which types and values are compared.
func HashText(s string) uint64 {
	h := uint64(14695981039346656037)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * 1099511628211
	}
	return h
}

// Mix folds x into h.
func Mix(h, x uint64) uint64 {
	h = (h ^ x*0x9E3779B97F4A7C15) * 0xFF51AFD7ED558CCD
	return h ^ h>>29
}

func (t *Type) seal() *Type {
	t.Hash, t.generic = Mix(HashText(t.Name), uint64(t.Kind)<<32|uint64(t.Count)), t.Kind == summary.TypeParam
	for _, arg := range t.Args {
		t.Hash, t.generic = Mix(t.Hash, arg.Hash), t.generic || arg.generic
	}
	for _, field := range t.Fields {
		t.Hash, t.generic = Mix(Mix(t.Hash, HashText(field.Name)), field.Type.Hash), t.generic || field.Type.generic
	}
	if t.Name == "" {
		for _, method := range t.Methods {
			t.Hash = Mix(t.Hash, HashText(method))
		}
	}
	return t
}

// NoType stands where a type is not known.
var NoType = (&Type{}).seal()

// Int64 is the predeclared type.
var Int64 = (&Type{Kind: summary.Int, Name: "int64"}).seal()

// PointerTo returns the type *t.
func PointerTo(t *Type) *Type { return (&Type{Kind: summary.Pointer, Args: []*Type{t}}).seal() }

// With returns t with its type parameters replaced.
func (t *Type) With(args []*Type) *Type {
	switch {
	case !t.generic || len(args) == 0:
		return t
	case t.Kind == summary.TypeParam && t.Count < len(args):
		return args[t.Count]
	}
	out := *t
	out.Args, out.Fields = WithAll(t.Args, args), make([]Field, len(t.Fields))
	for i, field := range t.Fields {
		field.Type = field.Type.With(args)
		out.Fields[i] = field
	}
	return out.seal()
}

// WithAll is With for each of the types.
func WithAll(types, args []*Type) []*Type {
	if len(types) == 0 || len(args) == 0 {
		return types
	}
	out := make([]*Type, len(types))
	for i, t := range types {
		out[i] = t.With(args)
	}
	return out
}

// Elem returns the element of an unnamed pointer, slice, array, map or channel, and else NoType.
func (t *Type) Elem() *Type {
	if t.Name != "" || t.Kind < summary.Pointer || t.Kind > summary.Chan {
		return NoType
	}
	return t.Args[len(t.Args)-1]
}

// Base returns what t points to, or t itself.
func (t *Type) Base() *Type {
	for t.Kind == summary.Pointer && t.Name == "" {
		t = t.Args[0]
	}
	return t
}

// Params returns an unnamed signature's parameter types.
func (t *Type) Params() []*Type { return t.Args[:t.Count] }

// Results returns an unnamed signature's result types.
func (t *Type) Results() []*Type { return t.Args[t.Count:] }

// IsError reports whether t is the predeclared error.
func (t *Type) IsError() bool { return t.Name == "error" }

// IsContext reports whether t is context.Context.
func (t *Type) IsContext() bool { return t.Name == "context.Context" }

// IsAny reports whether t is an interface with no methods.
func (t *Type) IsAny() bool { return t.Kind == summary.Interface && len(t.Methods) == 0 }

// Symbol names t, or the type that it points to.
func (t *Type) Symbol() catalog.Symbol { return SymbolOf(t.Base().Name) }

// SymbolOf splits "path.Name".
func SymbolOf(qualified string) catalog.Symbol {
	dot := strings.LastIndexByte(qualified, '.')
	name, _, _ := strings.Cut(qualified[dot+1:], "#")
	return catalog.Symbol{Package: qualified[:max(dot, 0)], Name: name}
}

// String spells t as the reflect package would.
func (t *Type) String() string {
	switch {
	case t.Name != "":
		name, _, _ := strings.Cut(t.Name[strings.LastIndexByte(t.Name, '/')+1:], "#")
		for _, arg := range t.Args {
			name += "[" + arg.String() + "]"
		}
		return name
	case t.Kind == summary.Pointer:
		return "*" + t.Elem().String()
	case t.Kind == summary.Slice:
		return "[]" + t.Elem().String()
	}
	return "_"
}

// MayAct reports whether a function of this signature is likely to do more than compute.
func (t *Type) MayAct() bool {
	results := t.Results()
	return len(results) == 0 || results[len(results)-1].IsError() || slices.ContainsFunc(t.Params(), (*Type).IsContext)
}
