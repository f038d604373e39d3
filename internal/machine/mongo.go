package machine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// mongoRequest is one operation, from a call's arguments or from a model of BulkWrite.
type mongoRequest struct {
	// name says what it does, as "UpdateOne" and "UpdateOneModel" both do.
	name                    string
	filter, change, options *term.Term
}

func (m *Machine) readMongo(c *call) *term.Term {
	args := c.data()
	request := mongoRequest{c.Name, argument(args, 0), argument(args, 1), m.snapshot(argument(args, max(len(args)-1, 0)))}
	switch c.Name {
	case "CreateOne", "CreateMany":
		m.noteMongoIndexes(m.collectionName(c.recv), argument(args, 0))
		return m.follows(c)
	case "BulkWrite":
		return m.bulkWrite(c, argument(args, 0), request.options)
	case "InsertOne", "InsertMany":
		request.change = argument(args, 0)
	case "Distinct":
		request.filter = argument(args, 1)
	}
	return m.requestMongo(c, request, func(op *Op) *term.Term {
		if strings.HasPrefix(c.Name, "FindOne") {
			// An upsert returns the document as it was before, so none the first time, unless asked otherwise.
			if op.Access.Verb == Insert && m.blank(cmp.Or(term.PartNamed(request.options, "ReturnDocument", "SetReturnDocument"), term.Nil)) {
				op.outcome.rows = m.logic.And(m.logic.Holds(op.Access.Found), m.isNil(op.outcome.err))
			} else if op.Access.Verb == Insert {
				op.outcome.rows = m.isNil(op.outcome.err)
			}
			op.outcome.err = m.errorOf(op, true)
		}
		return m.answer(op, c)
	})
}

func (m *Machine) requestMongo(c *call, request mongoRequest, finish func(*Op) *term.Term) *term.Term {
	name := m.collectionName(c.recv)
	return m.eachReading(func(s *speller) reading {
		a := s.mongoAccess(request)
		a.Store, a.Model = Store{Kind: Documents, Name: name}, keyedBy("_id")
		return reading{a.Verb != Read || request.name == "Aggregate" && s.unread, func() *term.Term {
			if field := fieldNamed(m.cellOf(collectionOf(name)), expiry); field != nil && a.Verb == Insert {
				a.Expires, a.TTL = true, time.Duration(m.read(field).Num)*time.Second
			}
			op := m.access(a)
			op.Tx, op.TxUnknown = m.mongoTransaction(c)
			m.settle(op, m.mayFail(op), logic.True)
			if a.Conflict != nil && a.Conflict.Where != nil {
				m.refuse(op) // nothing matches, so it inserts, under a key that is taken
			}
			return finish(op)
		}}
	}, func() *term.Term { return m.unreadable(c) })
}

func (s *speller) mongoAccess(r mongoRequest) *Access {
	a := &Access{}
	switch {
	case strings.HasPrefix(r.name, "Insert"):
		document := r.change
		if r.name == "InsertMany" && document.Kind != term.Box {
			document = argument(s.elements(document), 0)
		} else if r.name == "InsertMany" {
			document = s.firstRow(document)
		}
		sets, known := s.mongoSets(document)
		a.Verb, a.Sets, a.Vague = Insert, sets, !known
		return a
	case r.name == "Aggregate":
		s.unread = len(term.Parts(s.snapshot(r.filter), func(stage string) bool { return stage == "$merge" || stage == "$out" })) > 0
		return a
	case r.name == "UpdateByID":
		a.Where = operator(sqlfacts.OpEqual, stored("_id"), s.plainValue(r.filter))
	default:
		a.Where = s.mongoFilter(r.filter)
	}
	var onInsert []Set
	switch {
	case strings.Contains(r.name, "Delete"):
		a.Verb = Delete
		return a
	case strings.Contains(r.name, "Replace"):
		a.Sets, _ = s.mongoSets(r.change)
	case strings.Contains(r.name, "Update"):
		a.Sets, onInsert = s.mongoUpdate(r.change, a.Where)
	default:
		return a
	}
	a.Verb = Update
	vague := term.Find(cmp.Or(a.Where, term.Nil), func(t *term.Term) bool { return t.Text == unreadFilter }) != nil
	upsert := term.PartNamed(r.options, "Upsert", "SetUpsert")
	if upsert != nil && s.logic.Meets(s.pc, s.truth(upsert)) {
		s.depends(s.truth(upsert))
		upsertInto(a, onInsert)
	}
	adds := slices.ContainsFunc(a.Sets, func(set Set) bool {
		return set.Value.Kind == term.Apply && argument(set.Value.Args, 0).Kind == term.Stored
	})
	if vague && (adds || a.Verb == Insert) || a.Verb == Insert && len(a.Conflict.Target) == 0 {
		s.lost()
	}
	return a
}

// upsertInto makes an update an insert whose key is what the filter ties to one value and the update leaves alone.
func upsertInto(a *Access, onInsert []Set) {
	conflict := &Conflict{Sets: a.Sets, Ignore: len(a.Sets) == 0, Races: true}
	key := slices.DeleteFunc(Equalities(a.Where), func(test Set) bool {
		return slices.ContainsFunc(a.Sets, func(set Set) bool {
			return set.Column == test.Column && term.Shape(set.Value) != term.Shape(test.Value)
		})
	})
	if at := slices.IndexFunc(key, func(set Set) bool { return set.Column == "_id" }); at >= 0 {
		key = key[at : at+1]
	}
	for _, column := range key {
		conflict.Target = append(conflict.Target, column.Column)
	}
	tests := 0
	term.Walk(cmp.Or(a.Where, term.Nil), func(t *term.Term) bool {
		if t.Text != sqlfacts.OpAnd {
			tests++
		}
		return t.Text == sqlfacts.OpAnd
	})
	if tests > len(key) && !conflict.Ignore {
		conflict.Where = a.Where
	}
	a.Verb, a.Conflict, a.Where, a.Sets = Insert, conflict, nil, slices.Concat(key, onInsert, a.Sets)
}

// bulkWrite runs each model by itself. Unless they are unordered, a failure stops the rest.
func (m *Machine) bulkWrite(c *call, models, options *term.Term) *term.Term {
	ordered := term.PartNamed(options, "Ordered", "SetOrdered") != term.False
	slots, err := m.slots(models), term.Nil
	var result *term.Term
	for _, slot := range slots {
		when := slot.When
		if ordered {
			when = m.logic.And(when, m.isNil(err))
		}
		m.under(when, func() {
			result = m.split(m.read(slot.Cell), func(model *term.Term) *term.Term {
				if !strings.HasSuffix(typeNameOf(model), "Model") || typeNameOf(model) == "WriteModel" {
					return m.unreadable(c)
				}
				request := mongoRequest{name: typeNameOf(model), filter: m.attribute(model, "Filter"), options: m.snapshot(model)}
				request.change = m.attribute(model, map[byte]string{'I': "Document", 'R': "Replacement", 'U': "Update", 'D': "Filter"}[request.name[0]])
				return m.requestMongo(c, request, func(op *Op) *term.Term { return m.answer(op, c) })
			})
			err = m.choose(m.logic.And(m.pc, m.isNil(err)), last(result), err)
		})
	}
	if len(slots) == 1 && result != nil {
		return tuple(member(result, 0), err)
	}
	return m.withError(c, err)
}

func (m *Machine) collectionName(collection *term.Term) string {
	for _, l := range slices.Backward(m.lineage(collection)) {
		if l.Name == "Collection" {
			return m.storeName(l.arg(0))
		}
	}
	return snakeCase(cmp.Or(collection.Label(), "collection"))
}

// storeName is a collection's or table's name, or else the name of the setting that holds it.
func (m *Machine) storeName(name *term.Term) string {
	name = m.deref(name)
	if text := m.spell(name, sqlfacts.Hole)[0].text; text != sqlfacts.Hole {
		return text
	}
	return cmp.Or(name.Label(), sqlfacts.Hole)
}

// expiry is the attribute of collectionOf that holds the seconds of a TTL index.
const expiry = "expiry"

func collectionOf(name string) *term.Term { return term.New(term.Apply, "collection", term.Text(name)) }

// noteMongoIndexes turns the unique indexes that the wiring creates into DDL, and notes those that expire documents.
func (m *Machine) noteMongoIndexes(collection string, models *term.Term) {
	if m.run != nil {
		return
	}
	all := []*term.Term{models}
	if models.Kind == term.List {
		all = m.elements(models)
	}
	for _, model := range m.snapshots(all) {
		if seconds := term.PartNamed(model, "ExpireAfterSeconds", "SetExpireAfterSeconds"); seconds != nil || len(term.Parts(model, func(name string) bool { return name == "ExpireAfterSeconds" })) > 0 {
			m.setAttribute(collectionOf(collection), expiry, cmp.Or(seconds, term.Nil))
		}
		if m.blank(cmp.Or(term.PartNamed(model, "Unique", "SetUnique"), term.Nil)) {
			continue
		}
		var columns []string
		keys, _ := (&speller{Machine: m}).document(m.field(model, "Keys"))
		for _, key := range keys {
			columns = append(columns, `"`+key.name+`"`)
		}
		ddl := `CREATE TABLE IF NOT EXISTS "` + collection + `" (_id text PRIMARY KEY); CREATE UNIQUE INDEX ON "` + collection + `" (` + strings.Join(columns, ", ") + `)`
		if term.PartNamed(model, "PartialFilterExpression", "SetPartialFilterExpression") != nil {
			ddl += " WHERE partial"
		}
		m.Definitions = append(m.Definitions, ddl)
	}
}
