package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

const squirrelPath = "/squirrel"

func (m *Machine) readSquirrel(c *call) *term.Term {
	runner := *c
	return m.runSpelled(&runner, func(s *speller) fragment {
		if c.recv == nil { // ExecWith and its kin
			return s.squirrelSQL(c.args[len(c.args)-1])
		}
		for _, l := range s.lineage(c.recv) {
			if l.Name == "RunWith" {
				s.depends(l.when)
				runner.recv = l.arg(0)
			}
		}
		return s.squirrelStatement(c.recv)
	}, func(op *Op) *term.Term {
		if strings.HasPrefix(c.Name, "Scan") {
			return m.project(op, c)
		}
		return m.answer(op, c)
	})
}

func (s *speller) squirrelStatement(builder *term.Term) fragment {
	d := &draft{}
	var prefixes []fragment
	var options []string
	steps := s.lineage(builder)
	for l := range s.taking(steps, rowsOfOneLoop(steps)...) {
		if !l.of(squirrelPath) {
			continue
		}
		switch l.Name {
		case "Insert", "Replace", "Update", "Delete":
			d.verb, d.table = strings.ToUpper(l.Name), s.words(l.arg(0))
		case "Into", "Table":
			d.table = s.words(l.arg(0))
		case "From":
			if d.from = plain(s.words(l.arg(0))); d.verb == "DELETE" {
				d.table = ""
			}
		case "FromSelect":
			d.from = joined(" AS ", s.squirrelValue(l.arg(0)), plain(s.words(l.arg(1))))
		case "Options":
			for _, option := range s.variadic(l) {
				options = append(options, s.words(option))
			}
		case "Select", "Columns":
			s.squirrelColumns(d, l)
		case "Column":
			d.selected = append(d.selected, s.squirrelPart(l.arg(0), s.variadic(l)))
		case "RemoveColumns":
			d.selected = nil
		case "Values":
			if d.values == nil {
				d.values = spellAll(s.variadic(l), s.squirrelValue)
			}
		case "Set":
			s.assign(d, s.words(l.arg(0)), s.squirrelValue(l.arg(1)), l.when)
		case "SetMap":
			properties, known := s.properties(l.arg(0), nil)
			if !known {
				s.lost()
			}
			for _, p := range properties {
				s.assign(d, p.name, s.squirrelValue(p.value), s.logic.And(l.when, p.when))
			}
		case "Where":
			d.where = append(d.where, s.squirrelPart(l.arg(0), s.variadic(l)))
		case "Prefix", "PrefixExpr":
			prefixes = append(prefixes, s.squirrelPart(l.arg(0), s.variadic(l)))
		case "Suffix", "SuffixExpr":
			if d.tail = append(d.tail, s.squirrelPart(l.arg(0), s.variadic(l))); d.inserts() && d.tail[len(d.tail)-1].text == sqlfacts.Hole {
				s.lost()
			}
		case "JoinClause":
			d.joins = append(d.joins, s.squirrelPart(l.arg(0), s.variadic(l)))
		default:
			if kind, joins := strings.CutSuffix(l.Name, "Join"); joins {
				d.joins = append(d.joins, joined(" ", plain(joinKinds[kind]), plain("JOIN"), s.squirrelPart(l.arg(0), s.variadic(l))))
			}
		}
	}
	switch {
	case d.verb == "" && slices.ContainsFunc(steps, func(l step) bool { return l.Owner == "SelectBuilder" }):
	case d.verb == "":
		return s.lost()
	case d.inserts() && !slices.ContainsFunc(steps, mayGiveRows):
		s.refused = true // as when the loop that adds the rows has no turn
	case d.inserts():
		if d.verb = strings.Join(slices.Insert(options, 0, d.verb), " "); d.query.text == "" && len(d.columns) > 0 && len(d.values) != len(d.columns) {
			s.lost()
		}
	}
	return joined(" ", append(prefixes, s.statement(d))...)
}

// rowsOfOneLoop names Values as incidental where one call adds row after row. The first stands for them all, however many there are.
func rowsOfOneLoop(steps []step) []string {
	rows := slices.DeleteFunc(slices.Clone(steps), func(l step) bool { return l.Name != "Values" })
	if len(rows) < 2 || slices.ContainsFunc(rows, func(l step) bool { return l.pos != rows[0].pos }) {
		return nil
	}
	return []string{"Values"}
}

func mayGiveRows(l step) bool {
	return !l.of(squirrelPath) || l.Name == "Values" || l.Name == "SetMap" || l.Name == "Select"
}

func (s *speller) squirrelColumns(d *draft, l step) {
	if !l.Sig.Variadic {
		d.query = s.squirrelStatement(l.arg(0))
	} else if l.Name == "Select" {
		d.verb = "SELECT"
	}
	for _, column := range s.variadic(l) {
		name := s.words(column)
		if d.selected = append(d.selected, plain(name)); d.inserts() {
			for one := range strings.SplitSeq(name, ",") {
				d.columns = append(d.columns, strings.TrimSpace(one))
			}
		}
	}
}

// squirrelPart spells what can be a text with its values, a map of equalities, or a Sqlizer.
func (s *speller) squirrelPart(part *term.Term, args []*term.Term) fragment {
	switch part = s.one(part); {
	case part.Kind == term.Zero:
		return fragment{}
	case part.Kind != term.Box && !stepOf(part).of(squirrelPath) || typeNameOf(part) == "string":
		return s.fillIn(part, args, s.squirrelValue, nil)
	}
	return s.squirrelSQL(part)
}

// squirrelValue is a bound value, or the SQL of an Expr or a nested builder.
func (s *speller) squirrelValue(value *term.Term) fragment {
	value, own := s.madeBy(squirrelPath, value)
	if !own && (value.Kind != term.Box || s.prog.Method(value.Type, "ToSql") == nil) {
		return bound(value)
	}
	sql := s.squirrelSQL(value)
	if strings.HasPrefix(sql.text, "SELECT") {
		return bracketed(sql)
	}
	return sql
}

var squirrelOperators = map[string]string{
	"": "=", "Eq": "=", "NotEq": "<>", "Lt": "<", "LtOrEq": "<=", "Gt": ">", "GtOrEq": ">=", "Like": "LIKE", "ILike": "LIKE", "NotLike": "NOT LIKE", "NotILike": "NOT LIKE",
}

// squirrelSQL spells a Sqlizer.
func (s *speller) squirrelSQL(t *term.Term) fragment {
	t = s.one(t)
	switch name, l := typeNameOf(t), stepOf(t); {
	case name == "And" || name == "Or":
		return bracketed(connected(strings.ToUpper(name), spellAll(s.members(t), s.squirrelSQL)...))
	case t.Unboxed().Kind == term.Map && squirrelOperators[name] != "":
		return s.comparisons(t, squirrelOperators[name], s.squirrelValue)
	case !l.of(squirrelPath) || l.Name == "Case" || l.Owner == "CaseBuilder" || l.Name == "ConcatExpr":
		return plain(sqlfacts.Hole)
	case l.Name == "Expr":
		return s.fillIn(l.arg(0), s.variadic(l), s.squirrelValue, nil)
	case l.Name == "Alias":
		return joined(" AS ", bracketed(s.squirrelSQL(l.arg(0))), plain(s.words(l.arg(1))))
	}
	return s.squirrelStatement(t)
}

// comparisons tests each column of a map against its value.
func (s *speller) comparisons(columns *term.Term, op string, value func(*term.Term) fragment) fragment {
	properties, known := s.properties(columns, nil)
	if !known {
		return plain(sqlfacts.Hole)
	}
	var tests []fragment
	for _, p := range properties {
		s.depends(p.when)
		tests = append(tests, compared(plain(quoted(p.name)), op, value(p.value)))
	}
	return connected("AND", tests...)
}
