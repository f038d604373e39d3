// Package summary lowers one package's SSA to a small program that can be stored.
// It is the only code that sees SSA, and it knows nothing of libraries or rules.
package summary

// Package is the summary of one first-party package.
type Package struct {
	Path, Name, Dir string
	Imports         []string
	// ModuleDir and Embeds, the files named by go:embed, are set by the driver.
	ModuleDir string
	Embeds    []string

	// Doc is the first sentence of the package comment.
	Doc   string
	Files []File
	Funcs []Func
	Decls []Decl
	// Boxed lists the concrete types that the package converts to an interface.
	Boxed      []TypeRef
	Directives []Directive
	// Definitions are the string literals that hold DDL.
	Definitions []Text
	// EmbeddedIn names the file that go:embed puts in a package variable.
	EmbeddedIn []Embedding

	// The tables that instructions index.
	Names   []string
	Types   []Type
	Consts  []Const
	Callees []Callee
}

// Embedding is a variable and the pattern of its go:embed line.
type Embedding struct{ Variable, File string }

// File is a source file.
type File struct {
	Name      string
	Generated bool
}

// Place is a position; File indexes Package.Files.
type Place struct{ File, Line, Column int32 }

// Text is a string literal.
type Text struct {
	At    Place
	Value string
}

// Directive is a comment addressed to the linter.
type Directive struct {
	At   Place
	Text string
	// Func is the symbol of the function or interface method that the comment documents, if any.
	Func string
	// FirstLine and LastLine span the declaration or statement that the comment stands on or above.
	FirstLine, LastLine int32
}

// Func is a function, method or function literal. A generic body is kept once.
type Func struct {
	// Symbol is "path.Func" or "path.Type.Method"; a literal adds "$1" to its parent's.
	Symbol string
	At     Place
	// Doc is the doc comment, where it speaks of idempotence.
	Doc string
	// Sig leaves out the receiver, whose type is Recv. Params names the receiver first.
	Sig, Recv TypeRef
	Params    []string
	// Uses indexes the Callees that the body calls or takes as values.
	Uses []int32
	// Texts indexes the Consts that are strings in the body, and Applies lists the signatures of the function values that it calls.
	Texts   []int32
	Applies []TypeRef
	// Hands is set if the body sends something other than a signal on a channel.
	Hands bool
	// Adds is set if the body stores a sum, or what a call returns, in a field that holds numbers or a list.
	Adds bool
	// Repeats is set if the body has a loop other than a range over a collection.
	Repeats bool
	// Code is the encoded Body.
	Code []byte
}

// Callee is a function or an interface method, first-party or not.
type Callee struct {
	Package string
	// Recv is the receiver type's name, or empty.
	Recv, Name string
	Sig        TypeRef
}

// Symbol is the callee's name in the form of Func.Symbol.
func (c Callee) Symbol() string {
	if c.Recv == "" {
		return c.Package + "." + c.Name
	}
	return c.Package + "." + c.Recv + "." + c.Name
}

// TypeRef indexes Package.Types. Zero is no type.
type TypeRef int32

// Kind is the form of a type.
type Kind uint8

const (
	Other Kind = iota
	Bool
	Int
	String
	Pointer
	Slice
	Array
	Map
	Chan
	Signature
	Struct
	Interface
	Tuple
	TypeParam
)

// Type describes a type. A named type has a Name and the Kind of its underlying type.
type Type struct {
	Kind Kind
	// Name is "path.Name", or a predeclared name.
	Name string
	// Args are a named type's type arguments; else the key and element, the parameters and
	// then the results, or the members of a tuple.
	Args []TypeRef
	// Count is a signature's number of parameters, an array's length or a type parameter's index.
	Count    int32
	Variadic bool
	// Fields are those of an unnamed struct, and Methods those of any interface.
	Fields  []Field
	Methods []string
}

// Field is a field of a struct.
type Field struct {
	Name, Tag string
	Type      TypeRef
	Embedded  bool
}

// Decl is a named type with its methods. Of a foreign type it holds only the methods that the package needs.
type Decl struct {
	Name       string
	Underlying TypeRef
	Methods    []Method
}

// Method is a member of the method set of a pointer to a named type.
type Method struct {
	Callee int32
	// Through lists the embedded fields that promote the method.
	Through []Field
	// ByPointer is set where the method's own receiver is a pointer.
	ByPointer bool
}

// ConstKind tells operands that need no instruction apart.
type ConstKind uint8

const (
	ZeroConst ConstKind = iota
	BoolConst
	IntConst
	StringConst
	OtherConst
	GlobalAddr // Text is "path.Name"
	FuncValue  // Number indexes Callees
)

// Const is a constant, the address of a global or a function.
type Const struct {
	Kind   ConstKind
	Text   string
	Number int64
	// Name is the declared constant of this type and value, if there is one.
	Name string
	// Type is set for a constant of a named type, and is the variable's type for a global.
	Type     TypeRef
	TypeArgs []TypeRef
}
