package machine

import (
	"go/token"
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// loop is a loop that is running. One over known elements is unrolled; any other runs one turn that stands for all.
type loop struct {
	outer  *loop
	header int32
	turn   *Turn
	// sampled is set while the turn stands for many.
	sampled bool
	// receives is set once a turn has taken its work from a channel.
	receives bool
	// list and slots are what a loop over a slice walks, and index is the present element's.
	list  *term.Term
	slots []term.Slot
	index *term.Term
	cell  *term.Cell
	// skipped is the condition under which a counted turn has found its element absent.
	measured bool
	skipped  logic.Cond
}

// item is the element of a collection that a turn is about.
type item struct {
	more  bool
	when  logic.Cond
	many  bool
	value *term.Term
}

// sampling reports whether the frame is in a turn that stands for many.
func (m *Machine) sampling(f *frame) bool {
	for l := f.loop; l != nil; l = l.outer {
		if l.sampled {
			return true
		}
	}
	return false
}

// itemAt returns the present element of the loop that walks list, if index is that loop's.
func (m *Machine) itemAt(list, index *term.Term) *term.Cell {
	for l := m.frame.loop; l != nil; l = l.outer {
		if l.index == index && l.cell != nil && sameList(l.list, list) {
			return l.cell
		}
	}
	return nil
}

// sameList allows for a choice that has narrowed since the loop began.
func sameList(a, b *term.Term) bool {
	return a.Hash == b.Hash || a.Kind == term.Choice && (b.Kind == term.Choice || slices.Contains(a.Args, b))
}

func (m *Machine) runLoop(f *frame, index int32, delivers bool) {
	header := &f.body.Blocks[index]
	l := &loop{outer: f.loop, header: index}
	f.loop = l
	outer := m.turn
	site := &Site{Caller: f.site, Func: f.fn, Line: header.Loop.Line, Column: header.Loop.Column}
	for n := 0; f.arrivals[index].when != logic.False; n++ {
		m.arrive(f, index)
		l.turn = &Turn{Outer: outer, Site: site, Born: m.tick(), Delivers: delivers}
		m.turn = l.turn
		unrolled := m.startTurn(f, l, n)
		before := m.phis(f, header, l.measured)
		m.blocks(f, index+1, header.Loop.End)
		if back := f.arrivals[index].edges; l.skipped != logic.False && len(back) > 0 {
			for i, phi := range header.Phis {
				if phi.Counts {
					before[i] = back[0].values[i]
				}
			}
			m.pc, l.skipped = l.skipped, logic.False
			m.reach(f, index, before)
		}
		l.turn.Again = f.arrivals[index].when
		l.turn.Items = l.turn.Items || (header.Loop.Pages || l.receives) && !delivers
		if !unrolled || n >= maxSlots {
			m.endLoop(f, index, delivers)
		}
	}
	f.loop, m.turn = l.outer, outer
}

// startTurn runs the header, and reports whether the loop is being unrolled.
func (m *Machine) startTurn(f *frame, l *loop, n int) bool {
	header := &f.body.Blocks[l.header]
	f.item, l.sampled = nil, !header.Loop.Counted
	if header.Loop.Bounded && !header.Loop.Counted {
		m.blurCounters(f, header)
	}
	m.compute(f, header)
	if header.Loop.Counted && f.item == nil && m.pc != logic.False {
		if l.measured = m.measure(f, l, n); l.measured {
			m.leave(f, header)
			return true
		}
		if f.item == nil {
			l.sampled = true
			m.blurCounters(f, header)
			m.compute(f, header)
		}
	}
	turn := f.item
	if turn == nil || len(header.Succs) != 2 || m.pc == logic.False {
		m.leave(f, header)
		return false
	}
	here := m.pc
	if !turn.more {
		m.follow(f, header.Succs[1], here)
		return true
	}
	l.sampled, l.turn.Items, l.turn.Item = turn.many, !turn.value.Constant(), turn.value
	if stored := term.Find(m.deref(turn.value), func(t *term.Term) bool { return t.Kind == term.Column || t.Kind == term.Result }); turn.many && stored != nil {
		l.turn.Feed = m.op(stored)
	}
	present := m.near(here, turn.when)
	if m.pc = m.logic.And(here, present.Not()); m.pc != logic.False {
		m.reach(f, l.header, m.skipValues(f, header))
	}
	m.follow(f, header.Succs[0], m.logic.And(here, present))
	return true
}

// skipValues are the phis of the next turn where this turn's element is absent.
func (m *Machine) skipValues(f *frame, header *summary.Block) []*term.Term {
	values := make([]*term.Term, len(header.Phis))
	for i, phi := range header.Phis {
		values[i] = m.operand(f, summary.Operand(phi.Register))
		if phi.Counts && values[i].Kind == term.Int && f.loop.index != nil && drives(header, phi) {
			values[i] = term.Number(values[i].Num+1, values[i].Grade)
		}
	}
	return values
}

// drives reports whether the phi is the counter that the header tests.
func drives(header *summary.Block, phi summary.Phi) bool {
	return slices.ContainsFunc(header.Instrs, func(in summary.Instr) bool {
		return in.Op == summary.Binary && slices.Contains(in.Args, summary.Operand(phi.Register))
	})
}

// measure looks at a counted header's test. It sets the frame's item for a loop over a slice,
// and reports whether the test is otherwise one that the known length of a list decides.
func (m *Machine) measure(f *frame, l *loop, n int) bool {
	header := &f.body.Blocks[l.header]
	branch := header.Instrs[len(header.Instrs)-1]
	at := slices.IndexFunc(header.Instrs, func(in summary.Instr) bool {
		return summary.Operand(in.Register) == branch.Args[0] && in.Op == summary.Binary
	})
	if at < 0 {
		return false
	}
	test := header.Instrs[at]
	counter, bound := m.operand(f, test.Args[0]), m.operand(f, test.Args[1])
	if n == 0 && token.Token(test.Name) == token.LSS && bound.Kind == term.Length && counter.Kind == term.Int && counter.Num == 0 {
		l.list = bound.Args[0]
		if l.slots = m.slots(l.list); m.run != nil {
			l.slots = m.pooled(l.slots)
		}
	}
	if l.list == nil || test.Args[0] < 0 {
		counter, bound = m.counted(counter), m.counted(bound)
		if decided := counter.Constant() && bound.Constant() && max(counter.Grade, bound.Grade) == term.Measured; decided {
			f.registers[test.Register] = term.When(m.compare(token.Token(test.Name), counter, bound))
			return true
		}
		return false
	}
	if n >= len(l.slots) {
		f.item = &item{}
		return false
	}
	slot := l.slots[n]
	l.index, l.cell = term.Number(int64(n), term.Measured), slot.Cell
	if slot.Many {
		l.index.Grade = term.Sample
	}
	m.assign(f, int32(test.Args[0]), false, l.index)
	f.item = &item{more: true, when: slot.When, many: slot.Many, value: m.read(slot.Cell)}
	return false
}

func (m *Machine) blurCounters(f *frame, header *summary.Block) {
	for _, phi := range header.Phis {
		if phi.Counts {
			f.registers[phi.Register] = m.counter(m.turn)
		}
	}
}

// counter returns a value that is another on each turn.
func (m *Machine) counter(turn *Turn) *term.Term {
	born := m.tick()
	return term.Seal(&term.Term{Kind: term.Turn, Text: "the loop's counter", Num: int64(born), Born: born, Extra: &term.Extra{Pos: turn.Site.Pos()}})
}

// endLoop lets the routes that would go round again leave by the loop's normal exit.
func (m *Machine) endLoop(f *frame, index int32, delivers bool) {
	info := f.body.Blocks[index].Loop
	if delivers || info.DoneBlock < 0 || f.arrivals[index].when == logic.False {
		f.arrivals[index] = arrivals{last: f.arrivals[index].last}
		return
	}
	m.arrive(f, index)
	m.follow(f, f.body.Blocks[info.DoneBlock].Succs[info.DoneEdge], m.pc)
}

func (m *Machine) phis(f *frame, header *summary.Block, wanted bool) (values []*term.Term) {
	for _, phi := range header.Phis {
		if wanted {
			values = append(values, f.registers[phi.Register])
		}
	}
	return values
}

// skipUnless leaves the present turn of a counted loop to the routes that have its element.
func (m *Machine) skipUnless(present logic.Cond) {
	if l := m.frame.loop; l != nil && l.measured {
		present = m.near(m.pc, present)
		l.skipped, m.pc = m.logic.Or(l.skipped, m.logic.And(m.pc, present.Not())), m.logic.And(m.pc, present)
	}
}
