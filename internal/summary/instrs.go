package summary

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// bodyLowering is the state for one function.
type bodyLowering struct {
	*lowering
	*layout
	fn        *ssa.Function
	summary   *Func
	registers map[ssa.Value]int32
	at        Place
}

func newBodyLowering(l *lowering, fn *ssa.Function, summary *Func) *bodyLowering {
	b := &bodyLowering{lowering: l, layout: layOut(fn), fn: fn, summary: summary, registers: map[ssa.Value]int32{}, at: summary.At}
	for _, param := range fn.Params {
		b.register(param)
	}
	for _, free := range fn.FreeVars {
		b.register(free)
	}
	return b
}

func (b *bodyLowering) register(v ssa.Value) int32 {
	r, ok := b.registers[v]
	if !ok {
		r = int32(len(b.registers))
		b.registers[v] = r
	}
	return r
}

// unconverted returns the operand of a conversion that changes nothing that matters, or nil.
func unconverted(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.ChangeType:
		if _, generic := types.Unalias(v.X.Type()).(*types.TypeParam); !generic || !types.IsInterface(v.Type()) {
			return v.X
		}
	case *ssa.Convert:
		return v.X
	case *ssa.MultiConvert:
		return v.X
	case *ssa.SliceToArrayPointer:
		return v.X
	}
	return nil
}

func (b *bodyLowering) operand(v ssa.Value) Operand {
	if inner := unconverted(v); inner != nil {
		return b.operand(inner)
	}
	switch v := v.(type) {
	case nil:
		return b.constant(Const{}, nil)
	case *ssa.Const:
		operand := b.literal(v)
		if c := b.out.Consts[^operand]; c.Kind == StringConst && len(c.Text) > 5 {
			b.summary.Texts = append(b.summary.Texts, int32(^operand))
		}
		return operand
	case *ssa.Global:
		return b.constant(Const{Kind: GlobalAddr, Text: v.Pkg.Pkg.Path() + "." + v.Name(), Type: b.element(v.Type())}, nil)
	case *ssa.Function:
		c := Const{Kind: FuncValue, Number: int64(b.use(b.describeFunc(v)))}
		if v.Parent() == nil {
			for _, arg := range v.TypeArgs() {
				c.TypeArgs = append(c.TypeArgs, b.typeRef(arg))
			}
		}
		return b.constant(c, v)
	}
	return Operand(b.register(v))
}

func (b *bodyLowering) operands(values ...ssa.Value) []Operand {
	out := make([]Operand, len(values))
	for i, v := range values {
		out[i] = b.operand(v)
	}
	return out
}

func (b *bodyLowering) use(c Callee) int32 {
	index := b.callee(c)
	b.summary.Uses = append(b.summary.Uses, index)
	return index
}

func (b *bodyLowering) element(t types.Type) TypeRef {
	if container, ok := coreOf(t).(interface{ Elem() types.Type }); ok {
		return b.typeRef(container.Elem())
	}
	return 0
}

// escapes reports whether v is used outside the loop that holds its block.
func (b *bodyLowering) escapes(v ssa.Value, from *ssa.BasicBlock) bool {
	head := b.header[from.Index]
	return head != nil && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		alias, ok := user.(ssa.Value)
		return !b.holds(head, user.Block()) || ok && unconverted(alias) != nil && b.escapes(alias, from)
	})
}

func (b *bodyLowering) body() *Body {
	blocks := make([]Block, len(b.order))
	for i, block := range b.order {
		blocks[i] = b.block(block)
	}
	return &Body{Registers: int32(len(b.registers)), Blocks: blocks}
}

func (b *bodyLowering) block(block *ssa.BasicBlock) Block {
	out := Block{Instrs: make([]Instr, 0, len(block.Instrs))}
	if block.Idom() != nil {
		out.Dominator = b.position[block.Idom().Index]
	}
	heads := b.header[block.Index] == block
	for _, in := range block.Instrs {
		value, _ := in.(ssa.Value)
		if phi, ok := in.(*ssa.Phi); ok {
			out.Phis = append(out.Phis, Phi{Register: b.register(phi), Counts: heads && counts(phi), Escapes: b.escapes(phi, block)})
			continue
		}
		if unconverted(value) != nil {
			continue
		}
		lowered := b.instr(in)
		lowered.Register = -1
		if value != nil {
			lowered.Register, lowered.Escapes = b.register(value), b.escapes(value, block)
		}
		b.advance(in)
		lowered.Line, lowered.Column = b.at.Line, b.at.Column
		out.Instrs = append(out.Instrs, lowered)
	}
	for _, next := range block.Succs {
		edge := Edge{To: b.position[next.Index]}
		from := slices.Index(next.Preds, block)
		for _, in := range next.Instrs {
			phi, ok := in.(*ssa.Phi)
			if !ok {
				break
			}
			edge.Values = append(edge.Values, b.operand(phi.Edges[from]))
		}
		out.Succs = append(out.Succs, edge)
	}
	if heads {
		out.Loop = b.layout.describe(block)
		out.Loop.Line, out.Loop.Column = out.Instrs[0].Line, out.Instrs[0].Column
		b.summary.Repeats = b.summary.Repeats || !strings.HasPrefix(block.Comment, "rangeindex") && !strings.HasPrefix(block.Comment, "rangeiter")
	}
	return out
}

// advance moves the current place to an instruction's, where it has one in the function's file.
func (b *bodyLowering) advance(in ssa.Instruction) {
	pos := in.Pos()
	if call, ok := in.(ssa.CallInstruction); ok {
		pos = b.callStarts[call.Common().Pos()]
	}
	if pos.IsValid() {
		if at := b.place(pos); at.File == b.summary.At.File && b.summary.At.Line > 0 {
			b.at = at
		}
	}
}

func (b *bodyLowering) instr(in ssa.Instruction) Instr {
	switch in := in.(type) {
	case *ssa.Alloc:
		return Instr{Op: Alloc, Name: b.name(in.Comment), Type: b.element(in.Type())}
	case *ssa.UnOp:
		return b.unary(in)
	case *ssa.Store:
		b.summary.Adds = b.summary.Adds || addsToField(in)
		return Instr{Op: Store, Args: b.operands(in.Addr, in.Val)}
	case *ssa.FieldAddr:
		return b.selection(FieldAddr, in.X, in.Field)
	case *ssa.Field:
		return b.selection(FieldOf, in.X, in.Field)
	case *ssa.IndexAddr:
		return Instr{Op: IndexAddr, Args: b.operands(in.X, in.Index)}
	case *ssa.Index:
		return Instr{Op: Index, Args: b.operands(in.X, in.Index)}
	case *ssa.Lookup:
		return Instr{Op: Lookup, Args: b.operands(in.X, in.Index), Flag: in.CommaOk, Type: b.element(in.X.Type())}
	case *ssa.MapUpdate:
		return Instr{Op: MapUpdate, Args: b.operands(in.Map, in.Key, in.Value)}
	case *ssa.MakeMap:
		return Instr{Op: MakeMap}
	case *ssa.MakeChan:
		return Instr{Op: MakeChan, Type: b.element(in.Type())}
	case *ssa.MakeSlice:
		return Instr{Op: MakeSlice, Args: b.operands(in.Len)}
	case *ssa.Slice:
		return Instr{Op: Reslice, Args: b.operands(in.X, in.Low, in.High), Flag: in.High != nil}
	case *ssa.MakeClosure:
		return b.closure(in)
	case *ssa.MakeInterface:
		b.noteBoxed(in.X.Type(), in.Type())
		return Instr{Op: Box, Args: b.operands(in.X), Type: b.typeRef(in.X.Type())}
	case *ssa.ChangeInterface:
		return Instr{Op: Box, Args: b.operands(in.X), Type: b.typeRef(in.X.Type())}
	case *ssa.ChangeType:
		return Instr{Op: Box, Args: b.operands(in.X), Type: b.typeRef(in.X.Type())}
	case *ssa.TypeAssert:
		return Instr{Op: Assert, Args: b.operands(in.X), Type: b.typeRef(in.AssertedType), Flag: in.CommaOk}
	case *ssa.Extract:
		return Instr{Op: Extract, Args: b.operands(in.Tuple), Name: int32(in.Index)}
	case *ssa.BinOp:
		return Instr{Op: Binary, Args: b.operands(in.X, in.Y), Name: int32(in.Op), Type: b.typeRef(in.X.Type())}
	case *ssa.Send:
		b.noteSend(in.Chan, in.X)
		return Instr{Op: Send, Args: b.operands(in.Chan, in.X)}
	case *ssa.Select:
		return b.selectCases(in)
	case *ssa.Range:
		return Instr{Op: Range, Args: b.operands(in.X)}
	case *ssa.Next:
		return Instr{Op: Next, Args: b.operands(in.Iter)}
	case *ssa.Call:
		return b.call(&in.Call, Now)
	case *ssa.Go:
		return b.call(&in.Call, Go)
	case *ssa.Defer:
		return b.call(&in.Call, Defer)
	case *ssa.RunDefers:
		return Instr{Op: RunDefers}
	case *ssa.If:
		return Instr{Op: If, Args: b.operands(in.Cond)}
	case *ssa.Jump:
		return Instr{Op: Jump}
	case *ssa.Return:
		return Instr{Op: Return, Args: b.operands(in.Results...)}
	case *ssa.Panic:
		return Instr{Op: Panic}
	}
	panic("summary: unexpected instruction " + in.String())
}

func (b *bodyLowering) unary(in *ssa.UnOp) Instr {
	out := Instr{Op: Unary, Args: b.operands(in.X)}
	switch in.Op {
	case token.MUL:
		out.Op = Load
	case token.NOT:
		out.Op = Not
	case token.ARROW:
		out.Op, out.Flag, out.Type = Receive, in.CommaOk, b.element(in.X.Type())
	}
	return out
}

func (b *bodyLowering) selection(op Op, from ssa.Value, index int) Instr {
	field := structOf(from.Type()).Field(index)
	out := Instr{Op: op, Args: b.operands(from), Name: b.name(field.Name()), Type: b.typeRef(field.Type()), Flag: field.Embedded()}
	if owner := namedOf(from.Type()); owner != nil && owner.Obj().Pkg() != b.pkg {
		out.Types = []TypeRef{b.typeRef(owner)}
	}
	return out
}

func (b *bodyLowering) closure(in *ssa.MakeClosure) Instr {
	fn := in.Fn.(*ssa.Function)
	if method, ok := fn.Object().(*types.Func); ok && fn.Parent() == nil {
		receiver := in.Bindings[0]
		args := b.operands(receiver)
		if len(fn.TypeArgs()) > 0 {
			args = append(args, b.operand(fn)) // it carries a generic method's type arguments
		}
		return Instr{Op: Bind, Args: args, Name: b.use(b.through(receiver.Type(), method)), Type: b.typeRef(receiver.Type())}
	}
	return Instr{Op: Closure, Args: append(b.operands(fn), b.operands(in.Bindings...)...)}
}

// through names a method by the interface that it is called through, where that is the library's own.
func (b *bodyLowering) through(receiver types.Type, method *types.Func) Callee {
	c := b.lowering.describe(method)
	if named := namedOf(receiver); named != nil && types.IsInterface(named) && named.Obj().Pkg() == method.Pkg() {
		c.Recv = named.Obj().Name()
	}
	return c
}

func (b *bodyLowering) selectCases(in *ssa.Select) Instr {
	out := Instr{Op: Select, Flag: in.Blocking}
	for _, state := range in.States {
		out.Args = append(out.Args, b.operands(state.Chan, state.Send)...)
		var received TypeRef
		if state.Dir == types.RecvOnly {
			received = b.element(state.Chan.Type())
		} else {
			b.noteSend(state.Chan, state.Send)
		}
		out.Types = append(out.Types, received)
	}
	return out
}

func (b *bodyLowering) call(call *ssa.CallCommon, mode Mode) Instr {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return Instr{Op: Builtin, Mode: mode, Name: b.name(builtin.Name()), Args: b.operands(call.Args...)}
	}
	out := Instr{Op: Call, Mode: mode, Args: append(b.operands(call.Value), b.operands(call.Args...)...)}
	if call.IsInvoke() {
		out.Op, out.Name, out.Type = Invoke, b.use(b.through(call.Value.Type(), call.Method)), b.typeRef(call.Value.Type())
	} else {
		if out.Type = b.typeRef(call.Signature()); call.StaticCallee() == nil && !fromContext(call.Value) {
			b.summary.Applies = append(b.summary.Applies, out.Type)
		}
	}
	return out
}

func (b *bodyLowering) noteSend(channel, value ssa.Value) {
	_, signal := value.(*ssa.Const)
	b.summary.Hands = b.summary.Hands || !signal && value.Type().String() != "error" && !answersParent(channel)
}
