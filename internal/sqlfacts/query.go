package sqlfacts

import (
	"slices"
	"strings"
)

func isQuery(ts tokens) bool {
	if ts.at(0).kind == parenGroup && (len(ts) == 1 || ts[1].isAny("union", "intersect", "except", "order", "limit")) {
		return isQuery(ts[0].inner)
	}
	return ts.at(0).isAny("select", "with", "table") || ts.startsWith("values") && ts.at(1).kind == parenGroup && !isValuesFunction(ts)
}

// isValuesFunction recognises MySQL's VALUES(column).
func isValuesFunction(ts tokens) bool {
	inner := ts.at(1).inner
	return len(inner) == 1 && inner[0].isName() && !inner[0].isHole() && !inner[0].isAny("null", "true", "false")
}

// query reads a SELECT or VALUES into st. The later arms of a set operation go to With.
func (p *parser) query(st *Statement, ts tokens) *Statement {
	outer := len(p.aliases)
	first := ts.until("union", "intersect", "except")
	if inner, ok := first.parens(); ok {
		arms := st.With
		if st = p.statement(inner); st == nil {
			return nil
		}
		st.With = append(arms, st.With...)
		p.clauses(st, first)
	} else {
		p.selectArm(st, first)
	}
	p.aliases = p.aliases[:outer]
	for len(ts) > 0 {
		ts.skip("union", "intersect", "except", "all", "distinct")
		arm := p.statement(ts.until("union", "intersect", "except"))
		if arm == nil {
			arm = &Statement{Verb: Select, Table: Hole}
		}
		st.With = append(st.With, arm)
	}
	return st
}

func (p *parser) selectArm(st *Statement, ts tokens) {
	st.Verb = Select
	switch verb := ts.pop(); verb.text {
	case "table":
		st.Table, st.Outputs = ts.name(), []Assignment{{Value: &Expr{Kind: Star}}}
		return
	case "values":
		ts.accept("row")
		row, ok := ts.parens()
		if !ok {
			st.Outputs = []Assignment{{Value: opaque()}}
		}
		for _, item := range row.list() {
			st.Outputs = append(st.Outputs, Assignment{Value: p.expr(item)})
		}
		return
	}
	if ts.accept("distinct", "on") {
		ts.parens()
	}
	ts.skip("all", "distinct", "sql_calc_found_rows", "sql_no_cache", "straight_join", "high_priority")
	outputs := ts.clause()
	if ts.accept("into") {
		ts.clause()
	}
	if ts.accept("from") {
		p.tables(st, ts.clause())
	}
	st.Outputs = p.outputs(outputs)
	p.clauses(st, ts)
	st.Verb = selectVerb(st)
}

// clause consumes tokens up to the next clause.
func (ts *tokens) clause() tokens {
	for i, t := range *ts {
		if t.kind == wordToken && ts.startsClause(i) {
			return ts.take(i)
		}
	}
	return ts.take(len(*ts))
}

func (ts tokens) startsClause(i int) bool {
	previous, next := ts.at(i-1), ts.at(i+1)
	if previous.isAny(".", "as") {
		return false
	}
	switch ts[i].text {
	case "from":
		return !previous.is("distinct")
	case "where", "having", "returning", "into", "limit":
		return true
	case "offset":
		return next.kind == numberToken || next.kind == paramToken || next.kind == parenGroup || next.isHole()
	case "group", "order":
		return next.is("by")
	case "window":
		return ts.at(i + 2).is("as")
	case "fetch":
		return next.isAny("first", "next")
	case "for":
		return next.isAny("update", "share", "no", "key")
	case "lock":
		return next.is("in") && ts.at(i+2).is("share")
	}
	return false
}

// clauses reads what follows the tables of a statement.
func (p *parser) clauses(st *Statement, ts tokens) {
	for len(ts) > 0 {
		keyword := ts.pop()
		switch body := ts.clause(); keyword.text {
		case "where", "having":
			st.filter(p.condition(body))
		case "returning":
			st.Outputs = p.outputs(body)
		case "for":
			st.Locks = st.Locks || body.startsWith("update") || body.startsWith("no", "key", "update")
		}
	}
}

func (p *parser) outputs(ts tokens) []Assignment {
	var outputs []Assignment
	for _, item := range ts.list() {
		value := p.binary(&item, 0)
		var name string
		if value != nil && (value.Kind == Column || value.Kind == Excluded) {
			name = value.Text
		}
		if n := len(item); item.at(n-2).is("as") || n == 1 && item[0].isName() && !item[0].isHole() {
			name, item = strings.ToLower(item[n-1].text), item[:max(n-2, 0)]
		}
		if value == nil || len(item) > 0 {
			value = opaque()
		}
		outputs = append(outputs, Assignment{name, value})
	}
	return outputs
}

// selectVerb sets apart a SELECT that is there only to take or release an advisory lock.
func selectVerb(st *Statement) Verb {
	verb := Select
	for _, output := range st.Outputs {
		switch {
		case output.Value.calls(takesLock):
			verb = LockOnly
		case output.Value.calls(releasesLock):
			verb = max(verb, Session)
		case st.Table != "":
			return Select
		}
	}
	return verb
}

func takesLock(function string) bool {
	return function == "get_lock" || strings.HasPrefix(function, "pg_") && strings.Contains(function, "_advisory_") && !releasesLock(function)
}

func releasesLock(function string) bool {
	return function == "release_lock" || function == "release_all_locks" || strings.HasPrefix(function, "pg_advisory_unlock")
}

func (e *Expr) calls(match func(function string) bool) bool {
	return e.Kind == Apply && (match(e.Text) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.calls(match) }))
}

var joinWords = []string{",", "join", "inner", "left", "right", "full", "outer", "cross", "natural", "straight_join"}

// joinItem consumes one table of a FROM clause, with its join condition.
func (ts *tokens) joinItem() tokens {
	for i, t := range *ts {
		isFunction := t.isAny("left", "right") && ts.at(i+1).kind == parenGroup
		if t.isAny(joinWords...) && !isFunction && !ts.at(i-1).is(".") {
			return ts.take(i)
		}
	}
	return ts.take(len(*ts))
}

// tables reads a FROM or USING list and brings its aliases into scope.
func (p *parser) tables(st *Statement, ts tokens) {
	for ts.skip(joinWords...); len(ts) > 0; ts.skip(joinWords...) {
		item := ts.joinItem()
		source := item.until("on", "using")
		table := p.table(st, source)
		if item.accept("on") {
			st.filter(p.condition(item))
		} else if item.accept("using") {
			for _, column := range item.at(0).inner.names() {
				left := &Expr{Kind: Column, Text: column}
				if len(st.Joined) == 1 {
					left.Table = st.Table
				}
				st.filter(apply(OpEqual, left, &Expr{Kind: Column, Text: column, Table: table}))
			}
		}
	}
}

// table reads a table, a derived table or a table function, and returns its name.
func (p *parser) table(st *Statement, ts tokens) string {
	ts.skip("lateral", "only")
	var name string
	var derived *Statement
	if inner, ok := ts.parens(); ok {
		if !isQuery(inner) && !inner.at(0).isAny("values", Hole) {
			p.tables(st, inner)
			return ""
		}
		if derived = p.statement(inner); derived == nil {
			derived = &Statement{Verb: Select, Table: Hole}
		}
	} else if name = ts.name(); name == "" {
		name = Hole
		ts.pop()
	} else if args, ok := ts.parens(); ok {
		name = unqualified(name)
		derived = p.tableFunction(name, args)
		ts.accept("with", "ordinality")
	} else if name == "dual" {
		return ""
	}
	as := ts.alias()
	if derived != nil {
		if as != "" {
			name = as
		}
		columns, _ := ts.parens()
		st.addArm(derived, name, columns.names())
	}
	p.addTable(st, name, as)
	if ts.contains(Hole) {
		st.filter(opaque())
	}
	return name
}

func (p *parser) tableFunction(name string, args tokens) *Statement {
	st := &Statement{Verb: Select}
	if name != "unnest" {
		st.Outputs = []Assignment{{Value: p.call(name, args)}}
		return st
	}
	for _, array := range p.exprs(args) {
		st.Outputs = append(st.Outputs, Assignment{Value: apply(name, array)})
	}
	return st
}

func (ts *tokens) alias() string {
	if ts.accept("as") || !ts.at(0).isAny(Hole, "use", "force", "ignore", "indexed", "not", "tablesample", "partition") {
		return ts.namePart()
	}
	return ""
}

func (p *parser) addTable(st *Statement, name, as string) {
	if as == "" {
		as = unqualified(name)
	}
	if as != "" && len(p.aliases) < maxOperands {
		p.aliases = append(p.aliases, alias{as, name})
	}
	if st.Table == "" {
		st.Table = name
	} else {
		st.Joined = append(st.Joined, name)
	}
}
