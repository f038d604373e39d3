package machine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// snapshot copies all that a library could read through t, so that later writes do not change it.
// What belongs to the wiring stays behind its pointers.
func (m *Machine) snapshot(t *term.Term) *term.Term {
	budget := 400
	var copyOf func(t *term.Term, depth int) *term.Term
	content := func(cell *term.Cell, depth int) *term.Term { return copyOf(m.read(cell), depth+1) }
	copyOf = func(t *term.Term, depth int) *term.Term {
		if t.Constant() || t.Kind == term.Bool || depth > 8 || budget < 0 {
			return t
		}
		budget--
		switch t.Kind {
		case term.Choice:
			if t = m.narrow(t); t.Kind != term.Choice {
				return copyOf(t, depth)
			}
			return m.each(t, func(t *term.Term) *term.Term { return copyOf(t, depth+1) })
		case term.Pointer:
			if m.run == nil && (t.Cell.Type == nil || m.prog.Owns(t.Cell.Type)) || m.wired(t.Cell) && !m.libraryStruct(t.Cell) {
				return t
			}
			return content(t.Cell, depth)
		case term.Box, term.Struct, term.Tuple:
			out := &term.Term{Kind: t.Kind, Type: t.Type, Extra: t.Extra, Args: slices.Clone(t.Args)}
			for i, arg := range t.Args {
				if t.Kind != term.Struct || i > 0 || !arg.Opaque() {
					out.Args[i] = copyOf(arg, depth)
				}
			}
			return term.Seal(out)
		case term.List:
			slots := m.slots(t)
			for i, slot := range slots {
				slots[i].Cell = frozenCell(content(slot.Cell, depth))
			}
			return listOf(slots, t.Grade)
		case term.Map:
			copied := term.Nil
			for _, entry := range m.entries(t) {
				copied = withEntry(copied, entry.when, entry.key, copyOf(entry.value, depth+1))
			}
			return term.Seal(&term.Term{Kind: term.Map, Cell: frozenCell(copied)})
		}
		if cell, ok := m.cells.get(t.Hash); ok && t.Opaque() && (len(cell.Fields) > 0 || cell.Value != t) {
			if value := m.read(cell); value.Kind == term.Struct {
				if value = m.withoutUnchanged(value); value.Kind == term.Struct {
					return copyOf(value, depth+1)
				}
				return value
			} else if value.Hash != t.Hash {
				return value
			}
		}
		return t
	}
	result := copyOf(t, 0)
	m.spend(400 - budget)
	return result
}

// libraryStruct reports whether the cell holds a library's parameters or options.
func (m *Machine) libraryStruct(cell *term.Cell) bool {
	return cell.Type != nil && !m.prog.Owns(cell.Type) && cell.Type.Kind == summary.Struct
}

// withoutUnchanged drops the fields of an opaque struct that were only read.
func (m *Machine) withoutUnchanged(t *term.Term) *term.Term {
	var names []string
	var values []*term.Term
	for i, name := range t.Names {
		value := t.Args[i+1]
		if cell, ok := m.cells.get(value.Hash); value.Kind != term.Field || value.Text != name || ok && len(cell.Fields) > 0 {
			names, values = append(names, name), append(values, value)
		}
	}
	return term.WithFields(t.Args[0], names, values)
}

// frozenCell holds a value that never changes, so equal values make equal cells.
func frozenCell(value *term.Term) *term.Cell {
	return &term.Cell{Value: value, ID: value.Hash, Born: value.Born, BornWhen: logic.True}
}

// spelledOut gives the first-party structs in a payload all their fields, also those that are zero or opaque.
func (m *Machine) spelledOut(t *term.Term, depth int) *term.Term {
	switch {
	case depth > 6:
	case t.Kind == term.Box && t.Args[0].Kind != term.Choice && t.Args[0].Kind != term.Pointer && m.prog.Owns(t.Type) && len(m.structFields(t.Type)) > 0:
		var names []string
		var values []*term.Term
		for _, field := range m.structFields(t.Type) {
			value := m.field(t.Args[0], field.Name)
			if field.Type.Kind == summary.Struct && field.Embedded {
				value = m.spelledOut(term.Boxed(field.Type, value), depth).Unboxed()
			} else if field.Type.Kind == summary.Struct {
				value = m.spelledOut(term.Boxed(field.Type, value), depth+2).Unboxed()
			}
			names, values = append(names, field.Name), append(values, value)
			// The provider knows a key by the name that it is sent under.
			if sent, _, _ := strings.Cut(reflect.StructTag(field.Tag).Get("json"), ","); catalog.Words().Keys.In(sent) && !catalog.Words().Keys.In(field.Name) {
				names, values = append(names, sent), append(values, value)
			}
		}
		m.spend(len(names))
		return term.Boxed(t.Type, term.WithFields(t.Args[0], names, values))
	case t.Kind == term.Tuple || t.Kind == term.Encoded || t.Kind == term.Box || t.Kind == term.Struct:
		out := &term.Term{Kind: t.Kind, Type: t.Type, Extra: t.Extra, Args: slices.Clone(t.Args)}
		for i, arg := range t.Args {
			out.Args[i] = m.spelledOut(arg, depth+1)
		}
		return term.Seal(out)
	}
	return t
}
