package machine

import (
	"slices"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// A handler may seem to do nothing because its feature is off until someone sets it up at run time, or
// because its timer only wakes a loop that waits for something else. It is then walked again, woken:
// what the wiring has left blank may have any value, and a select may take any case.

// dormant reports whether a walk has been held back in such a way, and has found nothing that the handler does.
func (m *Machine) dormant() bool {
	e := m.run.entry
	return m.run.heldBack && !m.run.woken && m.run.delivery.Kind != catalog.Request && !e.Probe && e.Func.Reach()&program.Operates != 0 &&
		!slices.ContainsFunc(m.ops, func(op *Op) bool {
			return (op.changes() || op.Kind == Unfollowed) && op.Passes(e.Func)
		})
}

// blankSetting returns what a woken walk reads from a text or a switch that the wiring has left blank, or else the value itself.
func (m *Machine) blankSetting(cell *term.Cell, value *term.Term) *term.Term {
	if !m.wired(cell) || !value.Empty() || cell.Run == -m.run.number || cell.Type == nil || cell.Type.Kind != summary.String && cell.Type.Kind != summary.Bool {
		return value
	}
	if m.run.heldBack = true; !m.run.woken {
		return value
	}
	return term.Seal(&term.Term{Kind: term.Source, Text: cell.Name, Type: cell.Type, Num: -1 - int64(cell.ID>>2), Extra: &term.Extra{Origin: effectkeys.Setting, Pos: m.pos()}})
}
