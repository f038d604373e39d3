package machine

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// Delivery says how an entry is fed.
type Delivery struct {
	Kind   catalog.EntryKind
	Source *catalog.Source
	// Label is the route, or the names that the subscription is given; Topic is the one subscribed to.
	Label, Topic string
	// Options holds the receiver and arguments of the call that subscribes.
	Options *term.Term
}

// Entry is a handler that the wiring registers, or a loop that it starts.
type Entry struct {
	Delivery
	// Site is the registration, and Func the handler or the function that holds the loop.
	Site *Site
	Func *program.Func
	// Probe is set on a function that is no entry itself, and is run only for the retries in it.
	Probe bool

	handler *term.Term
	// given holds the arguments that the registration binds to the handler.
	given []*term.Term
	// router is what the handler is registered with and receipt what that returned; both may be
	// given middleware. Wrappers is the middleware that came with the handler.
	router, receipt *term.Term
	wrappers        []*term.Term
	publishes       bool
	resume          *resumption

	runner  *program.Func
	when    logic.Cond
	mishaps int
	frozen  int32
}

// Loops reports whether the entry is a loop of the program's own.
func (e *Entry) Loops() bool { return e.resume != nil && e.resume.header >= 0 }

// registrationSteps is what an entry costs the wiring. It bounds their number, since each is walked later.
const registrationSteps = 200

func (m *Machine) addEntry(e *Entry) {
	if m.run != nil || m.pc == logic.False {
		return
	}
	e.Site, e.when, e.mishaps = m.here(), m.pc, len(m.wiring.mishaps)
	m.wiring.registered++
	m.spend(registrationSteps)
	if runner := m.runner(); runner != nil && e.Kind == catalog.Backfill {
		e.runner = runner.fn
	}
	identity := program.Mix(program.HashText(e.Label), program.HashText(string(e.Kind)))
	if e.resume != nil {
		e.Func = e.resume.fn
		identity = program.Mix(program.Mix(identity, program.HashText(e.Func.Symbol)), outline(tuple(slices.Concat(e.resume.args, e.resume.free)...)))
		identity = program.Mix(identity, uint64(e.resume.header)<<8|uint64(e.resume.trigger.index))
	} else {
		e.Func = m.functionOf(m.innermost(e.handler))
		identity = program.Mix(identity, outline(tuple(slices.Concat([]*term.Term{e.handler}, e.wrappers, e.given)...)))
		identity = program.Mix(identity, program.HashText(m.prefix(e.router)))
	}
	if earlier := m.wiring.known[identity]; earlier != nil {
		earlier.when = m.rejoin(earlier.when, e.when, earlier.when)
	} else if e.Func != nil || e.handler.Opaque() {
		e.Func = cmp.Or(e.Func, e.Site.Func)
		m.wiring.known[identity], m.Entries = e, append(m.Entries, e)
	}
}

// innermost returns the handler inside the closures that the program's own middleware and adapters have put around it.
func (m *Machine) innermost(handler *term.Term) *term.Term {
	for range maxNesting {
		closure := handler.Unboxed()
		if closure.Kind != term.Func || closure.Callee.Func == nil || !m.servesHTTP(closure.Callee.Sig) {
			break
		}
		maker := closure.Callee.Func.Declaration().Signature()
		var inner []*term.Term
		for _, free := range closure.Args {
			if free.Kind == term.Pointer {
				free = m.read(free.Cell)
			}
			sig := signatureOf(free)
			if sig == nil || m.functionOf(free) == nil {
				continue
			}
			if adapted := maker.Count == 1 && m.signature(maker.Params()[0]) != nil && m.signature(maker.Params()[0]).Hash == sig.Hash; m.servesHTTP(sig) && sig.MayAct() || adapted && sig.MayAct() {
				inner = append(inner, free)
			}
		}
		if len(inner) != 1 {
			break
		}
		handler = inner[0]
	}
	return handler
}

// functionOf returns the first-party function behind a function value, or nil.
func (m *Machine) functionOf(fn *term.Term) *program.Func {
	switch fn = fn.Unboxed(); fn.Kind {
	case term.Choice:
		// A handler that a setting turns off has a stand-in that only refuses.
		var best *program.Func
		for _, alt := range fn.Args {
			if found := m.functionOf(alt); found != nil && (best == nil || len(found.Code) > len(best.Code)) {
				best = found
			}
		}
		return best
	case term.Func:
		return fn.Callee.Func
	case term.Bound:
		t := fn.Type
		for _, receiver := range fn.Args[0].Alts {
			if receiver.Kind == term.Box {
				t = receiver.Type
			}
		}
		if method := m.prog.Method(t, fn.Callee.Name); method != nil && method.Func != nil {
			return method.Func
		}
		if fn.Callee.Own {
			return m.place().Func
		}
	}
	return nil
}

// methodsOf returns the named method of a first-party value, or with "*" each exported one, as function values.
func (m *Machine) methodsOf(value *term.Term, name string) []*term.Term {
	var found []*term.Term
	for _, value := range value.Alts {
		if value.Kind != term.Box || !m.prog.Owns(value.Type) {
			continue
		}
		for _, method := range m.prog.Methods(value.Type) {
			if method.Name == name || name == "*" && token.IsExported(method.Name) && method.Func != nil && !method.Func.Generated() && method.Sig.MayAct() && method.Sig.Count > 0 {
				found = append(found, term.Seal(&term.Term{Kind: term.Bound, Type: value.Type, Args: value.Args, Extra: &term.Extra{Callee: method.Callee}}))
			}
		}
	}
	return found
}

// handlersIn returns the first-party functions that a registration is given.
func (m *Machine) handlersIn(c *call, args []*term.Term) []*term.Term {
	var handlers []*term.Term
	for _, arg := range args {
		for when, arg := range arg.Alts {
			switch inner := arg.Unboxed(); {
			case !m.logic.Meets(when, m.pc) || m.isMiddleware(arg):
			case signatureOf(arg) != nil:
				handlers = append(handlers, arg)
			case inner.Kind == term.List:
				handlers = append(handlers, m.handlersIn(c, m.elements(inner))...)
			case inner.Kind == term.Map:
				for _, entry := range m.entries(inner) {
					handlers = append(handlers, m.handlersIn(c, []*term.Term{entry.value})...)
				}
			case c.row.Method != "" && len(m.methodsOf(arg, c.row.Method)) > 0:
				handlers = append(handlers, m.methodsOf(arg, c.row.Method)...)
			}
		}
	}
	return handlers
}

func (m *Machine) register(c *call) *term.Term {
	results := m.follows(c)
	if m.run == nil {
		delivery := Delivery{Kind: c.row.Entry, Source: c.row.Source, Label: m.labelOf(c), Options: tuple(m.snapshots(c.all())...)}
		delivery.Topic = m.topicOf(c)
		if runner := m.runner(); runner != nil && runner.fn.Package.Name == "main" && delivery.Kind != catalog.Request {
			delivery.Kind = catalog.Backfill
		}
		args, given := m.spread(c), []*term.Term(nil)
		if task := m.taskIn(c); task != nil {
			args, given = task[:1], task[1:]
		}
		for _, handler := range m.handlersIn(c, args) {
			m.addEntry(&Entry{Delivery: delivery, handler: handler, given: given, router: c.recv, receipt: member(results, 0), publishes: c.row.Publishes})
		}
	}
	return results
}

// labelOf joins the constant strings that a registration is given.
func (m *Machine) labelOf(c *call) string {
	var words []string
	for _, arg := range m.spread(c) {
		if arg = arg.Unboxed(); arg.Kind == term.String || arg.Kind == term.Concat {
			if text := m.spell(arg, "*")[0].text; text != "" && len(text) < 200 {
				words = append(words, text)
			}
		}
	}
	return strings.Join(words, " ")
}

// outline hashes how a value is wired, so that two that are put together alike make one entry.
func outline(t *term.Term) (h uint64) {
	seen := map[*term.Cell]bool{}
	for work := []*term.Term{t}; len(work) > 0 && len(seen) < 200 && len(work) < 2000; work = work[1:] {
		t := work[0]
		h = program.Mix(program.Mix(h, uint64(t.Kind)), program.HashText(t.Text))
		if t.Callee != nil {
			h = program.Mix(h, t.Callee.Hash)
		} else if t.Kind == term.Box {
			h = program.Mix(h, t.Type.Hash)
		} else if t.Constant() {
			h = program.Mix(h, t.Hash)
		}
		if t.Kind == term.Pointer && !seen[t.Cell] {
			seen[t.Cell], work = true, append(work, term.Content(t.Cell))
		} else if !t.Opaque() {
			for child := range t.Children {
				work = append(work, child)
			}
		}
	}
	return h
}
