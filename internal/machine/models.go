package machine

import (
	"cmp"
	"go/token"
	"reflect"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// property is an entry of a map, or a field of a struct, as a library stores it.
type property struct {
	name string
	// value is in an interface, so it shows its type.
	value *term.Term
	when  logic.Cond
	tags  tags
	field string
}

// tags are a field's settings by lower-case name. A name can be given more than once.
type tags map[string][]string

func (t tags) has(name string) bool { return t[name] != nil }

func (t tags) value(name string) string { return strings.Join(t[name], "") }

func (t tags) add(settings []string) tags {
	for _, setting := range settings {
		name, value, _ := strings.Cut(strings.TrimSpace(setting), ":")
		name = strings.ReplaceAll(strings.ToLower(name), "_", "")
		t[name] = append(t[name], value)
	}
	return t
}

// tagging is how a library maps a field: its column, "-" for none, or if inline the prefix of its own fields' columns.
type tagging func(program.Field) (column string, settings tags, inline bool)

// commaTag reads a tag of the form "name,option,option".
func commaTag(field program.Field, key string) (string, tags) {
	parts := strings.Split(reflect.StructTag(field.Tag).Get(key), ",")
	if strings.Contains(parts[0], ":") {
		return "", tags{}.add(parts)
	}
	return parts[0], tags{}.add(parts[1:])
}

// flattened is the tagging of libraries that take an embedded struct's fields as the outer one's.
func flattened(field program.Field, name, otherwise string, settings tags) (string, tags, bool) {
	if field.Embedded && name == "" {
		return "", settings, true
	}
	return cmp.Or(name, otherwise), settings, false
}

// properties lists a map's entries or a struct's fields. Known is false if the value is neither, or its keys do not show.
func (s *speller) properties(value *term.Term, tagged tagging) (all []property, known bool) {
	value = s.narrow(value)
	if value.Kind == term.Choice || value.Kind == term.Box && value.Type.Base().Kind == summary.Map {
		value = s.one(value)
	}
	inner := s.deref(value)
	switch {
	case inner.Kind == term.Map:
		known = true
		for _, entry := range s.entries(inner) {
			name := s.words(entry.key)
			all, known = append(all, property{name: name, value: entry.value, when: entry.when}), known && name != sqlfacts.Hole
		}
		return all, known
	case value.Kind == term.Box && len(s.structFields(value.Type)) > 0:
		return s.fieldsBy(tagged, value.Type, inner, "", 0), true
	}
	return nil, inner.Kind == term.Zero
}

const maxEmbedding = 6

func (m *Machine) fieldsBy(tagged tagging, t *program.Type, value *term.Term, prefix string, depth int) (all []property) {
	for _, field := range m.fieldsOfModel(t) {
		column, settings, inline := tagged(field)
		switch content := m.field(value, field.Name); {
		case column == "-" || !field.Embedded && !token.IsExported(field.Name):
		case inline && depth < maxEmbedding:
			all = append(all, m.fieldsBy(tagged, field.Type, m.deref(content), prefix+column, depth+1)...)
		default:
			all = append(all, property{prefix + column, m.box(field.Type, content), logic.True, settings, field.Name})
		}
	}
	return all
}

// fieldsOfModel is structFields, and also knows gorm.Model.
func (m *Machine) fieldsOfModel(t *program.Type) []program.Field {
	if named := t.Symbol(); named.Name == "Model" && strings.HasSuffix(named.Package, "/gorm") {
		deletedAt := &program.Type{Name: named.Package + ".DeletedAt"}
		return []program.Field{{Name: "ID", Tag: `gorm:"primaryKey"`, Type: program.NoType}, {Name: "DeletedAt", Type: deletedAt}}
	}
	return m.structFields(t)
}

// blank reports whether a value is known to be its type's zero.
func (m *Machine) blank(value *term.Term) bool { return m.narrow(value.Unboxed()).Empty() }

// firstRow looks through pointers and slices for the value that stands for a row, in an interface.
func (s *speller) firstRow(value *term.Term) *term.Term {
	if value = s.one(value); value.Kind != term.Box || value.Type.Base().Kind != summary.Slice {
		return value
	}
	element := s.prog.Underlying(value.Type.Base()).Elem()
	rows := s.elements(s.deref(value))
	if len(rows) == 0 {
		return s.box(element, term.Nil)
	}
	return s.one(s.box(element, rows[0]))
}
