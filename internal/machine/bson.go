package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

func bsonTags(field program.Field) (string, tags, bool) {
	name, settings := commaTag(field, "bson")
	if settings.has("inline") {
		return "", settings, true
	}
	return cmp.Or(name, strings.ToLower(field.Name)), settings, false
}

// document lists the fields of a map, a struct or an ordered list of Key and Value pairs.
func (s *speller) document(value *term.Term) (all []property, known bool) {
	if value = s.one(value); typeNameOf(value) != "D" {
		all, known = s.properties(value, bsonTags)
		return slices.DeleteFunc(all, func(p property) bool { return p.tags.has("omitempty") && s.blank(p.value) }), known
	}
	known = true
	for _, slot := range s.slots(value) {
		pair := s.read(slot.Cell)
		name := s.words(s.field(pair, "Key"))
		all, known = append(all, property{name: name, value: s.field(pair, "Value"), when: slot.When}), known && name != sqlfacts.Hole
	}
	return all, known
}

// plainValue is a value as a store gets it: as it is now, and out of its interface.
func (m *Machine) plainValue(value *term.Term) *term.Term {
	return m.each(m.snapshot(value), (*term.Term).Unboxed)
}

func (s *speller) mongoSets(document *term.Term) (sets []Set, known bool) {
	fields, known := s.document(document)
	for _, field := range fields {
		if field.name == "_id" {
			s.depends(field.when)
		}
		if field.name != "_id" || !field.tags.has("omitempty") || s.filled(field.value) {
			sets = append(sets, Set{field.name, s.plainValue(field.value)})
		}
	}
	return sets, known
}

const unreadFilter = "a filter that is only known at run time"

var mongoOperators = map[string]string{"$eq": "=", "$ne": "<>", "$lt": "<", "$lte": "<=", "$gt": ">", "$gte": ">=", "$in": sqlfacts.OpIn}

func (s *speller) mongoFilter(filter *term.Term) (all *term.Term) {
	fields, known := s.document(filter)
	if !known {
		return s.unknown(unreadFilter)
	}
	for _, field := range fields {
		s.depends(field.when)
		if field.name != "$or" && field.name != "$and" && field.name != "$nor" {
			all = both(all, s.mongoField(field.name, field.value))
			continue
		}
		var parts []*term.Term
		for _, part := range s.members(field.value) {
			if list := s.one(field.value); list.Kind == term.Box && part.Kind != term.Box {
				part = s.box(cmp.Or(list.Type.Elem(), program.NoType), part)
			}
			parts = append(parts, cmp.Or(s.mongoFilter(part), term.True))
		}
		if field.name == "$nor" {
			all = both(all, operator(sqlfacts.OpNot, operator(sqlfacts.OpOr, parts...)))
		} else if len(parts) > 0 {
			all = both(all, operator(field.name[1:], parts...))
		}
	}
	return all
}

// mongoField reads what a filter asks of one field: a value, or a document of operators.
func (s *speller) mongoField(name string, wanted *term.Term) (all *term.Term) {
	var tests []property
	if inner := s.narrow(wanted).Unboxed(); inner.Kind == term.Map || inner.Kind == term.List {
		tests, _ = s.document(wanted)
	}
	if len(tests) == 0 || !strings.HasPrefix(tests[0].name, "$") {
		tests = []property{{name: "$eq", value: wanted, when: s.pc}}
	}
	field := stored(name)
	for _, test := range tests {
		s.depends(test.when)
		value, missing := s.plainValue(test.value), operator(sqlfacts.OpIsNull, field)
		switch {
		case test.name == "$exists" && !value.Empty(), test.name == "$ne" && test.value.Kind == term.Zero:
			all = both(all, operator(sqlfacts.OpNot, missing))
		case test.name == "$exists", test.name == "$eq" && test.value.Kind == term.Zero:
			all = both(all, missing)
		case test.name == "$nin":
			all = both(all, operator(sqlfacts.OpNot, operator(sqlfacts.OpIn, field, value)))
		case test.name == "$not":
			all = both(all, operator(sqlfacts.OpNot, s.mongoField(name, test.value)))
		case strings.HasPrefix(name, "$"):
			all = both(all, s.unknown(unreadFilter))
		default:
			all = both(all, operator(cmp.Or(mongoOperators[test.name], test.name), field, value))
		}
	}
	return all
}

// mongoChanges spells update operators as functions of a field's own value.
var mongoChanges = map[string]string{
	"$inc": "+", "$mul": "*", "$pop": "-", "$push": "append", "$addToSet": "union", "$min": "least", "$max": "greatest", "$pull": "without", "$pullAll": "without",
}

// mongoUpdate returns what an update sets on any document, and what only on a new one. A pipeline is not read.
func (s *speller) mongoUpdate(update, filter *term.Term) (sets, onInsert []Set) {
	operators, known := s.document(update)
	if !known || len(operators) == 0 {
		s.lost()
	}
	var members []Set
	for _, op := range operators {
		fields, known := s.document(op.value)
		if !known && op.name != "$set" && op.name != "$setOnInsert" && op.name != "$unset" {
			s.lost()
		}
		for _, field := range fields {
			value := s.plainValue(field.value)
			switch change := mongoChanges[op.name]; {
			case op.name == "$setOnInsert":
				onInsert = append(onInsert, Set{field.name, value})
				continue
			case op.name == "$set":
				value = s.optional(&draft{}, field.name, bound(value), s.logic.And(op.when, field.when)).args[0]
			case op.name == "$unset":
				value = term.Nil
			case op.name == "$currentDate":
				value = s.leaf(effectkeys.Clock, "the database's clock", nil)
			case change == "":
				s.lost()
			default:
				if change == "union" && varies(value) {
					change = "append"
				}
				if change == "union" || change == "append" {
					members = append(members, membersAsked(filter, field.name, value)...)
				}
				value = operator(change, stored(field.name), value)
			}
			sets = append(sets, Set{field.name, value})
		}
	}
	return append(sets, members...), onInsert
}

// membersAsked returns, of the values that a filter asks an array to lack, those that are being added to it.
// A test of an array is one of its members, so the array then equals them.
func membersAsked(filter *term.Term, array string, added *term.Term) (sets []Set) {
	term.Walk(cmp.Or(filter, term.Nil), func(test *term.Term) bool {
		if test.Kind != term.Apply || len(test.Args) != 2 || test.Args[0].Kind != term.Stored || !strings.HasPrefix(test.Args[0].Text+".", array+".") {
			return true
		}
		asked := test.Args[1]
		if asked.Kind == term.List && len(asked.Slots) == 1 {
			asked = asked.Slots[0].Cell.Value.Unboxed()
		}
		// A member that is added whole holds its own field, which a path such as "posts.id" names.
		holder := asked
		if asked.Kind == term.Field && term.SameName(array+"."+asked.Text, test.Args[0].Text) {
			holder = asked.Args[0]
		}
		if term.Find(added, func(t *term.Term) bool {
			return term.Shape(t) == term.Shape(asked) || term.Shape(t) == term.Shape(holder)
		}) != nil {
			sets = append(sets, Set{test.Args[0].Text, asked})
		}
		return false
	})
	return sets
}
