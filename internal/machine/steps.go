package machine

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/term"
)

// step is one call that a builder was given, with its variadic arguments still packed.
type step struct {
	*program.Callee
	when     logic.Cond
	pos      source.Position
	recv     *term.Term
	args     []*term.Term
	typeArgs []*program.Type
}

func (l step) arg(i int) *term.Term { return argument(l.args, i) }

// of reports whether the step is a call into a library whose import path holds the text.
func (l step) of(library string) bool {
	return l.Callee != nil && !l.Own && strings.Contains(l.Package, library)
}

func argument(args []*term.Term, i int) *term.Term {
	if i < len(args) {
		return args[i]
	}
	return term.Nil
}

// variadic returns the call's variadic arguments.
func (s *speller) variadic(l step) []*term.Term {
	if !l.Sig.Variadic {
		return nil
	}
	return s.members(l.arg(l.Sig.Count - 1))
}

// stepOf returns the library call that made a value. It has no Callee if none did.
func stepOf(t *term.Term) step {
	for t.Kind == term.Box || t.Kind == term.Struct {
		t = t.Args[0]
	}
	if t.Kind != term.Call {
		return step{}
	}
	l := step{Callee: t.Callee, when: logic.True, pos: t.Pos, recv: term.Nil, args: t.Args, typeArgs: t.TypeArgs}
	if t.Callee.Owner != "" && len(l.args) > 0 {
		l.recv, l.args = l.args[0], l.args[1:]
	}
	return l
}

// lineage lists the calls that made an immutable builder, first call first, each with the condition under which it did.
func (m *Machine) lineage(builder *term.Term) []step {
	type node struct {
		*term.Term
		when   logic.Cond
		depth  int
		before []*node
	}
	nodes := map[uint64]*node{}
	var order []*node
	var visit func(t *term.Term) *node
	visit = func(t *term.Term) *node {
		if nodes[t.Hash] != nil {
			return nodes[t.Hash]
		}
		m.spend(1)
		n := &node{Term: t}
		var before []*term.Term
		if t.Kind == term.Choice {
			before = t.Args
		} else if t.Parent() != nil && (t.Kind != term.Call || t.Callee.Owner != "") {
			before = t.Args[:1]
		}
		for _, earlier := range before {
			n.before = append(n.before, visit(earlier))
			n.depth = max(n.depth, nodes[earlier.Hash].depth+1)
		}
		nodes[t.Hash], order = n, append(order, n)
		return n
	}
	visit(builder).when = m.pc
	// One call in the source is one step, whichever builders it was made on.
	var calls []*node
	for _, n := range slices.Backward(order) {
		for i, earlier := range n.before {
			when := n.when
			if n.Kind == term.Choice {
				when = m.logic.And(when, n.Conds[i])
			}
			earlier.when = m.logic.Or(earlier.when, when)
		}
		if n.Kind != term.Call || n.when == logic.False {
			continue
		}
		if at := slices.IndexFunc(calls, func(have *node) bool {
			return have.Pos == n.Pos && !m.logic.Meets(have.when, n.when) && sameCall(have.Term, n.Term)
		}); at >= 0 {
			calls[at].when, calls[at].depth = m.logic.Or(calls[at].when, n.when), max(calls[at].depth, n.depth)
		} else {
			calls = append(calls, n)
		}
	}
	slices.SortStableFunc(calls, func(a, b *node) int { return cmp.Compare(a.depth, b.depth) })
	steps := make([]step, len(calls))
	for i, n := range calls {
		steps[i] = stepOf(n.Term)
		steps[i].when = n.when
	}
	return steps
}

func sameCall(a, b *term.Term) bool {
	return a.Callee.Hash == b.Callee.Hash && slices.EqualFunc(stepOf(a).args, stepOf(b).args, func(x, y *term.Term) bool { return term.Shape(x) == term.Shape(y) })
}

// history is the attribute that lists the calls on a builder which may change in place.
const history = "history"

// historyOf returns the list of a builder's calls.
func (m *Machine) historyOf(builder *term.Term) *term.Term {
	return m.each(m.narrow(builder), func(builder *term.Term) *term.Term {
		if builder = builder.Unboxed(); builder.Kind == term.Struct {
			return m.each(term.FieldOf(builder, history), func(calls *term.Term) *term.Term {
				if calls.Kind != term.List {
					return term.Nil
				}
				return calls
			})
		} else if builder.Kind != term.Pointer && !builder.Opaque() {
			return term.Nil
		}
		if field := fieldNamed(m.cellOf(builder), history); field != nil {
			return m.read(field)
		}
		return term.Nil
	})
}

// note makes a builder's history that of another, or its own, and then the call. The arguments are read when it runs.
func (m *Machine) note(builder, after *term.Term, c *call) {
	m.setAttribute(builder, history, listOf(append(m.slots(m.historyOf(after)), m.list(m.made(c)).Slots...), term.Exact))
}

// made is a new term for a call, which keeps its arguments as they are.
func (m *Machine) made(c *call) *term.Term {
	born := m.tick()
	extra := &term.Extra{Callee: c.Callee, TypeArgs: c.typeArgs, Pos: m.pos()}
	return term.Seal(&term.Term{Kind: term.Call, Hash: uint64(born), Born: born, Type: append(slices.Clip(c.sig.Results()), program.NoType)[0], Args: c.all(), Extra: extra})
}

// extend models a call that adds to its builder and returns it.
func (m *Machine) extend(c *call) *term.Term {
	return m.split(c.recv, func(builder *term.Term) *term.Term {
		m.note(builder, builder, c)
		return builder
	})
}

// derive models a call that returns a new builder, which goes on from its receiver or first argument.
func (m *Machine) derive(c *call) *term.Term {
	builder := m.made(c)
	m.note(builder, argument(c.all(), 0), c)
	return builder
}

// applyAll passes a builder through each of a call's functions.
func (m *Machine) applyAll(builder, functions *term.Term) *term.Term {
	for _, slot := range m.slots(functions) {
		m.under(slot.When, func() {
			fn := m.read(slot.Cell)
			if sig := signatureOf(fn); sig != nil {
				if result := m.apply(fn, sig, []*term.Term{builder}); len(sig.Results()) > 0 {
					builder = m.choose(m.pc, member(result, 0), builder)
				}
			} else if fn.Kind != term.Zero {
				m.setAttribute(builder, history, listOf(append(m.slots(m.historyOf(builder)), m.list(term.Nil).Slots...), term.Exact))
			}
		})
	}
	return m.narrow(builder)
}

// noted returns a builder's history. Where a function that is not known had its hands on it, a write is unread.
func (s *speller) noted(builder *term.Term) []step {
	var steps []step
	for _, slot := range s.slots(s.historyOf(builder)) {
		l := stepOf(slot.Cell.Value)
		if l.when = slot.When; l.Callee == nil {
			s.lost()
		} else {
			steps = append(steps, l)
		}
	}
	return steps
}

// incidental are the beginnings of the names of calls that need no reading of their own where they may be absent.
var incidental = []string{"Set", "Add", "Order", "Limit", "Offset", "Prepared", "Placeholder"}

// taking yields the steps, and depends on each that shapes the statement. A library may have incidental calls of its own.
func (s *speller) taking(steps []step, alsoIncidental ...string) iter.Seq[step] {
	return func(yield func(step) bool) {
		for _, l := range steps {
			if !hasPrefix(l.Name, incidental...) && !hasPrefix(l.Name, alsoIncidental...) {
				s.depends(l.when)
			}
			if !yield(l) {
				return
			}
		}
	}
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// link is a call with its variadic arguments unpacked.
type link struct {
	name string
	args []*term.Term
}

func (l link) arg(i int) *term.Term { return argument(l.args, i) }

func (l link) rest(from int) []*term.Term { return l.args[min(from, len(l.args)):] }

func (m *Machine) linkOf(t *term.Term) link {
	l := stepOf(t)
	args := l.args[:min(len(l.args), l.Sig.Count)]
	return link{l.Name, m.spread(&call{sig: l.Sig, args: args})}
}
