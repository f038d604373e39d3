package machine

import (
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// namedStatements are those of the running code or, where a helper reads a file for its caller, of that.
func (m *Machine) namedStatements() map[string]string {
	pkg := m.place().Func.Package
	if f := m.frame; f != nil && f.caller != nil && !pkg.EmbedsSQL() && f.caller.fn.Package.EmbedsSQL() && slices.ContainsFunc(f.fn.Signature().Params(), isFileSystem) {
		pkg = f.caller.fn.Package
	}
	return pkg.NamedStatements()
}

func isFileSystem(t *program.Type) bool { return t.Name == "embed.FS" || t.Name == "io/fs.FS" }

func (m *Machine) statementNamed(name *term.Term) *term.Term {
	return m.each(m.narrow(name), func(name *term.Term) *term.Term {
		if text, ok := m.namedStatements()[name.Text]; ok && name.Kind == term.String {
			return term.Text(text)
		}
		return m.unknown("a named statement")
	})
}

// readNamedSQL models libraries that keep statements in .sql files, each under a "-- name:" line.
func (m *Machine) readNamedSQL(c *call) *term.Term {
	switch at := c.param(isString); {
	case strings.HasPrefix(c.Name, "Scan"):
		m.fillStatements(c.data()[0], c.args[len(c.args)-1])
		return term.Nil
	case strings.Contains(c.Name, "Parse"):
		return m.returning(c, m.statementsByName(c))
	case c.Name == "Raw":
		return m.returning(c, m.statementNamed(c.arg(at)))
	default:
		// The handle comes before the name, as the receiver would.
		direct := *c
		direct.recv, direct.args = c.arg(at-1), slices.Clone(c.args)
		if direct.args[at] = m.statementNamed(c.arg(at)); strings.HasPrefix(c.Name, "Prepare") {
			return m.prepare(&direct)
		}
		return m.query(&direct)
	}
}

// statementsByName is the map that goyesql parses. Knadh's holds each text in a struct.
func (m *Machine) statementsByName(c *call) *term.Term {
	all, statements := m.makeMap(), m.namedStatements()
	for _, name := range slices.Sorted(maps.Keys(statements)) {
		value := term.Text(statements[name])
		if strings.Contains(c.Package, "knadh") {
			value = pointerTo(m.newCell("", nil, term.WithFields(term.Nil, []string{"Query"}, []*term.Term{value})))
		}
		m.update(all, term.Text(name), value)
	}
	return all
}

// fillStatements gives each field of a struct that has a query tag its statement, as a text or prepared on db.
func (m *Machine) fillStatements(target, db *term.Term) {
	if target = m.narrow(target); target.Kind != term.Box || target.Args[0].Kind != term.Pointer {
		return
	}
	for _, field := range m.structFields(target.Type) {
		if name, _ := commaTag(field, "query"); name != "" && name != "-" {
			value := m.statementNamed(term.Text(name))
			if field.Type.Kind != summary.String {
				value = operator(prepared, db, value)
			}
			m.write(m.fieldCell(target.Args[0].Cell, field.Name, field.Type), value)
		}
	}
}

// embeddedIn returns what a package variable starts as: the script or statement that go:embed puts in it, or zero.
func embeddedIn(pkg *program.Package, variable string, t *program.Type) *term.Term {
	for _, embedding := range pkg.EmbeddedIn {
		if embedding.Variable == variable && t != nil && t.Name != "embed.FS" {
			if text := pkg.Embedded(embedding.File); text != "" {
				return term.Text(text)
			}
		}
	}
	return term.Nil
}
