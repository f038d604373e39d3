package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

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

var streamRow = &catalog.Row{Entry: catalog.Consumer, Source: &catalog.Source{Name: "the gRPC stream", AtMostOnce: true}}

// takesFromStream reports whether a call is where a goroutine of the wiring waits, in a loop, for what a gRPC server streams to it.
func (m *Machine) takesFromStream(c *call) bool {
	if c.Name != "Recv" || !strings.HasSuffix(c.Owner, "Client") || len(c.sig.Results()) != 2 || m.frame == nil || m.frame.loop == nil {
		return false
	}
	if m.run != nil {
		return m.run.entry.Loops() && m.run.entry.resume.trigger.instr == m.frame.instr
	}
	return m.inGoroutine() && m.resumePoint().header >= 0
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
			return term.Nil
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
	waitsHere := func(e *Entry) bool { return e.resume != nil && e.resume.trigger.instr == m.frame.instr }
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
