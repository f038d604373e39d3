package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// dynamoRequest is one item's operation: its verb, the struct that describes it, and its table.
type dynamoRequest struct {
	verb         string
	input, table *term.Term
	// tx is the TransactWriteItems that it is part of, and whose failure is its own.
	tx *Op
}

func (m *Machine) readDynamo(c *call) *term.Term {
	input := argument(c.data(), 0)
	switch verb := strings.TrimSuffix(strings.TrimSuffix(c.Name, "WithContext"), "Item"); verb {
	case "TransactWriteItems":
		return m.dynamoTransaction(c, input)
	case "BatchWrite":
		return m.dynamoBatch(c, input)
	default:
		return m.requestDynamo(c, dynamoRequest{verb: verb, input: input, table: m.attribute(input, "TableName")})
	}
}

// eachDynamoItem runs the requests that the elements of a list hold in fields named for their verbs, and returns the first error.
func (m *Machine) eachDynamoItem(c *call, items *term.Term, fields []string, request func(field string, part *term.Term) dynamoRequest) *term.Term {
	err := term.Nil
	for _, slot := range m.slots(items) {
		m.under(slot.When, func() {
			item := m.read(slot.Cell)
			if m.deref(item).Opaque() {
				err = m.choose(m.logic.And(m.pc, m.isNil(err)), last(m.unreadable(c)), err)
				return
			}
			for _, field := range fields {
				part := m.attribute(item, field)
				m.under(m.isNil(part).Not(), func() {
					failure := last(m.requestDynamo(c, request(field, m.narrow(part))))
					err = m.choose(m.logic.And(m.pc, m.isNil(err)), failure, err)
				})
			}
		})
	}
	return err
}

func (m *Machine) dynamoTransaction(c *call, input *term.Term) *term.Term {
	tx := m.record(Begins)
	m.mayFail(tx)
	tx.outcome.err = m.eachDynamoItem(c, m.attribute(input, "TransactItems"), []string{"Put", "Update", "Delete", "ConditionCheck"}, func(verb string, part *term.Term) dynamoRequest {
		return dynamoRequest{verb, part, m.attribute(part, "TableName"), tx}
	})
	m.under(m.isNil(tx.outcome.err), func() { m.record(Commits).Tx = tx })
	return m.answer(tx, c)
}

func (m *Machine) dynamoBatch(c *call, input *term.Term) *term.Term {
	tables := m.narrow(m.attribute(input, "RequestItems"))
	if tables.Kind != term.Map {
		return m.unreadable(c)
	}
	err := term.Nil
	for _, table := range m.entries(tables) {
		failure := m.eachDynamoItem(c, table.value, []string{"PutRequest", "DeleteRequest"}, func(field string, part *term.Term) dynamoRequest {
			return dynamoRequest{verb: strings.TrimSuffix(field, "Request"), input: part, table: table.key}
		})
		err = m.choose(m.isNil(err), failure, err)
	}
	return m.withError(c, err)
}

func (m *Machine) requestDynamo(c *call, r dynamoRequest) *term.Term {
	return m.eachReading(func(s *speller) reading {
		r.input = s.one(r.input)
		a, conditional := s.dynamoAccess(r)
		a.Store, a.Handled = Store{Kind: Documents, Name: m.storeName(r.table)}, conditional
		return reading{a.Verb != Read, func() *term.Term {
			op := m.access(a)
			if op.Tx = r.tx; r.tx != nil {
				op.Fails = r.tx.Fails
			} else {
				m.mayFail(op)
			}
			if m.settle(op, m.failsOf(op), logic.True); conditional {
				m.refuse(op)
			}
			return m.answer(op, c)
		}}
	}, func() *term.Term { return m.unreadable(c) })
}

// dynamoAccess reads a request, and reports whether a condition can refuse it.
func (s *speller) dynamoAccess(r dynamoRequest) (a *Access, conditional bool) {
	a = &Access{}
	x := &dynamoExpression{speller: s, input: r.input}
	test := x.test("ConditionExpression")
	key, keyKnown := s.attributes(s.attribute(r.input, "Key"))
	for _, set := range key {
		a.Where = both(a.Where, operator(sqlfacts.OpEqual, stored(set.Column), set.Value))
	}
	a.Where = both(a.Where, test)
	switch r.verb {
	case "Put":
		s.dynamoPut(a, r.input, test)
	case "Update":
		if a.Verb, a.Sets = Update, x.update(test); !keyKnown {
			s.lost()
		}
		// An update makes the item where there is none, unless its condition needs one.
		claims := slices.ContainsFunc(key, func(set Set) bool { return term.SameName(set.Column, absentIn(test)) })
		if test == nil || claims {
			a.Verb, a.Where, a.Model = Insert, nil, keyedBy(columnNames(key)...)
			if !claims || test.Text == sqlfacts.OpOr {
				a.Conflict = &Conflict{Target: columnNames(key), Sets: a.Sets, Where: test, Implied: !claims}
			}
			a.Sets = append(key, a.Sets...)
		}
	case "Delete":
		a.Verb = Delete
	case "Query", "Scan":
		a.Where = both(x.test("KeyConditionExpression"), x.test("FilterExpression"))
	}
	for _, set := range a.Sets {
		if dynamoExpiries.In(set.Column) && a.Verb == Insert && !set.Value.Empty() {
			a.TTL, a.Expires = Offset(set.Value), true
		}
	}
	return a, test != nil
}

func columnNames(sets []Set) []string {
	names := make([]string, len(sets))
	for i, set := range sets {
		names[i] = set.Column
	}
	return names
}

// absentIn returns the first attribute that a condition asks, or allows, to be absent.
func absentIn(test *term.Term) string {
	switch {
	case test == nil || test.Kind != term.Apply:
	case test.Text == sqlfacts.OpIsNull:
		return test.Args[0].Text
	case test.Text == sqlfacts.OpAnd || test.Text == sqlfacts.OpOr:
		return cmp.Or(absentIn(test.Args[0]), absentIn(test.Args[len(test.Args)-1]))
	}
	return ""
}

var (
	dynamoKeys     = catalog.Phrases{"id $", "key $", "^ pk $", "^ sk $"}
	dynamoExpiries = catalog.Phrases{"ttl", "expir*"}
)

// dynamoPut replaces an item. The table's key is not in the code: it is pk and sk where the item has them,
// else what the condition asks to be absent, else the attributes that are named as keys are.
func (s *speller) dynamoPut(a *Access, input, test *term.Term) {
	item, known := s.attributes(s.attribute(input, "Item"))
	absent := absentIn(test)
	named := func(matches func(string) bool) []string {
		return slices.DeleteFunc(columnNames(item), func(name string) bool { return !matches(name) })
	}
	key := named(func(name string) bool { return strings.EqualFold(name, "pk") || strings.EqualFold(name, "sk") })
	doubtful := func(Set) bool { return false }
	switch {
	case slices.ContainsFunc(key, func(name string) bool { return strings.EqualFold(name, "pk") }):
	case absent != "":
		// The condition only looks at the item that has the same key, which a fresh id may be.
		key = append(key, named(func(name string) bool { return term.SameName(name, absent) && !strings.EqualFold(name, "sk") })...)
		doubtful = func(set Set) bool { return strings.EqualFold(set.Column, "id") && !slices.Contains(key, set.Column) }
	default:
		if key = named(dynamoKeys.In); len(key) == 0 {
			key, doubtful = columnNames(item), func(Set) bool { return true }
		}
	}
	if !known || len(key) == 0 || slices.ContainsFunc(item, func(set Set) bool { return doubtful(set) && varies(set.Value) }) {
		s.lost()
	}
	a.Verb, a.Where, a.Sets, a.Model = Insert, nil, item, keyedBy(key...)
	if absent == "" || test.Text == sqlfacts.OpOr {
		a.Conflict = &Conflict{Target: key, Sets: item, Where: test, Implied: absent == ""}
	}
}

// dynamoTags also goes by JSON's tags, as the first SDK does.
func dynamoTags(field program.Field) (string, tags, bool) {
	name, settings := commaTag(field, "dynamodbav")
	if json, _ := commaTag(field, "json"); name == "" && json != "-" {
		name = json
	}
	return flattened(field, name, field.Name, settings)
}

// attributes lists an item's attributes without the wrappers that give their types.
func (s *speller) attributes(item *term.Term) (sets []Set, known bool) {
	item = s.snapshot(s.one(item))
	if item.Kind == term.Struct { // entries set after marshalling
		for i, name := range item.Names {
			sets = append(sets, Set{name, s.unwrapped(item.Args[i+1])})
		}
		item = item.Args[0]
	}
	if item.Kind == term.Encoded {
		item = item.Args[0]
	}
	properties, known := s.properties(item, dynamoTags)
	for _, p := range properties {
		if !slices.ContainsFunc(sets, func(set Set) bool { return set.Column == p.name }) && !(p.tags.has("omitempty") && s.blank(p.value)) {
			sets = append(sets, Set{p.name, s.unwrapped(p.value)})
		}
	}
	return sets, known
}

// setOf marks the members of a set, which adding to again does not change.
const setOf = "set of"

// unwrapped returns the value in an AttributeValue of either SDK.
func (m *Machine) unwrapped(value *term.Term) *term.Term {
	return m.each(m.snapshot(value), func(value *term.Term) *term.Term {
		inner, form := value.Unboxed(), strings.TrimPrefix(typeNameOf(value), "AttributeValueMember")
		switch wrapped := form != typeNameOf(value); {
		case inner.Kind == term.Encoded:
			return inner.Args[0].Unboxed()
		case inner.Kind != term.Struct || len(inner.Names) != 1 || value.Kind == term.Box && !wrapped && form != "AttributeValue":
			return inner
		case !wrapped:
			form = inner.Names[0]
		}
		if slices.Contains([]string{"SS", "NS", "BS"}, form) {
			return operator(setOf, m.elements(inner.Args[1])...)
		}
		return inner.Args[1]
	})
}
