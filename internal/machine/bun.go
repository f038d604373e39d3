package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

const bunPath = "uptrace/bun"

// readBunChain models the calls that make a query or add to one, which bun changes in place.
func (m *Machine) readBunChain(c *call) *term.Term {
	switch {
	case strings.HasPrefix(c.Name, "New"):
		query := m.made(c)
		m.note(query, term.Nil, c)
		return query
	case c.Name == "Clone":
		return m.derive(c)
	case c.Name == "Apply":
		return m.applyAll(c.recv, c.arg(0))
	case c.Name == "ApplyQueryBuilder":
		m.applyAll(c.recv, m.list(c.arg(0)))
		return c.recv
	case c.Name == "WhereGroup":
		group := *c
		group.args = []*term.Term{c.arg(0), m.applyAll(m.made(c), m.list(c.arg(1)))}
		return m.extend(&group)
	}
	return m.extend(c)
}

func (m *Machine) readBun(c *call) *term.Term {
	runner, subject := *c, term.Nil
	for _, l := range (&speller{Machine: m}).noted(c.recv) {
		if l.Name == "Model" {
			subject = l.arg(0)
		}
	}
	m.onRows(subject, func(row *term.Term) {
		m.runHook(row, "BeforeAppendModel", func(t *program.Type) *term.Term {
			if t.IsContext() {
				return c.arg(0)
			}
			return m.box(cmp.Or(c.recv.Type, t), c.recv)
		})
	})
	var q *bunQuery
	return m.runSpelled(&runner, func(s *speller) fragment {
		q = s.bunChain(c.recv)
		runner.recv = cmp.Or(q.conn, c.recv)
		return q.spelled()
	}, func(op *Op) *term.Term {
		if op.Access == nil {
			return m.answer(op, c)
		}
		if q.model != nil {
			op.Access.Model = q.model.table
		}
		targets := m.spread(c)[1:]
		wanted := len(targets) > 0 || strings.HasPrefix(c.Name, "Scan")
		switch {
		case len(targets) == 0 && q.model != nil && op.Access.Verb == Insert:
			m.fillKey(op, q.model)
		case len(targets) == 0 && (wanted || len(q.returning) > 0):
			targets = []*term.Term{subject}
		}
		many := m.scan(op, targets)
		op.outcome.err = m.errorOf(op, wanted && !many)
		return m.answer(op, c)
	})
}

func bunTags(field program.Field) (string, tags, bool) {
	name, settings := commaTag(field, "bun")
	switch {
	case settings.has("rel") || settings.has("m2m") || settings.has("scanonly") || field.Name == "BaseModel":
		return "-", settings, false
	case settings.has("embed"):
		return settings.value("embed"), settings, true
	}
	return flattened(field, cmp.Or(settings.value("column"), name), snakeCase(field.Name), settings)
}

// bunDialect is how bun and its forerunner go-pg differ in the models and values that they take.
type bunDialect struct {
	path     string
	tagged   tagging
	subquery func(*term.Term) fragment
}

// bunQuery is what the calls on a bun query have said.
type bunQuery struct {
	*speller
	draft
	dialect       bunDialect
	subject, conn *term.Term
	model         *record
	alias         string
	raw, on       fragment
	// sets are the assignments of Set, and overrides the values of Value by column.
	sets            []fragment
	overrides       map[string]fragment
	picked, omitted []string
	omitsZero       bool
	// withDeleted is set where soft-deleted rows count too.
	withDeleted bool
}

func (s *speller) newBunQuery(dialect bunDialect) *bunQuery {
	return &bunQuery{speller: s, dialect: dialect, subject: term.Nil, overrides: map[string]fragment{}}
}

func (s *speller) bunChain(query *term.Term) *bunQuery {
	q := s.newBunQuery(bunDialect{bunPath, bunTags, func(query *term.Term) fragment { return s.bunChain(query).spelled() }})
	steps := s.noted(query)
	for _, l := range steps {
		if l.Name == "Model" {
			q.readModel(l.arg(0))
		}
	}
	for l := range s.taking(steps) {
		q.take(l)
	}
	return q
}

func (q *bunQuery) readModel(subject *term.Term) {
	if q.subject, q.model = subject, q.recordOf(subject, bunTags); q.model == nil {
		return
	}
	q.alias = snakeCase(q.model.value.Type.Symbol().Name)
	for _, field := range q.structFields(q.model.value.Type) {
		if name, settings := commaTag(field, "bun"); field.Name == "BaseModel" {
			q.model.table.Name, q.alias = cmp.Or(settings.value("table"), name, q.model.table.Name), cmp.Or(settings.value("alias"), q.alias)
		}
	}
	q.table = quoted(q.model.table.Name) + " AS " + quoted(q.alias)
}

func (q *bunQuery) take(l step) {
	text := func(at int) fragment { return q.fillIn(l.arg(at), q.variadic(l), q.value, q.named) }
	names := func() (names []string) {
		for _, name := range q.variadic(l) {
			names = append(names, q.words(name))
		}
		return names
	}
	switch l.Name {
	case "NewSelect", "NewInsert", "NewUpdate", "NewDelete":
		q.verb = strings.ToUpper(l.Name[len("New"):])
	case "NewRaw":
		q.raw = text(0)
	case "Conn":
		q.conn = l.arg(0)
	case "Table":
		q.from = joined(", ", q.from, nameList(names()))
	case "TableExpr":
		q.from = joined(", ", q.from, text(0))
	case "ModelTableExpr":
		q.table = text(0).text
	case "With", "WithRecursive":
		q.with = append(q.with, joined(" AS ", plain(q.words(l.arg(0))), q.value(l.arg(1))))
	case "Column":
		q.picked, q.selected = append(q.picked, names()...), append(q.selected, nameList(names()))
	case "ColumnExpr":
		q.selected = append(q.selected, text(0))
	case "ExcludeColumn":
		q.omitted = append(q.omitted, names()...)
	case "Value":
		q.overrides[q.words(l.arg(0))] = text(1)
	case "Set":
		// An optional mark, such as a status, decides what a second delivery finds.
		set := text(0)
		if q.sets = append(q.sets, set); !slices.ContainsFunc(set.args, func(arg *term.Term) bool { return !arg.Unboxed().Constant() }) {
			q.depends(l.when)
		}
	case "SetColumn":
		q.sets = append(q.sets, joined(" = ", plain(q.words(l.arg(0))), text(1)))
	case "OmitZero":
		q.omitsZero = true
	case "Where":
		q.where = append(q.where, text(0))
	case "WhereOr":
		q.or(text(0))
	case "WhereGroup":
		inner := &bunQuery{speller: q.speller, dialect: q.dialect, model: q.model, alias: q.alias}
		for l := range q.taking(q.noted(l.arg(1))) {
			inner.take(l)
		}
		if group := connected("AND", inner.where...); strings.Contains(strings.ToUpper(q.words(l.arg(0))), "OR") {
			q.or(group)
		} else {
			q.where = append(q.where, group)
		}
	case "WherePK":
		q.wherePK(names())
	case "WhereAllWithDeleted", "WhereDeleted", "ForceDelete":
		q.withDeleted = true
	case "Join":
		q.joins = append(q.joins, text(0))
	case "JoinOn", "JoinOnOr":
		if n := len(q.joins); n > 0 && strings.Contains(strings.ToUpper(q.joins[n-1].text), " ON ") {
			q.joins[n-1] = joined(map[string]string{"JoinOn": " AND ", "JoinOnOr": " OR "}[l.Name], q.joins[n-1], bracketed(text(0)))
		} else if n > 0 {
			q.joins[n-1] = joined(" ON ", q.joins[n-1], bracketed(text(0)))
		}
	case "For":
		q.tail = []fragment{clause("FOR", "", text(0))}
	case "Returning":
		if list := text(0); !strings.EqualFold(list.text, "NULL") && list.text != "" {
			q.returning = append(q.returning, list)
		}
	case "On":
		q.on = text(0)
	case "Ignore":
		q.on = plain("CONFLICT DO NOTHING")
	case "Replace":
		q.verb = "REPLACE"
	case "SetValues", "WithQuery":
		q.lost()
	case "Bulk":
		q.wherePK(nil)
	}
}

func (q *bunQuery) wherePK(columns []string) {
	if q.model == nil {
		q.where = append(q.where, plain(sqlfacts.Hole))
		return
	} else if len(columns) == 0 {
		columns = q.model.primaryKey()
	}
	for _, column := range columns {
		q.where = append(q.where, compared(plain(quoted(column)), "=", q.named(column)))
	}
}

// named spells ?TableAlias and its kin, and ?column for the model's value.
func (q *bunQuery) named(name string) fragment {
	switch p := q.model.property(name); {
	case p != nil:
		return bound(p.value)
	case q.model == nil:
	case name == "TableAlias":
		return plain(quoted(q.alias))
	case name == "TableName":
		return plain(quoted(q.model.table.Name))
	case name == "Columns" || name == "TableColumns":
		return plain("*")
	case name == "PKs" || name == "TablePKs":
		return nameList(q.model.primaryKey())
	}
	return bound(q.unknown("a bound value"))
}

// value spells a name, safe SQL or a subquery, or binds any other value.
func (q *bunQuery) value(t *term.Term) fragment {
	t, own := q.madeBy(q.dialect.path, t)
	switch name, l := typeNameOf(t), stepOf(t); {
	case !own:
	case name == "Ident" || name == "Name":
		return plain(quoted(q.words(t)))
	case name == "Safe":
		return plain(q.words(t))
	case l.Callee == nil:
	case l.Name == "SafeQuery":
		return q.fillIn(l.arg(0), q.variadic(l), q.value, q.named)
	case l.Name == "In" || l.Name == "List" || l.Name == "NullZero" || l.Name == "Array":
		return bound(l.arg(0))
	case strings.HasSuffix(name, "Query"):
		return bracketed(q.dialect.subquery(t))
	}
	return bound(t)
}

func (q *bunQuery) spelled() fragment {
	if q.raw.text != "" {
		return q.raw
	}
	if at := slices.IndexFunc(q.fields(), func(p property) bool { return p.tags.has("softdelete") }); at >= 0 && !q.withDeleted && !q.inserts() {
		column := quoted(q.model.properties[at].name)
		if q.where = append(q.where, plain(column+" IS NULL")); q.verb == "DELETE" {
			q.verb, q.sets = "UPDATE", []fragment{plain(column + " = now()")}
		}
	}
	switch {
	case q.verb == "":
		return q.lost()
	case q.inserts():
		q.setColumns()
		q.tail, q.where = []fragment{q.conflict()}, nil
	case q.verb == "UPDATE":
		if len(q.sets) == 0 || len(q.picked)+len(q.omitted) > 0 || q.deref(q.subject).Kind == term.Map {
			q.setColumns()
		}
		for _, set := range q.sets {
			if column, value, found := strings.Cut(set.text, "="); found {
				q.set(column, fragment{value, set.args})
			} else {
				q.lost()
			}
		}
	}
	return q.statement(&q.draft)
}

func (q *bunQuery) fields() []property {
	if q.model == nil {
		return nil
	}
	return q.model.properties
}

// setColumns gives the statement the model's columns.
func (q *bunQuery) setColumns() {
	properties, known := q.properties(q.firstRow(q.subject), q.dialect.tagged)
	if !known || len(properties) == 0 {
		q.lost()
	}
	for _, p := range properties {
		value, overridden := q.overrides[p.name]
		generated := p.tags.has("autoincrement") || p.tags.has("identity") || p.tags.has("nullzero") || p.tags.has("default")
		switch {
		case len(q.picked) > 0 && !slices.Contains(q.picked, p.name) || slices.Contains(q.omitted, p.name):
		case overridden:
			q.assign(&q.draft, p.name, value, p.when)
		case q.inserts() && (generated && q.blank(p.value) || q.model != nil && q.leftToDatabase(q.model, p)):
		case !q.inserts() && (p.tags.has("pk") || p.tags.has("skipupdate") || q.omitsZero && !p.tags.has("usezero") && q.blank(p.value)):
		case p.tags.has("nullzero") && q.blank(p.value):
			q.assign(&q.draft, p.name, bound(term.Nil), p.when)
		default:
			q.assign(&q.draft, p.name, q.value(p.value), p.when)
		}
	}
}

func (q *bunQuery) conflict() fragment {
	on, sets := strings.ToUpper(q.on.text), joined(", ", q.sets...)
	if strings.Contains(on+sets.text, sqlfacts.Hole) {
		q.lost()
	}
	if sets.text == "" && strings.HasSuffix(on, " UPDATE") {
		sets = excluded(q.columns)
	}
	if strings.HasPrefix(on, "CONFLICT") {
		sets = clause("SET", "", sets)
	}
	if q.on.text == "" {
		return fragment{}
	}
	return joined(" ", plain("ON"), q.on, sets, clause("WHERE", "", connected("AND", q.where...)))
}
