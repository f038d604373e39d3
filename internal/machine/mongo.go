package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// document lists the fields of a map, a struct or an ordered list of Key and Value pairs.
func (m *Machine) document(value *term.Term) []Set {
	if inner := m.deref(value); inner.Kind == term.List {
		var sets []Set
		for _, pair := range m.elements(inner) {
			sets = append(sets, Set{m.words(m.field(pair, "Key")), m.field(pair, "Value")})
		}
		return sets
	}
	return m.columnsOf(value)
}

var mongoOperators = map[string]string{"$eq": "=", "$ne": "<>", "$lt": "<", "$lte": "<=", "$gt": ">", "$gte": ">=", "$in": sqlfacts.OpIn}

func (m *Machine) mongoFilter(filter *term.Term) (all *term.Term) {
	for _, field := range m.document(filter) {
		var parts []*term.Term
		switch tests := m.document(field.Value); {
		case field.Column == "$or" || field.Column == "$and":
			for _, part := range m.elements(field.Value) {
				parts = append(parts, cmp.Or(m.mongoFilter(part), term.True))
			}
			all = both(all, operator(field.Column[1:], parts...))
		case len(tests) > 0 && strings.HasPrefix(tests[0].Column, "$"):
			for _, test := range tests {
				all = both(all, mongoTest(stored(field.Column), test.Column, test.Value.Unboxed()))
			}
		case field.Value.Kind == term.Zero:
			all = both(all, operator(sqlfacts.OpIsNull, stored(field.Column)))
		default:
			all = both(all, operator(sqlfacts.OpEqual, stored(field.Column), field.Value.Unboxed()))
		}
	}
	return all
}

func mongoTest(field *term.Term, name string, value *term.Term) *term.Term {
	switch {
	case name == "$exists" && value == term.True, name == "$ne" && value.Kind == term.Zero:
		return operator(sqlfacts.OpNot, operator(sqlfacts.OpIsNull, field))
	case name == "$exists":
		return operator(sqlfacts.OpIsNull, field)
	case name == "$nin":
		return operator(sqlfacts.OpNot, operator(sqlfacts.OpIn, field, value))
	}
	return operator(cmp.Or(mongoOperators[name], name), field, value)
}

// mongoUpdate returns what an update sets on any document, and what only on a new one.
func (m *Machine) mongoUpdate(update, filter *term.Term) (sets, onInsert []Set, vague bool) {
	operators := m.document(update)
	for _, op := range operators {
		fields := m.document(op.Value)
		vague = vague || len(fields) == 0 && op.Column != "$set" && op.Column != "$setOnInsert"
		for _, field := range fields {
			value := field.Value.Unboxed()
			switch op.Column {
			case "$setOnInsert":
				onInsert = append(onInsert, Set{field.Column, value})
				continue
			case "$inc", "$mul":
				value = operator("+", stored(field.Column), value)
			case "$push", "$addToSet":
				// A filter that asks for the array to lack something is taken to ask for what is added.
				term.Walk(cmp.Or(filter, term.Nil), func(test *term.Term) bool {
					if test.Kind == term.Apply && test.Text == sqlfacts.OpNotEqual && strings.HasPrefix(test.Args[0].Text, field.Column) {
						sets = append(sets, Set{test.Args[0].Text, test.Args[1]})
					}
					return true
				})
				value = operator(map[string]string{"$push": "append", "$addToSet": "union"}[op.Column], stored(field.Column), value)
			case "$unset":
				value = term.Nil
			case "$currentDate":
				value = m.clock()
			}
			sets = append(sets, Set{field.Column, value})
		}
	}
	return sets, onInsert, vague || len(operators) == 0
}

func (m *Machine) collectionName(collection *term.Term) string {
	for _, l := range slices.Backward(m.chain(collection)) {
		if name, _ := l.arg(0).Literal(); l.name == "Collection" {
			return cmp.Or(name, l.arg(0).Label())
		}
	}
	return snakeCase(cmp.Or(collection.Label(), "collection"))
}

func (m *Machine) readMongo(c *call) *term.Term {
	args := link{args: m.snapshots(c.data())}
	a := &Access{Store: Store{Kind: Documents, Name: m.collectionName(c.recv)}, Model: keyedBy("_id")}
	filter := func() *term.Term {
		if c.Name == "UpdateByID" {
			return operator(sqlfacts.OpEqual, stored("_id"), args.arg(0).Unboxed())
		}
		return m.mongoFilter(args.arg(0))
	}
	switch name := c.Name; {
	case strings.HasPrefix(name, "Create"):
		m.noteMongoIndexes(a.Store.Name, args.arg(0))
		return m.follows(c)
	case strings.HasPrefix(name, "Insert"):
		doc := args.arg(0)
		if name == "InsertMany" {
			doc = append(m.elements(doc), term.Nil)[0]
		}
		a.Verb, a.Sets = Insert, slices.DeleteFunc(m.document(doc), func(s Set) bool { return s.Column == "_id" && s.Value.Unboxed().Empty() })
		a.Vague = len(a.Sets) == 0
	case strings.Contains(name, "Delete"):
		a.Verb, a.Where = Delete, filter()
	case strings.Contains(name, "Replace"):
		a.Verb, a.Where, a.Sets = Update, filter(), m.document(args.arg(1))
		m.mongoUpsert(a, args, nil)
	case strings.Contains(name, "Update"):
		var onInsert []Set
		a.Verb, a.Where = Update, filter()
		a.Sets, onInsert, a.Vague = m.mongoUpdate(args.arg(1), a.Where)
		m.mongoUpsert(a, args, onInsert)
	case name != "Aggregate":
		a.Where = filter()
	}
	op := m.access(a)
	op.Tx, _ = m.transactionOf(c)
	m.settle(op, m.mayFail(op), logic.True)
	if strings.HasPrefix(c.Name, "FindOne") {
		op.outcome.err = m.errorOf(op, true)
	}
	return m.answer(op, c)
}

func (m *Machine) mongoUpsert(a *Access, args link, onInsert []Set) {
	if upsert := term.PartNamed(tuple(args.rest(2)...), "SetUpsert", "Upsert"); upsert == nil || upsert.Unboxed().Empty() {
		return
	}
	key := Equalities(a.Where)
	conflict := &Conflict{Sets: a.Sets, Ignore: len(a.Sets) == 0, Races: true}
	for _, column := range key {
		conflict.Target = append(conflict.Target, column.Column)
	}
	if term.Find(cmp.Or(a.Where, term.Nil), func(t *term.Term) bool {
		return t.Kind == term.Apply && t.Text != sqlfacts.OpAnd && t.Text != sqlfacts.OpEqual && len(t.Args) > 0 && t.Args[0].Kind == term.Stored
	}) != nil {
		conflict.Where = a.Where
	}
	a.Verb, a.Conflict, a.Where, a.Sets = Insert, conflict, nil, slices.Concat(key, onInsert, a.Sets)
}

// noteMongoIndexes turns the unique indexes that the wiring creates into DDL.
func (m *Machine) noteMongoIndexes(collection string, models *term.Term) {
	all := []*term.Term{models}
	if models.Kind == term.List {
		all = m.elements(models)
	}
	for _, model := range all {
		if unique := term.PartNamed(model, "SetUnique", "Unique"); unique != nil && !unique.Unboxed().Empty() && m.run == nil {
			var columns []string
			for _, key := range m.document(m.field(model, "Keys")) {
				columns = append(columns, `"`+key.Column+`"`)
			}
			m.Definitions = append(m.Definitions, `CREATE TABLE IF NOT EXISTS "`+collection+`" (_id text PRIMARY KEY); CREATE UNIQUE INDEX ON "`+collection+`" (`+strings.Join(columns, ", ")+`)`)
		}
	}
}
