package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// change is how to put back a cell of the wiring after a run.
type change struct {
	cell   *term.Cell
	value  *term.Term
	fields int
}

func (m *Machine) newCell(name string, t *program.Type, value *term.Term) *term.Cell {
	born := m.tick()
	return &term.Cell{Value: value, Name: name, Type: t, ID: uint64(born), Born: born, BornWhen: m.pc}
}

func pointerTo(cell *term.Cell) *term.Term {
	return term.Seal(&term.Term{Kind: term.Pointer, Cell: cell})
}

// wired reports whether the cell belongs to the wiring and the wiring is over.
func (m *Machine) wired(cell *term.Cell) bool { return m.run != nil && cell.Born <= m.frozen }

func (m *Machine) touch(cell *term.Cell) {
	if m.wired(cell) {
		m.undo = append(m.undo, change{cell, cell.Value, len(cell.Fields)})
	}
}

// global returns a package variable. A library's is opaque; only its sentinel errors are known not to be nil.
func (m *Machine) global(name string, t *program.Type) *term.Cell {
	cell := m.globals[name]
	if cell == nil {
		symbol := program.SymbolOf(name)
		cell = &term.Cell{Value: term.Nil, Name: symbol.Name, Type: t, ID: program.HashText(name), BornWhen: logic.True}
		if home := m.prog.Package(symbol.Package); home != nil {
			cell.Value = embeddedIn(home, symbol.Name, t)
		} else {
			origin := effectkeys.Setting
			if slices.ContainsFunc(m.prog.Catalog.Rows(symbol), func(row *catalog.Row) bool { return row.Does == catalog.Randoms }) {
				origin = effectkeys.Random
			}
			cell.Value = term.Seal(&term.Term{Kind: term.Source, Text: name, Type: t, Extra: &term.Extra{Origin: origin}})
		}
		m.globals[name] = cell
	}
	return cell
}

// cellOf returns what a value points to. An opaque pointer gets a cell that holds the value itself,
// so a pointer to an unknown thing and the thing are one term.
func (m *Machine) cellOf(t *term.Term) *term.Cell {
	if t = t.Unboxed(); t.Kind == term.Pointer {
		return t.Cell
	}
	if t.Kind == term.Zero {
		return m.newCell("", nil, m.unknown("a field of a nil pointer"))
	}
	cell, ok := m.cells.get(t.Hash)
	if !ok {
		cell = &term.Cell{Value: t, Name: t.Label(), ID: t.Hash, Born: t.Born, BornWhen: logic.True}
		m.cells.set(t.Hash, cell)
	}
	return cell
}

func fieldNamed(cell *term.Cell, name string) *term.Cell {
	for _, field := range cell.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// fieldCell returns the cell of a field, which it splits off on first use.
func (m *Machine) fieldCell(cell *term.Cell, name string, t *program.Type) *term.Cell {
	field := fieldNamed(cell, name)
	if field == nil {
		field = &term.Cell{Value: m.field(cell.Value, name), Name: name, Type: t, ID: program.Mix(cell.ID, program.HashText(name)), Born: cell.Born, BornWhen: cell.BornWhen}
		m.touch(cell)
		cell.Fields = append(cell.Fields, field)
	}
	return field
}

// field selects a field of a struct value.
func (m *Machine) field(t *term.Term, name string) *term.Term {
	switch t.Kind {
	case term.Choice:
		return m.each(t, func(t *term.Term) *term.Term { return m.field(t, name) })
	case term.Struct:
		if !slices.Contains(t.Names, name) {
			return m.field(t.Args[0], name)
		}
	case term.Box:
		return m.field(t.Args[0], name)
	case term.Pointer:
		return m.read(m.fieldCell(t.Cell, name, nil))
	case term.Result:
		if value := m.resultField(t, name); value != nil {
			return value
		}
	}
	return term.FieldOf(t, name)
}

// attribute is field for a value that may be a pointer, an opaque one included.
func (m *Machine) attribute(t *term.Term, name string) *term.Term {
	return m.field(m.deref(t), name)
}

// read returns a cell's content as it is on the present route.
func (m *Machine) read(cell *term.Cell) *term.Term {
	if cell.Value.Kind == term.Choice && m.wired(cell) && cell.Run != m.run.number && cell.Run != -m.run.number {
		// What depends on how the wiring went is settled once for the whole run.
		m.touch(cell)
		here := m.pc
		m.pc = m.run.start
		cell.Value = m.narrow(cell.Value)
		m.pc = here
	}
	if cell.Value.Kind == term.Zero && cell.Type != nil && m.wired(cell) && cell.Run != m.run.number && m.prog.Underlying(cell.Type).Kind == summary.Map {
		// A map that is made on first use has been made by some earlier delivery.
		m.touch(cell)
		cell.Value = term.Seal(&term.Term{Kind: term.Map, Cell: &term.Cell{Value: term.Nil, ID: program.Mix(cell.ID, 1), Born: cell.Born, BornWhen: cell.BornWhen}})
	}
	value := m.narrow(cell.Value)
	if len(cell.Fields) == 0 {
		return value
	}
	m.spend(len(cell.Fields))
	names, values := make([]string, len(cell.Fields)), make([]*term.Term, len(cell.Fields))
	for i, field := range cell.Fields {
		names[i], values[i] = field.Name, m.read(field)
	}
	return term.WithFields(value, names, values)
}

// deref returns what t points to, or t if it is no pointer.
func (m *Machine) deref(t *term.Term) *term.Term {
	switch {
	case t.Kind == term.Choice:
		return m.each(m.narrow(t), func(t *term.Term) *term.Term {
			if t.Kind == term.Choice {
				return t
			}
			return m.deref(t)
		})
	case t.Kind == term.Box:
		return m.deref(t.Args[0])
	case t.Kind == term.Pointer:
		return m.read(t.Cell)
	case t.Opaque():
		if cell, ok := m.cells.get(t.Hash); ok {
			return m.read(cell)
		}
	}
	return t
}

// load is the program's own read of a variable.
func (m *Machine) load(address *term.Term) *term.Term {
	return m.each(m.nonNil(address), func(address *term.Term) *term.Term {
		if address.Kind != term.Pointer {
			return m.deref(address)
		}
		cell := address.Cell
		if m.wired(cell) && m.run.variables[cell.ID] {
			return m.readVariable(cell)
		}
		value := m.blankSetting(cell, m.read(cell))
		if m.wired(cell) && cell.Run != -m.run.number {
			cell.Run = m.run.number
		}
		if cell.Type != nil && cell.Type.Kind == summary.Signature && cell.Type.Name != "" && value.Opaque() {
			m.funcTypes[value.Hash] = cell.Type
		}
		if cell.Type != nil && cell.Type.Kind == summary.Bool {
			return m.flagged(cell.Name, value)
		}
		if m.wired(cell) && value.Constant() && remembers(cell.Type) && m.namesScope(cell.Name) {
			return term.New(term.Apply, Named, value, term.Text(cell.Name))
		}
		return value
	})
}

// nonNil drops the nil alternative of a value that is about to be dereferenced.
func (m *Machine) nonNil(t *term.Term) *term.Term {
	if t.Kind != term.Choice {
		return t
	}
	return m.prefer(t, func(t *term.Term) bool { return t.Kind != term.Zero })
}

// prefer gives the routes of the unwanted alternatives to the first wanted one, if there is one.
func (m *Machine) prefer(t *term.Term, wanted func(*term.Term) bool) *term.Term {
	var kept []term.Alt
	var spare logic.Cond
	for when, value := range t.Alts {
		if wanted(value) {
			kept = append(kept, term.Alt{When: when, Value: value})
		} else {
			spare = m.or(spare, when)
		}
	}
	if len(kept) == 0 || spare == logic.False {
		return t
	}
	kept[0].When = m.or(kept[0].When, spare)
	return choiceOf(kept)
}

// store is the program's own write of a variable.
func (m *Machine) store(address, value *term.Term) {
	for when, target := range m.nonNil(address).Alts {
		m.under(when, func() {
			cell := m.cellOf(target)
			if m.wired(cell) {
				m.noteWiredWrite(cell, value)
			}
			m.write(cell, value)
		})
	}
}

func (m *Machine) write(cell *term.Cell, value *term.Term) {
	m.touch(cell)
	switch {
	case cell.Type == bytesType && !cell.Value.Constant():
		cell.Value = term.New(term.Apply, "|", cell.Value, value)
	case m.pc == cell.BornWhen || m.run != nil && m.pc == m.run.start:
		cell.Value = value
	default:
		m.branched = append(m.branched, change{cell: cell, value: cell.Value})
		cell.Value = m.choose(m.within(m.pc, cell.BornWhen), value, cell.Value)
	}
	for _, field := range cell.Fields {
		m.write(field, m.field(value, field.Name))
	}
}

// bytesType marks the one cell that stands for all the bytes of a buffer.
var bytesType = &program.Type{}

// remembers reports whether a variable of this type could record what has been handled.
func remembers(t *program.Type) bool {
	return t != nil && (t.Kind == summary.Bool || t.Kind == summary.Int || t.Kind == summary.String || t.Kind == summary.Slice || strings.HasPrefix(t.Name, "time."))
}
