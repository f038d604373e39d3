package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// listener is a goroutine that waits on one of the program's own channels. A send calls it.
type listener struct {
	channel *term.Cell
	*resumption
}

// carriesWork reports whether a channel of this element hands work on, rather than a signal or a result.
func carriesWork(element *program.Type) bool {
	switch {
	case element.Kind == summary.Bool, element.IsError(), element.Name == "os.Signal":
		return false
	}
	return element.Kind != summary.Struct || element.Name != "" || len(element.Fields) > 0
}

func (m *Machine) receive(channel *term.Term, element *program.Type) (*term.Term, logic.Cond) {
	open := logic.True
	value := m.split(m.nonNil(channel), func(channel *term.Term) *term.Term {
		switch channel = channel.Unboxed(); {
		case channel.Kind == term.Feed:
			return m.deliver(m.wiring.feeds[channel.Num], element)
		case channel.Kind != term.Chan && m.feedsLoop(channel, element):
			return m.takeWork(channel, element)
		case channel.Kind != term.Chan:
			return m.fromOutside(channel, element)
		case channel.Cell.Value.Kind == term.Feed:
			return m.deliver(m.wiring.feeds[channel.Cell.Value.Num], element)
		case m.run != nil && m.run.sending != nil && m.run.sending.channel == channel.Cell:
			value := m.run.sending.value
			m.run.sending = nil
			return value
		case channel.Cell.Value.Kind != term.Zero && !m.wired(channel.Cell):
			return m.read(channel.Cell)
		case carriesWork(element) && m.listen(channel.Cell):
			return term.Nil
		}
		if m.wired(channel.Cell) && m.feedsLoop(channel, element) {
			m.frame.loop.receives = true
		}
		open = m.either()
		return m.fromOutside(channel, element)
	})
	return value, open
}

// feedsLoop reports whether a channel brings work to the present loop, rather than the answer to one of its turns.
func (m *Machine) feedsLoop(channel *term.Term, element *program.Type) bool {
	return carriesWork(element) && element.Name != "time.Time" && m.frame != nil && m.frame.loop != nil && channel.Born < m.frame.loop.turn.Born
}

// takeWork is a loop's receive from a channel that the catalog does not know. A subscription's makes the loop an entry.
func (m *Machine) takeWork(channel *term.Term, element *program.Type) *term.Term {
	m.frame.loop.receives = true
	maker := channel
	for maker.Kind == term.Field {
		maker = maker.Args[0]
	}
	if m.run != nil && m.startsAnother() {
		m.pc = logic.False
		return term.Nil
	}
	if maker.Kind != term.Call || maker.Callee.Standard() || !catalog.Words().Subscribes.In(maker.Callee.Name) || m.run != nil && maker.Born > m.frozen {
		return m.fromOutside(channel, element)
	}
	row := &catalog.Row{Entry: catalog.Event, Source: EventBus}
	return m.deliver(&call{Callee: maker.Callee, row: row, sig: maker.Callee.Sig, args: maker.Args[max(len(maker.Args)-maker.Callee.Sig.Count, 0):]}, element)
}

func (m *Machine) fromOutside(channel *term.Term, element *program.Type) *term.Term {
	if element.IsError() && m.run == nil {
		return term.Nil
	}
	if channel.Kind == term.Chan && m.run == nil {
		return m.unknown("what a channel holds") // it may be a state that goroutines take turns to change
	}
	return term.New(term.Elem, "", channel)
}

// listen parks a goroutine on a channel, and reports whether it did.
func (m *Machine) listen(channel *term.Cell) bool {
	waiter := m.resumePoint()
	if waiter == nil || m.run != nil && !m.inGoroutine() || m.run == nil && waiter.header < 0 {
		return false
	}
	listeners := &m.wiring.listeners
	if m.run != nil {
		listeners = &m.run.listeners
	}
	if !slices.ContainsFunc(*listeners, func(l listener) bool { return l.channel == channel && l.trigger == waiter.trigger }) {
		*listeners = append(*listeners, listener{channel, waiter})
	}
	m.park(waiter)
	return true
}

func (m *Machine) inGoroutine() bool {
	for f := m.frame; f != nil; f = f.caller {
		if f.detached {
			return true
		}
	}
	return false
}

// sending is a value on its way to a listener.
type sending struct {
	channel *term.Cell
	value   *term.Term
}

func (m *Machine) send(channel, value *term.Term) {
	for when, channel := range m.narrow(channel).Alts {
		m.under(when, func() {
			switch channel = channel.Unboxed(); channel.Kind {
			case term.Chan:
				m.handOver(channel.Cell, value)
			case term.Feed:
				m.act(m.wiring.feeds[channel.Num], m.describe(m.wiring.feeds[channel.Num], m.snapshot(value)))
			}
		})
	}
}

func (m *Machine) handOver(channel *term.Cell, value *term.Term) {
	heard := false
	if m.run != nil {
		for _, l := range slices.Concat(m.wiring.listeners, m.run.listeners) {
			if l.channel == channel && !slices.Contains(m.run.resumed, l.resumption) {
				heard, m.run.sending = true, &sending{channel, value}
				m.spawn(func() { m.resume(l.resumption) })
				m.run.sending = nil
			}
		}
	}
	if m.run == nil && slices.ContainsFunc(m.wiring.listeners, func(l listener) bool { return l.channel == channel && l.fn.Reach()&program.Operates != 0 }) {
		m.noteEffect(false) // a pool's worker has it
	}
	if !heard && (m.run != nil || !carriesWork(channel.Type)) {
		m.write(channel, value)
	}
}

// noteClosure remembers where a delivery makes a function that it may go on to queue.
func (m *Machine) noteClosure(fn *term.Term) *term.Term {
	if m.run != nil && len(m.run.resumed) == 0 && len(m.wiring.listeners) > 0 && fn.Callee.Func != nil {
		m.run.closures[activation{fn: fn.Callee.Func, free: fn.Args}.hash()] = m.here()
	}
	return fn
}

// routeThroughMaker leads the route to a queued function through the code that made it,
// which says more than the code that happened to send it.
func (m *Machine) routeThroughMaker(f *frame) {
	if m.run == nil || len(m.run.resumed) == 0 || len(m.run.closures) == 0 {
		return
	}
	if maker := m.run.closures[activation{fn: f.fn, free: f.free}.hash()]; maker != nil {
		f.site.Caller = maker
	}
}

// selectCase runs a select. It returns the chosen index, "ok", and what each receiving case gets.
func (m *Machine) selectCase(f *frame, in *summary.Instr) *term.Term {
	values := m.operands(f, in.Args)
	var cases, delivering []int
	for i, element := range in.Types {
		channel := m.nonNil(values[2*i]).Unboxed()
		switch {
		case channel.Kind == term.Apply && channel.Text == cancellation && len(in.Types) > 1:
			continue // shutting down is no delivery
		case element != 0 && m.awaited(in, i, channel):
			delivering = append(delivering, i)
		}
		cases = append(cases, i)
	}
	switch {
	case m.run != nil && len(delivering) > 0 && m.run.woken && m.run.sending == nil:
		cases = slices.DeleteFunc(cases, func(i int) bool {
			return i != delivering[0] && (in.Types[i] == 0 || carriesWork(f.typeOf(in.Types[i])))
		})
	case m.run != nil && len(delivering) > 0:
		cases, m.run.heldBack = delivering[:1], m.run.heldBack || len(cases) > 1
	case m.run == nil && len(delivering) > 0:
		if cases = delivering; !in.Flag {
			cases = append(cases, -1) // the loop goes on to what it really waits for
		}
	case !in.Flag && slices.ContainsFunc(in.Types, func(t summary.TypeRef) bool { return t == 0 }):
		// The default of a send that must not block only drops the value.
	case !in.Flag:
		cases = append(slices.DeleteFunc(cases, func(i int) bool { return values[2*i].Kind == term.Apply }), -1)
	case len(cases) == 0:
		cases = []int{0}
	}
	choices := make([]term.Alt, len(cases))
	rest := logic.True
	for n, i := range cases {
		when := rest
		if n < len(cases)-1 {
			when = m.and(rest, m.either())
		}
		choices[n], rest = term.Alt{When: when, Value: term.Number(int64(i), term.Exact)}, m.and(rest, when.Not())
	}
	return m.split(choiceOf(choices), func(index *term.Term) *term.Term {
		results := []*term.Term{index, term.True}
		for i, element := range in.Types {
			value, open := term.Nil, logic.True
			switch chosen := i == int(index.Num); {
			case chosen && element == 0:
				m.send(values[2*i], values[2*i+1])
			case chosen:
				f.selecting = i
				value, open = m.receive(values[2*i], f.typeOf(element))
				results[1], f.selecting = term.When(open), 0
			}
			if element != 0 {
				results = append(results, value)
			}
		}
		return tuple(results...)
	})
}

// awaited reports whether a case of a select is where a delivery comes in: during wiring any
// that could be, and during a run the one that the run is for.
func (m *Machine) awaited(in *summary.Instr, i int, channel *term.Term) bool {
	if m.run != nil {
		return len(m.run.resumed) > 0 && m.run.resumed[len(m.run.resumed)-1].trigger == (trigger{in, i})
	}
	waiter := m.resumePoint()
	return waiter != nil && waiter.header >= 0 && (channel.Kind == term.Feed || channel.Kind == term.Chan && (channel.Cell.Value.Kind == term.Feed || carriesWork(channel.Cell.Type)))
}
