package machine

import (
	"reflect"
	"strings"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

const goquPath = "/goqu"

func (m *Machine) readGoqu(c *call) *term.Term {
	if c.Name == "Wrap" {
		err := m.callCallback(c)
		m.under(m.isNil(err), func() { err = m.choose(m.pc, m.commit(c), err) })
		return err
	}
	data := c.data()
	return m.runSpelled(c, func(s *speller) fragment {
		if strings.HasSuffix(c.Owner, "Database") {
			return fragment{s.words(data[1]), m.elements(data[2])}
		}
		d := s.goquDataset(c.recv)
		if strings.HasPrefix(c.Name, "Pluck") {
			d.selected = []fragment{s.goquColumn(data[1])}
		}
		return s.statement(d)
	}, func(op *Op) *term.Term {
		if hasPrefix(c.Name, "ScanStruct", "ScanVal", "Pluck") {
			m.scan(op, data[:1])
		}
		return m.answer(op, c)
	})
}

func goquTags(field program.Field) (string, tags, bool) {
	name, _ := commaTag(field, "db")
	return flattened(field, name, strings.ToLower(field.Name), tags{}.add(strings.Split(reflect.StructTag(field.Tag).Get("goqu"), ",")))
}

func (s *speller) goquDataset(dataset *term.Term) *draft {
	d := &draft{}
	var conflict fragment
	for l := range s.taking(s.lineage(dataset)) {
		if !l.of(goquPath) {
			continue
		}
		all := func(spell func(*term.Term) fragment) []fragment { return spellAll(s.variadic(l), spell) }
		switch l.Name {
		case "Insert", "Update", "Delete":
			if d.verb = strings.ToUpper(l.Name); len(l.args) > 0 {
				d.table = s.goquColumn(l.arg(0)).text
			}
		case "Truncate":
			d.verb, d.table = "DELETE", joined(", ", all(s.goquColumn)...).text
		case "Into", "Table":
			d.table = s.goquColumn(l.arg(0)).text
		case "From":
			if !l.Sig.Variadic {
				d.table = s.goquColumn(l.arg(0)).text
			} else if d.from = joined(", ", all(s.goquColumn)...); d.verb == "" {
				d.verb = "SELECT"
			}
		case "Select", "SelectDistinct":
			d.verb, d.selected = "SELECT", all(s.goquColumn)
		case "SelectAppend":
			d.selected = append(d.selected, all(s.goquColumn)...)
		case "ClearSelect":
			d.selected = nil
		case "With", "WithRecursive":
			d.with = append(d.with, joined(" AS ", plain(s.words(l.arg(0))), s.goquValue(l.arg(1))))
		case "Where":
			d.where = append(d.where, all(s.goquTest)...)
		case "ClearWhere":
			d.where = nil
		case "ForUpdate", "ForNoKeyUpdate":
			d.tail = []fragment{plain("FOR UPDATE")}
		case "Returning":
			d.returning = all(s.goquColumn)
		case "Cols", "ColsAppend":
			for _, column := range all(s.goquColumn) {
				d.columns = append(d.columns, column.text)
			}
		case "Vals":
			d.values = spellAll(s.members(argument(s.elements(l.arg(0)), 0)), s.goquValue)
		case "Rows":
			d.columns, d.values = nil, nil
			s.goquRecord(d, s.firstRow(argument(s.elements(l.arg(0)), 0)))
		case "Set":
			s.depends(l.when)
			d.columns, d.values = nil, nil
			s.goquRecord(d, l.arg(0))
		case "FromQuery":
			d.query = s.goquDataset(l.arg(0)).sql()
		case "OnConflict":
			conflict = s.goquConflict(l.arg(0))
		case "ClearOnConflict":
			conflict = fragment{}
		case "ClearCols", "ClearVals", "ClearRows":
			s.lost()
		default:
			if kind, joins := strings.CutSuffix(l.Name, "Join"); joins {
				d.joins = append(d.joins, joined(" ", plain(joinKinds[kind]), plain("JOIN"), s.goquColumn(l.arg(0)), s.goquJoinCondition(l.arg(1))))
			}
		}
	}
	if d.tail = append(d.tail, conflict); d.verb == "" {
		s.lost()
		d.verb = sqlfacts.Hole
	}
	return d
}

var joinKinds = map[string]string{"Left": "LEFT", "LeftOuter": "LEFT", "Right": "RIGHT", "RightOuter": "RIGHT", "Full": "FULL", "FullOuter": "FULL", "Cross": "CROSS"}

func (s *speller) goquJoinCondition(condition *term.Term) fragment {
	if l := stepOf(s.one(condition)); l.Callee != nil && l.Name == "On" {
		return clause("ON", "", connected("AND", spellAll(s.variadic(l), s.goquTest)...))
	}
	return fragment{}
}

// goquRecord adds the columns of a Record, a map, a struct, or a column's Set.
func (s *speller) goquRecord(d *draft, row *term.Term) {
	if l := stepOf(row); l.Callee != nil && l.Name == "Set" {
		s.assign(d, s.goquValue(l.recv).text, s.goquValue(l.arg(0)), l.when)
		return
	}
	properties, known := s.properties(row, goquTags)
	if !known {
		s.lost()
	}
	for _, p := range properties {
		omitted := s.blank(p.value) && (p.tags.has("omitempty") || p.tags.has("omitnil") || p.tags.has("defaultifempty"))
		if !omitted && !p.tags.has("skip"+strings.ToLower(d.verb)) {
			s.assign(d, p.name, s.goquValue(p.value), p.when)
		}
	}
}

func (s *speller) goquConflict(conflict *term.Term) fragment {
	if s.one(conflict).Kind == term.Zero {
		return fragment{}
	}
	var target, sets fragment
	var filters []fragment
	known := false
	for l := range s.taking(s.lineage(conflict)) {
		switch l.Name {
		case "DoNothing":
			known = true
		case "DoUpdate":
			update := &draft{verb: "UPDATE"}
			s.goquRecord(update, l.arg(1))
			known, target, sets = true, plain(s.words(l.arg(0))), assignments(update.columns, update.values)
		case "Where":
			filters = append(filters, spellAll(s.variadic(l), s.goquTest)...)
		}
	}
	if !known {
		return s.lost()
	}
	return onConflict(target, sets, filters...)
}

// goquColumn spells a value that stands where a string is a name, and a struct all its columns.
func (s *speller) goquColumn(t *term.Term) fragment {
	t, own := s.madeBy(goquPath, t)
	switch {
	case own:
		return s.goquValue(t)
	case t.Kind == term.Box && len(s.structFields(t.Type)) > 0:
		return plain("*")
	}
	return plain(quoted(s.words(t)))
}

func (s *speller) goquTest(t *term.Term) fragment {
	if t, own := s.madeBy(goquPath, t); own {
		return s.goquValue(t)
	}
	return plain(sqlfacts.Hole)
}

// goquOperators is keyed by the lower-case names that methods and Op's keys share.
var goquOperators = map[string]string{
	"eq": "=", "is": "=", "neq": "<>", "isnot": "<>", "gt": ">", "gte": ">=", "lt": "<", "lte": "<=",
	"like": "LIKE", "ilike": "LIKE", "notlike": "NOT LIKE", "notilike": "NOT LIKE", "in": "IN", "notin": "NOT IN",
}

var goquTests = map[string]string{"IsNull": "IS NULL", "IsNotNull": "IS NOT NULL", "IsTrue": "IS TRUE", "IsNotTrue": "IS NOT TRUE", "IsFalse": "IS FALSE", "IsNotFalse": "IS NOT FALSE"}

// goquValue spells an expression, or binds any other value.
func (s *speller) goquValue(t *term.Term) fragment {
	t, own := s.madeBy(goquPath, t)
	l := stepOf(t)
	switch name := typeNameOf(t); {
	case !own:
		return bound(t)
	case name == "Ex" || name == "ExOr":
		return s.goquMap(t, map[string]string{"Ex": "AND", "ExOr": "OR"}[name])
	case l.Callee == nil:
		return plain(sqlfacts.Hole)
	case l.Name == "As" && strings.HasSuffix(l.Owner, "Dataset"):
		return joined(" ", s.goquValue(l.recv), plain("AS"), s.goquColumn(l.arg(0)))
	case strings.HasSuffix(l.Owner, "Dataset") || l.Name == "From" || l.Name == "Select" || l.Name == "Insert" || l.Name == "Update" || l.Name == "Delete":
		return bracketed(s.goquDataset(t).sql())
	case l.Owner != "":
		return s.goquMethod(l)
	}
	switch l.Name {
	case "I", "C", "T", "S":
		return plain(quoted(s.words(l.arg(0))))
	case "L", "Literal":
		return s.fillIn(l.arg(0), s.variadic(l), s.goquValue, nil)
	case "V", "Cast":
		return s.goquValue(l.arg(0))
	case "Star":
		return plain("*")
	case "Default":
		return plain("DEFAULT")
	case "And", "Or":
		return connected(strings.ToUpper(l.Name), spellAll(s.variadic(l), s.goquTest)...)
	case "Func":
		return applied(s.words(l.arg(0)), spellAll(s.variadic(l), s.goquValue)...)
	case "COALESCE":
		return applied(l.Name, spellAll(s.variadic(l), s.goquValue)...)
	case "Any":
		return applied(l.Name, s.goquValue(l.arg(0)))
	case "COUNT", "MIN", "MAX", "SUM", "AVG":
		return applied(l.Name, s.goquColumn(l.arg(0)))
	case "DISTINCT":
		return s.goquColumn(l.arg(0))
	}
	return plain(sqlfacts.Hole)
}

func (s *speller) goquMethod(l step) fragment {
	left := s.goquTest(l.recv)
	switch op := goquOperators[strings.ToLower(l.Name)]; {
	case op != "" && l.Sig.Variadic:
		return compared(left, op, joined(", ", spellAll(s.variadic(l), s.goquValue)...))
	case op != "":
		return compared(left, op, s.goquValue(l.arg(0)))
	case goquTests[l.Name] != "":
		return joined(" ", left, plain(goquTests[l.Name]))
	case l.Name == "Col" || l.Name == "Table":
		return joined(".", left, s.goquColumn(l.arg(0)))
	case l.Name == "All":
		return joined(".", left, plain("*"))
	case l.Name == "As":
		return joined(" AS ", left, s.goquColumn(l.arg(0)))
	case l.Name == "Cast" || l.Name == "Expression" || l.Name == "Clone":
		return left
	}
	return plain(sqlfacts.Hole)
}

func (s *speller) goquMap(tests *term.Term, word string) fragment {
	properties, known := s.properties(tests, goquTags)
	if !known {
		return plain(sqlfacts.Hole)
	}
	var parts []fragment
	for _, p := range properties {
		s.depends(p.when)
		column := plain(quoted(p.name))
		if typeNameOf(p.value) != "Op" {
			parts = append(parts, compared(column, "=", s.goquValue(p.value)))
			continue
		}
		// The operators of one Op are alternatives.
		var either []fragment
		operators, _ := s.properties(p.value, goquTags)
		for _, op := range operators {
			either = append(either, compared(column, goquOperators[strings.ToLower(op.name)], s.goquValue(op.value)))
		}
		parts = append(parts, connected("OR", either...))
	}
	return connected(word, parts...)
}
