package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// maxSlots is the longest array whose elements are kept apart.
const maxSlots = 4096

func listOf(slots []term.Slot, grade term.Grade) *term.Term {
	return term.Seal(&term.Term{Kind: term.List, Grade: grade, Extra: &term.Extra{Slots: slots}})
}

// list returns a slice of the values.
func (m *Machine) list(values ...*term.Term) *term.Term {
	slots := make([]term.Slot, len(values))
	for i, value := range values {
		slots[i] = term.Slot{When: logic.True, Cell: m.newCell("", nil, value)}
	}
	return listOf(slots, term.Exact)
}

// many returns a slice of any number of values like this one, which has some where when holds.
func (m *Machine) many(when logic.Cond, value *term.Term) *term.Term {
	return listOf([]term.Slot{{When: when, Cell: m.newCell("", nil, value), Many: true}}, term.Sample)
}

// slots returns the elements that a slice can have here. An opaque one has a slot that stands for them all.
func (m *Machine) slots(t *term.Term) []term.Slot {
	switch t = t.Unboxed(); {
	case t.Kind == term.List:
		m.spend(len(t.Slots) / 4)
		return slices.DeleteFunc(slices.Clone(t.Slots), func(slot term.Slot) bool { return !m.logic.Meets(slot.When, m.pc) })
	case t.Kind == term.Choice:
		var slots []term.Slot
		for when, value := range t.Alts {
			for _, slot := range m.slots(value) {
				if slot.When = m.and(slot.When, when); m.logic.Meets(slot.When, m.pc) {
					slots = append(slots, slot)
				}
			}
		}
		return slots
	case t.Empty():
		return nil
	}
	return []term.Slot{{When: m.hasElements(t), Cell: m.cellOf(term.New(term.Elem, "", t)), Many: true}}
}

// elements returns the values of slots.
func (m *Machine) elements(t *term.Term) []*term.Term {
	var values []*term.Term
	for _, slot := range m.slots(t) {
		values = append(values, m.read(slot.Cell))
	}
	return values
}

// hasElements returns the condition under which a slice, map or string is not empty.
func (m *Machine) hasElements(t *term.Term) logic.Cond {
	var some logic.Cond
	switch t = t.Unboxed(); t.Kind {
	case term.Choice:
		return m.where(t, m.hasElements)
	case term.List:
		for _, slot := range t.Slots {
			some = m.or(some, slot.When)
		}
	case term.Map:
		if m.remembered(t) {
			return m.either()
		}
		for _, entry := range m.entries(t) {
			some = m.or(some, entry.when)
		}
	case term.Chan:
		return m.either()
	default:
		some = m.isNil(t).Not()
	}
	return some
}

func (m *Machine) length(t *term.Term) *term.Term {
	if t.Kind == term.String || t.Kind == term.Zero {
		return term.Number(int64(len(t.Text)), term.Measured)
	}
	return term.New(term.Length, "", t)
}

// measured turns the length of a list whose elements are all known into a number.
func (m *Machine) measured(t *term.Term) *term.Term {
	if t.Kind != term.Length || t.Args[0].Kind != term.List || t.Args[0].Grade == term.Sample {
		return t
	}
	slots := m.slots(t.Args[0])
	if slices.ContainsFunc(slots, func(slot term.Slot) bool { return slot.Many || !m.logic.Implies(m.pc, slot.When) }) {
		return t
	}
	return term.Number(int64(len(slots)), term.Measured)
}

// counted is measured for arithmetic, where a list's possible elements all count.
func (m *Machine) counted(t *term.Term) *term.Term {
	if t.Kind != term.Length || t.Args[0].Kind != term.List {
		return t
	}
	slots := m.slots(t.Args[0])
	if slices.ContainsFunc(slots, func(slot term.Slot) bool { return slot.Many }) {
		return term.Number(int64(len(slots)), term.Sample)
	}
	return term.Number(int64(len(slots)), term.Measured)
}

// array returns the list in an array variable, whose cells it makes on first use.
func (m *Machine) array(cell *term.Cell) *term.Term {
	if cell.Value.Kind == term.Zero && cell.Type != nil && cell.Type.Kind == summary.Array {
		t := m.prog.Underlying(cell.Type)
		var slots []term.Slot
		if t.Name != "" || t.Elem().Name == "uint8" || t.Count > maxSlots {
			slots = []term.Slot{{When: logic.True, Cell: &term.Cell{Type: bytesType}, Many: true}}
		} else {
			for range t.Count {
				slots = append(slots, term.Slot{When: logic.True, Cell: &term.Cell{}})
			}
		}
		for i, slot := range slots {
			slot.Cell.Value, slot.Cell.ID, slot.Cell.Born, slot.Cell.BornWhen = term.Nil, program.Mix(cell.ID, uint64(i)), cell.Born, cell.BornWhen
		}
		m.touch(cell)
		cell.Value = listOf(slots, term.Exact)
	}
	return m.read(cell)
}

func (m *Machine) sequence(t *term.Term) *term.Term {
	return m.each(t, func(t *term.Term) *term.Term {
		if t.Kind == term.Pointer {
			return m.array(t.Cell)
		}
		return t
	})
}

// elementAddress returns the address of t[index].
func (m *Machine) elementAddress(t, index *term.Term) *term.Term {
	t = m.sequence(t)
	if item := m.itemAt(t, index); item != nil {
		return pointerTo(item)
	}
	if t.Kind == term.Choice && index.Constant() {
		return m.each(m.nonNil(t), func(t *term.Term) *term.Term { return m.elementAddress(t, index) })
	}
	if t.Opaque() && index.Kind == term.Int && index.Grade == term.Exact && index.Num > 0 {
		return term.New(term.Elem, "", t, index)
	}
	slots := t.Slots
	if t.Kind != term.List || index.Grade != term.Exact || !index.Constant() || slices.ContainsFunc(slots[:min(int(max(index.Num, 0)), len(slots))], func(s term.Slot) bool { return s.When != logic.True }) {
		slots = m.slots(t)
	}
	switch {
	case len(slots) == 0:
		return m.unknown("an element of an empty slice")
	case index.Kind == term.Int && index.Grade != term.Sample || index.Kind == term.Zero:
		slot := slots[min(int(max(index.Num, 0)), len(slots)-1)]
		if index.Grade == term.Measured {
			m.skipUnless(slot.When)
		}
		return pointerTo(slot.Cell)
	case len(slots) > 16:
		return term.New(term.Elem, "", m.snapshot(t), index)
	}
	address := pointerTo(slots[0].Cell)
	for i, slot := range slots[1:] {
		chosen := m.and(slot.When, m.test(Equal, index, term.Number(int64(i+1), term.Exact)))
		address = m.choose(chosen, pointerTo(slot.Cell), address)
	}
	return address
}

func (m *Machine) makeSlice(length *term.Term) *term.Term {
	var slots []term.Slot
	switch {
	case length.Kind == term.Length:
		slots = m.slots(length.Args[0])
	case length.Constant() && length.Num <= maxSlots:
		slots = make([]term.Slot, max(length.Num, 0))
		for i := range slots {
			slots[i].When = logic.True
		}
	default:
		slots = []term.Slot{{When: logic.True, Many: true}}
	}
	for i := range slots {
		slots[i].Cell = m.newCell("", nil, term.Nil)
	}
	return listOf(slots, term.Exact)
}

func (m *Machine) reslice(t, low, high *term.Term, bounded bool) *term.Term {
	if shorter := m.withoutEnd(t, high); shorter != nil && low.Empty() {
		return shorter
	}
	return m.each(m.sequence(t), func(t *term.Term) *term.Term {
		low, high := m.counted(low), m.counted(high)
		if !bounded {
			high = term.Number(int64(len(t.Slots)+len(t.Text)), term.Exact)
		}
		within := low.Constant() && high.Constant() && 0 <= low.Num && low.Num <= high.Num
		switch {
		case bounded && high.Empty():
			return term.Nil
		case t.Kind == term.String && within && high.Num <= int64(len(t.Text)):
			return term.Text(t.Text[low.Num:high.Num])
		case t.Kind == term.List && within && high.Num <= int64(len(t.Slots)) && !slices.ContainsFunc(t.Slots, func(s term.Slot) bool { return s.Many }):
			return listOf(t.Slots[low.Num:high.Num], t.Grade)
		case t.Kind == term.List || t.Kind == term.Zero || t.Kind == term.Concat || low.Empty() && !bounded:
			return t
		}
		return term.New(term.Apply, "[:]", t)
	})
}

func (m *Machine) appendTo(list, more *term.Term) *term.Term {
	if list.Kind == term.String || list.Kind == term.Concat || more.Kind == term.String || more.Kind == term.Concat {
		return term.Join(m.snapshot(list), m.snapshot(more))
	}
	if stored := list.Root(); stored.Kind == term.Column {
		// What is added to a stored list must still show as an addition when it is written back.
		return term.New(term.Apply, "append", list, m.snapshot(more))
	}
	slots := m.slots(list)
	grade := term.Exact
	for _, slot := range m.slots(more) {
		slot.Cell = m.newCell("", nil, m.read(slot.Cell))
		slot.Many = slot.Many || m.sampling(m.frame)
		slots = append(slots, slot)
	}
	if m.run != nil {
		grade, slots = term.Sample, m.pooled(slots)
	}
	return listOf(slots, grade)
}

// maxSamples is how many elements of one list may each stand for many.
const maxSamples = 3

// pooled makes one element of those past the limit that stand for many. Lists that are split,
// grouped and joined again would otherwise multiply.
func (m *Machine) pooled(slots []term.Slot) []term.Slot {
	var kept []term.Slot
	samples, pool := 0, 0
	for _, slot := range slots {
		if slot.Many && samples == maxSamples {
			first := kept[pool]
			takes := slot.When
			if m.logic.Meets(m.and(m.pc, takes), first.When) {
				takes = m.and(takes, m.or(first.When.Not(), m.either()))
			}
			value := m.choose(takes, m.read(slot.Cell), m.read(first.Cell))
			kept[pool] = term.Slot{When: m.or(first.When, slot.When), Cell: m.newCell("", nil, value), Many: true}
			continue
		}
		if slot.Many {
			samples, pool = samples+1, len(kept)
		}
		kept = append(kept, slot)
	}
	return kept
}

func (m *Machine) copyInto(destination, from *term.Term) {
	source := m.slots(from)
	for i, slot := range m.slots(destination) {
		if slot.Cell.Type == bytesType {
			m.write(slot.Cell, m.snapshot(from))
		} else if i < len(source) {
			m.write(slot.Cell, m.read(source[i].Cell))
		}
	}
}
