package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

type deferredCall struct {
	when   logic.Cond
	instr  *summary.Instr
	values []*term.Term
}

func (m *Machine) callInstr(f *frame, in *summary.Instr) *term.Term {
	values := m.operands(f, in.Args)
	if m.run == nil && f.loop == nil && in.Op == summary.Call && repeatedLater(f, in, values[0]) {
		return term.Nil
	}
	switch in.Mode {
	case summary.Defer:
		f.deferred = append(f.deferred, deferredCall{m.pc, in, values})
		return term.Nil
	case summary.Go:
		m.spawn(func() { m.perform(f, in, values) })
		return term.Nil
	}
	return m.perform(f, in, values)
}

// spawn runs a goroutine at once; whether it ever ends is nothing to its parent.
func (m *Machine) spawn(body func()) {
	m.detach = true
	m.under(logic.True, body)
	m.detach = false
}

func (m *Machine) runDeferred(f *frame) {
	for _, call := range slices.Backward(f.deferred) {
		f.instr = call.instr
		m.under(call.when, func() { m.perform(f, call.instr, call.values) })
	}
}

func (m *Machine) perform(f *frame, in *summary.Instr, values []*term.Term) *term.Term {
	switch in.Op {
	case summary.Builtin:
		return m.builtin(f.name(in), values)
	case summary.Invoke:
		method := f.fn.Package.Callees()[in.Name]
		return m.invoke(values[0], f.typeOf(in.Type), method, method.Sig.With(f.typeArgs), values[1:])
	}
	m.hands = in.Args[0] >= 0 && values[0].Born <= m.frozen
	return m.apply(values[0], f.typeOf(in.Type), values[1:])
}

func (m *Machine) builtin(name string, args []*term.Term) *term.Term {
	switch name {
	case "len":
		return m.length(args[0])
	case "append":
		return m.appendTo(args[0], args[1])
	case "copy":
		m.copyInto(args[0], args[1])
	case "delete":
		m.update(args[0], args[1], nil)
	case "ssa:wrapnilchk":
		return args[0]
	case "recover", "close", "clear", "print", "println", "ssa:deferstack":
		return term.Nil
	}
	return term.New(term.Apply, name, args...)
}

// apply calls a function value. Sig says what an unknown one returns.
func (m *Machine) apply(fn *term.Term, sig *program.Type, args []*term.Term) *term.Term {
	switch fn = fn.Unboxed(); fn.Kind {
	case term.Choice:
		hands := m.hands
		return m.split(m.callable(fn), func(one *term.Term) *term.Term {
			m.hands, m.forks = hands, true
			return m.apply(one, sig, args)
		})
	case term.Func:
		return m.callStatic(fn.Callee, fn.TypeArgs, sig, args, fn.Args)
	case term.Bound:
		if fn.TypeArgs != nil {
			return m.callStatic(fn.Callee, slices.Concat(fn.Type.Base().Args, fn.TypeArgs), sig, append(fn.Args[:1:1], args...), nil)
		}
		return m.invoke(fn.Args[0], fn.Type, fn.Callee, sig, args)
	}
	return m.callOpaque(fn, sig, args)
}

// callable keeps the alternatives of a function or receiver that the wiring shows. A nil one would
// panic, and what a cache in memory returns is one that was put there.
func (m *Machine) callable(t *term.Term) *term.Term {
	return m.prefer(m.narrow(t), func(t *term.Term) bool {
		root := t.Root()
		return t.Kind != term.Zero && !(t.Opaque() && root.Kind == term.Column && m.op(root) != nil && m.op(root).Access.Store.Kind == Memory)
	})
}

// callStatic calls a known function or concrete method. Args start with the receiver.
func (m *Machine) callStatic(callee *program.Callee, typeArgs []*program.Type, sig *program.Type, args, free []*term.Term) *term.Term {
	if callee.Func != nil && (len(callee.Rows()) == 0 || callee.Rows()[0].Does == catalog.Registers) {
		if result := m.readEnt(callee, args); result != nil {
			return result
		}
		return m.enter(activation{callee.Func, args, free, typeArgs})
	}
	c := &call{Callee: callee, typeArgs: typeArgs, sig: callee.Sig.With(typeArgs), args: args}
	if sig != nil && len(sig.Args) == len(c.sig.Args) {
		c.sig = sig
	}
	if callee.Owner != "" && len(args) > c.sig.Count {
		c.recv, c.args = args[0], args[1:]
	}
	return m.callLibrary(c)
}

// invoke calls a method of a receiver whose static type may be an interface.
func (m *Machine) invoke(receiver *term.Term, static *program.Type, method *program.Callee, sig *program.Type, args []*term.Term) *term.Term {
	if !m.isInterface(static) {
		return m.callMethod(receiver, static, method, sig, args)
	}
	if method.Own && len(method.Rows()) > 0 {
		return m.callLibrary(&call{Callee: method, sig: sig, recv: receiver, args: args})
	}
	receiver = m.callable(receiver)
	return m.split(receiver, func(one *term.Term) *term.Term {
		m.forks = receiver.Kind == term.Choice
		switch {
		case one.Kind == term.Box && !m.isInterface(one.Type):
			m.hands = one.Born <= m.frozen && handlesDelivery(method.Name)
			return m.callMethod(one.Args[0], one.Type, method, sig, args)
		case one.Kind == term.Box:
			return m.callLibrary(&call{Callee: method.Through(one.Type), sig: sig, recv: one.Args[0], args: args})
		case method.Own && one.Kind == term.Handle && m.op(one) != nil:
			return m.callLibrary(&call{Callee: method.Through(one.Type), sig: sig, recv: one, args: args})
		case method.Own && one.Kind != term.Error && one.Kind != term.Failure && one.Kind != term.Context:
			return m.guess(one, static, method, sig, args)
		}
		return m.callLibrary(&call{Callee: method, sig: sig, recv: one, args: args})
	})
}

func handlesDelivery(method string) bool {
	return method == "ServeHTTP" || slices.ContainsFunc([]string{"Handle", "Run", "Process", "Execute", "Work"}, func(verb string) bool { return strings.HasPrefix(method, verb) })
}

// callMethod calls a method of a value of concrete type t, through the fields that promote it.
func (m *Machine) callMethod(receiver *term.Term, t *program.Type, wanted *program.Callee, sig *program.Type, args []*term.Term) *term.Term {
	method := m.prog.Method(t, wanted.Name)
	if method == nil {
		if wanted.Own || wanted.Package != t.Symbol().Package {
			wanted = wanted.Through(t)
		}
		return m.callLibrary(&call{Callee: wanted, sig: sig, recv: receiver, args: args})
	}
	isPointer := t.Kind == summary.Pointer
	for _, field := range method.Through {
		t = field.Type.With(t.Base().Args)
		if !isPointer {
			receiver = m.field(receiver, field.Name)
		} else {
			receiver = m.each(m.nonNil(receiver), func(r *term.Term) *term.Term { return pointerTo(m.fieldCell(m.cellOf(r), field.Name, t)) })
		}
		if isPointer && (t.Kind == summary.Pointer || m.isInterface(t)) {
			receiver = m.load(receiver)
		}
		isPointer = isPointer && !m.isInterface(t) || t.Kind == summary.Pointer
	}
	if m.isInterface(t) {
		return m.invoke(m.narrow(receiver), t, method.Callee, sig, args)
	}
	if isPointer && !method.ByPointer {
		receiver = m.load(receiver)
	}
	return m.callStatic(method.Callee, t.Base().Args, sig, append([]*term.Term{receiver}, args...), nil)
}

// callByName calls a method of whatever an interface value holds, if it is first-party and has one.
func (m *Machine) callByName(receiver *term.Term, name string, args ...*term.Term) *term.Term {
	if receiver.Kind != term.Box || !m.prog.Owns(receiver.Type) {
		return nil
	}
	method := m.prog.Method(receiver.Type, name)
	if method == nil || method.Sig.Count != len(args) {
		return nil
	}
	return m.callMethod(receiver.Args[0], receiver.Type, method.Callee, method.Sig, args)
}

// enter runs a first-party function.
func (m *Machine) enter(a activation) *term.Term {
	hands, forks, detached := m.hands, m.forks, m.detach
	m.hands, m.forks, m.detach = false, false, false
	use := m.usageOf(a.fn)
	if hands && m.repeatsHandover(a, use) {
		m.pc = logic.False
		return term.Nil
	}
	if result := m.shortcut(a, use); result != nil {
		return result
	}
	f := m.newFrame(a, detached)
	if f.site != nil {
		f.site.Hands, f.site.Forks = hands, forks
		m.routeThroughMaker(f)
	}
	if use.recursive {
		f.turn = &Turn{Outer: m.turn, Site: m.here(), Born: m.tick(), recursion: true}
		m.turn = f.turn
	}
	copy(f.registers[copy(f.registers, a.args):], a.free)
	for i, arg := range a.args {
		// One call stands for every depth of a recursion.
		if use.recursive && (arg.Kind == term.Int || arg.Kind == term.Bool) && m.run != nil {
			f.registers[i] = m.counter(f.turn)
		}
	}
	for _, i := range use.flagParams {
		f.registers[i] = m.flagged(a.fn.Params[i], a.args[i])
	}
	m.noteSubscription(a)
	steps, ops, registered, began := m.steps, len(m.ops), m.wiring.registered, m.moment()
	use.active = append(use.active, f)
	f.arrivals[0].when = m.pc
	m.blocks(f, 0, int32(len(f.body.Blocks)))
	if slices.ContainsFunc(f.arrivals, func(a arrivals) bool { return a.when != logic.False }) {
		// A goto has led back into a loop that has two ways in: that gets its one turn now.
		m.blocks(f, 0, int32(len(f.body.Blocks)))
	}
	use.active = use.active[:len(use.active)-1]
	use.steps += steps - m.steps
	use.registers = use.registers || m.wiring.registered > registered
	if m.charge(f, use); f.abandoned {
		m.abandon(f)
	}
	use.acts = use.acts || len(m.ops) > ops && (m.run == nil || slices.ContainsFunc(m.ops[ops:], func(op *Op) bool { return op.changes() || m.run.written != nil && m.concerns(op) }))
	use.writes = use.writes || slices.ContainsFunc(m.ops[ops:], (*Op).writes)
	if hands {
		m.noteHandover(a, began)
	}
	if f.turn != nil {
		m.turn = f.turn.Outer
	}
	result := m.leaveFrame(f)
	m.finishMapping(f, result)
	if f.caller != nil {
		result = m.blur(a, began, result)
	}
	if m.run == nil && steps-m.steps > plumbingSteps && m.pc == began.route {
		m.wiring.results[a.hash()] = result
	}
	if len(m.ops) == ops {
		result = m.flagResult(a, result)
	}
	return result
}

func (m *Machine) newFrame(a activation, detached bool) *frame {
	pkg := a.fn.Package
	consts, ok := m.packages[pkg]
	if !ok {
		consts = make([]*term.Term, len(pkg.Consts))
		m.packages[pkg] = consts
	}
	body := a.fn.Body()
	m.spend(4 + int(body.Registers)/16)
	f := &frame{
		activation: a, body: body, consts: consts, types: pkg.Types(), caller: m.frame, detached: detached, born: m.now, entered: m.pc, costBefore: m.logic.Cost(),
		registers: make([]*term.Term, body.Registers), arrivals: make([]arrivals, len(body.Blocks)),
	}
	if m.frame != nil {
		f.site, f.depth = m.here(), m.frame.depth+1
		f.site.Spawns = detached
	}
	if m.run != nil && m.frame != nil && a.fn.Reach()&program.Operates == 0 {
		f.pureFrom = cmp.Or(m.frame.pureFrom, m.steps)
	}
	if f.depth > maxDepth {
		panic(errOutOfSteps)
	}
	m.frame = f
	return f
}

// leaveFrame joins the frame's returns. One that waits for deliveries is taken to return in the end.
func (m *Machine) leaveFrame(f *frame) *term.Term {
	m.frame = f.caller
	if f.parked != logic.False {
		f.returns = append(f.returns, term.Alt{When: f.parked, Value: term.Nil})
	}
	m.pc = logic.False
	for _, returned := range f.returns {
		m.pc = m.rejoin(m.pc, returned.When, f.entered)
	}
	return m.mergeResults(m.local(f.returns))
}

// flagResult makes a replay boolean of what a function returns, if its name or a constant argument says that it is one.
func (m *Machine) flagResult(a activation, result *term.Term) *term.Term {
	results := a.fn.Signature().Results()
	if len(results) != 1 || results[0].Kind != summary.Bool && (results[0].Kind != summary.String || result.Constant()) {
		return result
	}
	if results[0].Kind == summary.Bool {
		result = m.flagged(a.fn.Named().Name, result)
	}
	for _, arg := range a.args {
		if arg.Kind == term.String && len(arg.Text) < 40 && !strings.Contains(arg.Text, " ") && result.Kind != term.Concat {
			result = m.flagged(arg.Text, result)
		}
		if arg.Name != "" && result.Kind != term.Concat {
			result = m.flagged(arg.Name, result)
		}
	}
	return result
}

// repeatedLater reports whether a call is the first run of some work that a timer's loop then repeats.
// The loop's entry follows it, so the wiring need not.
func repeatedLater(f *frame, call *summary.Instr, fn *term.Term) bool {
	if !f.fn.Repeats || fn.Kind != term.Func || fn.Callee.Func == nil || len(fn.Callee.Sig.Results()) > 1 ||
		len(fn.Callee.Sig.Results()) == 1 && !fn.Callee.Sig.Results()[0].IsError() {
		return false
	}
	for i, header := range f.body.Blocks {
		calls, waits := false, false
		for _, block := range f.body.Blocks[i:max(int(header.Loop.End), i)] {
			for _, in := range block.Instrs {
				calls = calls || in.Op == summary.Call && in.Args[0] == call.Args[0]
				waits = waits || in.Op == summary.Select || in.Op == summary.Receive
			}
		}
		if calls && waits {
			return true
		}
	}
	return false
}
