package machine

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

const gormPath = "/gorm"

// gormQuery is what a chain of GORM calls has said.
type gormQuery struct {
	*speller
	draft
	// subject is the value given to Model, and model its record.
	subject *term.Term
	model   *record
	raw     fragment
	// conflict is a clause.OnConflict; suffix and modifier are what version 1 has in its place.
	conflict         *term.Term
	suffix, modifier string
	picked, omitted  []string
	// defaults, assigned and sets are the arguments of Attrs, Assign and the generic Set.
	defaults, assigned, sets []*term.Term
	// returned is a clause.Returning, and result a gorm.WithResult.
	returned, result *term.Term
	unscoped         bool
}

func (m *Machine) gormTags(field program.Field) (string, tags, bool) {
	tag := reflect.StructTag(field.Tag)
	settings := tags{}.add(strings.Split(tag.Get("sql")+";"+tag.Get("gorm"), ";"))
	switch {
	case settings.has("-") && settings.value("-") != "migration":
		return "-", settings, false
	case field.Embedded && m.prog.Method(field.Type, "Value") == nil || settings.has("embedded"):
		return settings.value("embeddedprefix"), settings, true
	}
	related := field.Type.Base()
	if related.Kind == summary.Slice && m.prog.Method(related, "Value") == nil {
		related = m.prog.Underlying(related).Elem()
	}
	if len(m.structFields(related)) > 0 && m.prog.Method(related, "Value") == nil && !settings.has("serializer") && !settings.has("type") {
		settings.add([]string{gormAssociation})
	}
	return cmp.Or(settings.value("column"), snakeCase(field.Name)), settings, false
}

// gormAssociation is the tag that gormTags gives a field which holds rows of another table.
const gormAssociation = "association"

func (s *speller) gormRecord(value *term.Term) *record {
	r := s.recordOf(value, s.gormTags)
	if r == nil {
		return nil
	}
	if r.primaryKey() == nil && r.property("id") != nil {
		r.addToKey(primaryKeyName, "id").Primary = true
	}
	if name := s.runHook(r.value, "TableName", func(*program.Type) *term.Term { return s.unknown("a namer") }); name.Kind != term.Zero {
		r.table.Name = s.words(name)
	}
	return r
}

// gormChain reads a handle's history. Without a Model, the destination gives the table.
func (s *speller) gormChain(handle, destination *term.Term) *gormQuery {
	q := &gormQuery{speller: s, subject: destination}
	steps := s.noted(handle)
	for _, l := range steps {
		if l.Name == "Model" {
			q.subject = l.arg(0)
		} else if l.Name == "G" {
			q.subject = term.Boxed(l.typeArgs[0], term.Nil)
		}
	}
	q.model = s.gormRecord(q.subject)
	for l := range s.taking(steps, "Debug", "WithContext", "Preload") {
		q.take(l)
	}
	if q.model != nil {
		q.table = cmp.Or(q.table, quoted(q.model.table.Name))
	}
	if column := q.softDeletes(); column != "" {
		q.where = append(q.where, plain(quoted(column)+" IS NULL"))
	}
	return q
}

func (q *gormQuery) take(l step) {
	all := append(slices.Clone(l.args[:max(len(l.args)-1, 0)]), q.variadic(l)...)
	switch l.Name {
	case "Table":
		q.table = q.words(l.arg(0))
	case "Raw":
		q.raw = q.text(all)
	case "Where":
		q.where = append(q.where, q.filter(all))
	case "Not":
		q.where = append(q.where, clause("NOT", "", bracketed(q.filter(all))))
	case "Or":
		q.or(q.filter(all))
	case "Joins", "InnerJoins":
		if join := q.text(all); strings.Contains(join.text, " ") {
			q.joins = append(q.joins, join)
		}
	case "Select":
		q.picked, q.selected = q.names(all), []fragment{q.text(all)}
		if len(q.selected[0].args) == 0 {
			q.selected = []fragment{nameList(q.picked)}
		}
	case "Omit":
		q.omitted = q.names(all)
	case "Unscoped":
		q.unscoped = true
	case "Attrs":
		q.defaults = all
	case "Assign":
		q.assigned = all
	case "Set":
		option, _ := l.arg(0).Literal()
		if l.Sig.Variadic || strings.HasSuffix(option, "_option") || strings.HasSuffix(option, "_modifier") {
			q.depends(l.when)
		}
		if l.Sig.Variadic {
			q.sets = append(q.sets, all...)
			break
		}
		switch option {
		case "gorm:insert_option":
			q.suffix = q.words(l.arg(1))
		case "gorm:insert_modifier":
			q.modifier = q.words(l.arg(1))
		case "gorm:query_option":
			q.tail = []fragment{plain(q.words(l.arg(1)))}
		}
	case "Clauses", "G":
		for _, one := range q.variadic(l) {
			q.clause(q.one(one))
		}
	}
}

func (q *gormQuery) clause(t *term.Term) {
	switch name := typeNameOf(t); {
	case name == "OnConflict":
		q.conflict = t
	case name == "Locking":
		if strings.HasSuffix(strings.ToUpper(q.words(q.attribute(t, "Strength"))), "UPDATE") {
			q.tail = []fragment{plain("FOR UPDATE")}
		}
	case name == "Returning":
		q.returned = t
	case name == "Insert":
		q.modifier = q.words(q.attribute(t, "Modifier"))
	case name == "result":
		q.result = t
	case name == "Where":
		q.where = append(q.where, q.tests(t))
	case name == "Expr" || gormOperators[name] != "":
		q.where = append(q.where, q.value(t))
	case name == "" && stepOf(t).Callee == nil:
		q.lost()
	}
}

// names lists the columns in strings and slices of strings.
func (q *gormQuery) names(args []*term.Term) (names []string) {
	for _, arg := range args {
		if arg.Unboxed().Kind == term.List {
			names = append(names, q.names(q.members(arg))...)
			continue
		}
		for name := range strings.SplitSeq(q.words(arg), ",") {
			names = append(names, q.model.column(strings.TrimSpace(name)))
		}
	}
	return names
}

// softDeletes returns the column that marks a row as deleted, or "".
func (q *gormQuery) softDeletes() string {
	if q.model != nil && !q.unscoped {
		for _, p := range q.model.properties {
			if typeNameOf(p.value) == "DeletedAt" {
				return p.name
			}
		}
	}
	return ""
}

// text spells SQL that is followed by its values, which may have names.
func (q *gormQuery) text(args []*term.Term) fragment {
	if len(args) == 0 {
		return fragment{}
	}
	return q.fillIn(args[0], args[1:], q.value, func(name string) fragment {
		if value := term.PartNamed(tuple(q.snapshots(args[1:])...), name); value != nil {
			return q.value(value)
		}
		return fragment{}
	})
}

// filter spells any form of condition: SQL, a map, a struct, a clause, a group or a primary key.
func (q *gormQuery) filter(args []*term.Term) fragment {
	if len(args) == 0 {
		return fragment{}
	}
	first, own := q.madeBy(gormPath, q.one(args[0]))
	switch text := q.words(first); {
	case typeNameOf(first) == "DB":
		return connected("AND", q.gormChain(first, term.Nil).where...)
	case own:
		return q.value(first)
	case first.Kind == term.Box && first.Type.Base().Kind == summary.Map:
		return q.comparisons(first, "=", q.value)
	case first.Kind == term.Box && len(q.structFields(first.Type)) > 0:
		var tests []fragment
		for _, set := range q.given(args[:1]) {
			tests = append(tests, compared(plain(quoted(set.name)), "=", bound(set.value)))
		}
		return connected("AND", tests...)
	case first.Kind == term.Box && (typeNameOf(first) != "string" || len(args) == 1 && text == sqlfacts.Hole):
		key := []string{"id"}
		if q.model != nil {
			key = append(q.model.primaryKey(), "id")
		}
		return compared(plain(quoted(key[0])), "=", bound(first))
	case len(args) == 2 && bareName.MatchString(text):
		return compared(plain(quoted(text)), "=", q.value(args[1]))
	}
	return q.text(args)
}

// given lists a column and its value, the entries of maps, and the fields of structs that are not zero.
func (q *gormQuery) given(args []*term.Term) (all []property) {
	if len(args) == 2 && (args[0].Kind != term.Box || args[0].Type.Kind == summary.String) {
		return []property{{name: q.model.column(q.words(args[0])), value: args[1], when: logic.True}}
	}
	for _, arg := range args {
		properties, known := q.properties(arg, q.gormTags)
		if !known {
			q.lost()
		}
		for _, p := range properties {
			if p.field == "" {
				p.name = q.model.column(p.name)
			} else if p.tags.has(gormAssociation) || q.blank(p.value) && !slices.Contains(q.picked, p.name) && !slices.Contains(q.picked, "*") {
				continue
			}
			all = append(all, p)
		}
	}
	return all
}

var gormOperators = map[string]string{"Eq": "=", "Neq": "<>", "Gt": ">", "Gte": ">=", "Lt": "<", "Lte": "<=", "Like": "LIKE", "IN": "IN"}

// value spells an expression or a subquery, or binds any other value.
func (q *gormQuery) value(t *term.Term) fragment {
	t, own := q.madeBy(gormPath, t)
	part := func(name string) *term.Term { return q.attribute(t, name) }
	switch name, l := typeNameOf(t), stepOf(t); {
	case !own || name == "DeletedAt":
		return bound(t)
	case l.Callee != nil && l.Name == "Expr":
		return q.text(append(l.args[:1:1], q.variadic(l)...))
	case l.Callee != nil && l.Owner == "" && (l.Name == "And" || l.Name == "Or"):
		return connected(strings.ToUpper(l.Name), spellAll(q.variadic(l), q.value)...)
	case name == "DB":
		inner := q.gormChain(t, term.Nil)
		return bracketed(inner.selection())
	case name == "Expr" || name == "NamedExpr":
		return q.text(append([]*term.Term{part("SQL")}, q.members(part("Vars"))...))
	case name == "Column":
		table := q.words(part("Table"))
		if !bareName.MatchString(table) {
			table = ""
		}
		return plain(quoted(strings.TrimPrefix(table+"."+q.words(part("Name")), ".")))
	case gormOperators[name] != "":
		column, against := plain(quoted(q.words(part("Column")))), q.value(part("Value"))
		if typeNameOf(part("Column")) == "Column" {
			column = q.value(part("Column"))
		}
		if name == "IN" {
			against = bound(part("Values"))
		}
		return compared(column, gormOperators[name], against)
	}
	return plain(sqlfacts.Hole)
}

// tests spells a clause.Where.
func (q *gormQuery) tests(where *term.Term) fragment {
	return connected("AND", spellAll(q.members(q.attribute(where, "Exprs")), q.value)...)
}

func (q *gormQuery) selection() fragment {
	if q.raw.text != "" {
		return q.raw
	}
	return q.sql()
}
