package machine

import (
	"go/token"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

func (m *Machine) variable(atom Atom) (logic.Var, logic.Cond) {
	atom.At = m.place()
	m.atoms = append(m.atoms, atom)
	return m.logic.NewVar(m.pc)
}

// either returns a new condition that nothing explains.
func (m *Machine) either() logic.Cond {
	_, c := m.variable(Atom{Kind: Free})
	return c
}

// test returns the condition of a test on opaque values, the same one each time it is made.
func (m *Machine) test(kind AtomKind, a, b *term.Term) logic.Cond {
	key := program.Mix(program.Mix(uint64(kind), a.Hash), b.Hash)
	c, ok := m.tests.get(key)
	if ok {
		return c
	}
	_, c = m.variable(Atom{Kind: kind, A: a, B: b})
	if kind == Equal && (b.Constant() || b.Kind == term.TypeOf) {
		// A value equals one constant at most: this one only if none of those tested before.
		none, tested := m.unequal.get(a.Hash)
		if !tested {
			none = logic.True
		}
		if rest, ok := m.logic.AndWithin(none, c.Not(), 96); ok {
			m.unequal.set(a.Hash, rest)
			c = m.logic.And(none, c)
		}
	}
	m.tests.set(key, c)
	return c
}

// truth returns the condition under which a boolean is true.
func (m *Machine) truth(t *term.Term) logic.Cond {
	switch t = t.Unboxed(); t.Kind {
	case term.Bool:
		return t.Cond
	case term.Zero:
		return logic.False
	case term.Choice:
		return m.where(t, m.truth)
	}
	return m.test(Truth, t, term.Nil)
}

func (m *Machine) compare(op token.Token, a, b *term.Term) logic.Cond {
	switch op {
	case token.EQL:
		return m.equal(a, b)
	case token.NEQ:
		return m.equal(a, b).Not()
	case token.LSS:
		return m.less(a, b)
	case token.GTR:
		return m.less(b, a)
	case token.LEQ:
		return m.less(b, a).Not()
	}
	return m.less(a, b).Not()
}

// pairs is where for two values.
func (m *Machine) pairs(a, b *term.Term, test func(a, b *term.Term) logic.Cond) logic.Cond {
	if a.Kind == term.Choice && b.Kind == term.Choice && len(a.Args)*len(b.Args) > 64 {
		return m.either()
	}
	return m.where(a, func(a *term.Term) logic.Cond {
		return m.where(b, func(b *term.Term) logic.Cond { return test(a, b) })
	})
}

func (m *Machine) isNil(t *term.Term) logic.Cond { return m.equal(t, term.Nil) }

func (m *Machine) equal(a, b *term.Term) logic.Cond {
	if a.Kind == term.Choice || b.Kind == term.Choice {
		return m.pairs(a, b, m.equal)
	}
	if rank(a) > rank(b) || rank(a) == rank(b) && a.Hash > b.Hash {
		a, b = b, a
	}
	if b.Empty() {
		b = term.Nil
	}
	switch {
	case a.Kind == term.Box && b.Kind == term.Zero && !m.isInterface(a.Type):
		return logic.False
	case a.Kind == term.Box && b.Kind == term.Box && a.Type.Hash != b.Type.Hash && !m.isInterface(a.Type) && !m.isInterface(b.Type):
		return logic.False
	case a.Kind == term.Box || b.Kind == term.Box:
		return m.equal(a.Unboxed(), b.Unboxed())
	case a.Kind == term.Bool || b.Kind == term.Bool:
		return m.logic.If(m.truth(a), m.truth(b), m.truth(b).Not())
	case a.Kind == term.Length || b.Kind == term.Length || a.Grade == term.Sample && a.Kind == term.Int:
		return m.equalCount(a, b)
	case a.Constant():
		return m.equalConstants(a, b)
	case a.Hash == b.Hash:
		return logic.True
	case b.Kind == term.Zero:
		return m.isEmpty(a)
	}
	if holds, ok := m.equalOutcome(a, b); ok {
		return holds
	}
	if holds, ok := m.equalOutcome(b, a); ok {
		return holds
	}
	switch {
	case !a.Opaque() && !b.Opaque() && a.Kind != term.Struct && a.Kind != term.List:
		return logic.False
	case a.Kind == term.Concat && b.Kind == term.String && !couldSpell(a, b.Text):
		return logic.False
	case b.Kind == term.Error && a.Kind == term.Call:
		return logic.False // a library does not return the program's own sentinel
	}
	return m.test(Equal, a, b)
}

// rank puts constants on the right of an equation, and opaque values on the left.
func rank(t *term.Term) int {
	switch {
	case t.Constant():
		return 2
	case t.Opaque():
		return 0
	}
	return 1
}

// equalConstants lets a mode such as ModeReplay be either on or off, whichever way it is wired here.
func (m *Machine) equalConstants(a, b *term.Term) logic.Cond {
	if a.Name != "" && b.Name != "" || a.Kind == term.String && a.Name != "" {
		for _, name := range []string{a.Name, b.Name} {
			if m.namesFlag(name) && m.flagsVary() {
				return m.logic.If(m.truth(term.New(term.Flag, name)), logic.Of(a.Hash == b.Hash).Not(), logic.Of(a.Hash == b.Hash))
			}
		}
	}
	return logic.Of(a.Num == b.Num && a.Text == b.Text)
}

func couldSpell(joined *term.Term, text string) bool {
	first := joined.Args[0]
	return first.Kind != term.String || len(text) >= len(first.Text) && text[:len(first.Text)] == first.Text
}

// isEmpty returns the condition under which t is nil, zero or "".
func (m *Machine) isEmpty(t *term.Term) logic.Cond {
	switch t.Kind {
	case term.List:
		return m.hasElements(t).Not()
	case term.Struct:
		if t.Args[0].Opaque() {
			return m.isEmpty(t.Args[0])
		}
	case term.Concat:
		if slices.ContainsFunc(t.Args, func(part *term.Term) bool { return part.Kind == term.String }) {
			return logic.False
		}
	case term.Source:
		if t.Origin == effectkeys.Random || t.Origin == effectkeys.Clock || t.Type != nil && t.Type.IsError() && t.Num == 0 {
			return logic.False
		}
	case term.Call:
		if t.Type != nil && t.Type.IsError() {
			return m.test(Trouble, t, term.Nil).Not()
		} else if isNewHandle(t) {
			return logic.False
		}
	case term.Handle, term.Feed, term.Encoded, term.Status:
		return logic.False
	case term.Result:
		if op := m.op(t); op != nil && op.Access != nil {
			return logic.False
		}
	default:
		if !t.Opaque() {
			return logic.False
		}
	}
	return m.test(Equal, t, term.Nil)
}

func (m *Machine) equalCount(a, b *term.Term) logic.Cond {
	if a.Hash == b.Hash && a.Kind == term.Length {
		return logic.True
	}
	return m.and(m.less(a, b).Not(), m.less(b, a).Not())
}

func (m *Machine) less(a, b *term.Term) logic.Cond {
	if a.Kind == term.Choice || b.Kind == term.Choice {
		return m.pairs(a, b, m.less)
	}
	a, b = m.measured(a.Unboxed()), m.measured(b.Unboxed())
	switch {
	case a.Constant() && b.Constant():
		return logic.Of(a.Num < b.Num || a.Text < b.Text)
	case a.Kind == term.Status && b.Constant():
		return m.byStatus(a, func(typical int64) logic.Cond { return logic.Of(typical < b.Num) })
	case b.Kind == term.Status && a.Constant():
		return m.byStatus(b, func(typical int64) logic.Cond { return logic.Of(a.Num < typical) })
	case a.Constant():
		return m.exceeds(b, a.Num)
	case b.Constant():
		return m.exceeds(a, b.Num-1).Not()
	case a.Kind == term.Int || b.Kind == term.Int:
		return m.either()
	case a.Hash == b.Hash:
		return logic.False
	}
	return m.test(Less, a, b)
}

// exceeds returns the condition under which t is greater than n.
func (m *Machine) exceeds(t *term.Term, n int64) logic.Cond {
	switch {
	case t.Kind == term.Int && t.Num > n, t.Kind == term.Length && n < 0:
		return logic.True
	case t.Kind == term.Int:
		return m.either()
	case t.Kind == term.Length && n == 0:
		return m.hasElements(t.Args[0])
	case t.Kind == term.Length:
		return m.and(m.hasElements(t.Args[0]), m.test(Less, term.Number(n, term.Exact), t))
	}
	return m.test(Less, term.Number(n, term.Exact), t)
}

// namesFlag reports whether a boolean of this name tells a replay from a live delivery.
func (m *Machine) namesFlag(name string) bool {
	is, ok := m.flagNames[name]
	if !ok {
		is = catalog.Words().Replay.In(name) || catalog.Words().Live.In(name)
		m.flagNames[name] = is
	}
	return is
}

// flagsVary reports whether a replay boolean counts as unknown even where it is wired to a constant.
// That is so while a delivery is handled, but not while a program chooses what to register.
func (m *Machine) flagsVary() bool {
	return m.run != nil && (m.run.entry.Kind != catalog.Backfill || m.run.inItems(m.turn))
}

// flagged returns a replay boolean in place of the value that has such a name, unless the value
// says more: that it comes from a store, from the clock or from another flag.
func (m *Machine) flagged(name string, value *term.Term) *term.Term {
	if !m.namesFlag(name) || value.Kind == term.Flag || value.Constant() && !m.flagsVary() {
		return value
	}
	telling := func(t *term.Term) bool {
		return t != nil && term.Find(t, func(t *term.Term) bool {
			return t.Kind == term.Flag || t.Kind == term.Result || t.Kind == term.Column || t.Origin == effectkeys.Clock
		}) != nil
	}
	if telling(value) {
		return value
	}
	if value.Kind == term.Bool {
		here := m.logic.Support(m.pc)
		for _, v := range m.logic.Support(value.Cond) {
			if atom := m.atoms[v]; !slices.Contains(here, v) && (atom.Kind == Outcome || telling(atom.A) || telling(atom.B)) {
				return value
			}
		}
	}
	return term.New(term.Flag, name)
}

// Named marks a wired constant, Args[0], whose name, Args[1], says that it belongs to one replay or generation.
const Named = "named"

func (m *Machine) namesScope(name string) bool {
	is, ok := m.flagNames[Named+name]
	if !ok {
		is = catalog.Words().ReplayScope.In(name) && !strings.Contains(strings.ToLower(name), "table")
		m.flagNames[Named+name] = is
	}
	return is
}

var handleTypes = catalog.Phrases{"^ client $", "^ db $", "^ tx $", "^ queries $", "^ session $"}

// isNewHandle reports whether a call that cannot fail has given a client or a database handle.
func isNewHandle(t *term.Term) bool {
	return t.Type != nil && t.Type.Kind == summary.Pointer && t.Callee.Sig != nil && len(t.Callee.Sig.Results()) == 1 && !catalog.Words().Reads.In(strings.TrimPrefix(strings.TrimPrefix(t.Callee.Name, "New"), "With")) && handleTypes.In(t.Type.Symbol().Name)
}
