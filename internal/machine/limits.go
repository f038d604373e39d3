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
	// exhaustingSteps is the cost from which a function is not followed again once most of the budget is gone, so that the rest is reached.
	exhaustingSteps = entrySteps / 16
	// idleSteps is how much a function that has only computed data may cost one run.
	idleSteps = 4_000
	// cheapSteps is the cost of a call below which following it is no dearer than passing it over.
	cheapSteps = 100
	// plumbingSteps is the cost of a call from which one that changes nothing is taken to fetch a connection, a setting or the like.
	plumbingSteps = 1_000
	// pureSteps is how much one computation that can come to no operation may cost before its further calls are passed over.
	pureSteps = 2_000
	// maxReports is how many of a run's error reports are followed.
	maxReports = 2
)

// usage is what one run has seen of a function.
type usage struct {
	*traits
	active []*frame
	calls  int
	steps  int
	// cost is what its calls have taken of the space of conditions.
	cost int
	// acts is set once a call has recorded an operation, and registers once one has added an entry.
	acts, registers bool
	// writes is set once a call has done more than read, or fill a cache.
	writes bool
	// given holds the combinations of dynamic types that it has been called with.
	given map[uint64]bool
	// alike counts the calls that have been followed, by their identity.
	alike map[uint64]int
	// covered holds, by the shape of the arguments, the condition under which a call has been followed.
	covered map[uint64]logic.Cond
}

// traits is what a function's declaration says.
type traits struct {
	logs, exits, recursive bool
	// subscribes is the kind of the handlers that the function keeps, if it does.
	subscribes catalog.EntryKind
	// reports is set on a function that tells people of an error.
	reports bool
	// lazy is the field in which a getter keeps what it makes on first use.
	lazy       string
	callee     *program.Callee
	flagParams []int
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
	t := &traits{callee: fn.Callee(), recursive: slices.ContainsFunc(fn.Uses, func(use int32) bool { return fn.Package.Callees()[use].Func == fn })}
	if slices.ContainsFunc(logVerbs, func(verb string) bool { return strings.HasPrefix(named.Name, verb) }) && !strings.Contains(named.Name, "$") {
		quiet := catalog.Words().Quiet
		chains := len(sig.Results()) == 1 && quiet.In(sig.Results()[0].Symbol().Name)
		chains = chains || len(sig.Results()) == 1 && (sig.Results()[0].IsContext() || quiet.In(sig.Results()[0].Symbol().Package) && !m.prog.Owns(sig.Results()[0]))
		t.logs = (len(sig.Results()) == 0 || chains) && (quiet.In(fn.Package.Name) || quiet.In(named.Owner)) && !strings.Contains(strings.ToLower(fn.Symbol), "audit")
		t.exits = t.logs && (strings.HasPrefix(named.Name, "Fatal") || strings.HasPrefix(named.Name, "Panic"))
	}
	t.reports = catalog.Words().ErrorReports.In(fn.String()) && len(sig.Results()) == 0
	t.lazy = lazyField(fn)
	if sig.Count > 0 && catalog.Words().Subscribes.In(named.Name) {
		t.subscribes = catalog.Event
	} else if sig.Count > 0 && catalog.Words().RegistersJobs.In(named.Name) {
		t.subscribes = catalog.Job
	}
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
	case use.logs && (a.fn.Signature().Results()[0].IsContext() || !m.prog.Owns(a.fn.Signature().Results()[0])):
		return m.widened(a)
	case use.logs && a.fn.Receiver() != nil && m.isInterface(a.fn.Signature().Results()[0]):
		return term.Boxed(a.fn.Receiver(), a.args[0])
	case use.reports && use.calls >= maxReports:
		return m.widened(a)
	case a.fn.Generated() && strings.Contains(a.fn.Symbol, ".init#"):
		return term.Nil
	case len(a.args) != len(a.fn.Params), m.wakesWorker(a), m.handlesOtherRoute(a), m.rendersError(a), m.run == nil && m.tangled(a, use):
		return m.widened(a)
	case m.dispensable(a), m.overdrawn(a), m.run != nil && m.tangled(a, use):
		return m.passOver(a)
	}
	if kept := m.alreadyMade(a, use); kept != nil {
		return kept
	}
	if m.run == nil && use.calls > 1 && use.steps > plumbingSteps*use.calls {
		if earlier := m.wiring.results[a.hash()]; earlier != nil {
			return earlier
		}
	}
	if m.run != nil && m.steps < entrySteps/4 && use.acts && use.steps > exhaustingSteps && len(use.active) == 0 && !m.passesCode(a) && !use.dispatchesAnew(a) {
		c := &call{Callee: use.callee, sig: a.fn.Signature().With(a.typeArgs)}
		return m.skipRepeat(c, use, "a further call of "+a.fn.String()+", which is too costly to follow on every route")
	}
	idle := !use.acts && !spellsSQL(a.fn) && !use.dispatchesAnew(a) && use.steps > cheapSteps*use.calls
	if m.run != nil && use.calls > 0 {
		if earlier := m.run.memo[m.memoKey(a)]; earlier != nil {
			return m.recall(earlier)
		}
		if idle && use.steps > idleSteps && use.calls > 2 && m.givesData(a, use.steps > plumbingSteps*use.calls) {
			return m.passOver(a)
		}
	}
	for _, outer := range use.active {
		if len(use.active) >= maxNesting || identity(outer.activation, outer.born) == identity(a, outer.born) {
			if outer.turn != nil {
				outer.turn.Again, outer.turn.recursion = m.or(outer.turn.Again, m.pc), false
			}
			return m.widened(a)
		}
	}
	if m.repeatsFlow(a, use) {
		return m.skipFlow(a, use)
	}
	if use.calls++; use.calls < manyCalls/2 || use.steps < costlySteps/2 {
		return nil
	}
	shape := m.shapes.Of(tuple(slices.Concat(a.args, a.free)...))
	if use.calls > manyCalls && use.steps > costlySteps {
		covered, seen := use.covered[shape]
		if idle && (m.run != nil || seen) || seen && m.logic.Implies(m.pc, covered) {
			return m.widened(a)
		}
	}
	if use.covered == nil {
		use.covered = map[uint64]logic.Cond{}
	}
	use.covered[shape] = m.or(use.covered[shape], m.pc)
	return nil
}

// spellsSQL reports whether a function may return a statement's text.
func spellsSQL(fn *program.Func) bool {
	sig := fn.Signature()
	return len(sig.Results()) > 0 && isString(sig.Results()[0]) && fn.Reach()&program.Operates != 0 && !slices.ContainsFunc(sig.Params(), (*program.Type).IsContext)
}

// dispatchesAnew reports whether a function that can come to an operation is given values of types
// that it has not had before. That a bus did nothing for one message says nothing of the next.
func (use *usage) dispatchesAnew(a activation) bool {
	if a.fn.Reach()&program.Operates == 0 {
		return false
	}
	if results := a.fn.Signature().Results(); len(results) > 0 && results[0].IsAny() {
		return true // a container of dependencies, whose every answer is of another type
	}
	var types uint64
	add := func(value *term.Term) {
		if value.Kind == term.Box {
			types = program.Mix(types, value.Type.Hash)
		} else if value.Kind == term.Func || value.Kind == term.Bound {
			types = program.Mix(types, value.Callee.Hash)
		}
	}
	for _, arg := range a.args {
		if add(arg); arg.Kind == term.List {
			for _, slot := range arg.Slots {
				add(slot.Cell.Value)
			}
		}
	}
	if use.given[types] {
		return false
	}
	if use.given == nil {
		use.given = map[uint64]bool{}
	}
	use.given[types] = true
	return true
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

// dispensable reports whether a call can be passed over, since it can do nothing that this run looks for
// and only returns data. The first run of an ordinary request only looks for what is notable.
func (m *Machine) dispensable(a activation) bool {
	if m.run == nil || m.frame == nil {
		return false
	}
	reach := a.fn.Reach()
	if m.servesHTTP(a.fn.Signature()) {
		// Middleware leads on to the handler, though its types do not show it.
		if handler := m.run.entry.Func; m.usage[handler] == nil {
			reach |= handler.Reach()
		}
		reach &^= program.Large
	}
	if reach&program.Large != 0 && slices.ContainsFunc(a.fn.Signature().Params(), isStream) {
		return !m.passesCode(a) // a parser
	}
	triage := m.run.written == nil && m.run.delivery.Kind == catalog.Request && reach&program.Notable == 0 && reach&(program.Operates|program.Large) != 0
	return (triage || reach&program.Large != 0) && m.givesData(a, false)
}

func isStream(t *program.Type) bool { return strings.HasPrefix(t.Name, "io.Read") }

// givesData reports whether all that a call can pass on is data that the run has no interest in.
// A name or an id is of no interest to plumbing, even if it comes from a stored row.
func (m *Machine) givesData(a activation, plumbing bool) bool {
	sig := a.fn.Signature()
	if m.passesCode(a) {
		return false
	}
	first := len(a.args) - sig.Count
	for i, arg := range slices.Concat(a.args, a.free) {
		if plumbing && i >= first && i < len(a.args) && (isString(sig.Params()[i-first]) || sig.Params()[i-first].IsContext()) {
			continue
		}
		// What is done to a stored row may be an increment or a test of its status.
		if m.run.written != nil && m.touchesWritten(m.snapshot(arg)) {
			return false
		}
	}
	return true
}

// passesCode reports whether a call is given a function, or may return what decides where later calls go.
func (m *Machine) passesCode(a activation) bool {
	sig := a.fn.Signature()
	// The program's own wrapper of errors keeps a cause that its callers test for.
	wraps := len(sig.Results()) == 1 && sig.Results()[0].IsError() && sig.Count > 0 && sig.Params()[0].IsError()
	isFunction := func(arg *term.Term) bool { return signatureOf(arg) != nil }
	return wraps || slices.ContainsFunc(sig.Results(), m.mayHoldCode) || slices.ContainsFunc(a.args, isFunction) || slices.ContainsFunc(a.free, isFunction)
}

// overdrawn reports whether a call is part of a computation, such as parsing or rendering, that has run too long
// to be a test or a key. One that is given the program's own objects may be filling a registry.
func (m *Machine) overdrawn(a activation) bool {
	if m.run == nil || m.frame == nil || m.frame.pureFrom-m.steps <= pureSteps || a.fn.Reach()&program.Operates != 0 {
		return false
	}
	return m.onlyComputes(a)
}

// mayChangeRow reports whether an argument points to a stored row that the run writes, which a call may add to.
func (m *Machine) mayChangeRow(arg *term.Term) bool {
	return m.run.written != nil && (arg.Kind == term.Pointer || arg.Kind == term.Choice) && m.touchesWritten(m.snapshot(arg))
}

// mayHoldCode reports whether a value of the type decides where later calls go.
func (m *Machine) mayHoldCode(t *program.Type) bool {
	known, ok := m.holdsCode[t.Hash]
	if ok {
		return known
	}
	m.holdsCode[t.Hash] = false
	under := m.prog.Underlying(t)
	known = t.Kind == summary.Signature || t.Kind == summary.Chan || t.Kind == summary.Interface && !t.IsError() && !t.IsAny() && (m.prog.Owns(t) || t.IsContext()) ||
		under.Name == "" && (slices.ContainsFunc(under.Args, m.mayHoldCode) || slices.ContainsFunc(under.Fields, func(f program.Field) bool {
			return f.Embedded && m.mayHoldCode(f.Type) || f.Type.Kind == summary.Signature
		}))
	m.holdsCode[t.Hash] = known
	return known
}

// passOver gives a call that is not followed results that follow its arguments, and lets it fill the variables that it is given.
func (m *Machine) passOver(a activation) *term.Term {
	c := &call{Callee: m.traits[a.fn].callee, sig: a.fn.Signature().With(a.typeArgs)}
	m.run.blurred = m.run.blurred || m.run.written == nil
	inputs := slices.Clone(a.args)
	if m.run.written != nil || m.run.delivery.Kind != catalog.Request {
		inputs = m.snapshots(a.args)
	}
	if a.fn.Reach()&(program.Varies|program.Operates) != 0 {
		inputs = append(inputs, m.unknown("the result of "+c.Name))
	}
	for _, arg := range slices.Concat(a.args, a.free) {
		if target := arg.Unboxed(); target.Kind == term.Pointer && !m.wired(target.Cell) {
			m.fillBlanks(target.Cell, m.callTerm(c, -1, program.NoType, inputs))
		}
	}
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term { return m.callTerm(c, i, t, inputs) })
}

// fillBlanks takes what is still zero in a variable to have been filled in.
func (m *Machine) fillBlanks(cell *term.Cell, value *term.Term) {
	if cell.Value.Empty() && (cell.Type == nil || !m.isInterface(cell.Type) && !m.mayHoldCode(cell.Type)) {
		cell.Value = value
	}
	for _, field := range cell.Fields {
		m.fillBlanks(field, term.FieldOf(value, field.Name))
	}
}
