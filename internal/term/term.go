// Package term holds the values that the machine computes with. A term is immutable,
// and two terms with one Hash are the same value.
package term

import (
	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
)

// Kind is the form of a term.
type Kind uint8

// Terms whose structure is known.
const (
	Zero    Kind = iota // the zero value of any type
	Bool                // true where Cond holds
	Int                 // Num; Grade says how far it can be trusted
	String              // Text
	Choice              // Args[i] where Conds[i] holds
	Tuple               // Args
	Struct              // Args[0] with the fields Names set to Args[1:]
	List                // a slice or array: Slots
	Pointer             // to Cell
	Map                 // Cell holds the latest Entry
	Entry               // key Args[1] is set to Args[2], or deleted, where Cond holds; Args[0] is the entry before
	Chan                // Cell holds what has been sent
	Func                // Callee with free variables Args
	Bound               // the method Callee of receiver Args[0], whose static type is Type
	Box                 // Args[0], of Type, in an interface
	Error               // an error that is not nil, wrapping Args
	Failure             // the error of operation Num; Text is its class
	Context             // Args[0] with key Args[1] set to Args[2]; with no Args, empty
	TypeOf              // the reflect.Type of Type
	Reflect             // the reflect.Value of Args[0]
	Cursor              // a range over Args; Cell holds the position
)

// Terms that stand for a value which is only known at run time.
const (
	Source  Kind = iota + 32 // a leaf of the given Origin
	Concat                   // the strings Args, joined
	Field                    // field or entry Text of Args[0]
	Elem                     // an element of Args[0]
	Apply                    // operator Text on Args
	Length                   // len(Args[0])
	Call                     // result Num of library function Callee on Args
	Decoded                  // what the bytes Args[0] decode to
	Encoded                  // the bytes of Args[0]
	Flag                     // a replay boolean named Text
	Turn                     // a loop's counter
	Feed                     // a library's channel of messages or ticks; Num tells feeds apart
	Handle                   // transaction Num
	Result                   // what operation Num returns
	Column                   // column Text of the row that operation Num read
	Stored                   // column Text of the row that a statement is looking at
	Status                   // the HTTP status of operation Num
)

// Grade says what an Int, or a List's length, is worth.
type Grade uint8

const (
	Exact    Grade = iota
	Measured       // computed from the length of a known list, so a loop over it can be unrolled
	Sample         // one of the values that it takes as a loop goes on
)

// Term is a value.
type Term struct {
	Kind  Kind
	Grade Grade
	// Telling is set if the term holds a flag, the clock, or something that an operation returned.
	Telling bool
	// Born orders terms in time: it is the latest birth of anything in the term.
	Born int32
	Cond logic.Cond
	mark uint32
	Hash uint64
	Num  int64
	Text string
	Args []*Term
	Type *program.Type
	Cell *Cell
	*Extra
}

// Extra holds what few kinds of term need.
type Extra struct {
	// Name is the declared constant that a literal came from.
	Name     string
	Conds    []logic.Cond
	Names    []string
	Slots    []Slot
	Callee   *program.Callee
	TypeArgs []*program.Type
	Origin   effectkeys.Origin
	Pos      source.Position
}

// Slot is an element of a List, which it has only where When holds.
type Slot struct {
	When logic.Cond
	Cell *Cell
	// Many is set where the slot stands for any number of elements.
	Many bool
}

// Cell is a variable, or a field of one.
type Cell struct {
	// Value is the content, but for the Fields that have cells of their own.
	Value  *Term
	Fields []*Cell
	Name   string
	Type   *program.Type
	// ID tells cells apart; Born is that of the whole variable.
	ID   uint64
	Born int32
	// BornWhen is the condition under which the variable exists.
	BornWhen logic.Cond
	// Run is the last run of the machine that read the cell.
	Run int32
}

var none = &Extra{}

// Seal computes a new term's hash and birth.
func Seal(t *Term) *Term {
	h := program.Mix(t.Hash, uint64(t.Kind)<<40^uint64(t.Cond))
	h = program.Mix(h, uint64(t.Num))
	if t.Text != "" {
		h = program.Mix(h, program.HashText(t.Text))
	}
	for _, arg := range t.Args {
		h, t.Born, t.Telling = program.Mix(h, arg.Hash), max(t.Born, arg.Born), t.Telling || arg.Telling
	}
	if t.Kind == Map {
		t.Telling = t.Cell.Value.Telling
	}
	if t.Cell != nil {
		h, t.Born = program.Mix(h, t.Cell.ID), max(t.Born, t.Cell.Born)
	}
	if t.Kind == Box || t.Kind == TypeOf {
		h = program.Mix(h, t.Type.Hash)
	}
	if t.Extra == nil {
		t.Extra = none
	}
	t.Telling = t.Telling || t.Kind == Flag || t.Kind >= Result || t.Origin == effectkeys.Clock
	for _, c := range t.Conds {
		h = program.Mix(h, uint64(c))
	}
	for _, name := range t.Names {
		h = program.Mix(h, program.HashText(name))
	}
	for _, slot := range t.Slots {
		h, t.Born = program.Mix(program.Mix(h, slot.Cell.ID), uint64(slot.When)), max(t.Born, slot.Cell.Born)
		t.Telling = t.Telling || slot.Cell.Value != nil && slot.Cell.Value.Telling
	}
	if t.Callee != nil {
		h = program.Mix(h, t.Callee.Hash)
	}
	for _, arg := range t.TypeArgs {
		h = program.Mix(h, arg.Hash)
	}
	t.Hash = h
	return t
}

// New returns a term that needs only a kind, a text and arguments.
func New(kind Kind, text string, args ...*Term) *Term {
	return Seal(&Term{Kind: kind, Text: text, Args: args})
}

// The terms that are made once.
var (
	Nil   = New(Zero, "")
	True  = Seal(&Term{Kind: Bool, Cond: logic.True})
	False = Seal(&Term{Kind: Bool, Cond: logic.False})
)

// When returns the boolean that is true where c holds.
func When(c logic.Cond) *Term {
	switch c {
	case logic.True:
		return True
	case logic.False:
		return False
	}
	return Seal(&Term{Kind: Bool, Cond: c})
}

// Number returns an integer.
func Number(n int64, grade Grade) *Term { return Seal(&Term{Kind: Int, Num: n, Grade: grade}) }

// Text returns a string.
func Text(s string) *Term { return New(String, s) }

// Of returns a term of the given kind that belongs to an operation.
func Of(kind Kind, op int, text string) *Term {
	return Seal(&Term{Kind: kind, Num: int64(op), Text: text})
}

// Boxed returns v, of type t, in an interface.
func Boxed(t *program.Type, v *Term) *Term { return Seal(&Term{Kind: Box, Type: t, Args: []*Term{v}}) }

// Opaque reports whether t is only known at run time.
func (t *Term) Opaque() bool { return t.Kind >= Source }

// Constant reports whether t is a literal.
func (t *Term) Constant() bool {
	return t.Kind == Zero || t.Kind == String || t.Kind == Int && t.Grade != Sample || t == True || t == False
}

// Empty reports whether t is the zero value of its type.
func (t *Term) Empty() bool { return t.Constant() && t.Num == 0 && t.Text == "" && t != True }

// Unboxed returns the value inside any interfaces.
func (t *Term) Unboxed() *Term {
	for t.Kind == Box {
		t = t.Args[0]
	}
	return t
}

// Literal returns the string that t is, if it is a constant one.
func (t *Term) Literal() (string, bool) {
	t = t.Unboxed()
	return t.Text, t.Kind == String || t.Kind == Zero
}

// Parent returns the term that a field, element, decoded value or method result comes from, or nil.
func (t *Term) Parent() *Term {
	switch t.Kind {
	case Field, Elem, Decoded, Box, Struct, Call:
		if len(t.Args) > 0 {
			return t.Args[0]
		}
	}
	return nil
}

// Root follows Parent to its end.
func (t *Term) Root() *Term {
	for t.Parent() != nil {
		t = t.Parent()
	}
	return t
}
