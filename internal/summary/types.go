package summary

import (
	"go/constant"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"
)

func namedOf(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func (l *lowering) typeName(named *types.Named) string {
	object := named.Obj()
	switch {
	case object.Pkg() == nil:
		return object.Name()
	case object.Pkg() == l.pkg && object.Parent() != l.pkg.Scope():
		// Two functions may each declare a type of one name.
		return object.Pkg().Path() + "." + object.Name() + "#" + strconv.Itoa(l.fset.Position(object.Pos()).Line)
	}
	return object.Pkg().Path() + "." + object.Name()
}

func kindOf(t types.Type) Kind {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return Bool
		case t.Info()&types.IsInteger != 0:
			return Int
		case t.Info()&types.IsString != 0:
			return String
		}
	case *types.Pointer:
		return Pointer
	case *types.Slice:
		return Slice
	case *types.Array:
		return Array
	case *types.Map:
		return Map
	case *types.Chan:
		return Chan
	case *types.Signature:
		return Signature
	case *types.Struct:
		return Struct
	case *types.Interface:
		return Interface
	case *types.Tuple:
		return Tuple
	}
	return Other
}

func (l *lowering) typeRef(t types.Type) TypeRef {
	if ref, ok := l.types[t]; ok {
		return ref
	}
	described := l.describeType(types.Unalias(t))
	key := &coder{}
	codeType(key, &described)
	ref, known := l.typeKeys[string(key.data)]
	if !known {
		ref = TypeRef(len(l.out.Types))
		l.typeKeys[string(key.data)] = ref
		l.out.Types = append(l.out.Types, described)
	}
	l.types[t] = ref
	if named, ok := t.(*types.Named); ok && !known && named.Obj().Pkg() == l.pkg && named.Obj().Parent() != l.pkg.Scope() {
		l.declare(named)
	}
	return ref
}

func (l *lowering) describeType(t types.Type) Type {
	out := Type{Kind: kindOf(t)}
	add := func(t types.Type) { out.Args = append(out.Args, l.typeRef(t)) }
	members := func(tuple *types.Tuple) {
		for member := range tuple.Variables() {
			add(member.Type())
		}
	}
	switch t := t.(type) {
	case *types.TypeParam:
		return Type{Kind: TypeParam, Count: int32(l.receiverParams[t] + t.Index())}
	case *types.Basic:
		out.Name = types.Typ[t.Kind()].Name()
	case *types.Named:
		out.Name = l.typeName(t)
		for arg := range t.TypeArgs().Types() {
			add(arg)
		}
	case *types.Map:
		add(t.Key())
		add(t.Elem())
	case *types.Array:
		out.Count = int32(min(t.Len(), 1<<30))
		add(t.Elem())
	case interface{ Elem() types.Type }:
		add(t.Elem())
	case *types.Signature:
		out.Count, out.Variadic = int32(t.Params().Len()), t.Variadic()
		members(t.Params())
		members(t.Results())
	case *types.Tuple:
		members(t)
	case *types.Struct:
		for i := range t.NumFields() {
			out.Fields = append(out.Fields, l.field(t, i))
		}
	}
	if methods, ok := t.Underlying().(*types.Interface); ok {
		for method := range methods.Methods() {
			out.Methods = append(out.Methods, method.Name())
		}
	}
	return out
}

func (l *lowering) field(owner *types.Struct, i int) Field {
	f := owner.Field(i)
	return Field{Name: f.Name(), Tag: owner.Tag(i), Type: l.typeRef(f.Type()), Embedded: f.Embedded()}
}

// declare records one of the package's own types with all its methods.
func (l *lowering) declare(named *types.Named) {
	decl := Decl{Name: l.typeName(named), Underlying: l.typeRef(named.Underlying())}
	if !types.IsInterface(named) {
		for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
			decl.Methods = append(decl.Methods, l.method(named, selection.Obj().(*types.Func), selection.Index()))
		}
	}
	l.out.Decls = append(l.out.Decls, decl)
}

func (l *lowering) method(owner types.Type, fn *types.Func, index []int) Method {
	method := Method{Callee: l.callee(l.describe(fn))}
	_, method.ByPointer = types.Unalias(fn.Signature().Recv().Type()).(*types.Pointer)
	for _, i := range index[:len(index)-1] {
		fields := structOf(owner)
		method.Through = append(method.Through, l.field(fields, i))
		owner = fields.Field(i).Type()
	}
	return method
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if pointer, ok := coreOf(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := coreOf(t).(*types.Struct)
	return fields
}

// coreOf is the underlying type, and for a type parameter that of the first term of its constraint.
func coreOf(t types.Type) types.Type {
	constraint, ok := t.Underlying().(*types.Interface)
	if !ok {
		return t.Underlying()
	}
	for embedded := range constraint.EmbeddedTypes() {
		if union, ok := embedded.(*types.Union); ok {
			embedded = union.Term(0).Type()
		}
		if core := coreOf(embedded); !types.IsInterface(core) {
			return core
		}
	}
	return constraint
}

// noteBoxed records a conversion to an interface, and which methods of a foreign type serve it.
func (l *lowering) noteBoxed(from, to types.Type) {
	wanted, _ := to.Underlying().(*types.Interface)
	named := namedOf(from)
	if wanted == nil || wanted.NumMethods() == 0 || named == nil || types.IsInterface(named) {
		return
	}
	if ref := l.typeRef(from); !l.boxed[ref] {
		l.boxed[ref] = true
		l.out.Boxed = append(l.out.Boxed, ref)
	}
	if named.Obj().Pkg() == l.pkg {
		return
	}
	name := l.typeName(named)
	for method := range wanted.Methods() {
		key := name + "." + method.Name()
		if l.foreign[key] {
			continue
		}
		l.foreign[key] = true
		object, index, _ := types.LookupFieldOrMethod(named.Origin(), true, method.Pkg(), method.Name())
		if fn, ok := object.(*types.Func); ok {
			l.out.Decls = append(l.out.Decls, Decl{Name: name, Methods: []Method{l.method(named.Origin(), fn, index)}})
		}
	}
}

type constKey struct {
	kind     ConstKind
	text     string
	number   int64
	typ      TypeRef
	instance *ssa.Function
}

type namedValue struct {
	typ   *types.TypeName
	value string
}

func (l *lowering) constant(c Const, instance *ssa.Function) Operand {
	key := constKey{c.Kind, c.Text, c.Number, c.Type, instance}
	operand, ok := l.consts[key]
	if !ok {
		operand = ^Operand(len(l.out.Consts))
		l.consts[key] = operand
		l.out.Consts = append(l.out.Consts, c)
	}
	return operand
}

func (l *lowering) literal(c *ssa.Const) Operand {
	var out Const
	if c.Value == nil {
		return l.constant(out, nil)
	}
	switch c.Value.Kind() {
	case constant.Bool:
		out.Kind = BoolConst
		if constant.BoolVal(c.Value) {
			out.Number = 1
		}
	case constant.String:
		out.Kind, out.Text = StringConst, constant.StringVal(c.Value)
	default:
		out.Kind = IntConst
		var exact bool
		if out.Number, exact = constant.Int64Val(constant.ToInt(c.Value)); !exact {
			out.Kind, out.Text = OtherConst, c.Value.String()
		}
	}
	if named, ok := types.Unalias(c.Type()).(*types.Named); ok {
		out.Type, out.Name = l.typeRef(named), l.constName(named.Obj(), c.Value)
	}
	return l.constant(out, nil)
}

// constName finds the declared constant that SSA folded away. It searches the type's own package
// if that is imported, since of other packages a driver may have loaded only a part.
func (l *lowering) constName(typ *types.TypeName, value constant.Value) string {
	if typ.Pkg() != l.pkg && !slices.Contains(l.pkg.Imports(), typ.Pkg()) {
		return ""
	}
	names, ok := l.constNames[typ.Pkg()]
	if !ok {
		names = map[namedValue]string{}
		l.constNames[typ.Pkg()] = names
		for _, name := range typ.Pkg().Scope().Names() {
			c, ok := typ.Pkg().Scope().Lookup(name).(*types.Const)
			if !ok || !c.Exported() && typ.Pkg() != l.pkg {
				continue
			}
			if named := namedOf(c.Type()); named != nil {
				names[namedValue{named.Obj(), c.Val().ExactString()}] = name
			}
		}
	}
	return names[namedValue{typ, value.ExactString()}]
}
