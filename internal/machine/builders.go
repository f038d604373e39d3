package machine

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// fragment is a piece of SQL with the values of its question marks. The readers of query builders
// spell a statement out this way, so that it is then read like any other.
type fragment struct {
	text string
	args []*term.Term
}

func plain(text string) fragment { return fragment{text: text} }

func bound(value *term.Term) fragment { return fragment{"?", []*term.Term{value}} }

func joined(separator string, parts ...fragment) fragment {
	var out fragment
	for _, part := range parts {
		if part.text == "" {
			continue
		}
		if out.text != "" {
			out.text += separator
		}
		out.text, out.args = out.text+part.text, append(out.args, part.args...)
	}
	return out
}

// clause is the keyword and the parts, or nothing if there are none.
func clause(keyword, separator string, parts ...fragment) fragment {
	if body := joined(separator, parts...); body.text != "" {
		return joined(" ", plain(keyword), body)
	}
	return fragment{}
}

func bracketed(f fragment) fragment {
	if f.text != "" {
		f.text = "(" + f.text + ")"
	}
	return f
}

// draft is a statement as a builder has collected it.
type draft struct {
	verb, table string
	// selected is a SELECT's list, and returning that of RETURNING.
	selected, returning []fragment
	columns             []string
	values              []fragment
	with, joins, where  []fragment
	tail                []fragment
	// from is what a SELECT reads in place of table, or an UPDATE beside it; query is what an INSERT selects.
	from, query fragment
}

func (d *draft) set(column string, value fragment) {
	d.columns, d.values = append(d.columns, column), append(d.values, value)
}

func assignments(columns []string, values []fragment) fragment {
	var sets []fragment
	for i, column := range columns[:min(len(columns), len(values))] {
		sets = append(sets, joined(" = ", plain(column), values[i]))
	}
	return joined(", ", sets...)
}

func (d *draft) sql() fragment {
	table := cmp.Or(d.table, sqlfacts.Hole)
	source := d.from
	if d.table == "" && d.from.text != "" {
		table, source = d.from.text, fragment{}
	}
	target := fragment{table, d.from.args[len(source.args):]}
	var head fragment
	switch verb := plain(d.verb); {
	case d.inserts():
		rows := d.query
		if values := joined(", ", d.values...); rows.text == "" {
			rows = clause("VALUES", "", bracketed(values))
			rows.text = cmp.Or(rows.text, "DEFAULT VALUES")
		}
		head = joined(" ", verb, plain("INTO"), target, bracketed(nameList(d.columns)), rows)
	case d.verb == "UPDATE":
		head = joined(" ", verb, target, plain("SET"), assignments(d.columns, d.values), clause("FROM", "", source))
	case d.verb == "DELETE":
		head = joined(" ", verb, plain("FROM"), target, clause("USING", "", source))
	default:
		list := joined(", ", d.selected...)
		list.text = cmp.Or(list.text, "*")
		if d.table == "" && d.from.text == "" && list.text != "*" {
			target = fragment{}
		}
		head = joined(" ", plain(cmp.Or(d.verb, "SELECT")), list, clause("FROM", ", ", target, source), joined(" ", d.joins...))
	}
	return joined(" ", clause("WITH", ", ", d.with...), head, clause("WHERE", "", connected("AND", d.where...)), joined(" ", d.tail...), clause("RETURNING", ", ", d.returning...))
}

// applied spells a call of a SQL function.
func applied(function string, args ...fragment) fragment {
	list := joined(", ", args...)
	return fragment{function + "(" + list.text + ")", list.args}
}

// compared spells "left op value", where nil asks for NULL, and a slice or a query for IN. With no op it is a hole.
func compared(left fragment, op string, value fragment) fragment {
	negation, equates := map[string]string{"=": "", "<>": "NOT "}[op]
	given := term.True
	if value.text == "?" {
		given = value.args[0]
	}
	t := program.NoType
	if given.Kind == term.Box {
		t = given.Type
	}
	switch {
	case op == "":
		return plain(sqlfacts.Hole)
	case equates && (given.Kind == term.Zero || t.Kind == summary.Pointer && given.Unboxed().Kind == term.Zero):
		return joined(" ", left, plain("IS "+negation+"NULL"))
	case equates && (t.Kind == summary.Slice && t.Name == "" && t.Elem().Name != "uint8" || strings.HasPrefix(value.text, "(SELECT")):
		op = negation + "IN"
	}
	if strings.HasSuffix(op, "IN") && !strings.HasPrefix(value.text, "(SELECT") {
		value = fragment{"(" + cmp.Or(value.text, "NULL") + ")", value.args}
	}
	return joined(" ", left, plain(op), value)
}

// optional returns the value of a column that a statement only has where when holds. An update otherwise leaves
// it alone, which matters for a mark such as a status; an insert leaves it to the database, which matters for a key.
func (s *speller) optional(d *draft, column string, value fragment, when logic.Cond) fragment {
	if value.text != "?" || s.logic.Implies(s.pc, when) {
		return value
	}
	given := value.args[0].Unboxed()
	switch {
	case d.inserts():
		// A key that is left out only where it is empty is still the key.
		absent := s.logic.And(s.logic.And(s.pc, when.Not()), s.isNil(given).Not())
		return bound(s.choose(absent, s.unknown("the default of "+column), given))
	case given.Constant():
		return bound(s.choose(when, given, stored(column)))
	}
	return value
}

// assign gives a column its value.
func (s *speller) assign(d *draft, column string, value fragment, when logic.Cond) {
	if (value.text == sqlfacts.Hole || column == sqlfacts.Hole && value.text != "?") && !d.inserts() {
		s.lost()
	}
	if d.inserts() && slices.Contains(d.columns, quoted(column)) {
		s.depends(when)
	}
	d.set(quoted(column), s.optional(d, column, value, when))
}

func (d *draft) inserts() bool { return hasPrefix(d.verb, "INSERT", "REPLACE") }

var bareName = regexp.MustCompile(`^\w+(\.\w+)*$`)

// quoted keeps a name such as "order" from being read as a keyword.
func quoted(name string) string {
	if !bareName.MatchString(name) || strings.HasPrefix(strings.ToLower(name), "excluded.") {
		return name
	}
	return `"` + strings.ReplaceAll(name, ".", `"."`) + `"`
}

func spellAll(values []*term.Term, spell func(*term.Term) fragment) []fragment {
	out := make([]fragment, len(values))
	for i, value := range values {
		out[i] = spell(value)
	}
	return out
}

// connected joins tests by AND or OR, each in brackets.
func connected(word string, tests ...fragment) fragment {
	out := make([]fragment, len(tests))
	for i, test := range tests {
		out[i] = bracketed(test)
	}
	return joined(" "+word+" ", out...)
}

// statement spells a draft. An update that may add to a column cannot be judged without all of its filter.
func (s *speller) statement(d *draft) fragment {
	computed := slices.ContainsFunc(d.values, func(value fragment) bool { return strings.ContainsAny(value.text, "+-|") })
	if d.verb == "UPDATE" && (len(d.columns) == 0 || computed && slices.ContainsFunc(d.where, func(test fragment) bool { return strings.Trim(test.text, "()") == sqlfacts.Hole })) {
		s.lost()
	}
	return d.sql()
}

// or makes a test the alternative to all those so far.
func (d *draft) or(test fragment) {
	d.where = []fragment{connected("OR", connected("AND", d.where...), test)}
}

// excluded spells the assignments that give columns the values which an insert proposed.
func excluded(columns []string) fragment {
	values := make([]fragment, len(columns))
	for i, column := range columns {
		values[i] = plain("excluded." + column)
	}
	return assignments(columns, values)
}

// onConflict spells a conflict clause. With no assignments it does nothing.
func onConflict(target, sets fragment, where ...fragment) fragment {
	if !strings.HasPrefix(strings.ToUpper(target.text), "ON CONSTRAINT") {
		target = bracketed(target)
	}
	if sets.text == "" {
		return joined(" ", plain("ON CONFLICT"), target, plain("DO NOTHING"))
	}
	return joined(" ", plain("ON CONFLICT"), target, plain("DO UPDATE SET"), sets, clause("WHERE", "", connected("AND", where...)))
}

func nameList(columns []string) fragment { return plain(strings.Join(columns, ", ")) }
