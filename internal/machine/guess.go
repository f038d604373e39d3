package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// maxGuesses is the most implementations that a call which the wiring does not resolve is tried on.
const maxGuesses = 24

// guess calls a method of a first-party interface whose value the wiring does not show,
// on each type that could be behind it.
func (m *Machine) guess(receiver *term.Term, iface *program.Type, method *program.Callee, sig *program.Type, args []*term.Term) *term.Term {
	if receiver.Kind == term.Zero {
		receiver = m.leaf(effectkeys.Setting, iface.Symbol().Name, iface)
	}
	m.spend(20)
	c := &call{Callee: method, sig: sig, recv: receiver, args: args}
	candidates := m.candidates(iface, method)
	if receiver.Kind == term.Call && receiver.Callee.Name == "Value" && m.run != nil {
		// Middleware has put the program's service in the context.
		if at := slices.IndexFunc(candidates, func(t *program.Type) bool { return m.wiring.services[t.Hash] != nil }); at >= 0 {
			return m.invoke(term.Boxed(candidates[at], m.wiring.services[candidates[at].Hash]), iface, method, sig, args)
		}
	}
	if m.run != nil && sig.MayAct() && (len(candidates) != 1 || method.Owner >= "A" && method.Owner < "a") {
		m.run.guessed = true
	}
	getter := sig.Count == 0 && !sig.MayAct()
	switch {
	case catalog.Words().Quiet.In(iface.Symbol().Name) || getter && len(candidates) != 1:
		return m.follows(c)
	case len(candidates) == 0 || len(candidates) > maxGuesses:
		if !sig.MayAct() || catalog.Words().Reads.In(method.Name) && !answersYesOrNo(sig) {
			return m.follows(c)
		}
		return m.unfollowed(c, "a call of "+method.String()+", whose implementation the wiring does not show")
	}
	var alts []term.Alt
	rest := logic.True
	for i, t := range candidates {
		when := rest
		if i < len(candidates)-1 {
			when = m.and(rest, m.hasType(receiver, t))
		}
		alts, rest = append(alts, term.Alt{When: when, Value: term.Boxed(t, receiver)}), m.and(rest, when.Not())
	}
	return m.invoke(m.merge(alts), iface, method, sig, args)
}

// candidates are the implementations that the root's own program holds. A library has no
// program, so it takes those of the packages nearest to it.
func (m *Machine) candidates(iface *program.Type, method *program.Callee) []*program.Type {
	all := m.prog.Implementers(iface, method)
	sees := m.root.Package.Sees()
	seen := slices.DeleteFunc(slices.Clone(all), func(t *program.Type) bool {
		home := m.prog.Package(t.Symbol().Package)
		return home != nil && !sees[home] || m.prog.Method(t, method.Name).Func == nil && home != nil
	})
	if len(seen) > 0 || m.root.Package.Name == "main" {
		return seen
	}
	return slices.DeleteFunc(slices.Clone(all), func(t *program.Type) bool {
		return m.prog.Method(t, method.Name).Func == nil || !strings.HasPrefix(t.Symbol().Package, m.root.Package.Path+"/")
	})
}

func answersYesOrNo(sig *program.Type) bool {
	return len(sig.Results()) > 0 && sig.Results()[0].Kind == summary.Bool
}

// conversions names the function values that only convert, check or set up what they are given.
var conversions = catalog.Phrases{"serializ*", "deserializ*", "marshal*", "unmarshal*", "encod*", "decod*", "pars*", "format*", "validat*", "option*", "opt", "opts"}

// callOpaque calls a function value that is not known.
func (m *Machine) callOpaque(fn *term.Term, sig *program.Type, args []*term.Term) *term.Term {
	if sig == nil {
		return m.unknown("the result of a call")
	}
	if t := m.funcTypes[fn.Hash]; t != nil && !m.prog.Owns(t) {
		// Some clients keep their operations in fields, each of a function type of its own.
		if callee := m.prog.ValueOf(t, sig); len(callee.Rows()) > 0 {
			return m.callLibrary(&call{Callee: callee, sig: sig, args: args})
		}
	}
	if len(args) == 1 && signatureOf(args[0]) != nil && len(sig.Results()) == 0 && signatureOf(args[0]).Count <= 2 {
		switch {
		case fn.Kind == term.Apply && fn.Text == sequence:
			return m.iterate(fn.Args[0], args[0])
		case fn.Kind == term.List || fn.Kind == term.Call:
			return m.iterate(fn, args[0])
		}
	}
	c := &call{Callee: &program.Callee{Name: fn.Label(), Sig: sig, Hash: fn.Hash}, sig: sig, recv: fn, args: args}
	results := sig.Results()
	root := fn
	for root.Kind != term.Call && root.Parent() != nil {
		root = root.Parent()
	}
	switch {
	case root.Kind == term.Call && root.Callee.Package != "plugin" && !root.Callee.Own && root.Callee.Package != "":
		// A library's cancel function, option or middleware.
		return m.harmless(c)
	case len(results) == 1 && results[0].Name == "time.Time":
		return m.leaf(effectkeys.Clock, fn.Label(), nil)
	case len(results) == 1 && len(args) == 1 && results[0].Hash == sig.Params()[0].Hash && !results[0].IsError():
		return args[0]
	case !sig.MayAct() || len(sig.Args) == 0 || catalog.Words().Quiet.In(fn.Label()) || conversions.In(fn.Label()) && !slices.ContainsFunc(sig.Params(), (*program.Type).IsContext):
		return m.resultsOf(sig, func(int, *program.Type) *term.Term { return m.unknown("the result of " + fn.Label()) })
	}
	if m.run != nil {
		m.run.guessed = true
	}
	name := "a function value"
	if fn.Label() != "" && fn.Kind != term.Call {
		name = "the function in " + fn.Label()
	}
	return m.unfollowed(c, "a call of "+name+", which the wiring does not show")
}

// unfollowed records a call whose effect is not known.
func (m *Machine) unfollowed(c *call, reason string) *term.Term {
	op := m.record(Unfollowed)
	op.Reason = reason
	if c.Package != "" && c.Func == nil {
		op.Advice = c.Full()
	}
	op.outcome.err = m.choose(m.mayFail(op), m.of(term.Failure, op, ""), term.Nil)
	m.runCallbacks(c)
	return m.answer(op, c)
}
