package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

const (
	// maxNesting is how often a function may be on the stack, each time for another object or key.
	maxNesting = 32
	// A function that has been followed this often, at this cost, is not followed again in the same run.
	manyCalls   = 24
	costlySteps = 40_000
)

// usage is what one run has seen of a function.
type usage struct {
	*traits
	active []*frame
	calls  int
	steps  int
	// acts is set once a call has recorded an operation.
	acts bool
	// covered holds, by the shape of the arguments, the condition under which a call has been followed.
	covered map[uint64]logic.Cond
}

// traits is what a function's declaration says.
type traits struct {
	logs, exits, recursive, subscribes bool
	flagParams                         []int
}

func (m *Machine) usageOf(fn *program.Func) *usage {
	use := m.usage[fn]
	if use == nil {
		if m.traits[fn] == nil {
			m.traits[fn] = m.traitsOf(fn)
		}
		use = &usage{traits: m.traits[fn]}
		m.usage[fn], m.Visited[fn] = use, true
	}
	return use
}

var logVerbs = []string{"Debug", "Info", "Warn", "Error", "Trace", "Print", "Log", "Fatal", "Panic", "Critical", "Record", "Observe", "Inc", "Count", "With"}

func (m *Machine) traitsOf(fn *program.Func) *traits {
	named, sig := fn.Named(), fn.Signature()
	t := &traits{recursive: slices.ContainsFunc(fn.Uses, func(use int32) bool { return fn.Package.Callees()[use].Func == fn })}
	if slices.ContainsFunc(logVerbs, func(verb string) bool { return strings.HasPrefix(named.Name, verb) }) && !strings.Contains(named.Name, "$") {
		quiet := catalog.Words().Quiet
		chains := len(sig.Results()) == 1 && quiet.In(sig.Results()[0].Symbol().Name)
		t.logs = (len(sig.Results()) == 0 || chains) && (quiet.In(fn.Package.Name) || quiet.In(named.Owner)) && !strings.Contains(strings.ToLower(fn.Symbol), "audit")
		t.exits = t.logs && (strings.HasPrefix(named.Name, "Fatal") || strings.HasPrefix(named.Name, "Panic"))
	}
	t.subscribes = sig.Count > 0 && catalog.Words().Subscribes.In(named.Name)
	first := len(fn.Params) - sig.Count
	for i, param := range sig.Params() {
		if param.Kind == summary.Bool && m.namesFlag(fn.Params[first+i]) {
			t.flagParams = append(t.flagParams, first+i)
		}
	}
	return t
}

// shortcut returns the result of a call that need not or cannot be followed, and else nil.
func (m *Machine) shortcut(a activation, use *usage) *term.Term {
	switch {
	case use.exits:
		m.exit()
		return term.Nil
	case use.logs && len(a.fn.Signature().Results()) == 0:
		return term.Nil
	case use.logs && a.fn.Receiver() != nil && m.isInterface(a.fn.Signature().Results()[0]):
		return term.Boxed(a.fn.Receiver(), a.args[0])
	case a.fn.Generated() && strings.Contains(a.fn.Symbol, ".init#"):
		return term.Nil
	case len(a.args) != len(a.fn.Params):
		return m.widened(a)
	}
	for _, outer := range use.active {
		if len(use.active) >= maxNesting || identity(outer.activation, outer.born) == identity(a, outer.born) {
			if outer.turn != nil {
				outer.turn.Again, outer.turn.recursion = m.logic.Or(outer.turn.Again, m.pc), false
			}
			return m.widened(a)
		}
	}
	if use.calls++; use.calls < manyCalls/2 || use.steps < costlySteps/2 {
		return nil
	}
	shape := term.Shape(tuple(slices.Concat(a.args, a.free)...))
	if use.calls > manyCalls && use.steps > costlySteps {
		covered, seen := use.covered[shape]
		if !use.acts && (m.run != nil || seen) || seen && m.logic.Implies(m.pc, covered) {
			return m.widened(a)
		}
	}
	if use.covered == nil {
		use.covered = map[uint64]logic.Cond{}
	}
	use.covered[shape] = m.logic.Or(use.covered[shape], m.pc)
	return nil
}

// widened is the result of a call that is not followed. It proves nothing as a key.
func (m *Machine) widened(a activation) *term.Term {
	return m.resultsOf(a.fn.Signature().With(a.typeArgs), func(_ int, t *program.Type) *term.Term {
		switch {
		case t.IsContext():
			return m.contextIn(a.fn.Signature(), a.args[max(len(a.args)-a.fn.Signature().Count, 0):])
		case t.IsError() && m.run == nil:
			return term.Nil
		case t.IsError():
			_, fails := m.variable(Atom{Kind: Trouble, A: term.Nil})
			return m.choose(fails, m.newError(), term.Nil)
		}
		return m.unknown("the result of " + a.fn.String())
	})
}

// identity hashes what steers a call: its constant strings, its types, and the objects and functions
// that existed at the given time. A recursive call with the same identity would do nothing new.
func identity(a activation, before int32) uint64 {
	var h uint64
	var add func(t *term.Term, depth int)
	add = func(t *term.Term, depth int) {
		switch {
		case t.Kind == term.String && depth < 2 && len(t.Text) < 100:
			h = program.Mix(h, t.Hash)
		case t.Kind == term.Pointer || t.Kind == term.Map || t.Kind == term.Func || t.Kind == term.Bound:
			if t.Born <= before {
				h = program.Mix(h, t.Hash)
			}
		case t.Kind == term.Box || t.Kind == term.TypeOf:
			h = program.Mix(h, program.HashText(t.Type.Base().Name))
			fallthrough
		case t.Kind == term.Struct || t.Kind == term.Reflect:
			for _, arg := range t.Args {
				if depth < 6 {
					add(arg, depth+1)
				}
			}
		case t.Kind == term.List && depth == 0 && len(t.Slots) < 8:
			for _, slot := range t.Slots {
				add(slot.Cell.Value, 2)
			}
		}
	}
	for _, value := range slices.Concat(a.args, a.free) {
		add(value, 0)
	}
	return h
}
