package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/term"
)

const (
	// maxData is how many plain values a choice keeps apart before they become one opaque value.
	maxData = 48
	// maxErrors is how many errors it keeps apart before it folds them into one that wraps the choice.
	maxErrors = 6
)

// choose returns then where when holds, and otherwise elsewhere.
func (m *Machine) choose(when logic.Cond, then, otherwise *term.Term) *term.Term {
	if when == logic.True || then == otherwise {
		return then
	}
	return m.merge([]term.Alt{{When: when, Value: then}, {When: when.Not(), Value: otherwise}})
}

// merge joins values whose conditions exclude each other.
func (m *Machine) merge(alts []term.Alt) *term.Term {
	if len(alts) == 1 {
		return alts[0].Value
	}
	m.spend(len(alts))
	flat := make([]term.Alt, 0, len(alts)+2)
	var index map[uint64]int
	if len(alts) > 16 {
		index = make(map[uint64]int, len(alts))
	}
	var bools, lists, errors, data int
	for _, alt := range alts {
		for when, value := range alt.Value.Alts {
			if when = m.and(alt.When, when); when == logic.False {
				continue
			}
			i, ok := index[value.Hash]
			if index == nil {
				i = slices.IndexFunc(flat, func(have term.Alt) bool { return have.Value.Hash == value.Hash })
				ok = i >= 0
			}
			if ok {
				flat[i].When = m.or(flat[i].When, when)
				continue
			}
			if index != nil {
				index[value.Hash] = len(flat)
			}
			flat = append(flat, term.Alt{When: when, Value: value})
			switch {
			case value.Kind == term.Bool:
				bools++
			case value.Kind == term.List:
				lists++
			case value.Kind == term.Error || value.Kind == term.Failure:
				errors++
			case isData(value):
				data++
			}
		}
	}
	switch {
	case len(flat) == 0:
		return term.Nil
	case len(flat) == 1:
		return flat[0].Value
	case bools > 0:
		return m.mergeBools(flat)
	case lists > 0 && !slices.ContainsFunc(flat, func(a term.Alt) bool { return a.Value.Kind != term.List && a.Value.Kind != term.Zero }):
		return m.mergeLists(flat)
	case errors > maxErrors:
		flat = m.fold(flat, func(t *term.Term) bool { return t.Kind == term.Error || t.Kind == term.Failure }, func(choice *term.Term) *term.Term {
			return term.New(term.Error, anyOf, choice)
		})
	case data > maxData:
		flat = m.fold(flat, isData, func(choice *term.Term) *term.Term { return term.New(term.Apply, "or", choice.Args...) })
	}
	return choiceOf(flat)
}

// anyOf marks an Error that stands for its argument rather than wrapping it.
const anyOf = "any of"

func isData(t *term.Term) bool {
	return t.Kind == term.String || t.Kind == term.Int || t.Kind == term.Concat || t.Kind == term.Apply
}

func choiceOf(alts []term.Alt) *term.Term {
	if len(alts) == 1 {
		return alts[0].Value
	}
	choice := &term.Term{Kind: term.Choice, Args: make([]*term.Term, len(alts)), Extra: &term.Extra{Conds: make([]logic.Cond, len(alts))}}
	for i, alt := range alts {
		choice.Args[i], choice.Conds[i] = alt.Value, alt.When
	}
	return term.Seal(choice)
}

// fold replaces the chosen alternatives by one.
func (m *Machine) fold(alts []term.Alt, chosen func(*term.Term) bool, join func(choice *term.Term) *term.Term) []term.Alt {
	var folded, rest []term.Alt
	var when logic.Cond
	for _, alt := range alts {
		if chosen(alt.Value) {
			folded, when = append(folded, alt), m.or(when, alt.When)
		} else {
			rest = append(rest, alt)
		}
	}
	return append(rest, term.Alt{When: when, Value: join(choiceOf(folded))})
}

func (m *Machine) mergeBools(alts []term.Alt) *term.Term {
	var holds logic.Cond
	for _, alt := range alts {
		holds = m.or(holds, m.and(alt.When, m.truth(alt.Value)))
	}
	return term.When(holds)
}

// mergeLists makes one list whose elements carry the conditions, so that ten optional
// appends give ten elements and not a thousand lists.
func (m *Machine) mergeLists(alts []term.Alt) *term.Term {
	var slots []term.Slot
	var grade term.Grade
	// alike counts the lists that have an element under its first condition.
	index, alike := map[*term.Cell]int{}, map[*term.Cell]int{}
	for _, alt := range alts {
		m.spend(len(alt.Value.Slots))
		grade = max(grade, alt.Value.Grade)
		for _, slot := range alt.Value.Slots {
			if _, ok := index[slot.Cell]; !ok {
				index[slot.Cell], slots = len(slots), append(slots, slot)
			}
			if slots[index[slot.Cell]].When == slot.When {
				alike[slot.Cell]++
			}
		}
	}
	for i := range slots {
		if alike[slots[i].Cell] < len(alts) {
			slots[i].When = logic.False
		}
	}
	for _, alt := range alts {
		for _, slot := range alt.Value.Slots {
			if merged := &slots[index[slot.Cell]]; alike[slot.Cell] < len(alts) {
				merged.When = m.or(m.and(alt.When, slot.When), merged.When)
			}
		}
	}
	return listOf(slices.DeleteFunc(slots, func(slot term.Slot) bool { return slot.When == logic.False }), grade)
}

// narrow drops the alternatives that cannot be the value here.
func (m *Machine) narrow(t *term.Term) *term.Term {
	if t.Kind != term.Choice {
		return t
	}
	m.spend(len(t.Args) / 4)
	var kept []term.Alt
	dropped := false
	for i, when := range t.Conds {
		switch meets := m.logic.Meets(when, m.pc); {
		case meets && m.logic.Implies(m.pc, when):
			return t.Args[i]
		case !meets && !dropped:
			dropped = true
			for j := range i {
				kept = append(kept, term.Alt{When: t.Conds[j], Value: t.Args[j]})
			}
		case meets && dropped:
			kept = append(kept, term.Alt{When: when, Value: t.Args[i]})
		}
	}
	if len(kept) == 0 {
		return t
	}
	return choiceOf(kept)
}

// each applies a pure function to every alternative of t.
func (m *Machine) each(t *term.Term, apply func(*term.Term) *term.Term) *term.Term {
	if t.Kind != term.Choice {
		return apply(t)
	}
	alts := make([]term.Alt, len(t.Args))
	for i, value := range t.Args {
		alts[i] = term.Alt{When: t.Conds[i], Value: apply(value)}
	}
	return m.merge(alts)
}

// where returns the condition under which a test of t holds.
func (m *Machine) where(t *term.Term, test func(*term.Term) logic.Cond) logic.Cond {
	if t.Kind != term.Choice {
		return test(t)
	}
	var holds logic.Cond
	for when, value := range t.Alts {
		if m.logic.Meets(when, m.pc) {
			holds = m.or(holds, m.and(when, test(value)))
		}
	}
	return holds
}

// split runs body once for each alternative of t, under its condition, and joins the results.
func (m *Machine) split(t *term.Term, body func(*term.Term) *term.Term) *term.Term {
	if t.Kind != term.Choice {
		return body(t)
	}
	var results []term.Alt
	var after logic.Cond
	rest := m.pc
	for i, value := range t.Args {
		// Each route goes to one alternative, even where a stand-in has to choose it.
		when := rest
		if i < len(t.Args)-1 {
			chosen := m.near(rest, t.Conds[i])
			when, rest = m.logic.And(rest, chosen), m.logic.And(rest, chosen.Not())
		}
		var result *term.Term
		if back := m.on(when, func() { result = body(value) }); back != logic.False {
			results, after = append(results, term.Alt{When: back, Value: result}), m.rejoin(after, back, m.pc)
		}
	}
	m.pc = after
	return m.mergeResults(m.local(results))
}

// mergeResults is merge for what calls return: tuples are joined member by member.
func (m *Machine) mergeResults(results []term.Alt) *term.Term {
	width := 0
	for _, result := range results {
		if result.Value.Kind == term.Tuple {
			width = max(width, len(result.Value.Args))
		}
	}
	if width == 0 || len(results) == 1 {
		return m.merge(results)
	}
	members, column := make([]*term.Term, width), make([]term.Alt, len(results))
	for i := range members {
		for j, result := range results {
			column[j] = term.Alt{When: result.When, Value: member(result.Value, i)}
		}
		members[i] = m.merge(column)
	}
	return tuple(members...)
}

func tuple(members ...*term.Term) *term.Term {
	switch len(members) {
	case 0:
		return term.Nil
	case 1:
		return members[0]
	}
	return term.New(term.Tuple, "", members...)
}

func member(t *term.Term, i int) *term.Term {
	switch {
	case t.Kind != term.Tuple && i == 0:
		return t
	case t.Kind == term.Tuple && i < len(t.Args):
		return t.Args[i]
	}
	return term.Nil
}

// last returns a call's last result, which is its error if it has one.
func last(t *term.Term) *term.Term {
	if t.Kind == term.Tuple {
		return t.Args[len(t.Args)-1]
	}
	return t
}
