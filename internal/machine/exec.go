package machine

import (
	"go/token"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// frame is one call of a function.
type frame struct {
	activation
	body      *summary.Body
	consts    []*term.Term
	types     []*program.Type
	registers []*term.Term
	instr     *summary.Instr

	caller *frame
	site   *Site
	depth  int
	born   int32
	// costBefore is the cost of the conditions when the call began, and calleeCost what its own calls have added.
	costBefore, calleeCost int
	abandoned              bool
	// detached is set on the first frame of a goroutine.
	detached bool
	turn     *Turn

	// arrivals holds, for each block, the edges that have reached it since it last ran.
	arrivals []arrivals
	loop     *loop
	item     *item
	// selecting is the case of a select that is being run.
	selecting int
	deferred  []deferredCall
	returns   []term.Alt
	// query is the last one whose rows the frame has stepped through.
	query   *Op
	mapping *mapping
	// parked is the condition under which the frame waits for a delivery.
	parked logic.Cond
	// pureFrom is the steps that were left when the outermost of the frames that can come to no operation began, or zero.
	pureFrom int
	// entered is the condition under which it was called.
	entered logic.Cond
}

// activation is all that is needed to call a function again.
type activation struct {
	fn         *program.Func
	args, free []*term.Term
	typeArgs   []*program.Type
}

type arrivals struct {
	when  logic.Cond
	edges []arrival
	// last is the condition under which the block has run.
	last logic.Cond
}

type arrival struct {
	when   logic.Cond
	values []*term.Term
}

func (f *frame) typeOf(ref summary.TypeRef) *program.Type { return f.types[ref].With(f.typeArgs) }

func (f *frame) name(in *summary.Instr) string { return f.fn.Package.Names[in.Name] }

func (m *Machine) operand(f *frame, op summary.Operand) *term.Term {
	if op >= 0 {
		if value := f.registers[op]; value != nil {
			return m.narrow(value)
		}
		return term.Nil
	}
	value := f.consts[^op]
	if value == nil {
		value = m.constant(f.fn.Package, &f.fn.Package.Consts[^op])
		f.consts[^op] = value
	}
	if value.Kind == term.Func && len(value.TypeArgs) > 0 && len(f.typeArgs) > 0 {
		return funcValue(value.Callee, program.WithAll(value.TypeArgs, f.typeArgs), nil)
	}
	return value
}

func (m *Machine) operands(f *frame, ops []summary.Operand) []*term.Term {
	values := make([]*term.Term, len(ops))
	for i, op := range ops {
		values[i] = m.operand(f, op)
	}
	return values
}

func funcValue(callee *program.Callee, typeArgs []*program.Type, free []*term.Term) *term.Term {
	return term.Seal(&term.Term{Kind: term.Func, Args: free, Extra: &term.Extra{Callee: callee, TypeArgs: typeArgs}})
}

func (m *Machine) constant(pkg *program.Package, c *summary.Const) *term.Term {
	out := &term.Term{Num: c.Number, Text: c.Text, Type: pkg.Types()[c.Type], Extra: &term.Extra{Name: c.Name}}
	switch c.Kind {
	case summary.ZeroConst:
		return term.Nil
	case summary.BoolConst:
		return term.When(logic.Of(c.Number == 1))
	case summary.IntConst:
		out.Kind = term.Int
	case summary.StringConst:
		out.Kind = term.String
	case summary.OtherConst:
		out.Kind, out.Origin = term.Source, effectkeys.Constant
	case summary.GlobalAddr:
		return pointerTo(m.global(c.Text, out.Type))
	case summary.FuncValue:
		var typeArgs []*program.Type
		for _, arg := range c.TypeArgs {
			typeArgs = append(typeArgs, pkg.Types()[arg])
		}
		return funcValue(pkg.Callees()[c.Number], typeArgs, nil)
	}
	return term.Seal(out)
}

// assign sets a register. One that is read after its loop keeps the values of earlier turns for their exits.
func (m *Machine) assign(f *frame, register int32, escapes bool, value *term.Term) {
	if earlier := f.registers[register]; escapes && earlier != nil {
		value = m.mergeResults([]term.Alt{{When: m.pc, Value: value}, {When: m.pc.Not(), Value: earlier}})
	}
	f.registers[register] = value
}

// blocks runs the blocks in a range, each once, and the loops among them.
func (m *Machine) blocks(f *frame, from, to int32) {
	for i := from; i < to && !m.knotted(f); i++ {
		switch block := &f.body.Blocks[i]; {
		case f.arrivals[i].when == logic.False:
		case block.Loop.End != 0:
			m.runLoop(f, i, false)
			i = block.Loop.End - 1
		default:
			m.arrive(f, i)
			m.compute(f, block)
			m.leave(f, block)
		}
	}
}

// arrive joins the edges that have reached a block.
func (m *Machine) arrive(f *frame, index int32) {
	reached := f.arrivals[index]
	f.arrivals[index], m.pc = arrivals{last: reached.when}, reached.when
	if f.body.Blocks[index].Loop.End != 0 && reached.last != logic.False && f.loop.turn != nil {
		f.arrivals[index].last = reached.last // the first turn covers the later ones
	}
	if len(reached.edges) == 0 {
		return
	}
	alts := make([]term.Alt, len(reached.edges))
	for i, phi := range f.body.Blocks[index].Phis {
		for j, edge := range reached.edges {
			alts[j] = term.Alt{When: edge.when, Value: edge.values[i]}
		}
		m.assign(f, phi.Register, phi.Escapes, m.merge(m.local(alts)))
	}
}

func (m *Machine) follow(f *frame, edge summary.Edge, when logic.Cond) {
	if when == logic.False {
		return
	}
	m.pc = when
	m.reach(f, edge.To, m.operands(f, edge.Values))
}

func (m *Machine) reach(f *frame, index int32, values []*term.Term) {
	target := &f.arrivals[index]
	target.when = m.rejoin(target.when, m.pc, f.arrivals[f.body.Blocks[index].Dominator].last)
	if len(values) > 0 {
		target.edges = append(target.edges, arrival{m.pc, values})
	}
}

// compute runs all of a block but its last instruction.
func (m *Machine) compute(f *frame, block *summary.Block) {
	m.spend(len(block.Instrs))
	for i := range len(block.Instrs) - 1 {
		if m.pc == logic.False {
			return
		}
		in := &block.Instrs[i]
		f.instr = in
		if value := m.step(f, in); in.Register >= 0 {
			m.assign(f, in.Register, in.Escapes, value)
		}
	}
}

// leave runs a block's last instruction.
func (m *Machine) leave(f *frame, block *summary.Block) {
	if m.pc == logic.False {
		return
	}
	in := &block.Instrs[len(block.Instrs)-1]
	switch f.instr = in; in.Op {
	case summary.If:
		here, holds := m.pc, m.near(m.pc, m.truth(m.operand(f, in.Args[0])))
		m.follow(f, block.Succs[0], m.logic.And(here, holds))
		m.follow(f, block.Succs[1], m.logic.And(here, holds.Not()))
	case summary.Jump:
		m.follow(f, block.Succs[0], m.pc)
	case summary.Return:
		results := tuple(m.operands(f, in.Args)...)
		f.returns = append(f.returns, term.Alt{When: m.pc, Value: results})
		m.noteReturn(f, results)
	case summary.Panic:
		m.exit()
	}
}

// exit ends the present route.
func (m *Machine) exit() {
	m.noteMishap()
	m.pc = logic.False
}

// step runs an instruction that does not end its block.
func (m *Machine) step(f *frame, in *summary.Instr) *term.Term {
	arg := func(i int) *term.Term { return m.operand(f, in.Args[i]) }
	switch in.Op {
	case summary.Alloc:
		return m.noteObject(pointerTo(m.newCell(f.name(in), f.typeOf(in.Type), term.Nil)))
	case summary.Load:
		return m.load(arg(0))
	case summary.Store:
		m.store(arg(0), arg(1))
	case summary.FieldAddr, summary.FieldOf:
		return m.selection(f, in, arg(0))
	case summary.IndexAddr:
		return m.elementAddress(arg(0), arg(1))
	case summary.Index:
		if whole := arg(0); whole.Kind != term.List {
			return term.New(term.Elem, "", whole, arg(1))
		}
		return m.deref(m.elementAddress(arg(0), arg(1)))
	case summary.Lookup:
		value, found := m.lookup(arg(0), arg(1), f.typeOf(in.Type))
		return withOK(in, value, found)
	case summary.MapUpdate:
		m.update(arg(0), arg(1), arg(2))
	case summary.MakeMap:
		return m.makeMap()
	case summary.MakeChan:
		return term.Seal(&term.Term{Kind: term.Chan, Cell: m.newCell("", f.typeOf(in.Type), term.Nil)})
	case summary.MakeSlice:
		return m.makeSlice(arg(0))
	case summary.Reslice:
		return m.reslice(arg(0), arg(1), arg(2), in.Flag)
	case summary.Closure:
		return m.noteClosure(funcValue(arg(0).Callee, f.typeArgs, m.operands(f, in.Args[1:])))
	case summary.Bind:
		method := &term.Extra{Callee: f.fn.Package.Callees()[in.Name]}
		if len(in.Args) > 1 {
			method.TypeArgs = arg(1).TypeArgs
		}
		return term.Seal(&term.Term{Kind: term.Bound, Type: f.typeOf(in.Type), Args: []*term.Term{arg(0)}, Extra: method})
	case summary.Box:
		return m.box(f.typeOf(in.Type), arg(0))
	case summary.Assert:
		value, holds := m.assert(arg(0), f.typeOf(in.Type))
		if !in.Flag && m.logic.Meets(m.pc, holds) {
			m.pc = m.and(m.pc, holds)
		}
		return withOK(in, value, holds)
	case summary.Extract:
		return m.each(arg(0), func(t *term.Term) *term.Term { return member(t, int(in.Name)) })
	case summary.Binary:
		return m.binary(token.Token(in.Name), arg(0), arg(1), f.typeOf(in.Type))
	case summary.Not:
		return term.When(m.truth(arg(0)).Not())
	case summary.Unary:
		return m.binary(token.SUB, term.Nil, arg(0), program.NoType)
	case summary.Receive:
		value, open := m.receive(arg(0), f.typeOf(in.Type))
		return withOK(in, value, open)
	case summary.Send:
		m.send(arg(0), arg(1))
	case summary.Select:
		return m.selectCase(f, in)
	case summary.Range:
		return m.startRange(arg(0))
	case summary.Next:
		return m.next(arg(0))
	case summary.Call, summary.Invoke, summary.Builtin:
		return m.callInstr(f, in)
	case summary.RunDefers:
		m.runDeferred(f)
	}
	return term.Nil
}

func withOK(in *summary.Instr, value *term.Term, ok logic.Cond) *term.Term {
	if in.Flag {
		return tuple(value, term.When(ok))
	}
	return value
}

func (m *Machine) selection(f *frame, in *summary.Instr, from *term.Term) *term.Term {
	name, t := f.name(in), f.typeOf(in.Type)
	if len(in.Types) > 0 && m.run != nil && m.perDelivery(f.types[in.Types[0]], name) {
		if value := m.attribute(from, name); value.Opaque() {
			return term.Seal(&term.Term{Kind: term.Source, Text: name, Hash: value.Hash, Born: m.frozen + 1, Extra: &term.Extra{Origin: effectkeys.Delivery, Pos: m.pos()}})
		}
	}
	if in.Op == summary.FieldAddr {
		return m.each(m.nonNil(from), func(from *term.Term) *term.Term { return pointerTo(m.fieldCell(m.cellOf(from), name, t)) })
	}
	if t.Kind == summary.Bool {
		return m.flagged(name, m.field(from, name))
	}
	return m.field(from, name)
}

func (m *Machine) perDelivery(owner *program.Type, field string) bool {
	key := program.Mix(owner.Hash, program.HashText(field))
	is, ok := m.perDeliveries[key]
	if !ok {
		named := owner.Symbol()
		named.Owner, named.Name = named.Name, field
		is = !m.prog.Owns(owner) && m.prog.Catalog.PerDelivery(named)
		m.perDeliveries[key] = is
	}
	return is
}

func (m *Machine) binary(op token.Token, a, b *term.Term, t *program.Type) *term.Term {
	switch {
	case op.Precedence() == token.EQL.Precedence():
		return term.When(m.compare(op, a, b))
	case t.Kind == summary.String:
		return term.Join(m.spelled(a), m.spelled(b))
	case len(a.Conds)*len(b.Conds) > 16:
		return term.New(term.Apply, op.String(), a, b)
	}
	return m.each(a, func(a *term.Term) *term.Term {
		return m.each(b, func(b *term.Term) *term.Term {
			result := term.Arithmetic(op, m.counted(a), m.counted(b))
			if op == token.ADD && result.Kind == term.Int && result.Grade == term.Exact && m.sampling(m.frame) {
				return term.Number(result.Num, term.Sample)
			}
			return result
		})
	})
}

// spelled fixes the content of a string that was converted from bytes.
func (m *Machine) spelled(t *term.Term) *term.Term {
	if t.Kind == term.List {
		return m.snapshot(t)
	}
	return t
}
