package sqlfacts

import (
	"slices"
	"strings"
)

var (
	clockWords     = wordSet("current_timestamp current_date current_time localtime localtimestamp utc_timestamp")
	clockFunctions = wordSet(`now clock_timestamp statement_timestamp transaction_timestamp timeofday sysdate
		curdate curtime utc_date utc_time getdate getutcdate`)
	randomFunctions = wordSet(`gen_random_uuid gen_random_bytes uuid uuid_short uuidv4 uuidv7 uuid_generate_v1
		uuid_generate_v1mc uuid_generate_v4 uuid_generate_v7 random rand random_bytes randomblob nextval newid unique_rowid`)
	sessionValues = wordSet("current_user session_user current_role current_schema current_catalog")
	reservedWords = wordSet("select from where and or in is as on when then else end set order group having union join like between")
)

func (p *parser) operand(ts *tokens) *Expr {
	if ts.at(0).isName() {
		return p.named(ts)
	}
	switch t := ts.pop(); t.kind {
	case stringToken, numberToken:
		if strings.Contains(t.text, Hole) {
			return &Expr{Kind: Opaque, Text: t.text}
		}
		return literal(t.text)
	case paramToken:
		return &Expr{Kind: Param, Index: t.index, Text: t.text}
	case parenGroup:
		return p.parenthesised(t.inner)
	case bracketGroup:
		return apply("array", p.exprs(t.inner)...)
	case caseGroup:
		return p.caseExpr(t.inner)
	case symbolToken:
		if t.is("*") {
			return &Expr{Kind: Star}
		}
	}
	return nil
}

func (p *parser) parenthesised(ts tokens) *Expr {
	switch {
	case isQuery(ts):
		return p.subquery(Subquery, ts)
	case ts.contains(","):
		return apply("row", p.exprs(ts)...)
	}
	return p.condition(ts)
}

func (p *parser) subquery(kind ExprKind, ts tokens) *Expr {
	if query := p.statement(ts); query != nil {
		return &Expr{Kind: kind, Query: query}
	}
	return opaque()
}

// named consumes an operand that starts with a name: a keyword, a call or a column.
func (p *parser) named(ts *tokens) *Expr {
	if first := ts.at(0); first.kind == wordToken && !ts.at(1).is(".") {
		if reservedWords[first.text] {
			return nil
		}
		if e := p.keyword(ts); e != nil {
			return e
		}
	}
	qualifier, name := splitName(ts.name())
	if args, ok := ts.parens(); ok {
		return p.windowed(p.call(name, args), ts)
	}
	if ts.accept(".", "*") {
		return &Expr{Kind: Star, Table: p.resolve(strings.TrimPrefix(qualifier+"."+name, "."))}
	}
	if qualifier == "" {
		if name == Hole {
			return hole()
		}
		return &Expr{Kind: Column, Text: name}
	}
	if qualifier = p.resolve(qualifier); qualifier == excludedRow {
		return &Expr{Kind: Excluded, Text: name}
	}
	return &Expr{Kind: Column, Text: name, Table: qualifier}
}

// keyword consumes an operand that a keyword starts. For any other it consumes nothing.
func (p *parser) keyword(ts *tokens) *Expr {
	switch word, next := ts.at(0).text, ts.at(1); {
	case ts.accept("null"):
		return &Expr{Kind: Null}
	case ts.accept("default"):
		return &Expr{Kind: Default}
	case word == "true", word == "false":
		return literal(ts.pop().text)
	case clockWords[word]:
		ts.pop()
		ts.parens()
		return &Expr{Kind: Now}
	case sessionValues[word] && next.kind != parenGroup:
		return apply(ts.pop().text)
	case word == "array" && next.kind == bracketGroup:
		ts.pop()
		return p.operand(ts)
	case word == "interval":
		return p.intervalLiteral(ts)
	case next.kind == stringToken && ts.at(0).isAny("date", "time", "timestamp", "timestamptz", "uuid", "json", "jsonb", "text"):
		ts.pop()
		return cast(p.operand(ts), word)
	}
	return nil
}

// windowed consumes what may follow an aggregate. A filtered or windowed aggregate is wrapped,
// so that it is not taken for the plain one.
func (p *parser) windowed(e *Expr, ts *tokens) *Expr {
	if ts.accept("within", "group") {
		ts.parens()
	}
	if ts.startsWith("filter") && ts.at(1).inner.startsWith("where") {
		e = apply("filter", e, p.condition(ts.take(2)[1].inner[1:]))
	}
	if ts.accept("over") {
		ts.pop()
		e = apply("over", e)
	}
	return e
}

func (p *parser) call(name string, ts tokens) *Expr {
	switch {
	case name == "exists":
		return p.subquery(Exists, ts)
	case isQuery(ts) && !ts.startsWith("values"):
		return apply(name, p.subquery(Subquery, ts))
	case name == "cast":
		value := p.expr(ts.until("as"))
		ts.pop()
		return cast(value, ts.typeName())
	case name == "values" && len(ts) == 1 && ts[0].isName():
		return &Expr{Kind: Excluded, Text: ts[0].text}
	case name == "make_interval":
		return p.makeInterval(ts)
	case name == "timestampadd" && len(ts.list()) == 3:
		args := ts.list()
		return apply("+", p.expr(args[2]), times(p.expr(args[1]), args[0].at(0).text))
	case name == "extract" && ts.at(1).is("from"):
		return apply(name, literal(ts[0].text), p.expr(ts[2:]))
	}
	ts.skip("distinct", "all", "both", "leading", "trailing")
	ts = ts.until("order", "separator", "using")
	separators := []string{","}
	switch name {
	case "substring", "trim", "overlay":
		separators = []string{",", "from", "for", "placing"}
	case "position":
		separators = []string{",", "in"}
	}
	var args []*Expr
	for ; len(ts) > 0; ts.pop() {
		arg := ts.until(separators...)
		if arg.at(1).isAny("=>", ":=") {
			arg = arg[2:]
		}
		args = append(args, p.expr(arg))
	}
	return function(name, args)
}

func function(name string, args []*Expr) *Expr {
	switch {
	case clockFunctions[name], name == "unix_timestamp" && len(args) == 0:
		return &Expr{Kind: Now}
	case randomFunctions[name]:
		return &Expr{Kind: Random, Text: name}
	case strings.Contains(name, Hole):
		return opaque()
	}
	if e := dateFunction(name, args); e != nil {
		return e
	}
	return apply(name, args...)
}

func (p *parser) caseExpr(ts tokens) *Expr {
	var subject *Expr
	if head := ts.until("when"); len(head) > 0 {
		subject = repeatable(p.expr(head))
	}
	e := apply(OpCase)
	for ts.accept("when") {
		test := p.condition(ts.until("then"))
		if subject != nil {
			test = apply(OpEqual, subject, test)
		}
		ts.pop()
		e.Args = append(e.Args, test, p.expr(ts.until("when", "else")))
	}
	switch {
	case len(e.Args) == 0:
		return opaque()
	case ts.accept("else"):
		e.Args = append(e.Args, p.expr(ts))
	default:
		e.Args = append(e.Args, &Expr{Kind: Null})
	}
	return e
}

// has reports whether e or an operand of it, outside subqueries, is of the kind.
func (e *Expr) has(kind ExprKind) bool {
	return e.Kind == kind || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.has(kind) })
}
