package summary

// Body is a function's code. Blocks are in an order in which every forward edge
// goes to a later block and the blocks of a loop are adjacent.
type Body struct {
	// Registers counts the parameters, then the free variables, then the other values.
	Registers int32
	Blocks    []Block
}

// Operand is a register if it is not negative, and else the complement of an index into Package.Consts.
type Operand int32

// Block is a run of instructions that ends in If, Jump, Return or Panic.
type Block struct {
	Phis   []Phi
	Instrs []Instr
	Succs  []Edge
	// Dominator is the nearest block that every route to this one passes.
	Dominator int32
	// Loop is set on a loop's header; its End is zero elsewhere.
	Loop Loop
}

// Phi is a register whose value depends on the edge taken.
type Phi struct {
	Register int32
	// Counts is set where each turn of the loop adds a constant.
	Counts  bool
	Escapes bool
}

// Edge leads to a block and gives the values of its phis.
type Edge struct {
	To     int32
	Values []Operand
}

// Loop describes the loop that a block heads.
type Loop struct {
	// End is the index after the loop's last block.
	End int32
	// Counted is set where the header only compares a counter with a bound, so it may run twice.
	Counted bool
	// Bounded is set where some exit tests a counter.
	Bounded bool
	// Pages is set where each turn moves an offset on by a length, and passes the offset to a call.
	Pages bool
	// DoneBlock and DoneEdge name the edge by which the loop ends normally; DoneBlock is -1 if none does.
	DoneBlock, DoneEdge int32
	Line, Column        int32
}

// Op is an instruction's operation.
type Op uint8

const (
	Alloc     Op = iota // Name is the variable's; Type is its type
	Load                // Args: address
	Store               // Args: address, value
	FieldAddr           // Args: pointer; Name is the field and Type its type; Flag if embedded; Types holds an imported owner
	FieldOf             // Args: struct; otherwise as FieldAddr
	IndexAddr           // Args: slice or array pointer, index
	Index               // Args: array or string, index
	Lookup              // Args: map, key; Flag asks for "ok" too; Type is the element's
	MapUpdate           // Args: map, key, value
	MakeMap
	MakeChan  // Type is the element's
	MakeSlice // Args: length
	Reslice   // Args: operand, low, high; Flag if high is given
	Closure   // Args: function, then its free variables
	Bind      // Args: receiver; Name indexes Callees; Type is the receiver's
	Box       // Args: value; Type is its static type
	Assert    // Args: value; Type is the one asserted; Flag asks for "ok" too
	Extract   // Args: tuple; Name is the index
	Binary    // Args: two operands; Name is the token.Token; Type is the left one's
	Not       // Args: operand
	Unary     // Args: operand
	Receive   // Args: channel; Flag asks for "ok" too; Type is the element's
	Send      // Args: channel, value
	Select    // Args: channel and value for each case; Types holds each receive's element, or zero
	Range     // Args: map or string
	Next      // Args: iterator
	Call      // Args: function, then arguments; Type is the function's
	Invoke    // Args: receiver, then arguments; Name indexes Callees; Type is the receiver's
	Builtin   // Name is the function's
	RunDefers
	If // Args: condition
	Jump
	Return // Args: results
	Panic
)

// Mode says when a Call, Invoke or Builtin runs.
type Mode uint8

const (
	Now Mode = iota
	Go
	Defer
)

// Instr is one instruction.
type Instr struct {
	Op   Op
	Mode Mode
	// Flag is, on a Select, whether it blocks.
	Flag bool
	// Escapes is set where the result is used outside the loop that computes it.
	Escapes bool
	// Register receives the result; it is -1 where there is none.
	Register int32
	// Name indexes Package.Names unless the Op says otherwise.
	Name  int32
	Type  TypeRef
	Types []TypeRef
	Args  []Operand
	// Line and Column are where the expression starts, or the last place before it that is known.
	Line, Column int32
}
