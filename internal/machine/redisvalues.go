package machine

import (
	"go/token"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/term"
)

// values evaluates Lua expressions for n places. Those that a call fills beyond its first result are not known.
func (s *script) values(list []ast.Expr, n int) (values []*term.Term) {
	rest := term.Nil
	for _, x := range list {
		values, rest = append(values, s.value(x)), term.Nil
		if _, isCall := x.(*ast.FuncCallExpr); isCall && len(list) < n {
			rest = term.New(term.Apply, "results", values[len(values)-1])
		}
	}
	for len(values) < n {
		values = append(values, rest)
	}
	return values[:n]
}

var (
	luaArithmetic  = map[string]token.Token{"+": token.ADD, "-": token.SUB, "*": token.MUL, "/": token.QUO, "%": token.REM}
	luaComparisons = map[string]token.Token{"<": token.LSS, ">": token.GTR, "<=": token.LEQ, ">=": token.GEQ}
)

func (s *script) value(expr ast.Expr) *term.Term {
	s.spend(1)
	switch x := expr.(type) {
	case *ast.TrueExpr:
		return term.True
	case *ast.FalseExpr, *ast.NilExpr:
		return term.Nil
	case *ast.NumberExpr:
		if number := numberIn(term.Text(x.Value)); number.Kind == term.Int {
			return number
		}
		return term.New(term.Apply, "number", term.Text(x.Value))
	case *ast.StringExpr:
		if !strings.Contains(x.Value, luaHole) {
			return term.Text(x.Value)
		}
	case *ast.IdentExpr:
		if variable := s.variable(x); variable != nil {
			return s.read(variable.cell)
		}
	case *ast.AttrGetExpr:
		return s.index(s.value(x.Object), s.value(x.Key))
	case *ast.TableExpr:
		var members []*term.Term
		for _, field := range x.Fields {
			members = append(members, s.value(field.Value))
		}
		if slices.ContainsFunc(x.Fields, func(field *ast.Field) bool { return field.Key != nil }) {
			return term.New(term.Apply, "table", members...)
		}
		return s.list(members...)
	case *ast.FuncCallExpr:
		return s.callValue(x)
	case *ast.LogicalOpExpr:
		value := s.value(x.Lhs)
		goesOn := s.truthy(value)
		if x.Operator == "or" {
			goesOn = goesOn.Not()
		} else {
			value = term.Nil
		}
		s.branch(goesOn, func() { value = s.choose(goesOn, s.value(x.Rhs), value) }, func() {})
		return value
	case *ast.RelationalOpExpr:
		return term.When(s.relation(x.Operator, s.value(x.Lhs), s.value(x.Rhs)))
	case *ast.StringConcatOpExpr:
		return term.Join(s.value(x.Lhs), s.value(x.Rhs))
	case *ast.ArithmeticOpExpr:
		if op, ok := luaArithmetic[x.Operator]; ok {
			return term.Arithmetic(op, numberIn(s.value(x.Lhs)), numberIn(s.value(x.Rhs)))
		}
		return operator("power", s.value(x.Lhs), s.value(x.Rhs))
	case *ast.UnaryMinusOpExpr:
		return term.Arithmetic(token.SUB, term.Number(0, term.Exact), numberIn(s.value(x.Expr)))
	case *ast.UnaryNotOpExpr:
		return term.When(s.holds(x.Expr).Not())
	case *ast.UnaryLenOpExpr:
		return s.length(s.value(x.Expr))
	}
	return s.unknown("a value in a Redis script")
}

func (s *script) holds(x ast.Expr) logic.Cond { return s.truthy(s.value(x)) }

// truthy is Lua's test, which only nil and false fail.
func (s *script) truthy(value *term.Term) logic.Cond {
	return s.where(value, func(value *term.Term) logic.Cond {
		switch {
		case value.Kind == term.Zero || value.Kind == term.Bool:
			return s.truth(value)
		case !value.Opaque() || value.Kind == term.Column || value.Kind == term.Concat:
			return logic.True
		}
		return s.isNil(value).Not()
	})
}

func (s *script) relation(op string, a, b *term.Term) logic.Cond {
	if ordering, ok := luaComparisons[op]; ok {
		return s.compare(ordering, numberIn(a), numberIn(b))
	}
	same := s.pairs(a, b, func(a, b *term.Term) logic.Cond {
		if a.Kind == term.Zero || b.Kind == term.Zero {
			return s.logic.Or(s.truthy(a), s.truthy(b)).Not()
		}
		return s.equal(numberIn(a), numberIn(b))
	})
	if op == "==" {
		return same
	}
	return same.Not()
}

func (s *script) index(table, key *term.Term) *term.Term {
	return s.each(table, func(table *term.Term) *term.Term {
		switch {
		case key.Kind == term.String && table.Opaque():
			return term.FieldOf(table, key.Text)
		case key.Kind == term.String:
			return s.unknown("a field of a Lua table")
		case key.Kind == term.Int:
			return s.deref(s.elementAddress(table, term.Number(key.Num-1, key.Grade)))
		}
		return s.deref(s.elementAddress(table, key))
	})
}

// maxLuaDepth is how deep a script's functions may call each other.
const maxLuaDepth = 6

func (s *script) callValue(x *ast.FuncCallExpr) *term.Term {
	var args []*term.Term
	if x.Receiver != nil {
		args = append(args, s.value(x.Receiver))
	}
	for _, arg := range x.Args {
		if inner, ok := arg.(*ast.FuncCallExpr); ok && luaName(inner.Func) == "unpack" {
			args = append(args, s.elements(s.value(inner))...)
		} else {
			args = append(args, s.value(arg))
		}
	}
	if variable := s.variable(x.Func); variable != nil {
		return s.callLocal(variable, args)
	}
	switch name := strings.Replace(luaName(x.Func), "server.", "redis.", 1); {
	case name == "redis.call" || name == "redis.pcall":
		return s.command(args)
	case name == "error" || name == "redis.error_reply":
		s.errors, s.pc = append(s.errors, term.Alt{When: s.pc, Value: s.newError()}), logic.False
		return term.Nil
	case name == "tonumber":
		return s.each(argument(args, 0), numberIn)
	case slices.Contains([]string{"tostring", "ipairs", "pairs", "unpack", "redis.status_reply"}, name):
		return argument(args, 0)
	case name == "table.insert" && len(args) > 1:
		s.addTo(x.Args[0], args[len(args)-1])
		return term.Nil
	case name == "cjson.decode":
		return s.each(argument(args, 0), term.Decode)
	case name == "cjson.encode":
		return term.New(term.Encoded, "", argument(args, 0))
	case x.Receiver != nil || name == "type" || name == "next" || name == "assert" || hasPrefix(name, "math.", "string.", "table.", "bit.", "struct.", "cmsgpack.", "redis."):
		return operator(name+x.Method, args...)
	}
	return s.unread("a call that is not followed")
}

// luaName spells a function's name, such as "redis.call".
func luaName(expr ast.Expr) string {
	switch x := expr.(type) {
	case *ast.IdentExpr:
		return x.Value
	case *ast.StringExpr:
		return x.Value
	case *ast.AttrGetExpr:
		return luaName(x.Object) + "." + luaName(x.Key)
	}
	return ""
}

func (s *script) callLocal(declared *luaScope, args []*term.Term) *term.Term {
	if declared.function == nil || s.depth == maxLuaDepth {
		return s.unread("a call that is not followed")
	}
	caller := s.scope
	s.scope, s.depth = declared, s.depth+1
	for i, name := range declared.function.ParList.Names {
		s.declare(name, argument(args, i))
	}
	result := s.function(declared.function.Stmts)
	s.scope, s.depth = caller, s.depth-1
	return result
}

// command runs a Redis command as a part of the script, which can only fail as a whole.
func (s *script) command(words []*term.Term) *term.Term {
	if token := s.heldLock(words); token != nil {
		return token
	}
	op := s.runRedis(s.call, words)
	if op.Access == nil {
		return s.unknown("the reply to a Redis command")
	}
	op.Tx = s.tx
	return op.outcome.reply
}

// heldLock returns the token that a GET finds in a key which this delivery has taken, or nil.
func (s *script) heldLock(words []*term.Term) *term.Term {
	if len(words) != 2 || !strings.EqualFold(words[0].Text, "get") {
		return nil
	}
	for _, op := range slices.Backward(s.ops[:s.tx.Index]) {
		if a := op.Access; a != nil && a.Store == redisStore && a.Verb == Insert && a.Conflict != nil && a.Conflict.Ignore &&
			term.Shape(a.Sets[0].Value) == term.Shape(term.Join(words[1])) {
			return s.plainValue(a.Sets[1].Value)
		}
	}
	return nil
}
