package machine

import (
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/term"
)

// plan is what the runs of one entry have learnt of it.
type plan struct {
	// request is set once a coarse walk has shown an ordinary request.
	request       bool
	entry, server *Entry
	// variables holds the cells that carry state from one delivery to the next, and the context keys that
	// a delivery sets itself. Both only show in hindsight.
	variables map[uint64]bool
	// written holds the stores that the entry writes, and is nil for a coarse run. Asks is set if it calls out.
	written map[Store]bool
	asks    bool
	// woken is set once a walk has found the handler dormant.
	woken bool
}

// run is the state of one delivery.
type run struct {
	*plan
	delivery Delivery
	number   int32
	start    logic.Cond
	// delivered is when the delivery comes in: what is born earlier outlives it.
	delivered int32
	received  bool
	guessed   bool
	rejects   logic.Cond
	// sender is the first provider whose header has been read, and signsIn the middleware's function that reads a user's token.
	sender  *catalog.Source
	signsIn *program.Func

	// found are the variables that this run has discovered, which make it stale; missed are the context keys that it lacked.
	found, missed  map[uint64]bool
	stale, blurred bool
	// heldBack is set where a blank setting was read, or a case of a select left out.
	heldBack bool

	// overlooked holds the stores that were looked at by calls which were taken not to matter.
	overlooked map[Store]bool
	// memo holds the blurred calls that changed nothing, by their function and arguments.
	memo map[uint64]*blurred
	// handovers counts the calls of each next handler that have had effects.
	handovers map[uint64]int

	hooks     []commitHook
	listeners []listener
	resumed   []*resumption
	sending   *sending
	closures  map[uint64]*Site

	// rest is what remains of a chain of handlers, and passed is where the present one has called it.
	rest, restArgs  []*term.Term
	aborted, passed logic.Cond
	routed, served  bool
}

func (r *run) discover(cell *term.Cell) {
	if !r.found[cell.ID] {
		r.found[cell.ID], r.stale = true, true
	}
}

func (r *run) inItems(turn *Turn) bool {
	for ; turn != nil && !turn.Items; turn = turn.Outer {
	}
	return turn != nil || r.received
}

// receive returns the message that the run is about. A timer that polls a broker is a consumer.
func (r *run) receive(m *Machine, delivery Delivery, t *program.Type) *term.Term {
	if !r.received {
		r.received, r.delivered = true, m.now
		if r.delivery.Kind == catalog.Cron {
			r.delivery = delivery
		}
	}
	return m.leaf(effectkeys.Intent, "the message", t)
}

// A detailed walk of an ordinary request is not repeated past costlyNodes or costlyWalk steps, and is given up at requestNodes.
const costlyNodes, costlyWalk, requestNodes = 100_000, 100_000, 300_000

// Run walks one delivery to an entry of this machine: coarsely, and if that shows a need, again in detail.
// A large request that only needs it for the retries on its way is left coarse, unless those are asked for.
func (m *Machine) Run(e *Entry, forRetries bool) *Trace {
	plan := &plan{entry: e, server: m.serverAround(e), variables: map[uint64]bool{}}
	trace := m.walk(plan)
	if plan.server != nil && !m.run.served {
		plan.server = nil
		trace = m.walk(plan)
	}
	if trace.Stopped == "" && m.dormant() {
		plan.woken = true
		trace = m.walk(plan)
	}
	if trace.Stopped != "" || !m.run.blurred && !m.run.stale {
		return trace
	}
	if !forRetries && !needsDetail(trace, entrySteps-m.steps > largeSteps) {
		trace.Retried = retriedIn(trace)
		return trace
	}
	plan.written, plan.request = map[Store]bool{}, trace.Delivery.Kind == catalog.Request
	for attempt := 0; ; attempt++ {
		misjudged := m.run.stale
		maps.Copy(plan.variables, m.run.found)
		for _, op := range m.ops {
			if plan.asks = plan.asks || op.Kind == Acts; op.Access != nil && op.Access.Verb != Read && !op.Access.Caches() {
				misjudged = misjudged || !plan.written[op.Access.Store] && m.run.overlooked[op.Access.Store]
				plan.written[op.Access.Store] = true
			}
		}
		// An ordinary request promises nothing, and is not worth a second costly walk.
		costly := trace.Delivery.Kind == catalog.Request && (m.logic.Since(m.wiring.mark) > costlyNodes || entrySteps-m.steps > costlyWalk)
		if attempt > 1 || attempt > 0 && (costly || !misjudged) {
			return trace
		}
		if trace = m.walk(plan); trace.Stopped != "" {
			plan.written = nil
			return m.walk(plan)
		}
	}
}

func (m *Machine) walk(p *plan) *Trace {
	m.rewind()
	if p.written != nil && p.request {
		m.logic.Cap(requestNodes)
	}
	m.runs++
	r := &run{
		plan: p, delivery: p.entry.Delivery, number: m.runs, delivered: m.frozen,
		memo: map[uint64]*blurred{}, handovers: map[uint64]int{}, closures: map[uint64]*Site{},
		overlooked: map[Store]bool{}, found: map[uint64]bool{}, missed: map[uint64]bool{},
	}
	m.run = r
	stopped := m.attempt(entrySteps, func() {
		r.start = m.startOf(p.entry)
		m.pc = r.start
		m.deliverTo(p.entry, p.server)
	})
	if p.entry.Kind == catalog.Cron && stopped == "" {
		m.noteChores()
	}
	return &Trace{
		Entry: p.entry, Delivery: r.delivery, Ops: m.ops, Logic: m.logic, Atoms: m.atoms, Runner: p.entry.runner,
		Start: r.start, Rejects: r.rejects, Guessed: r.guessed, Coarse: r.blurred, Stopped: stopped,
	}
}

// largeSteps is the length of a coarse walk from which a request needs a better reason for a detailed one.
const largeSteps = 5_000

// needsDetail reports whether a coarse trace has a path to judge. An ordinary request has one
// only if it calls out or claims a marker.
func needsDetail(t *Trace, large bool) bool {
	request := t.Delivery.Kind == catalog.Request
	return slices.ContainsFunc(t.Ops, func(op *Op) bool {
		switch a := op.Access; {
		case op.Kind == Acts:
			return !request || op.promises() || !large && op.Action.Kind != catalog.Publish
		case a == nil:
			return false
		case a.Verb <= Insert && a.HasClientsKey():
			return true
		case a.Verb == Read || a.Store.Kind == Memory:
			return false
		default:
			return !request || op.claimsMarker()
		}
	})
}

func (op *Op) claimsMarker() bool {
	a := op.Access
	return a != nil && a.Verb == Insert && a.Store.Kind != Memory && (catalog.Words().MarkerTables.In(a.Store.Name) || a.Store.Kind == KeyValue && !a.Conflict.replaces())
}

// retriedIn lists the calls of a trace that may be tried again.
func retriedIn(t *Trace) (calls []source.Position) {
	for _, op := range t.Ops {
		for turn := op.Turn; turn != nil && op.Action != nil; turn = turn.Outer {
			if !turn.Items && !turn.Delivers && turn.Again != logic.False {
				calls = append(calls, op.Site.Pos())
			}
		}
	}
	return calls
}

// promises reports whether an outside call has a path even on an ordinary request: it is irreversible, or has a key.
func (op *Op) promises() bool {
	return op.Action.Kind.Irreversible() || op.Action.KeyNames != nil || len(term.Parts(op.Action.Payload, catalog.Words().Keys.In)) > 0
}

// HasClientsKey reports whether the access uses a header that is named as an idempotency key.
func (a *Access) HasClientsKey() bool {
	return slices.ContainsFunc(slices.Concat(a.Sets, Equalities(a.Where)), func(set Set) bool {
		return term.Find(set.Value, func(t *term.Term) bool {
			return t.Kind == term.Field && strings.Contains(t.Text, "-") && catalog.Words().Keys.In(t.Text)
		}) != nil
	})
}

func (c *Conflict) replaces() bool { return c != nil && !c.Ignore }

// rewind puts the machine back as the wiring left it.
func (m *Machine) rewind() {
	for _, c := range slices.Backward(m.undo) {
		c.cell.Value, c.cell.Fields = c.value, c.cell.Fields[:c.fields]
	}
	m.undo, m.now, m.detach = m.undo[:0], m.frozen, false
	m.tests.top, m.unequal.top, m.cells.top = nil, nil, nil
	m.atoms, m.wiring.feeds = m.atoms[:m.wiring.atoms], m.wiring.feeds[:m.wiring.feedCount]
	m.logic.Rewind(m.wiring.mark)
}

// startOf is the condition under which the entry is registered and the wiring goes on well.
func (m *Machine) startOf(e *Entry) logic.Cond {
	start := e.when
	for _, mishap := range m.wiring.mishaps[e.mishaps:] {
		if better, ok := m.logic.AndWithin(start, mishap.Not(), 200); ok && better != logic.False {
			start = better
		}
	}
	return start
}

func (m *Machine) deliverTo(e, server *Entry) {
	switch {
	case e.resume != nil:
		m.resume(e.resume)
		return
	case server != nil:
		m.apply(server.handler, signatureOf(server.handler), m.arguments(server))
		return
	case signatureOf(e.handler) == nil:
		return
	}
	results := m.handle(e, m.arguments(e))
	if types := signatureOf(e.handler).Results(); len(types) > 0 && types[len(types)-1].IsError() {
		m.run.rejects = m.logic.Or(m.run.rejects, m.logic.And(m.pc, m.isNil(last(results)).Not()))
	}
}

// arguments returns what a delivery gives the entry's handler.
func (m *Machine) arguments(e *Entry) []*term.Term {
	sig := signatureOf(e.handler)
	args := make([]*term.Term, sig.Count)
	for i, t := range sig.Params() {
		name := "the message"
		if names := e.Func.Params; len(names) >= sig.Count && e.Func.Signature().Count == sig.Count {
			name = names[len(names)-sig.Count+i]
		}
		origin := effectkeys.Intent
		if e.Kind == catalog.Cron {
			origin = effectkeys.Setting
		}
		args[i] = m.leaf(origin, name, t)
	}
	m.bindGiven(e, args)
	return args
}

// publishReturned records the messages that a handler returns for its router to publish.
func (m *Machine) publishReturned(f *frame, results *term.Term) {
	if e := m.run.entry; e.publishes && f.fn == e.Func && results.Kind == term.Tuple {
		m.under(m.logic.And(m.hasElements(results.Args[0]), m.isNil(last(results))), func() {
			m.newAction(&Action{Kind: catalog.Publish, What: "message", Payload: m.snapshot(results.Args[0]), Known: true})
		})
	}
}

// Caches reports whether an access keeps or drops an object in memory, such as a connection, rather than a mark.
func (a *Access) Caches() bool {
	return a.Store.Kind == Memory && (a.Verb == Delete || a.Conflict.replaces() && a.Sets[1].Value.Unboxed().Kind != term.Bool && !a.Sets[1].Value.Constant() && !a.Sets[1].Value.Telling)
}
