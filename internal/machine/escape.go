package machine

import (
	"cmp"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/term"
)

// escape finds the functions and handlers in a library's structs, such as a command's Run or a server's Handler.
func (m *Machine) escape(c *call) {
	var command string
	var search func(value *term.Term, name string, depth int)
	search = func(value *term.Term, name string, depth int) {
		inner := value.Unboxed()
		switch {
		case depth > 8 || inner.Opaque() || inner.Constant() || inner.Kind != term.List && m.wiring.escaped[value.Hash] && inner.Kind != term.Pointer:
		case name != "" && m.isHandler(value):
			m.wiring.escaped[value.Hash] = true
			m.addRoute(value, nil, "", "", nil)
		case name != "" && (inner.Kind == term.Func || inner.Kind == term.Bound):
			if m.wiring.escaped[value.Hash] = true; runsLater.In(name) && m.functionOf(value) != nil {
				m.wiring.pending = append(m.wiring.pending, pendingCall{name, command, m.pc, value})
			} else {
				m.noteHanded(c, value)
			}
		case inner.Kind == term.Pointer && name != "" && destinations.In(name):
			m.bindSetting(inner.Cell, name)
		case inner.Kind == term.Pointer && inner.Cell.Type != nil && inner.Cell.Type.Name != "" && !m.prog.Owns(inner.Cell.Type):
			search(m.read(inner.Cell), "", depth+1)
		case inner.Kind == term.Struct && (value.Kind != term.Box || !m.prog.Owns(value.Type)):
			if m.addTableRoute(c, inner) {
				return
			}
			for i, field := range inner.Names {
				if runsCommand.In(field) {
					command = m.commandName(inner)
				}
				search(inner.Args[i+1], field, depth+1)
			}
		case inner.Kind == term.Choice:
			for _, alt := range inner.Args {
				search(alt, name, depth+1)
			}
		case inner.Kind == term.List:
			for _, element := range m.elements(inner) {
				search(element, name, depth+1)
			}
		}
	}
	for _, value := range c.all() {
		search(value, "", 0)
	}
	m.noteHandedObjects(c)
}

var runsLater = catalog.Phrases{"run", "action", "exec", "start", "before", "on started leading"}

// destinations names the fields in which an option of a flag or configuration library holds the variable that it sets.
var destinations = catalog.Phrases{"^ destination $", "^ dest $", "^ target $", "^ config key $", "^ pointer $", "^ ptr $", "^ var $", "^ variable $"}

// bindSetting takes a variable that is still empty to be set by the library that holds its address.
func (m *Machine) bindSetting(cell *term.Cell, name string) {
	if cell.Value.Empty() && len(cell.Fields) == 0 {
		m.write(cell, m.leaf(effectkeys.Setting, cmp.Or(cell.Name, name), cell.Type))
	}
}

// commandName returns the name under which a command is run.
func (m *Machine) commandName(command *term.Term) string {
	use, _ := m.field(command, "Use").Literal()
	name, _ := m.field(command, "Name").Literal()
	return cmp.Or(use, name)
}
