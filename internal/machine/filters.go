package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// Equalities lists the columns that a filter ties to one value, or to one of a list.
func Equalities(filter *term.Term) []Set {
	if filter == nil || filter.Kind != term.Apply {
		return nil
	}
	switch args := filter.Args; {
	case filter.Text == sqlfacts.OpAnd:
		var all []Set
		for _, part := range args {
			all = append(all, Equalities(part)...)
		}
		return all
	case len(args) != 2 || filter.Text != sqlfacts.OpEqual && filter.Text != sqlfacts.OpIn:
	case args[0].Kind == term.Stored && args[1].Kind != term.Stored:
		if list := args[1].Unboxed(); filter.Text == sqlfacts.OpIn && list.Kind == term.List && len(list.Slots) == 1 {
			return []Set{{args[0].Text, list.Slots[0].Cell.Value}}
		}
		if filter.Text == sqlfacts.OpIn && listsConstants(args[1].Unboxed()) {
			return nil // a choice of states, as IN (1, 2) is, picks no row
		}
		return []Set{{args[0].Text, args[1]}}
	case args[1].Kind == term.Stored && args[0].Kind != term.Stored:
		return []Set{{args[1].Text, args[0]}}
	}
	return nil
}

func listsConstants(list *term.Term) bool {
	return list.Kind == term.List && !slices.ContainsFunc(list.Slots, func(slot term.Slot) bool { return !slot.Cell.Value.Unboxed().Constant() })
}
