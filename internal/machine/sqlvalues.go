package machine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

func (e *execution) value(x *sqlfacts.Expr) *term.Term {
	here := e.scopes[len(e.scopes)-1]
	switch x.Kind {
	case sqlfacts.Literal:
		return e.literal(x.Text)
	case sqlfacts.Null, sqlfacts.Star:
		return term.Nil
	case sqlfacts.Param:
		return e.parameter(x)
	case sqlfacts.Column:
		return e.column(x)
	case sqlfacts.Excluded:
		for _, set := range here.op.Access.Sets {
			if set.Column == x.Text {
				return set.Value
			}
		}
	case sqlfacts.Now:
		return e.leaf(effectkeys.Clock, "the database's clock", nil)
	case sqlfacts.Random, sqlfacts.Default:
		return e.leaf(effectkeys.Random, "an id that the database makes", nil)
	case sqlfacts.Interval:
		return term.Number(int64(x.Duration), term.Exact)
	case sqlfacts.Exists:
		return term.When(e.statement(x.Query).outcome.rows)
	case sqlfacts.Subquery:
		return e.output(e.statement(x.Query), 0)
	case sqlfacts.Apply:
		if x.Text == sqlfacts.OpIn && len(x.Args) == 2 && x.Args[1].Kind == sqlfacts.Subquery {
			return e.within(e.value(x.Args[0]), x.Args[1].Query)
		}
		args := make([]*term.Term, len(x.Args))
		for i, arg := range x.Args {
			args[i] = e.value(arg)
		}
		if x.Text == sqlfacts.OpNot && args[0].Kind == term.Bool {
			return term.When(args[0].Cond.Not())
		}
		return operator(x.Text, args...)
	}
	return e.unknown("a piece of SQL")
}

// within reads "value IN (query)" as a test that the query finds a row with that value.
func (e *execution) within(value *term.Term, query *sqlfacts.Statement) *term.Term {
	outer := e.scopes[len(e.scopes)-1].op
	inner := e.statement(query)
	selected := e.output(inner, 0)
	if value.Kind == term.Stored && selected.Kind == term.Column && selected.Num == int64(inner.Index) && inner.Access.Store != outer.Access.Store {
		inner.Access.Where = both(inner.Access.Where, operator(sqlfacts.OpEqual, stored(selected.Text), e.of(term.Column, outer, value.Text)))
	} else if value.Kind == term.Stored {
		outer.Access.Where = both(outer.Access.Where, operator(sqlfacts.OpEqual, value, selected))
	}
	return term.When(inner.outcome.rows)
}

func (e *execution) literal(text string) *term.Term {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return term.Number(n, term.Exact)
	}
	switch {
	case text == "true" || text == "false":
		return term.When(logic.Of(text == "true"))
	case strings.Contains(text, sqlfacts.Hole):
		return e.unknown("a value that is formatted into the SQL")
	}
	return term.Text(text)
}

func (e *execution) column(x *sqlfacts.Expr) *term.Term {
	here := e.scopes[len(e.scopes)-1]
	if arm := e.arms[cmp.Or(x.Table, here.Table)]; arm != nil {
		return e.outputNamed(arm, x.Text)
	}
	for _, outer := range slices.Backward(e.scopes) {
		switch {
		case x.Table != "" && x.Table != outer.Table && !strings.HasSuffix(outer.Table, "."+x.Table) && !slices.Contains(outer.Joined, x.Table):
		case outer.op != here.op:
			return e.of(term.Column, outer.op, x.Text)
		case slices.Contains(outer.Joined, x.Table) && x.Table != outer.Table:
			return stored(x.Table + "." + x.Text)
		default:
			return stored(x.Text)
		}
	}
	return stored(x.Text)
}

// parameter returns a bound value, by position or from a struct, a map or a named argument.
func (e *execution) parameter(x *sqlfacts.Expr) *term.Term {
	if x.Text != "" {
		for _, arg := range e.args {
			if arg.Unboxed().Kind == term.List && len(arg.Unboxed().Slots) > 0 {
				arg = e.box(arg.Type.Elem(), arg.Unboxed().Slots[0].Cell.Value)
			}
			for _, set := range e.columnsOf(arg) {
				if term.SameName(set.Column, x.Text) {
					return set.Value
				}
			}
		}
		if part := term.PartNamed(tuple(e.args...), x.Text); part != nil {
			return part.Unboxed()
		}
	}
	if x.Index >= len(e.args) {
		return e.unknown("a bound value")
	}
	return e.each(e.args[x.Index], (*term.Term).Unboxed)
}

// columnsOf lists the fields of a struct, or the entries of a map, as columns.
func (m *Machine) columnsOf(value *term.Term) []Set {
	var sets []Set
	inner := m.deref(value)
	if inner.Kind == term.Map {
		for _, entry := range m.entries(inner) {
			name, known := entry.key.Literal()
			if !known {
				name = sqlfacts.Hole
			}
			sets = append(sets, Set{name, entry.value})
		}
		return sets
	}
	if value.Kind != term.Box {
		return nil
	}
	for _, field := range m.structFields(value.Type) {
		if content := m.field(inner, field.Name); field.Embedded && field.Type.Kind == value.Type.Base().Kind && m.prog.Owns(field.Type) {
			sets = append(sets, m.columnsOf(term.Boxed(field.Type, content))...)
		} else if column := columnOf(field); column != "-" {
			sets = append(sets, Set{column, content})
		}
	}
	return sets
}
