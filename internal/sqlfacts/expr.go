package sqlfacts

import "strings"

// maxOperands bounds a chain of operators, which nests as deeply as it is long.
const maxOperands = 1000

func opaque() *Expr { return &Expr{Kind: Opaque} }

func hole() *Expr { return &Expr{Kind: Opaque, Text: Hole} }

func literal(text string) *Expr { return &Expr{Kind: Literal, Text: text} }

func apply(operator string, args ...*Expr) *Expr {
	return &Expr{Kind: Apply, Text: operator, Args: args}
}

func and(left, right *Expr) *Expr {
	if left == nil {
		return right
	}
	return apply(OpAnd, left, right)
}

func negateIf(negated bool, e *Expr) *Expr {
	if negated {
		return apply(OpNot, e)
	}
	return e
}

// repeatable returns e if it is small enough to stand in a tree more than once, and Opaque if not:
// repeats within repeats would make a walk of the tree take exponential time.
func repeatable(e *Expr) *Expr {
	const mostNodes = 64
	nodes := []*Expr{e}
	for i := 0; i < len(nodes); i++ {
		if nodes = append(nodes, nodes[i].Args...); len(nodes) > mostNodes || nodes[i].Query != nil {
			return opaque()
		}
	}
	return e
}

// expr reads all of ts as one expression.
func (p *parser) expr(ts tokens) *Expr {
	if e := p.binary(&ts, 0); e != nil && len(ts) == 0 {
		return e
	}
	return opaque()
}

func (p *parser) exprs(ts tokens) []*Expr {
	var list []*Expr
	for _, item := range ts.list() {
		list = append(list, p.expr(item))
	}
	return list
}

// condition reads a filter piece by piece, so that a piece that is not understood spoils no other.
func (p *parser) condition(ts tokens) *Expr {
	var either *Expr
	for count := 0; len(ts) > 0; ts.pop() {
		var all *Expr
		for alternative := ts.until("or"); len(alternative) > 0; alternative.pop() {
			if count++; count > maxOperands {
				return opaque()
			}
			all = and(all, p.conjunct(alternative.untilAnd()))
		}
		switch {
		case all == nil:
			return opaque()
		case either == nil:
			either = all
		default:
			either = apply(OpOr, either, all)
		}
	}
	if either == nil {
		return opaque()
	}
	return either
}

// untilAnd consumes tokens up to an AND that is no part of a BETWEEN.
func (ts *tokens) untilAnd() tokens {
	between := false
	for i, t := range *ts {
		if t.is("and") && !between {
			return ts.take(i)
		}
		between = t.is("between") || between && !t.is("and")
	}
	return ts.take(len(*ts))
}

// conjunct takes a Hole before or after a whole test for more of the filter.
func (p *parser) conjunct(ts tokens) *Expr {
	var before *Expr
	if ts.at(0).isHole() && ts.at(1).isName() && !continuesOperand[ts[1].text] {
		before, ts = hole(), ts[1:]
	}
	if !endsInLooseHole(ts) {
		return and(before, p.expr(ts))
	}
	for ts.last().isHole() && endsInLooseHole(ts) {
		ts = ts[:len(ts)-1]
	}
	return and(and(before, p.expr(ts)), hole())
}

var continuesOperand = wordSet("is in not like ilike between and or interval escape collate zone from to")

// endsInLooseHole reports whether ts ends in a Hole that is no operand.
func endsInLooseHole(ts tokens) bool {
	previous := ts.at(len(ts) - 2)
	return ts.last().isHole() && previous.kind != noToken && previous.kind != symbolToken &&
		!(previous.kind == wordToken && continuesOperand[previous.text])
}

// Binding strengths, loosest first.
const (
	bindsOr = iota + 1
	bindsAnd
	bindsNot
	bindsIs
	bindsComparison
	bindsOther
	bindsSum
	bindsProduct
	bindsSign
)

func strength(t token) int {
	if t.kind != wordToken && t.kind != symbolToken {
		return 0
	}
	switch t.text {
	case "or", "xor":
		return bindsOr
	case "and":
		return bindsAnd
	case "is", "isnull", "notnull":
		return bindsIs
	case "=", "==", "<=>", "<>", "!=", "<", "<=", ">", ">=",
		"not", "in", "between", "like", "ilike", "similar", "regexp", "rlike", "glob", "match", "overlaps":
		return bindsComparison
	case "||", "->", "->>", "#>", "#>>", "#-", "@>", "<@", "@@", "@?", "?", "?|", "?&", "&&", "-|-",
		"&", "|", "#", "<<", ">>", "~", "~*", "!~", "!~*":
		return bindsOther
	case "+", "-":
		return bindsSum
	case "*", "/", "%", "^", "div", "mod":
		return bindsProduct
	}
	return 0
}

// binary consumes an expression whose operators bind more tightly than floor.
// Like the other methods that consume an expression, it returns nil for what it cannot read.
func (p *parser) binary(ts *tokens, floor int) *Expr {
	if p.depth >= maxDepth {
		return nil
	}
	p.depth++
	left := p.unary(ts)
	for count := 0; left != nil && count < maxOperands && strength(ts.at(0)) > floor; count++ {
		left = p.infix(left, ts)
	}
	p.depth--
	if strength(ts.at(0)) > floor {
		return nil
	}
	return left
}

func (p *parser) infix(left *Expr, ts *tokens) *Expr {
	negated := ts.accept("not")
	operator := ts.pop()
	binds, text := strength(operator), operator.text
	switch text {
	case "is":
		return p.is(left, ts)
	case "isnull", "notnull", "null":
		return p.postfix(negateIf(negated != (text == "notnull"), apply(OpIsNull, left)), ts)
	case "in":
		return negateIf(negated, apply(OpIn, append([]*Expr{left}, p.members(ts.pop())...)...))
	case "between":
		low := p.binary(ts, binds)
		if low == nil || !ts.accept("and") {
			return nil
		}
		high := p.binary(ts, binds)
		if high == nil {
			return nil
		}
		left = repeatable(left)
		return negateIf(negated, and(apply(">=", left, low), apply("<=", left, high)))
	case "similar":
		ts.accept("to")
	case "==", "<=>":
		text = OpEqual
	case "!=":
		text = OpNotEqual
	}
	if binds == 0 {
		return nil
	}
	if quantifier := ts.at(0); ts.at(1).kind == parenGroup {
		anyEqual := text == OpEqual && quantifier.isAny("any", "some")
		if anyEqual || text == OpNotEqual && quantifier.is("all") {
			return negateIf(!anyEqual, apply(OpIn, append([]*Expr{left}, p.members(ts.take(2)[1])...)...))
		}
	}
	right := p.binary(ts, binds)
	if right == nil || ts.accept("escape") && p.binary(ts, binds) == nil {
		return nil
	}
	if product := scaledInterval(text, left, right); product != nil {
		return product
	}
	return negateIf(negated, apply(text, left, right))
}

// members reads what IN or ANY tests against.
func (p *parser) members(t token) []*Expr {
	if t.kind != parenGroup || isQuery(t.inner) {
		return []*Expr{p.expr(tokens{t})}
	}
	list := p.exprs(t.inner)
	if len(list) == 1 && list[0].Kind == Apply && list[0].Text == "array" {
		return list[0].Args
	}
	return list
}

func (p *parser) is(left *Expr, ts *tokens) *Expr {
	negated := ts.accept("not")
	switch {
	case ts.accept("null"), ts.accept("unknown"):
		return negateIf(negated, apply(OpIsNull, left))
	case ts.at(0).isAny("true", "false"):
		return negateIf(negated, apply(OpEqual, left, literal(ts.pop().text)))
	}
	distinct := ts.accept("distinct", "from") // without it, this is SQLite's "a IS b"
	right := p.binary(ts, bindsIs)
	switch {
	case right == nil:
		return nil
	case right.Kind == Opaque:
		return opaque()
	case distinct != negated:
		return apply(OpNotEqual, left, right)
	}
	return apply(OpEqual, left, right)
}

func (p *parser) unary(ts *tokens) *Expr {
	if !ts.at(0).isAny("not", "!", "-", "+", "~", "binary") {
		return p.postfix(p.operand(ts), ts)
	}
	operator, floor := ts.pop().text, bindsSign
	if operator == OpNot {
		floor = bindsNot
	}
	switch e := p.binary(ts, floor); {
	case e == nil, operator == "+", operator == "binary":
		return e
	case operator == "!":
		return apply(OpNot, e)
	case operator == "-" && e.Kind == Literal && e.Text != "" && !strings.HasPrefix(e.Text, "-"):
		return literal("-" + e.Text)
	case operator == "-" && e.Kind == Interval:
		return interval(-e.Duration)
	default:
		return apply(operator, e)
	}
}

func (p *parser) postfix(e *Expr, ts *tokens) *Expr {
	for count := 0; e != nil && count < maxOperands; count++ {
		switch {
		case ts.accept("::"):
			e = cast(e, ts.typeName())
		case ts.at(0).kind == bracketGroup:
			e = apply("[]", e, p.expr(ts.pop().inner))
		case ts.accept("collate"):
			ts.name()
		case ts.accept("at", "time", "zone"):
			zone := p.operand(ts)
			if zone == nil {
				return nil
			}
			e = function("timezone", []*Expr{zone, e})
		case ts.at(0).is(".") && ts.at(1).isName():
			e = apply(".", e, literal(ts.take(2)[1].text))
		default:
			return e
		}
	}
	return nil
}

func (ts *tokens) typeName() string {
	name := ts.name()
	ts.skip("precision", "varying")
	ts.parens()
	if !ts.accept("with", "time", "zone") {
		ts.accept("without", "time", "zone")
	}
	for ts.at(0).kind == bracketGroup && len(ts.at(0).inner) == 0 {
		ts.pop()
	}
	return unqualified(name)
}
