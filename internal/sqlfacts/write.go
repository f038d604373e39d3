package sqlfacts

import (
	"cmp"
	"slices"
)

func (p *parser) insert(st *Statement, ts tokens) {
	st.Verb = Insert
	replaces := !ts.pop().is("insert") || ts.accept("or", "replace")
	ts.skip("low_priority", "high_priority", "delayed")
	switch {
	case ts.accept("ignore"):
		st.Conflict = &Conflict{Ignore: true, CountsChanges: true}
	case ts.accept("or", "ignore"):
		st.Conflict = &Conflict{Ignore: true}
	case ts.accept("or"):
		st.OpenEnded = ts.pop().isHole()
	case ts.accept(Hole, "into"):
		st.OpenEnded = true
	}
	ts.accept("into")
	table, as := cmp.Or(ts.name(), Hole), ""
	if ts.accept("as") {
		as = ts.namePart()
	}
	var columns []string
	if ts.at(0).kind == parenGroup && !isQuery(ts[0].inner) {
		columns = ts.pop().inner.names()
	}
	if ts.accept("overriding") {
		ts.until("values", "select", "with")
	}
	source := ts.insertSource()
	st.OpenEnded = st.OpenEnded || !ts.startsWith("on") && source.last().isHole()
	p.insertedRow(st, columns, source)
	p.addTable(st, table, as)
	if replaces {
		st.Conflict = &Conflict{}
		for _, set := range st.Sets {
			st.Conflict.Sets = append(st.Conflict.Sets, Assignment{set.Column, &Expr{Kind: Excluded, Text: set.Column}})
		}
	}
	action := ts.until("returning")
	switch {
	case action.accept("on", "conflict"):
		p.onConflict(st, action)
	case action.accept("on", "duplicate", "key", "update"):
		st.Conflict = p.onDuplicateKey(action)
	case len(action) > 0:
		st.OpenEnded = true
	}
	p.clauses(st, ts)
}

// insertSource consumes the rows of an INSERT, up to its conflict or RETURNING clause.
func (ts *tokens) insertSource() tokens {
	for i, t := range *ts {
		if t.is("returning") || t.is("on") && ts.at(i+1).isAny("conflict", "duplicate") {
			return ts.take(i)
		}
	}
	return ts.take(len(*ts))
}

func (p *parser) insertedRow(st *Statement, columns []string, ts tokens) {
	var values []*Expr
	switch {
	case ts.accept("default", "values"):
	case ts.accept("set"):
		st.Sets = p.assignments(ts.until("as"))
		p.rowAlias(ts)
		return
	case ts.accept("values"), ts.accept("value"):
		ts.accept("row")
		if row, ok := ts.parens(); ok {
			values = p.exprs(row)
		} else {
			values, st.OpenEnded = []*Expr{hole()}, st.OpenEnded || len(ts) == 0
		}
		rows := ts.until("as")
		st.OpenEnded = st.OpenEnded || slices.ContainsFunc(rows, func(t token) bool {
			return t.kind != parenGroup && !t.isAny(",", "row", Hole)
		})
		p.rowAlias(ts)
	default:
		if isQuery(ts) {
			st.From = p.statement(ts)
		}
		if st.From == nil {
			values = []*Expr{hole()}
			st.OpenEnded = true
			break
		}
		for _, output := range st.From.Outputs {
			values = append(values, output.Value)
		}
	}
	st.Sets = pair(columns, values)
}

func (p *parser) rowAlias(ts tokens) {
	if ts.accept("as") {
		p.aliases = append(p.aliases, alias{ts.namePart(), excludedRow})
	}
}

// pair matches columns with values. A Hole or a star may stand for several of either, so where
// the counts differ only those before the first such item are known to line up.
func pair(columns []string, values []*Expr) []Assignment {
	if columns == nil {
		columns = make([]string, len(values))
	}
	sets := make([]Assignment, len(columns))
	aligned := true
	for i, column := range columns {
		if len(columns) != len(values) {
			aligned = aligned && i < len(values) && column != Hole && values[i].Kind != Opaque && values[i].Kind != Star
		}
		if sets[i].Column = column; aligned {
			sets[i].Value = values[i]
		} else {
			sets[i].Value = opaque()
		}
	}
	return sets
}

func (p *parser) onConflict(st *Statement, ts tokens) {
	c := &Conflict{}
	if target, ok := ts.parens(); ok {
		if c.Target = indexColumns(target); c.Target == nil {
			c.Target = []string{Hole}
		}
	} else if ts.accept("on", "constraint") {
		c.Constraint = ts.name()
	} else if ts.accept(Hole) {
		c.Target = []string{Hole}
	}
	if ts.accept("where") {
		c.TargetWhere = p.condition(ts.until("do"))
	}
	st.Conflict = c
	switch {
	case ts.accept("do", "nothing"):
		c.Ignore = true
	case ts.accept("do", "update", "set"):
		c.Sets = p.assignments(ts.until("where", "on"))
		if ts.accept("where") {
			c.Where = p.condition(ts.until("on"))
		}
	default:
		c.Sets, st.OpenEnded = []Assignment{{Hole, opaque()}}, true
	}
	st.OpenEnded = st.OpenEnded || ts.startsWith("on") // SQLite allows further clauses
}

func (p *parser) onDuplicateKey(ts tokens) *Conflict {
	sets := p.assignments(ts)
	if slices.ContainsFunc(sets, changesColumn) {
		return &Conflict{Sets: sets, CountsChanges: true}
	}
	return &Conflict{Ignore: true, CountsChanges: true}
}

func changesColumn(set Assignment) bool {
	value := set.Value
	if value.Kind == Apply && value.Text == "last_insert_id" && len(value.Args) == 1 {
		value = value.Args[0]
	}
	return value.Kind != Column || value.Text != set.Column
}

// assignments reads a SET list. It is never empty: what is not understood assigns to a Hole.
func (p *parser) assignments(ts tokens) []Assignment {
	var sets []Assignment
	for _, item := range ts.list() {
		target := item.until("=")
		if !item.accept("=") {
			sets = append(sets, Assignment{Hole, opaque()})
			continue
		}
		if len(target) > 1 && target[0].isHole() && target[1].isName() {
			sets, target = append(sets, Assignment{Hole, opaque()}), target[1:]
		}
		trailing := endsInLooseHole(item)
		if trailing {
			item = item[:len(item)-1]
		}
		if columns, ok := target.parens(); ok {
			sets = append(sets, pair(columns.names(), p.tuple(item))...)
		} else if column := cmp.Or(unqualified(target.name()), Hole); len(target) > 0 {
			sets = append(sets, Assignment{column, opaque()}) // sets one element only
		} else {
			sets = append(sets, Assignment{column, p.expr(item)})
		}
		if trailing {
			sets = append(sets, Assignment{Hole, opaque()})
		}
	}
	if len(sets) == 0 {
		return []Assignment{{Hole, opaque()}}
	}
	return sets
}

// tuple reads the right side of (a, b) = .... Each column of a subquery gets a query of its own.
func (p *parser) tuple(ts tokens) []*Expr {
	switch e := p.expr(ts); {
	case e.Kind == Apply && e.Text == "row":
		return e.Args
	case e.Kind == Subquery:
		var values []*Expr
		for i, output := range e.Query.Outputs {
			if output.Value.Kind == Star {
				return append(values, opaque())
			}
			query := *e.Query
			query.Outputs = query.Outputs[i : i+1]
			values = append(values, &Expr{Kind: Subquery, Query: &query})
		}
		return values
	default:
		return []*Expr{e}
	}
}

func (p *parser) update(st *Statement, ts tokens) {
	st.Verb = Update
	if ts.accept("or") {
		ts.pop()
	}
	ts.skip("low_priority", "ignore")
	p.tables(st, ts.until("set", "where"))
	st.Table = cmp.Or(st.Table, Hole)
	ts.accept("set")
	sets := ts.clause()
	if sets.at(1).is(".") {
		st.writes(p.resolve(sets[0].text))
	}
	if ts.accept("from") {
		p.tables(st, ts.clause())
	}
	st.Sets = p.assignments(sets)
	if !ts.startsWith("where") && st.Sets[len(st.Sets)-1].Column == Hole {
		st.filter(opaque())
	}
	p.clauses(st, ts)
}

// writes makes a joined table the one written, as MySQL's UPDATE and DELETE with joins can.
func (st *Statement) writes(table string) {
	if i := slices.Index(st.Joined, table); i >= 0 {
		st.Table, st.Joined[i] = table, st.Table
	}
}

func (p *parser) delete(st *Statement, ts tokens) {
	st.Verb = Delete
	ts.skip("low_priority", "quick", "ignore")
	target := ts.until("from", "where")
	if !ts.accept("from") {
		p.tables(st, target)
	}
	from := ts.clause()
	if at := from.index("using"); from[:at].index("join") == at {
		p.tables(st, from.take(at))
		from.pop()
	}
	p.tables(st, from)
	st.Table = cmp.Or(st.Table, Hole)
	st.writes(p.resolve(target.at(0).text))
	p.clauses(st, ts)
}

// truncate puts the tables after the first in With.
func truncate(st *Statement, ts tokens) {
	st.Verb, st.Table = Delete, Hole
	for i, item := range ts.list() {
		item.skip("table", "only")
		if table := cmp.Or(item.name(), Hole); i == 0 {
			st.Table = table
		} else {
			st.With = append(st.With, &Statement{Verb: Delete, Table: table})
		}
	}
}
