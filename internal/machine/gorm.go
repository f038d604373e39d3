package machine

import (
	"cmp"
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

// record is a struct that an ORM stores, with the table that its tags describe.
type record struct {
	value *term.Term
	table *sqlfacts.Table
}

// recordOf looks through pointers and slices for a first-party struct.
func (m *Machine) recordOf(value *term.Term) *record {
	if value = m.narrow(value); value.Kind != term.Box {
		return nil
	}
	t, inner := value.Type, value.Args[0]
	if t.Base().Kind == summary.Slice {
		t = m.prog.Underlying(t.Base()).Elem()
		inner = append(m.elements(m.deref(inner)), term.Nil)[0]
	}
	if len(m.structFields(t)) == 0 {
		return nil
	}
	r := &record{term.Boxed(t, inner), &sqlfacts.Table{Name: plural(snakeCase(t.Symbol().Name))}}
	m.under(logic.True, func() {
		if name := m.callByName(term.Boxed(t.Base(), term.Nil), "TableName"); name != nil {
			r.table.Name = m.words(name)
		}
	})
	m.readKeyTags(r.table, t)
	if !slices.ContainsFunc(r.table.Keys, func(key sqlfacts.Key) bool { return key.Primary }) {
		r.table.Keys = append(r.table.Keys, sqlfacts.Key{Columns: []string{"id"}, Primary: true})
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

// readKeyTags adds the keys that GORM's and bun's tags declare. Fields that share an index's name form one key.
func (m *Machine) readKeyTags(table *sqlfacts.Table, t *program.Type) {
	add := func(name, column string, primary bool) {
		at := slices.IndexFunc(table.Keys, func(key sqlfacts.Key) bool { return key.Name == name })
		if at < 0 {
			at, table.Keys = len(table.Keys), append(table.Keys, sqlfacts.Key{Name: name, Primary: primary})
		}
		table.Keys[at].Columns = append(table.Keys[at].Columns, column)
	}
	for _, field := range m.structFields(t) {
		if field.Embedded && field.Type.Kind == summary.Struct {
			m.readKeyTags(table, field.Type)
		}
		column, tag := columnOf(field), reflect.StructTag(field.Tag)
		for _, setting := range slices.Concat(strings.Split(tag.Get("gorm"), ";"), strings.Split(tag.Get("bun"), ",")) {
			key, value, _ := strings.Cut(strings.TrimSpace(setting), ":")
			name, options, _ := strings.Cut(value, ",")
			switch key = strings.ReplaceAll(strings.ToLower(key), "_", ""); {
			case key == "primarykey" || key == "pk":
				add("primary key", column, true)
			case key == "unique" || key == "uniqueindex" || key == "index" && strings.Contains(strings.ToLower(options), "unique"):
				add(cmp.Or(name, column), column, false)
			case key == "table":
				table.Name = name
			}
		}
	}
}

func (r *record) primaryKey() []string {
	return r.table.Keys[slices.IndexFunc(r.table.Keys, func(key sqlfacts.Key) bool { return key.Primary })].Columns
}

// fieldsOf returns the record's columns; with set, only those that are not zero.
func (m *Machine) fieldsOf(r *record, set bool) []Set {
	var out []Set
	for _, column := range m.columnsOf(r.value) {
		if column.Column == "model" {
			column = Set{"id", m.field(column.Value, "ID")}
		}
		if !m.narrow(column.Value).Empty() || !set && !slices.Contains(r.primaryKey(), column.Column) {
			out = append(out, Set{column.Column, m.snapshot(column.Value)})
		}
	}
	return out
}

// byPrimaryKey filters on the record's key, if it has one.
func (m *Machine) byPrimaryKey(r *record) (filters []fragment) {
	for _, column := range m.fieldsOf(r, true) {
		if slices.Contains(r.primaryKey(), column.Column) {
			filters = append(filters, comparison(column.Column, "=", bound(column.Value)))
		}
	}
	return filters
}

// gormQuery is what a chain of GORM calls has said.
type gormQuery struct {
	draft
	model    *record
	raw      fragment
	conflict *term.Term
}

func (m *Machine) gormChain(c *call) *gormQuery {
	q := &gormQuery{}
	for _, l := range m.chain(c.recv) {
		switch l.name {
		case "Model":
			q.model = m.recordOf(l.arg(0))
		case "Table":
			q.table = m.words(l.arg(0))
		case "Raw":
			q.raw = m.raw(l.arg(0), l.rest(1))
		case "Where":
			q.where = append(q.where, m.gormFilter(l.args))
		case "Not":
			q.where = append(q.where, clause("NOT", "", bracketed(m.gormFilter(l.args))))
		case "Or":
			q.where = []fragment{joined(" OR ", bracketed(joined(" AND ", q.where...)), m.gormFilter(l.args))}
		case "Joins":
			if join := m.raw(l.arg(0), l.rest(1)); strings.Contains(join.text, " ") {
				q.joins = append(q.joins, join)
			}
		case "Clauses", "G":
			for _, arg := range l.args {
				if arg.Kind == term.Box && arg.Type.Symbol().Name == "OnConflict" {
					q.conflict = arg.Unboxed()
				} else if arg.Kind == term.Box && arg.Type.Symbol().Name == "Locking" {
					q.tail = append(q.tail, plain("FOR UPDATE"))
				}
			}
		}
	}
	return q
}

func (m *Machine) gormFilter(args []*term.Term) fragment {
	if len(args) == 0 {
		return fragment{}
	}
	sets := m.columnsOf(args[0])
	if r := m.recordOf(args[0]); r != nil {
		sets = m.fieldsOf(r, true)
	}
	var parts []fragment
	for _, set := range sets {
		parts = append(parts, comparison(set.Column, "=", bound(set.Value)))
	}
	switch text := m.words(args[0]); {
	case len(sets) > 0:
		return joined(" AND ", parts...)
	case text == sqlfacts.Hole || args[0].Unboxed().Kind == term.Int:
		return comparison("id", "=", bound(args[0]))
	case len(args) == 2 && !strings.ContainsAny(text, " ?@"):
		return comparison(text, "=", bound(args[1]))
	}
	return m.raw(args[0], args[1:])
}

func (m *Machine) readGORM(c *call) *term.Term {
	q := m.gormChain(c)
	args := m.spread(c)[len(c.args)-len(c.data()):]
	subject := link{args: args}
	target := m.recordOf(subject.arg(0))
	if q.model = cmp.Or(q.model, target); q.model != nil {
		q.table = cmp.Or(q.table, q.model.table.Name)
	}
	run := func(sql fragment, finish func(*Op)) *term.Term {
		return m.runBuilt(c, sql, func(op *Op) *term.Term {
			if q.model != nil && op.Access != nil {
				op.Access.Model = q.model.table
			}
			if finish != nil && op.Access != nil {
				finish(op)
			}
			return m.answer(op, c)
		})
	}
	switch c.Name {
	case "Exec":
		return run(m.raw(subject.arg(0), subject.rest(1)), nil)
	case "Create", "CreateInBatches", "Save":
		return run(m.gormInsert(q, target, subject.arg(0), c.Name == "Save"), func(op *Op) {
			if c.Name == "Save" && op.Access.Conflict != nil {
				op.Access.Conflict.Implied = true
			}
			m.fillSerialID(target)
		})
	case "Update", "UpdateColumn", "Updates", "UpdateColumns", "Delete":
		return run(m.gormChange(q, c.Name, subject, target), nil)
	case "Count":
		q.selected = []fragment{plain("count(*)")}
	case "Pluck":
		q.selected, subject.args = []fragment{plain(m.words(subject.arg(0)))}, subject.rest(1)
	}
	q.where = append(q.where, m.gormFilter(subject.rest(1)))
	sql := q.sql()
	if q.raw.text != "" {
		sql = q.raw
	}
	return run(sql, func(op *Op) {
		if len(args) > 0 {
			m.scan(op, subject.args[:1])
		}
		op.outcome.err = m.errorOf(op, c.Name == "First" || c.Name == "Take" || c.Name == "Last")
		if c.Name == "FirstOrCreate" && target != nil {
			m.gormCreateMissing(q, op, target)
		}
	})
}

// gormCreateMissing is the second half of FirstOrCreate: an insert of what the look-up did not find.
func (m *Machine) gormCreateMissing(q *gormQuery, read *Op, target *record) {
	count, err := term.Nil, read.outcome.err
	m.under(m.logic.And(read.outcome.rows.Not(), m.isNil(err)), func() {
		a := &Access{Store: read.Access.Store, Verb: Insert, Model: q.model.table, Sets: append(Equalities(read.Access.Where), m.fieldsOf(target, true)...)}
		op := m.access(a)
		op.Tx = read.Tx
		m.settle(op, m.mayFail(op), logic.True)
		count, err = m.choose(m.pc, m.countOf(op), count), m.choose(m.pc, op.outcome.err, err)
	})
	read.outcome.count, read.outcome.err = count, err
}

func (m *Machine) gormInsert(q *gormQuery, r *record, value *term.Term, saves bool) fragment {
	q.verb, q.where = "INSERT", nil
	sets := m.columnsOf(value)
	if r != nil {
		m.under(logic.True, func() { m.callByName(r.value, "BeforeCreate", m.unknown("tx")) })
		sets = m.fieldsOf(r, false)
	}
	var all []fragment
	for _, set := range sets {
		q.set(set.Column, bound(set.Value))
		all = append(all, plain("excluded."+set.Column))
	}
	var target []string
	action := clause("DO UPDATE SET", "", assignments(q.columns, all))
	switch {
	case q.conflict != nil:
		for _, column := range m.elements(m.field(q.conflict, "Columns")) {
			target = append(target, m.words(m.field(column, "Name")))
		}
		if m.field(q.conflict, "DoNothing") == term.True {
			action = plain("DO NOTHING")
		} else if updates := m.field(q.conflict, "DoUpdates").Unboxed(); updates.Kind == term.Call && updates.Callee.Name == "Assignments" {
			d := &draft{}
			for _, set := range m.columnsOf(updates.Args[0]) {
				d.set(set.Column, m.expression(set.Value))
			}
			action = clause("DO UPDATE SET", "", assignments(d.columns, d.values))
		}
	case !saves || r == nil || len(m.byPrimaryKey(r)) == 0:
		return q.sql()
	}
	if len(target) == 0 && r != nil && action.text != "DO NOTHING" {
		target = r.primaryKey()
	}
	q.tail = []fragment{plain("ON CONFLICT"), bracketed(plain(strings.Join(target, ", "))), action}
	return q.sql()
}

func (m *Machine) fillSerialID(r *record) {
	if r != nil && r.value.Args[0].Kind == term.Pointer && len(m.byPrimaryKey(r)) == 0 {
		m.setAttribute(r.value, "ID", m.leaf(effectkeys.Random, "the id that the database hands out", nil))
	}
}

func (m *Machine) gormChange(q *gormQuery, method string, subject link, target *record) fragment {
	q.verb, q.tail = "UPDATE", nil
	if q.model != nil {
		q.where = append(q.where, m.byPrimaryKey(q.model)...)
	}
	switch {
	case method == "Delete":
		q.verb, q.where = "DELETE", append(q.where, m.gormFilter(subject.rest(1)))
	case !strings.HasSuffix(method, "s"):
		q.set(m.words(subject.arg(0)), m.expression(subject.arg(1)))
	case target != nil:
		for _, set := range m.fieldsOf(target, true) {
			q.set(set.Column, bound(set.Value))
		}
	default:
		for _, set := range m.columnsOf(subject.arg(0)) {
			q.set(set.Column, m.expression(set.Value))
		}
	}
	if len(q.columns) == 0 {
		q.set(sqlfacts.Hole, plain(sqlfacts.Hole))
	}
	return q.sql()
}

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
		return []Set{{args[0].Text, args[1]}}
	case args[1].Kind == term.Stored && args[0].Kind != term.Stored:
		return []Set{{args[1].Text, args[0]}}
	}
	return nil
}
