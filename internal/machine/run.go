package machine

import (
	"slices"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// run is the state of one delivery.
type run struct {
	entry    *Entry
	delivery Delivery
	number   int32
	start    logic.Cond
	// delivered is when the delivery comes in: what is born earlier outlives it.
	delivered int32
	received  bool
	guessed   bool
	rejects   logic.Cond

	// variables holds the cells that carry state from one delivery to the next, and the context keys that
	// a delivery sets itself. Both only show in hindsight: stale asks for the run to be repeated.
	variables     map[uint64]bool
	found, missed map[uint64]bool
	stale         bool

	listeners []listener
	resumed   []*resumption
	sending   *sending

	// rest is what remains of a chain of handlers.
	rest, restArgs []*term.Term
	aborted        logic.Cond
	routed, served bool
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

// Run walks one delivery to an entry of this machine.
func (m *Machine) Run(e *Entry) *Trace {
	variables := map[uint64]bool{}
	server := m.serverAround(e)
	for attempt := 0; ; attempt++ {
		m.rewind()
		m.runs++
		r := &run{entry: e, delivery: e.Delivery, number: m.runs, delivered: m.frozen, variables: variables, found: map[uint64]bool{}, missed: map[uint64]bool{}}
		m.run = r
		stopped := m.attempt(entrySteps, func() {
			r.start = m.startOf(e)
			m.pc = r.start
			m.deliverTo(e, server)
		})
		switch {
		case server != nil && !r.served:
			server = nil
		case r.stale && attempt < 2 && stopped == "" && slices.ContainsFunc(m.ops, (*Op).changes):
			for id := range r.found {
				variables[id] = true
			}
		default:
			return &Trace{Entry: e, Delivery: r.delivery, Ops: m.ops, Logic: m.logic, Atoms: m.atoms, Runner: e.runner, Start: r.start, Rejects: r.rejects, Guessed: r.guessed, Stopped: stopped}
		}
	}
}

func (op *Op) changes() bool {
	return op.Kind == Acts || op.Kind == Accesses && op.Access.Verb != Read && op.Access.Store.Kind != Memory
}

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
		if better := m.logic.And(start, mishap.Not()); better != logic.False {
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
