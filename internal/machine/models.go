package machine

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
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
	case tagged != nil && value.Kind == term.Box && len(s.structFields(value.Type)) > 0:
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
	if named := t.Symbol(); named.Name == "Model" && !m.prog.Owns(t) && strings.HasSuffix(named.Package, "/gorm") {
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

// record is a struct that an ORM stores, with the table that its tags describe.
type record struct {
	// value is the struct or a pointer to it, in an interface.
	value      *term.Term
	table      *sqlfacts.Table
	properties []property
}

// recordOf looks through pointers and slices for a first-party struct, or returns nil.
func (s *speller) recordOf(value *term.Term, tagged tagging) *record {
	if s.narrow(value).Kind != term.Box && s.narrow(value).Kind != term.Choice {
		return nil
	}
	if value = s.firstRow(value); value.Kind != term.Box || len(s.structFields(value.Type)) == 0 {
		return nil
	}
	r := &record{value: value, table: &sqlfacts.Table{Name: plural(snakeCase(value.Type.Symbol().Name))}}
	r.properties, _ = s.properties(value, tagged)
	for _, p := range r.properties {
		r.readKeyTags(p)
	}
	return r
}

func plural(noun string) string {
	switch {
	case strings.HasSuffix(noun, "y") && !strings.ContainsAny(noun[max(len(noun)-2, 0):len(noun)-1], "aeiou"):
		return noun[:len(noun)-1] + "ies"
	case strings.HasSuffix(noun, "ss") || strings.HasSuffix(noun, "us") || strings.HasSuffix(noun, "x") || strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "sh"):
		return noun + "es"
	}
	return strings.TrimSuffix(noun, "s") + "s"
}

// readKeyTags adds the keys that an ORM's tags declare. Fields that share an index's name form one key.
func (r *record) readKeyTags(p property) {
	if p.tags.has("primarykey") || p.tags.has("pk") {
		r.addToKey(primaryKeyName, p.name).Primary = true
	}
	for _, tag := range []string{"unique", "uniqueindex", "index"} {
		for _, index := range p.tags[tag] {
			name, rest, _ := strings.Cut(index, ",")
			options := tags{}.add(strings.Split(rest, ","))
			if tag == "index" && !options.has("unique") && !strings.EqualFold(options.value("class"), "unique") {
				continue
			}
			if key := r.addToKey(cmp.Or(name, options.value("composite"), p.name), p.name); options.has("where") {
				key.Where = &sqlfacts.Expr{}
			}
		}
	}
}

const primaryKeyName = "primary key"

func (r *record) addToKey(name, column string) *sqlfacts.Key {
	at := slices.IndexFunc(r.table.Keys, func(key sqlfacts.Key) bool { return key.Name == name })
	if at < 0 {
		at, r.table.Keys = len(r.table.Keys), append(r.table.Keys, sqlfacts.Key{Name: name})
	}
	key := &r.table.Keys[at]
	if !slices.Contains(key.Columns, column) {
		key.Columns = append(key.Columns, column)
	}
	return key
}

func (r *record) primaryKey() []string {
	for _, key := range r.table.Keys {
		if key.Primary {
			return key.Columns
		}
	}
	return nil
}

// property finds a column by its own name or its field's.
func (r *record) property(name string) *property {
	if r != nil {
		if at := slices.IndexFunc(r.properties, func(p property) bool { return p.name == name || p.field == name }); at >= 0 {
			return &r.properties[at]
		}
	}
	return nil
}

// column returns the column that a field's name stands for, and any other name as it is.
func (r *record) column(name string) string {
	if p := r.property(name); p != nil {
		return p.name
	}
	return name
}

// nonZero returns the condition under which a value is not known to be its type's zero.
func (m *Machine) nonZero(value *term.Term) logic.Cond {
	return m.where(m.narrow(value.Unboxed()), func(t *term.Term) logic.Cond { return logic.Of(!t.Empty()) })
}

// filled reports whether a value is not its type's zero, and depends on that where routes differ.
func (s *speller) filled(value *term.Term) bool {
	when := s.nonZero(value)
	if !s.logic.Meets(when, s.pc) {
		return false
	}
	s.depends(when)
	return true
}

// byPrimaryKey tests those columns of the record's key that have a value.
func (s *speller) byPrimaryKey(r *record) (tests []fragment) {
	for _, p := range r.properties {
		if slices.Contains(r.primaryKey(), p.name) && s.filled(p.value) {
			tests = append(tests, compared(plain(quoted(p.name)), "=", bound(p.value)))
		}
	}
	return tests
}

// leftToDatabase reports whether an insert gives a column no value that could collide: a zero primary key, or NULL in a key.
func (s *speller) leftToDatabase(r *record, p property) bool {
	isNull := p.value.Kind == term.Box && p.value.Type.Kind == summary.Pointer || strings.HasPrefix(typeNameOf(p.value), "Null")
	return slices.ContainsFunc(r.table.Keys, func(key sqlfacts.Key) bool {
		return slices.Contains(key.Columns, p.name) && (key.Primary && len(key.Columns) == 1 && !s.filled(p.value) || isNull && s.blank(p.value))
	})
}

// unseenSerial reports whether an integer key is that of a record which a caller out of sight has made. A new record leaves it zero.
func (m *Machine) unseenSerial(p property) bool {
	value := p.value.Unboxed()
	root := value.Root()
	return p.value.Kind == term.Box && p.value.Type.Kind == summary.Int && !strings.EqualFold(p.tags.value("autoincrement"), "false") &&
		value.Kind == term.Field && value.Text == p.field && root.Kind == term.Source && root.Origin == effectkeys.Setting && root.Num >= 0 && m.root.Package.Name != "main"
}

// fillKey gives an inserted record the key that the database makes, or that it has for the row already.
func (m *Machine) fillKey(op *Op, r *record) {
	key := r.primaryKey()
	if len(key) != 1 || r.value.Args[0].Kind != term.Pointer || !m.blank(r.property(key[0]).value) && (op.Access.Verb != Insert || op.Access.Conflict != nil || !m.unseenSerial(*r.property(key[0]))) {
		return
	}
	value := m.leaf(effectkeys.Random, "the id that the database hands out", nil)
	if conflict := op.Access.Conflict; conflict != nil && !conflict.Ignore {
		value = m.of(term.Column, op, key[0])
	}
	m.setField(r.value.Type, r.value.Args[0].Cell, r.property(key[0]).field, value)
}

// setField stores a value in a struct's field, which an embedded struct may hold, and reports whether there is one.
func (m *Machine) setField(t *program.Type, cell *term.Cell, name string, value *term.Term) bool {
	for _, field := range m.fieldsOfModel(t) {
		if field.Name == name {
			m.write(m.fieldCell(cell, name, field.Type), value)
			return true
		}
		if field.Embedded && field.Type.Kind == summary.Struct && m.setField(field.Type, m.fieldCell(cell, field.Name, field.Type), name, value) {
			return true
		}
	}
	return false
}

// runHook calls a method of a model, if it has one. Argument makes what the method takes.
func (m *Machine) runHook(model *term.Term, name string, argument func(*program.Type) *term.Term) *term.Term {
	if model.Kind != term.Box || !m.prog.Owns(model.Type) || m.prog.Method(model.Type, name) == nil {
		return term.Nil
	}
	var args []*term.Term
	for _, t := range m.prog.Method(model.Type, name).Sig.Params() {
		args = append(args, argument(t))
	}
	if model.Args[0].Kind == term.Zero {
		model = term.Boxed(model.Type.Base(), term.Nil)
	}
	result := term.Nil
	m.under(logic.True, func() { result = m.callByName(model, name, args...) })
	return result
}

// onRows runs body on each pointer to a struct that a value is or holds. A slice's elements change in place.
func (m *Machine) onRows(value *term.Term, body func(row *term.Term)) {
	for when, value := range m.narrow(value).Alts {
		switch {
		case value.Kind != term.Box:
		case value.Type.Base().Kind != summary.Slice:
			m.under(when, func() { body(value) })
		default:
			element := m.prog.Underlying(value.Type.Base()).Elem()
			for _, slot := range m.slots(m.deref(value)) {
				row := term.Boxed(program.PointerTo(element), pointerTo(slot.Cell))
				if element.Kind == summary.Pointer {
					row = term.Boxed(element, m.read(slot.Cell))
				}
				m.under(m.logic.And(when, slot.When), func() { body(row) })
			}
		}
	}
}
