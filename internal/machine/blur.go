package machine

import (
	"slices"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// A call that makes many tests leaves a large condition behind, and most such calls only validate,
// authenticate or format. Once one has returned it is blurred: all that stays of it is that it
// succeeded or failed. A first, coarse run blurs every such call and learns which stores the entry
// writes; the second keeps the calls that have to do with those.

// maxKeptTests is how many tests a call may make and never be blurred.
const maxKeptTests = 10

// moment is how far the machine had got when a call began.
type moment struct {
	route                         logic.Cond
	atoms, ops, branched, mishaps int
}

func (m *Machine) moment() moment {
	return moment{m.pc, len(m.atoms), len(m.ops), len(m.branched), len(m.wiring.mishaps)}
}

// matters reports whether anything since the moment could be a guard or an effect.
func (m *Machine) matters(since moment) bool {
	telling := func(t *term.Term) bool {
		return t != nil && t.Telling && (m.touchesWritten(t) || term.FindTelling(t, func(t *term.Term) bool {
			return t.Kind == term.Flag || t.Origin == effectkeys.Clock && m.run.delivery.Kind != catalog.Request
		}) != nil)
	}
	return slices.ContainsFunc(m.ops[since.ops:], m.concerns) ||
		slices.ContainsFunc(m.atoms[since.atoms:], func(a Atom) bool { return telling(a.A) || telling(a.B) })
}

// concerns reports whether an operation is an effect, or looks at a store that the entry writes.
func (m *Machine) concerns(op *Op) bool {
	a, written := op.Access, m.run.written
	if a == nil {
		return op.Kind != Asks || m.run.asks
	}
	if written == nil || written[a.Store] || m.run.variables[a.Store.ID] || a.Verb == Lock || a.Verb != Read && a.Store.Kind != Memory ||
		slices.ContainsFunc(a.Joined, func(table string) bool { return written[Store{Name: table}] }) {
		return true
	}
	m.run.overlooked[a.Store] = true
	for _, table := range a.Joined {
		m.run.overlooked[Store{Name: table}] = true
	}
	return false
}

// touchesWritten reports whether a value comes from an operation that concerns the run.
func (m *Machine) touchesWritten(t *term.Term) bool {
	return t.Telling && term.FindTelling(t, func(t *term.Term) bool {
		return (t.Kind == term.Column || t.Kind == term.Result) && m.op(t) != nil && m.concerns(m.op(t))
	}) != nil
}

// blur returns a call's results, without the detail of how it came to them if that is large and of no interest.
func (m *Machine) blur(a activation, since moment, result *term.Term) *term.Term {
	if len(m.atoms)-since.atoms <= maxKeptTests || m.pc == logic.False || classifiesError(a.fn.Signature()) {
		return result
	}
	if m.run != nil && m.matters(since) {
		if m.run.written != nil {
			return result
		}
		m.run.blurred = true
	}
	if m.run == nil {
		clear(m.wiring.mishaps[since.mishaps:]) // the call is taken to succeed
	}
	results := a.fn.Signature().Results()
	fallible := len(results) > 0 && results[len(results)-1].IsError()
	back, succeeds := m.pc, m.pc
	if fallible {
		succeeds = m.and(back, m.isNil(last(result)))
	}
	if succeeds == logic.False {
		succeeds, fallible = back, false
	}
	members := []*term.Term{result}
	if result.Kind == term.Tuple {
		members = slices.Clone(result.Args)
	}
	m.pc = succeeds
	clear(m.opened)
	for i, value := range members {
		members[i] = m.settled(value, since.route, 0)
	}
	if succeeds != since.route {
		m.settleWrites(since, succeeds)
	}
	m.pc = since.route
	call := &blurred{members: members}
	if fallible && succeeds != back && m.run != nil {
		call.failure = term.New(term.Error, anyOf, m.prefer(last(result), func(err *term.Term) bool { return err.Kind != term.Zero }))
	}
	if m.run != nil && !slices.ContainsFunc(m.ops[since.ops:], func(op *Op) bool { return op.changes() || op.Kind == Unfollowed || op.Kind == Begins }) {
		m.run.memo[m.memoKey(a)] = call
	}
	return m.recall(call)
}

// blurred is what is left of a call: its results on success, and its error if it can fail.
type blurred struct {
	members []*term.Term
	failure *term.Term
}

func (m *Machine) recall(call *blurred) *term.Term {
	members := slices.Clone(call.members)
	if call.failure != nil {
		_, fails := m.variable(Atom{Kind: Trouble, A: term.Nil})
		members[len(members)-1] = m.choose(fails, call.failure, term.Nil)
	}
	return tuple(members...)
}

func (a activation) hash() uint64 {
	h := program.HashText(a.fn.Symbol)
	for _, arg := range a.args {
		h = program.Mix(h, arg.Hash)
	}
	for _, free := range a.free {
		h = program.Mix(h, free.Hash)
	}
	return h
}

// memoKey is the same for calls with the same arguments. A request's own context object counts
// with the context that it holds, since middleware adds to that between calls.
func (m *Machine) memoKey(a activation) uint64 {
	h := a.hash()
	for _, arg := range a.args {
		if arg = arg.Unboxed(); arg.Kind == term.Pointer && !m.wired(arg.Cell) {
			if held := fieldNamed(arg.Cell, "Context"); held != nil {
				h = program.Mix(h, m.read(held).Hash)
			}
		}
	}
	return h
}

// settled returns a value as it is on the present route, for use on a wider one: what the route
// leaves open gets conditions of its own.
func (m *Machine) settled(t *term.Term, wider logic.Cond, depth int) *term.Term {
	open := func(c logic.Cond) logic.Cond {
		switch {
		case !m.logic.Meets(m.pc, c):
			return logic.False
		case m.logic.Implies(m.pc, c):
			return logic.True
		}
		fresh, ok := m.opened[c]
		if !ok {
			m.atoms = append(m.atoms, Atom{Kind: Free, At: m.place()})
			_, fresh = m.logic.NewVar(wider)
			m.opened[c] = fresh
		}
		return fresh
	}
	switch t = m.narrow(t); {
	case depth > 3:
	case t.Kind == term.Bool:
		return term.When(open(t.Cond))
	case t.Kind == term.List && slices.ContainsFunc(t.Slots, func(slot term.Slot) bool { return slot.When != logic.True }):
		slots := m.slots(t)
		for i := range slots {
			slots[i].When = open(slots[i].When)
		}
		return listOf(slots, t.Grade)
	case t.Kind == term.Choice:
		alts, rest := make([]term.Alt, len(t.Args)), logic.True
		for i, value := range t.Args {
			when := rest
			if i < len(alts)-1 {
				when = m.logic.And(rest, open(t.Conds[i]))
			}
			alts[i], rest = term.Alt{When: when, Value: m.settled(value, wider, depth+1)}, m.logic.And(rest, when.Not())
		}
		return choiceOf(alts)
	case t.Kind == term.Struct || t.Kind == term.Box:
		out := &term.Term{Kind: t.Kind, Type: t.Type, Extra: t.Extra, Args: make([]*term.Term, len(t.Args))}
		for i, arg := range t.Args {
			out.Args[i] = m.settled(arg, wider, depth+1)
		}
		return term.Seal(out)
	}
	return t
}

// settleWrites takes what a blurred call wrote on its way to success as written wherever it was called.
func (m *Machine) settleWrites(since moment, succeeds logic.Cond) {
	seen := map[*term.Cell]bool{}
	kept := m.branched[:since.branched]
	for _, write := range m.branched[since.branched:] {
		cell := write.cell
		if seen[cell] {
			continue
		}
		seen[cell], kept = true, append(kept, write)
		m.spend(2)
		m.pc = succeeds
		if cell.Value.Kind == term.Entry {
			cell.Value = m.settleEntries(cell.Value, write.value, since.route)
			continue
		}
		value := m.settled(cell.Value, since.route, 0)
		if m.pc = since.route; m.logic.Implies(cell.BornWhen, since.route) {
			cell.Value, cell.BornWhen = value, since.route
		} else {
			cell.Value = m.choose(since.route, value, write.value)
		}
	}
	m.branched = kept
}

func (m *Machine) settleEntries(latest, earlier *term.Term, wider logic.Cond) *term.Term {
	var added []*term.Term
	for ; latest != earlier && latest.Kind == term.Entry; latest = latest.Args[0] {
		added = append(added, latest)
	}
	m.spend(len(added))
	for _, entry := range slices.Backward(added) {
		when := m.settled(term.When(entry.Cond), wider, 0).Cond
		latest = term.Seal(&term.Term{Kind: term.Entry, Cond: m.logic.And(wider, when), Args: append([]*term.Term{latest}, entry.Args[1:]...)})
	}
	return latest
}
