package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

const xormPath = "xorm.io/"

// xormQuery is what the calls on a session have said since its last statement.
type xormQuery struct {
	*speller
	draft
	model *record
	raw   fragment
	alias string
	id    *term.Term
	// picked are the only columns to write, and required those that count even where they are zero.
	picked, omitted, required []string
	// switches are the names of the calls that take nothing, such as AllCols.
	switches []string
}

func (s *speller) xormChain(session *term.Term) *xormQuery {
	q := &xormQuery{speller: s}
	for l := range s.taking(s.noted(session), "Asc", "Desc", "Context") {
		q.take(l)
	}
	return q
}

func (q *xormQuery) take(l step) {
	switch l.Name {
	case "Table":
		q.table = q.tableIn(l.arg(0))
		q.model = q.xormRecord(l.arg(0))
	case "Alias":
		q.alias = q.words(l.arg(0))
	case "SQL":
		q.raw = q.fillIn(l.arg(0), q.variadic(l), q.value, nil)
	case "ID":
		q.id = l.arg(0)
	case "Where", "And":
		q.where = append(q.where, q.filter(l.arg(0), q.variadic(l)))
	case "Or":
		q.or(q.filter(l.arg(0), q.variadic(l)))
	case "In", "NotIn":
		q.where = append(q.where, q.within(l))
	case "Join":
		q.joins = append(q.joins, joined(" ", plain("JOIN"), plain(q.tableIn(l.arg(1))), plain("ON"), q.filter(l.arg(2), q.variadic(l))))
	case "Select":
		q.selected = []fragment{plain(q.words(l.arg(0)))}
	case "Cols", "Distinct":
		q.picked = append(q.picked, q.names(l)...)
	case "Omit":
		q.omitted = append(q.omitted, q.names(l)...)
	case "MustCols", "UseBool":
		if q.required = append(q.required, q.names(l)...); len(q.variadic(l)) == 0 {
			q.switches = append(q.switches, l.Name)
		}
	case "Incr", "Decr":
		column, by := quoted(q.words(l.arg(0))), append(q.variadic(l), term.Number(1, term.Exact))[0]
		q.set(column, joined(map[string]string{"Incr": " + ", "Decr": " - "}[l.Name], plain(column), bound(by)))
	case "SetExpr":
		value := q.value(l.arg(1))
		if q.depends(l.when); typeNameOf(l.arg(1)) == "string" {
			value = plain(cmp.Or(q.words(l.arg(1)), "''"))
		}
		q.assign(&q.draft, q.words(l.arg(0)), value, logic.True)
	case "ForUpdate":
		q.tail = []fragment{plain("FOR UPDATE")}
	case "Before", "After":
		q.lost()
	default:
		q.switches = append(q.switches, l.Name)
	}
}

func (q *xormQuery) told(name string) bool { return slices.Contains(q.switches, name) }

func (q *xormQuery) names(l step) (names []string) {
	for _, list := range q.variadic(l) {
		for name := range strings.SplitSeq(q.words(list), ",") {
			if names = append(names, strings.Trim(name, " `\"")); strings.Contains(name, sqlfacts.Hole) {
				q.lost()
			}
		}
	}
	return names
}

// tableIn spells a table that is given by its name, by a bean, or by a list of its name and its alias.
func (q *xormQuery) tableIn(t *term.Term) string {
	if r := q.xormRecord(t); r != nil {
		return quoted(r.table.Name)
	} else if t.Unboxed().Kind == term.List {
		return joined(" ", spellAll(q.members(t), func(part *term.Term) fragment { return plain(q.tableIn(part)) })...).text
	}
	return quoted(q.words(t))
}

// value binds a value. A subquery of package builder is not read.
func (q *xormQuery) value(t *term.Term) fragment {
	t, own := q.madeBy(xormPath, t)
	if l := stepOf(t); own && l.Callee != nil && l.Name == "Expr" {
		return q.filter(t, nil)
	} else if own {
		return plain(sqlfacts.Hole)
	}
	return bound(t)
}

var xormOperators = map[string]string{"Eq": "=", "Neq": "<>", "Lt": "<", "Lte": "<=", "Gt": ">", "Gte": ">="}

// filter spells SQL with its values, a map of equalities, or a condition of package builder.
func (q *xormQuery) filter(t *term.Term, args []*term.Term) fragment {
	t = q.one(t)
	condition := func(t *term.Term) fragment { return q.filter(t, nil) }
	var test fragment
	switch name, l := typeNameOf(t), stepOf(t); {
	case t.Kind == term.Zero:
	case name == "string":
		return q.fillIn(t, args, q.value, nil)
	case t.Unboxed().Kind == term.Map:
		test = q.comparisons(t, cmp.Or(xormOperators[name], "="), q.value)
	case name == "IsNull" || name == "NotNull":
		test = compared(plain(quoted(q.words(argument(q.elements(t), 0)))), map[string]string{"IsNull": "=", "NotNull": "<>"}[name], bound(term.Nil))
	case !l.of(xormPath) || l.Owner == "Builder":
		test = plain(sqlfacts.Hole)
	case l.Name == "And" || l.Name == "Or":
		test = connected(strings.ToUpper(l.Name), spellAll(append([]*term.Term{q.receiver(l)}, q.variadic(l)...), condition)...)
	case l.Name == "In" || l.Name == "NotIn":
		test = q.within(l)
	case l.Name == "Expr":
		test = q.fillIn(l.arg(0), q.variadic(l), q.value, nil)
	case l.Name != "NewCond":
		test = plain(sqlfacts.Hole)
	}
	if len(args) == 0 || test.text == sqlfacts.Hole {
		return test
	}
	return connected("AND", append(spellAll(args, condition), test)...)
}

// receiver returns the condition that a method was called on, in an interface.
func (q *xormQuery) receiver(l step) *term.Term {
	if l.recv.Kind == term.Map {
		return term.Boxed(&program.Type{Name: l.Package + "." + l.Owner}, l.recv)
	}
	return l.recv
}

func (q *xormQuery) within(l step) fragment {
	values := joined(", ", spellAll(q.variadic(l), q.value)...)
	if strings.Contains(values.text, sqlfacts.Hole) {
		return plain(sqlfacts.Hole)
	}
	return compared(plain(quoted(q.words(l.arg(0)))), map[string]string{"In": "IN", "NotIn": "NOT IN"}[l.Name], values)
}

// spelled is the statement that a method runs.
func (q *xormQuery) spelled(method string, args []*term.Term) fragment {
	bean := argument(args, 0)
	if hasPrefix(method, "Exec", "Query") && len(args) > 0 {
		q.raw = q.fillIn(bean, args[1:], q.value, nil)
	}
	writes := hasPrefix(method, "Insert", "Update", "Delete", "Truncate")
	if q.raw.text != "" && !writes {
		return q.raw
	} else if method == "Exec" {
		return q.lost()
	}
	// A bean's own tags count, unless it only takes in some columns of the table that was named.
	if r := q.xormRecord(bean); r != nil && (writes || q.model == nil) {
		q.model = r
	}
	if q.model != nil {
		q.table = cmp.Or(q.table, quoted(q.model.table.Name))
	}
	if strings.HasPrefix(method, "Insert") {
		return q.insert(bean)
	}
	example := bean
	if hasPrefix(method, "Update", "Find") {
		example = argument(args, 1)
	}
	if q.byID(); !q.told("NoAutoCondition") {
		q.byExample(example)
	}
	deleted := q.tagged("deleted")
	if q.told("Unscoped") || method == "Truncate" {
		deleted = nil
	} else if deleted != nil {
		q.where = append(q.where, plain(quoted(deleted.name)+" IS NULL"))
	}
	switch {
	case method == "Update":
		q.update(bean)
	case writes && deleted != nil:
		q.verb, q.columns, q.values = "UPDATE", []string{quoted(deleted.name)}, []fragment{plain("now()")}
	case writes:
		q.verb = "DELETE"
	case method == "Count":
		q.selected = []fragment{plain("count(*)")}
	case strings.HasPrefix(method, "Sum"):
		q.selected = []fragment{applied("sum", plain(quoted(q.words(argument(args, 1)))))}
	case q.selected == nil && q.picked != nil:
		for _, column := range q.picked {
			q.selected = append(q.selected, plain(quoted(column)))
		}
	}
	if writes && (q.joins != nil || q.table == "") {
		q.lost()
	} else if writes {
		q.tail = nil
	}
	if q.alias != "" {
		q.table += " AS " + quoted(q.alias)
	}
	return q.statement(&q.draft)
}

func (q *xormQuery) tagged(setting string) *property {
	if q.model != nil {
		if at := slices.IndexFunc(q.model.properties, func(p property) bool { return p.tags.has(setting) }); at >= 0 {
			return &q.model.properties[at]
		}
	}
	return nil
}

func (q *xormQuery) byID() {
	if q.id == nil {
		return
	}
	values := []*term.Term{q.id}
	if q.id.Unboxed().Kind == term.List {
		values = q.members(q.id)
	}
	if q.model == nil || len(q.model.primaryKey()) != len(values) {
		q.where = append(q.where, plain(sqlfacts.Hole))
		return
	}
	for i, column := range q.model.primaryKey() {
		q.where = append(q.where, compared(plain(quoted(column)), "=", bound(values[i])))
	}
}

// counts returns the condition under which a field of a bean is written or tested. A zero is not, nor is any bool, unless asked for.
func (q *xormQuery) counts(p property) logic.Cond {
	switch {
	case p.field == "" || q.told("AllCols") || slices.Contains(q.required, p.name):
		return logic.True
	case p.value.Kind == term.Box && p.value.Type.Kind == summary.Bool:
		return logic.Of(q.told("UseBool"))
	}
	return q.nonZero(p.value)
}

func (q *xormQuery) byExample(bean *term.Term) {
	properties, _ := q.properties(bean, xormTags)
	for _, p := range properties {
		if when := q.counts(p); q.logic.Meets(when, q.pc) && !p.tags.has("deleted") {
			q.depends(when)
			q.where = append(q.where, compared(plain(quoted(p.name)), "=", bound(p.value)))
		}
	}
}

// written lists the columns of a bean that Cols, Omit and the tags let a statement write, other than those that have an expression.
func (q *xormQuery) written(bean *term.Term) []property {
	properties, known := q.properties(q.firstRow(bean), xormTags)
	if !known {
		q.lost()
	}
	return slices.DeleteFunc(properties, func(p property) bool {
		unpicked := q.picked != nil && !slices.Contains(q.picked, p.name) && !(q.verb == "UPDATE" && p.tags.has("updated"))
		return p.field != "" && (unpicked || slices.Contains(q.omitted, p.name)) ||
			p.tags.has("<-") || p.tags.has("deleted") && !q.told("Unscoped") || slices.Contains(q.columns, quoted(p.name))
	})
}

func (q *xormQuery) stamped(p property) bool {
	return !q.told("NoAutoTime") && (p.tags.has("updated") || p.tags.has("created"))
}

func (q *xormQuery) insert(bean *term.Term) fragment {
	// With a filter it is an INSERT ... SELECT, which may be a guard.
	if q.verb, q.tail = "INSERT", nil; q.where != nil || q.table == "" {
		q.lost()
	}
	for _, p := range q.written(bean) {
		switch {
		case q.stamped(p):
			q.set(quoted(p.name), plain("now()"))
		case p.tags.has("autoincr") && (!q.filled(p.value) || q.unseenSerial(p)):
		case p.tags.has("autoincr") && q.cameWith(q.firstRow(bean), p):
			q.lost() // a zero makes a new row, and any other id is a key
		case q.model == nil || p.tags.has("pk") || !q.leftToDatabase(q.model, p):
			q.assign(&q.draft, p.name, bound(p.value), p.when)
		}
	}
	return q.sql()
}

// cameWith reports whether a field was never set by the program, in a bean that came from outside.
func (q *xormQuery) cameWith(bean *term.Term, p property) bool {
	whole, value := q.deref(bean), p.value.Unboxed()
	if whole.Kind == term.Struct {
		whole = whole.Args[0]
	}
	return value.Kind == term.Field && value.Args[0].Hash == whole.Hash
}

func (q *xormQuery) update(bean *term.Term) {
	q.verb = "UPDATE"
	// A version that this delivery has read only orders it among others. One from elsewhere may be the guard.
	if version := q.tagged("version"); version != nil && version.value.Unboxed().Kind != term.Column && !q.told("NoVersionCheck") && q.xormRecord(bean) != nil {
		q.lost()
	}
	for _, p := range q.written(bean) {
		when := q.logic.And(p.when, q.counts(p))
		if q.picked != nil {
			when = p.when
		}
		switch {
		case p.tags.has("autoincr") || p.tags.has("version") || p.tags.has("created") && q.picked == nil:
		case q.stamped(p) && p.tags.has("updated"):
			q.set(quoted(p.name), plain("now()"))
		case q.logic.Meets(when, q.pc):
			q.assign(&q.draft, p.name, bound(p.value), when)
		}
	}
}

// readXormText models ToSQL of package builder. Of a query it keeps only that it is one; any other statement stays unread.
func (m *Machine) readXormText(c *call) *term.Term {
	steps := m.lineage(c.recv)
	selects := slices.ContainsFunc(steps, func(l step) bool { return l.Name == "Select" })
	if !selects || slices.ContainsFunc(steps, func(l step) bool { return !l.of(xormPath) || hasPrefix(l.Name, "Insert", "Into", "Update", "Delete") }) {
		return m.follows(c)
	}
	return m.returning(c, term.Text("SELECT "+sqlfacts.Hole+" FROM "+sqlfacts.Hole+" WHERE "+sqlfacts.Hole))
}
