package machine

import (
	"strings"

	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

func (m *Machine) readSquirrel(c *call) *term.Term {
	return m.runBuilt(c, m.squirrelStatement(c.recv), func(op *Op) *term.Term {
		if strings.HasPrefix(c.Name, "Scan") {
			return m.project(op, c)
		}
		return m.answer(op, c)
	})
}

func (m *Machine) squirrelStatement(builder *term.Term) fragment {
	d := &draft{}
	for _, l := range m.chain(builder) {
		switch l.name {
		case "Insert", "Replace", "Update", "Delete":
			d.verb, d.table = strings.ToUpper(l.name), m.words(l.arg(0))
		case "Into", "From", "Table":
			d.table = m.words(l.arg(0))
		case "Options":
			d.verb = strings.TrimSpace(d.verb + " " + m.words(l.arg(0)))
		case "Select", "Columns", "Column":
			for _, column := range l.args {
				d.columns, d.selected = append(d.columns, m.words(column)), append(d.selected, plain(m.words(column)))
			}
		case "Values":
			d.values = nil
			for _, value := range l.args {
				d.values = append(d.values, m.expression(value))
			}
		case "Set":
			d.set(m.words(l.arg(0)), m.expression(l.arg(1)))
		case "SetMap":
			for _, set := range m.columnsOf(l.arg(0)) {
				d.set(set.Column, m.expression(set.Value))
			}
		case "Where":
			d.where = append(d.where, m.squirrelFilter(l.arg(0), l.rest(1)))
		case "Join", "LeftJoin", "InnerJoin":
			d.joins = append(d.joins, joined(" ", plain(strings.TrimSuffix(l.name, "Join")), plain("JOIN"), m.raw(l.arg(0), l.rest(1))))
		case "Suffix":
			d.tail = append(d.tail, m.raw(l.arg(0), l.rest(1)))
		}
	}
	return d.sql()
}

// expression is a bound value, or the SQL of an Expr or a nested builder.
func (m *Machine) expression(value *term.Term) fragment {
	if inner := value.Unboxed(); inner.Kind == term.Call {
		if l := m.linkOf(inner); l.name == "Expr" {
			return m.raw(l.arg(0), l.rest(1))
		} else if inner.Callee.Owner == "SelectBuilder" {
			return bracketed(m.squirrelStatement(inner))
		}
	}
	return bound(value)
}

var squirrelOperators = map[string]string{"": "=", "Eq": "=", "NotEq": "<>", "Lt": "<", "LtOrEq": "<=", "Gt": ">", "GtOrEq": ">=", "Like": "LIKE", "ILike": "LIKE"}

func (m *Machine) squirrelFilter(filter *term.Term, args []*term.Term) fragment {
	var name string
	if filter.Kind == term.Box {
		name = filter.Type.Symbol().Name
	}
	var parts []fragment
	switch inner := filter.Unboxed(); {
	case name == "string":
		return m.raw(inner, args)
	case inner.Kind == term.Map && squirrelOperators[name] != "":
		for _, set := range m.columnsOf(inner) {
			parts = append(parts, comparison(set.Column, squirrelOperators[name], m.expression(set.Value)))
		}
		return joined(" AND ", parts...)
	case name == "And" || name == "Or":
		for _, part := range m.elements(inner) {
			parts = append(parts, bracketed(m.squirrelFilter(part, nil)))
		}
		return joined(" "+name+" ", parts...)
	case inner.Kind == term.Call:
		return m.expression(inner)
	}
	return plain(sqlfacts.Hole)
}
