package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

const entPath = "entgo.io/ent"

// entQuery is what the calls on one of ent's builders have said.
type entQuery struct {
	*speller
	draft
	entity *entity
	// client is what the builder was made from.
	client *term.Term
	// changes are the calls of an update that adds to a column, which makes all of its filter matter.
	changes []step
	// single is set where it is an error if no row is written.
	single bool
	// update holds what a conflict sets; it is nil where there is no conflict clause.
	update   *draft
	target   []string
	skips    bool
	replaces bool
}

// spelled is the statement that a builder runs by a method.
func (q *entQuery) spelled(builder *term.Term, method *program.Callee) fragment {
	steps := q.noted(builder)
	q.entity, q.client = &entity{}, term.Nil
	if len(steps) == 0 {
		// A query that has passed through reflection still only reads its own table.
		if spec, role := q.entRole(method.Package, method.Owner); spec != nil && role == "Query" {
			q.entity = q.entityOf(spec)
			q.table, q.where = quoted(q.entity.table.Name), []fragment{plain(sqlfacts.Hole)}
			return q.statement(&q.draft)
		}
		return q.lost()
	}
	first := steps[0]
	made := first.Owner
	if !strings.HasPrefix(first.Name, "Get") {
		made = first.Sig.Results()[0].Symbol().Name
	}
	spec, role := q.entRole(first.Package, made)
	if spec == nil {
		return q.lost()
	}
	q.entity, q.client = q.entityOf(spec), first.recv
	q.table = quoted(q.entity.table.Name)
	q.start(first, role)
	if first.Name == "CreateBulk" {
		rows := q.noted(q.one(argument(q.elements(first.arg(0)), 0)))
		if len(rows) == 0 {
			return q.lost()
		}
		steps = slices.Concat(rows, steps[1:])
	}
	if q.verb == "UPDATE" && slices.ContainsFunc(steps, addsToColumn) {
		q.changes = steps[1:]
	}
	for l := range q.taking(steps[1:], "Clear", "Remove") {
		q.take(l)
	}
	if q.inserts() {
		q.finishInsert(role == "Create")
	}
	return q.statement(&q.draft)
}

func addsToColumn(l step) bool { return hasPrefix(l.Name, "Add", "Append") && !l.Sig.Variadic }

func (q *entQuery) start(first step, role string) {
	q.verb = map[string]string{"Create": "INSERT", "CreateBulk": "INSERT", "Update": "UPDATE", "UpdateOne": "UPDATE", "Delete": "DELETE", "DeleteOne": "DELETE"}[role]
	var id *term.Term
	switch q.single = strings.HasSuffix(role, "One"); {
	case role == "Client":
		id = first.arg(1)
	case strings.HasSuffix(first.Name, "OneID"):
		id = first.arg(0)
	case q.single:
		id = q.attribute(append(slices.Clip(first.args), first.recv)[0], "ID")
	case role == "Query" && first.Name != "Query": // along an edge
		q.where = append(q.where, plain(sqlfacts.Hole))
	}
	if id != nil {
		q.where = append(q.where, compared(plain(quoted(q.entity.column("ID"))), "=", bound(id)))
	}
}

func (q *entQuery) take(l step) {
	switch l.Name {
	case "Where":
		q.where = append(q.where, spellAll(q.variadic(l), q.predicate)...)
	case "Select":
		q.selected = []fragment{nameList(q.names(l))}
	case "ForUpdate":
		q.tail = []fragment{plain("FOR UPDATE")}
	case "OnConflictColumns":
		q.update, q.target = &draft{verb: "UPDATE"}, q.names(l)
	case "OnConflict":
		q.update = &draft{verb: "UPDATE"}
		for _, option := range q.variadic(l) {
			if option := stepOf(q.one(option)); option.Callee == nil {
				q.lost()
			} else {
				q.resolve(option)
			}
		}
	case "DoNothing", "UpdateNewValues", "Ignore":
		q.resolve(l)
	case "Modify", "Mutation":
		q.lost()
	default:
		q.change(l)
	}
}

func (q *entQuery) names(l step) (names []string) {
	for _, name := range q.variadic(l) {
		names = append(names, quoted(q.words(name)))
	}
	return names
}

// resolve reads what is said about a conflict, by a builder's method or by an option of package sql.
func (q *entQuery) resolve(l step) {
	switch l.Name {
	case "ConflictColumns":
		q.target = q.names(l)
	case "ConflictConstraint":
		q.target = []string{"ON CONSTRAINT " + q.words(l.arg(0))}
	case "DoNothing":
		q.skips = true
	case "UpdateNewValues", "ResolveWithNewValues":
		q.replaces = true
	case "Ignore", "ResolveWithIgnore":
	default:
		q.lost()
	}
}

// change reads Set<Field> and its kin. A variadic one links rows of other tables, which converges.
func (q *entQuery) change(l step) {
	d := &q.draft
	if q.update != nil {
		d = q.update
	}
	for _, verb := range []string{"SetNillable", "Set", "Add", "Append", "Clear", "Remove", "Update"} {
		name, ok := strings.CutPrefix(l.Name, verb)
		if !ok {
			continue
		}
		column, given := q.entity.column(name), l.arg(0)
		own := plain(quoted(column))
		if l.Sig.Count == 1 && l.Sig.Params()[0].Kind == summary.Pointer && l.Sig.Params()[0].Symbol().Package == l.Package {
			given = q.attribute(given, "ID")
		}
		value := bound(q.deref(given))
		switch {
		case l.Sig.Variadic:
			value = own
		case verb == "SetNillable" && q.blank(given):
			return
		case verb == "Add":
			value = joined(" + ", own, value)
		case verb == "Append":
			value = applied("append", own, value)
		case verb == "Clear":
			value = bound(term.Nil)
		case verb == "Update":
			value = joined(".", plain("excluded"), own)
		}
		if addsToColumn(l) {
			q.depends(l.when) // the branch may be the guard
		}
		if at := slices.Index(d.columns, quoted(column)); at >= 0 && !d.inserts() && value.text == "?" && d.values[at].text == "?" {
			d.values[at] = bound(q.choose(l.when, value.args[0], d.values[at].args[0]))
		} else if !l.Sig.Variadic || !d.inserts() {
			q.assign(d, column, value, l.when)
		}
		return
	}
}

func (q *entQuery) finishInsert(one bool) {
	if len(q.columns) == 0 {
		q.set(quoted(q.entity.column("ID")), plain("DEFAULT"))
	}
	q.returning = []fragment{nameList(q.columns)}
	if q.update == nil {
		return
	}
	sets := assignments(q.update.columns, q.update.values)
	switch {
	case q.skips:
		sets, q.single = fragment{}, one
	case q.replaces:
		others := slices.DeleteFunc(slices.Clone(q.columns), func(column string) bool { return slices.Contains(q.update.columns, column) })
		sets = joined(", ", excluded(others), sets)
	case sets.text == "":
		// Ignore sets each column to itself, so a duplicate gives no sign.
		sets = joined(" = ", plain(q.columns[0]), joined(".", plain(q.table), plain(q.columns[0])))
	}
	q.tail = []fragment{onConflict(nameList(q.target), sets)}
}

var entOperators = map[string]string{"FieldEQ": "=", "FieldNEQ": "<>", "FieldGT": ">", "FieldGTE": ">=", "FieldLT": "<", "FieldLTE": "<=", "FieldIn": "IN", "FieldNotIn": "NOT IN"}

// predicate spells what a generated predicate has made with package sql.
func (q *entQuery) predicate(t *term.Term) fragment {
	l := stepOf(q.one(t))
	if l.Callee != nil && l.Own && q.changes != nil {
		return q.alongEdge(l)
	} else if !l.of(entPath) {
		return plain(sqlfacts.Hole)
	}
	switch l.Name {
	case "AndPredicates":
		return connected("AND", spellAll(q.variadic(l), q.predicate)...)
	case "OrPredicates":
		return connected("OR", spellAll(q.variadic(l), q.predicate)...)
	case "NotPredicates":
		return clause("NOT", "", bracketed(connected("AND", spellAll(q.variadic(l), q.predicate)...)))
	case "FieldIsNull":
		return plain(quoted(q.words(l.arg(0))) + " IS NULL")
	case "FieldNotNull":
		return plain(quoted(q.words(l.arg(0))) + " IS NOT NULL")
	}
	return compared(plain(quoted(q.words(l.arg(0)))), entOperators[l.Name], bound(l.arg(1)))
}

// alongEdge spells Has<Edge>With as a look at the other table. Which of its rows are linked is not read,
// so the test is a hole where the update may itself change the link.
func (q *entQuery) alongEdge(l step) fragment {
	spec, edge := q.entEdge(l.Callee)
	if spec == nil || slices.ContainsFunc(q.changes, func(change step) bool {
		return strings.Contains(change.Name, edge) || strings.HasSuffix(change.Name, "ID") || strings.HasSuffix(change.Name, "IDs")
	}) {
		return plain(sqlfacts.Hole)
	}
	tests := spellAll(q.variadic(l), q.predicate)
	if slices.ContainsFunc(tests, func(test fragment) bool { return test.text == sqlfacts.Hole }) {
		return plain(sqlfacts.Hole)
	}
	linked := draft{table: quoted(q.entityOf(spec).table.Name), where: append(tests, plain(sqlfacts.Hole))}
	return applied("EXISTS", linked.sql())
}
