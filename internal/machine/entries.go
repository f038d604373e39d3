package machine

import (
	"cmp"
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

// resumption is a frame that can be taken up again at a loop's header or, if that is -1, at its start.
type resumption struct {
	activation
	header    int32
	registers []*term.Term
	trigger   trigger
	frame     *frame
}

// trigger is an instruction that receives, and for a select its case.
type trigger struct {
	instr *summary.Instr
	index int
}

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

// readTask models a call that binds a function to the arguments that a scheduler will give it.
func (m *Machine) readTask(c *call) *term.Term {
	return term.New(term.Apply, boundTask, m.spread(c)...)
}

const boundTask = "task"

// taskIn returns the function that a scheduler is given and then its arguments, or nil if it takes none.
func (m *Machine) taskIn(c *call) []*term.Term {
	args := m.spread(c)
	for _, arg := range args {
		if arg = arg.Unboxed(); arg.Kind == term.Apply && arg.Text == boundTask {
			return arg.Args
		}
	}
	if params := c.sig.Params(); c.row.Entry == catalog.Cron && c.sig.Variadic && len(params) == 2 && params[0].IsAny() && params[1].Elem().IsAny() {
		return args
	}
	return nil
}

// bindGiven puts the bound arguments in their places. The scheduler itself may pass a context before them.
func (m *Machine) bindGiven(e *Entry, args []*term.Term) {
	params, first := signatureOf(e.handler).Params(), 0
	if len(e.given) < len(params) && params[0].IsContext() {
		first = 1
	}
	for i, value := range e.given[:min(len(e.given), len(params)-first)] {
		if !m.isInterface(params[first+i]) {
			value = m.each(value, (*term.Term).Unboxed)
		}
		args[first+i] = value
	}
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

// resumePoint finds where the present goroutine takes up its next delivery: at its outermost loop
// that does not walk a collection, or else at the start of the present function.
func (m *Machine) resumePoint() *resumption {
	if m.frame == nil {
		return nil
	}
	point := &resumption{activation: m.frame.activation, header: -1, trigger: trigger{m.frame.instr, m.frame.selecting}, frame: m.frame}
	for f := m.frame; f != nil; f = f.caller {
		for l := f.loop; l != nil; l = l.outer {
			if l.sampled && !l.turn.Items && l.list == nil && (point.header < 0 || !f.body.Blocks[l.header].Loop.Bounded) {
				point.activation, point.header, point.frame = f.activation, l.header, f
			}
		}
		if f.detached {
			break
		}
	}
	return point
}

// park ends the present route, to be resumed for each delivery.
func (m *Machine) park(point *resumption) {
	if point.header >= 0 {
		point.registers = slices.Clone(point.frame.registers)
	}
	point.frame.parked = m.logic.Or(point.frame.parked, m.pc)
	point.frame, m.pc = nil, logic.False
}

func (m *Machine) resume(point *resumption) *term.Term {
	m.run.resumed = append(m.run.resumed, point)
	defer func() { m.run.resumed = m.run.resumed[:len(m.run.resumed)-1] }()
	if point.header < 0 {
		return m.enter(point.activation)
	}
	m.usageOf(point.fn)
	f := m.newFrame(point.activation, m.detach)
	if m.detach = false; f.site != nil {
		f.site.Queues, f.site.Drops = true, f.caller.instr.Op == summary.Select && !f.caller.instr.Flag
	}
	copy(f.registers, point.registers)
	for i := range f.arrivals {
		f.arrivals[i].last = m.pc
	}
	f.arrivals[point.header].when = m.pc
	m.runLoop(f, point.header, true)
	m.blocks(f, f.body.Blocks[point.header].Loop.End, int32(len(f.body.Blocks)))
	m.leaveFrame(f)
	return term.Nil
}

// feed returns a library's channel of messages or ticks.
func (m *Machine) feed(c *call) *term.Term { return m.returning(c, m.feedOf(c)) }

func (m *Machine) feedOf(c *call) *term.Term {
	subscription := *c
	subscription.args = m.snapshots(c.args)
	m.wiring.feeds = append(m.wiring.feeds, &subscription)
	return term.Seal(&term.Term{Kind: term.Feed, Num: int64(len(m.wiring.feeds) - 1)})
}

func (m *Machine) receiveCall(c *call) *term.Term {
	results := c.sig.Results()
	if at := c.param(func(t *program.Type) bool { return m.prog.Underlying(t).Kind == summary.Chan }); at >= 0 && m.run == nil && c.arg(at).Kind == term.Chan {
		c.arg(at).Cell.Value = m.feedOf(c) // the library fills the caller's channel
		return m.harmless(c)
	}
	if len(results) == 0 || results[0].Kind == summary.Chan {
		return m.feed(c)
	}
	return m.returning(c, m.deliver(c, results[0]))
}

func (m *Machine) sleep(c *call) *term.Term {
	m.deliver(c, program.NoType)
	return term.Nil
}

// deliver is where a message or a tick comes in. During wiring it makes an entry of the loop around it.
func (m *Machine) deliver(c *call, t *program.Type) *term.Term {
	delivery := Delivery{Kind: cmp.Or(c.row.Entry, catalog.Consumer), Source: c.row.Source, Options: tuple(c.all()...)}
	timer := delivery.Kind == catalog.Cron
	if !timer {
		delivery.Topic = m.topicOf(c)
		delivery.Label = strings.TrimSpace(cmp.Or(m.labelOf(c), delivery.Topic+" "+m.optionText(c, "GroupID", "Durable", "Group")))
	}
	if m.run != nil {
		if m.startsAnother() {
			m.pc = logic.False
		}
		if timer {
			return m.leaf(effectkeys.Clock, "the tick", t)
		}
		return m.run.receive(m, delivery, t)
	}
	point := m.resumePoint()
	if timer && (point.header < 0 || point.frame.body.Blocks[point.header].Loop.Bounded) {
		return m.leaf(effectkeys.Clock, "the tick", t)
	}
	if m.runner() != nil && !timer {
		delivery.Kind = catalog.Backfill
	}
	m.addEntry(&Entry{Delivery: delivery, resume: point})
	m.park(point)
	return term.Nil
}

// startsAnother reports whether a delivery has come to where another entry's loop waits, as one that restarts a consumer does.
func (m *Machine) startsAnother() bool {
	waitsHere := func(e *Entry) bool { return e.Loops() && e.resume.trigger.instr == m.frame.instr }
	return m.frame != nil && m.inGoroutine() && !waitsHere(m.run.entry) && slices.ContainsFunc(m.Entries, waitsHere)
}

func (m *Machine) topicOf(c *call) string {
	n := 0
	for i, t := range c.sig.Params() {
		if isString(t) {
			if n++; n > c.row.Topic {
				return strings.Trim(m.spell(c.arg(i), "*")[0].text, "*")
			}
		}
	}
	return m.optionText(c, "Topic", "FilterSubject", "QueueUrl")
}

// optionText spells the first of the named options of a call or its receiver.
func (m *Machine) optionText(c *call, names ...string) string {
	if part := term.PartNamed(tuple(m.snapshots(c.all())...), names...); part != nil {
		return strings.Trim(m.spell(m.deref(part), "*")[0].text, "*")
	}
	return ""
}

func (m *Machine) verify(c *call) *term.Term {
	if m.run != nil && (m.run.delivery.Kind == catalog.Request || m.run.delivery.Kind == catalog.Webhook) {
		m.run.delivery.Kind, m.run.delivery.Source = catalog.Webhook, cmp.Or(c.row.Source, m.run.delivery.Source)
	}
	// The event comes from the body or the request, and owes nothing to the signature beside it.
	at := c.param(func(t *program.Type) bool { return t.Kind == summary.Slice || t.Kind == summary.Pointer })
	body := m.snapshot(c.arg(at))
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term {
		if i == 0 && at >= 0 && !t.IsError() && t.Kind != summary.Bool {
			return term.Decode(body)
		}
		return m.derived(c, i, t, []*term.Term{body})
	})
}

// noteHeader takes a request for a webhook once it reads a header that a provider signs its events with.
func (m *Machine) noteHeader(name string) {
	if m.run == nil || m.run.delivery.Kind != catalog.Request && (m.run.delivery.Kind != catalog.Webhook || m.run.delivery.Source != nil) {
		return
	}
	if sender := catalog.Words().Sender(name); sender != nil {
		m.run.delivery.Kind, m.run.delivery.Source = catalog.Webhook, sender
	}
}

// retry runs a retry library's callback once, as a turn that is taken again after an error.
func (m *Machine) retry(c *call) *term.Term {
	outer := m.turn
	turn := &Turn{Outer: outer, Site: m.here(), Born: m.tick(), Source: c.row.Source, Options: tuple(m.snapshots(c.args)...)}
	if turn.Source == nil {
		turn.Source = &catalog.Source{Name: c.String()}
	}
	m.turn = turn
	results := m.callCallback(c)
	err := last(results)
	marked := func(mark string) logic.Cond {
		return m.inChain(err, func(link *term.Term) logic.Cond { return logic.Of(link.Kind == term.Error && link.Text == mark) })
	}
	turn.Again = m.and(m.pc, m.and(m.isNil(err).Not(), marked(permanent).Not()))
	if c.row.OnlyMarked {
		turn.Again = m.and(turn.Again, marked(retryable))
	}
	if test := term.PartNamed(turn.Options, "RetryIf"); test != nil && signatureOf(test) != nil {
		m.under(turn.Again, func() { turn.Again = m.and(m.truth(m.apply(test, signatureOf(test), []*term.Term{err})), m.pc) })
	}
	m.turn = outer
	return results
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
