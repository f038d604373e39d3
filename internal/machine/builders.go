package machine

import (
	"cmp"
	"slices"
	"strings"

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

func (m *Machine) words(t *term.Term) string { return m.spell(t, sqlfacts.Hole)[0].text }

// raw is SQL text that a builder is given together with its values.
func (m *Machine) raw(text *term.Term, args []*term.Term) fragment {
	out := plain(m.words(text))
	for i := range strings.Count(out.text, "?") {
		if i < len(args) {
			out.args = append(out.args, args[i])
		} else {
			out.args = append(out.args, m.unknown("a bound value"))
		}
	}
	return out
}

// link is one call in a builder's chain, with its variadic arguments unpacked.
type link struct {
	name string
	args []*term.Term
}

func (l link) arg(i int) *term.Term {
	if i < len(l.args) {
		return l.args[i]
	}
	return term.Nil
}

func (l link) rest(from int) []*term.Term { return l.args[min(from, len(l.args)):] }

func (m *Machine) linkOf(t *term.Term) link {
	args := t.Args
	if t.Callee.Owner != "" && len(args) > 0 {
		args = args[1:]
	}
	args = args[:min(len(args), t.Callee.Sig.Count)]
	if t.Callee.Sig.Variadic && len(args) > 0 {
		args = append(slices.Clone(args[:len(args)-1]), m.elements(args[len(args)-1])...)
	}
	return link{t.Callee.Name, args}
}

// chain lists the calls that made a builder, first call first. Of several builders it takes the fullest.
func (m *Machine) chain(t *term.Term) []link {
	m.spend(1)
	switch t = m.narrow(t).Unboxed(); {
	case t.Kind == term.Choice:
		return m.chain(slices.MaxFunc(t.Args, func(a, b *term.Term) int { return cmp.Compare(chainLength(a), chainLength(b)) }))
	case t.Kind == term.Field || t.Kind == term.Struct:
		return m.chain(t.Args[0])
	case t.Kind != term.Call:
		return nil
	case t.Callee.Owner == "" || len(t.Args) == 0:
		return []link{m.linkOf(t)}
	}
	return append(m.chain(t.Args[0]), m.linkOf(t))
}

func chainLength(t *term.Term) (n int) {
	for ; len(t.Args) > 0 && n < 1000; n++ {
		t = t.Args[0]
	}
	return n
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
			rows = fragment{"VALUES (" + cmp.Or(values.text, sqlfacts.Hole) + ")", values.args}
		}
		head = joined(" ", verb, plain("INTO"), target, bracketed(plain(strings.Join(d.columns, ", "))), rows)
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

// comparison spells "column op value", where nil asks for NULL and a slice for IN.
func comparison(column, op string, value fragment) fragment {
	if len(value.args) == 1 && value.text == "?" && (op == "=" || op == "<>") {
		negation := map[string]string{"<>": "NOT "}[op]
		switch inner := value.args[0].Unboxed(); {
		case value.args[0].Kind == term.Zero:
			return plain(column + " IS " + negation + "NULL")
		case inner.Kind == term.List:
			return fragment{column + " " + negation + "IN (?)", value.args}
		}
	}
	return joined(" ", plain(column), plain(op), value)
}

// runBuilt runs what a builder has spelled, or for ToSQL returns it.
func (m *Machine) runBuilt(c *call, sql fragment, finish func(*Op) *term.Term) *term.Term {
	if strings.EqualFold(c.Name, "ToSQL") || c.Name == "MustSql" {
		return tuple([]*term.Term{term.Text(sql.text), m.list(sql.args...), term.Nil}[:len(c.sig.Results())]...)
	}
	return m.runSQL(c, term.Text(sql.text), func() []*term.Term { return sql.args }, finish)
}
