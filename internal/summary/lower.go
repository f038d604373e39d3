package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// lowering is the state of one call of Lower.
type lowering struct {
	out  *Package
	fset *token.FileSet
	pkg  *types.Package

	// callStarts maps a call's parenthesis, which SSA keeps, to the start of its expression.
	callStarts map[token.Pos]token.Pos
	files      map[string]int32
	names      map[string]int32
	types      map[types.Type]TypeRef
	typeKeys   map[string]TypeRef
	consts     map[constKey]Operand
	callees    map[Callee]int32
	constNames map[*types.Package]map[namedValue]string
	boxed      map[TypeRef]bool
	foreign    map[string]bool
	// receiverParams holds, for a generic method's type parameters, how many of its receiver's come before them.
	receiverParams map[*types.TypeParam]int
}

// Lower builds the SSA of a type-checked package and summarises it.
// Calls for different packages may run at the same time.
func Lower(fset *token.FileSet, pkg *types.Package, files []*ast.File, info *types.Info) *Package {
	l := &lowering{
		out:  &Package{Path: pkg.Path(), Name: pkg.Name(), Types: []Type{{}}},
		fset: fset, pkg: pkg,
		callStarts: map[token.Pos]token.Pos{},
		files:      map[string]int32{},
		names:      map[string]int32{},
		types:      map[types.Type]TypeRef{},
		typeKeys:   map[string]TypeRef{},
		consts:     map[constKey]Operand{},
		callees:    map[Callee]int32{},
		constNames: map[*types.Package]map[namedValue]string{},
		boxed:      map[TypeRef]bool{},
		foreign:    map[string]bool{},

		receiverParams: map[*types.TypeParam]int{},
	}
	program := ssa.NewProgram(fset, 0)
	for _, imported := range pkg.Imports() {
		l.out.Imports = append(l.out.Imports, imported.Path())
		program.CreatePackage(imported, nil, nil, true)
	}
	slices.Sort(l.out.Imports)
	built := program.CreatePackage(pkg, files, info, false)
	built.Build()

	for _, file := range files {
		l.readSyntax(file, info)
	}
	if len(l.out.Files) > 0 {
		l.out.Dir = filepath.Dir(l.out.Files[0].Name)
	}
	l.function(built.Func("init"), "")
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && decl.Name.Name != "_" {
				if object, ok := info.Defs[decl.Name].(*types.Func); ok {
					l.function(program.FuncValue(object), claimIn(decl.Doc))
				}
			}
		}
	}
	for _, name := range pkg.Scope().Names() {
		if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && !object.IsAlias() {
			l.declare(object.Type().(*types.Named))
		}
	}
	return l.out
}

func (l *lowering) place(pos token.Pos) Place {
	at := l.fset.Position(pos)
	if !at.IsValid() {
		return Place{}
	}
	index, ok := l.files[at.Filename]
	if !ok {
		index = int32(len(l.out.Files))
		l.files[at.Filename] = index
		l.out.Files = append(l.out.Files, File{Name: at.Filename})
	}
	return Place{index, int32(at.Line), int32(at.Column)}
}

func (l *lowering) name(s string) int32 {
	index, ok := l.names[s]
	if !ok {
		index = int32(len(l.out.Names))
		l.names[s] = index
		l.out.Names = append(l.out.Names, s)
	}
	return index
}

func (l *lowering) callee(c Callee) int32 {
	index, ok := l.callees[c]
	if !ok {
		index = int32(len(l.out.Callees))
		l.callees[c] = index
		l.out.Callees = append(l.out.Callees, c)
	}
	return index
}

// describe names a declared function or method, with the signature that this use of it has.
func (l *lowering) describe(fn *types.Func) Callee {
	for param := range fn.Origin().Signature().TypeParams().TypeParams() {
		l.receiverParams[param] = fn.Origin().Signature().RecvTypeParams().Len()
	}
	c := Callee{Name: fn.Name(), Sig: l.typeRef(fn.Signature())}
	if fn.Pkg() != nil {
		c.Package = fn.Pkg().Path()
	}
	if recv := fn.Origin().Signature().Recv(); recv != nil {
		c.Recv = "interface"
		if named := namedOf(recv.Type()); named != nil {
			c.Recv = named.Obj().Name()
		}
	}
	return c
}

// describeFunc is describe for any SSA function, literals and initialisers included.
func (l *lowering) describeFunc(fn *ssa.Function) Callee {
	var c Callee
	switch object, _ := fn.Object().(*types.Func); {
	case fn.Parent() != nil:
		c = l.describeFunc(fn.Parent())
		c.Name = fn.Name()
	case object != nil && (object.Name() != "init" || object.Signature().Recv() != nil):
		return l.describe(object)
	default:
		c = Callee{Package: fn.Pkg.Pkg.Path(), Name: fn.Name()}
	}
	c.Sig = l.typeRef(fn.Signature)
	return c
}

func (l *lowering) function(fn *ssa.Function, doc string) {
	if fn == nil || len(fn.Blocks) == 0 {
		return
	}
	out := Func{Symbol: l.describeFunc(fn).Symbol(), At: l.place(fn.Pos()), Doc: doc, Sig: l.typeRef(fn.Signature)}
	if recv := fn.Signature.Recv(); recv != nil {
		out.Recv = l.typeRef(recv.Type())
	}
	for _, param := range fn.Params {
		out.Params = append(out.Params, param.Name())
	}
	c := &coder{}
	codeBody(c, newBodyLowering(l, fn, &out).body())
	out.Code = c.data
	slices.Sort(out.Uses)
	out.Uses = slices.Compact(out.Uses)
	l.out.Funcs = append(l.out.Funcs, out)
	for _, literal := range fn.AnonFuncs {
		l.function(literal, "")
	}
}
