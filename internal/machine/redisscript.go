package machine

import (
	"strings"
	"sync"

	"github.com/yuin/gopher-lua/ast"
	luaparse "github.com/yuin/gopher-lua/parse"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/term"
)

// luaHole stands in a script for what is only known at run time. It reads as a name.
const luaHole = "__run_time__"

var parsedScripts sync.Map

// parseScript returns a script's statements, or nil if it has none or is malformed.
func parseScript(text string) []ast.Stmt {
	body, ok := parsedScripts.Load(text)
	if !ok {
		if strings.HasPrefix(text, "#!") {
			text = "--" + text
		}
		statements, err := luaparse.Parse(strings.NewReader(text), "script")
		if err != nil {
			statements = nil
		}
		body, _ = parsedScripts.LoadOrStore(text, statements)
	}
	return body.([]ast.Stmt)
}

// scriptSource finds the text behind a script's object or its digest.
func scriptSource(script *term.Term) *term.Term {
	for t := script; t != nil; t = t.Parent() {
		if l := stepOf(t); l.Callee != nil && !l.Own && (l.Name == "ScriptLoad" || hasPrefix(l.Name, "NewScript", "NewLuaScript")) {
			return l.arg((&call{sig: l.Sig}).param(isString))
		}
	}
	return script
}

// script is one run of a Lua script, which Redis does in one step. Like the machine, it follows all routes at once.
type script struct {
	*Machine
	call  *call
	tx    *Op
	scope *luaScope
	// returns are those of the present function, and errors those that end the script.
	returns, errors []term.Alt
	// broken is the condition under which the present loop has been left.
	broken logic.Cond
	depth  int
}

// luaScope is one name, with those that were declared before it.
type luaScope struct {
	outer *luaScope
	name  string
	cell  *term.Cell
	// function is what the name was declared as, if it is one.
	function *ast.FunctionExpr
}

func (s *script) declare(name string, value *term.Term) *luaScope {
	s.scope = &luaScope{outer: s.scope, name: name, cell: s.newCell(name, nil, value)}
	return s.scope
}

// variable returns the declaration that an expression names, or nil.
func (s *script) variable(x ast.Expr) *luaScope {
	if name, ok := x.(*ast.IdentExpr); ok {
		for scope := s.scope; scope != nil; scope = scope.outer {
			if scope.name == name.Value {
				return scope
			}
		}
	}
	return nil
}

// runScript returns the operation that holds the script's error and its reply.
func (m *Machine) runScript(c *call, source *term.Term, keys, args []*term.Term) *Op {
	readings := m.spell(scriptSource(source), luaHole)
	body := parseScript(readings[0].text)
	if len(readings) > 1 || len(body) == 0 {
		return m.unreadRedis(c, "a Redis script whose text does not show what it does")
	}
	entered := m.pc
	s := &script{Machine: m, call: c, tx: m.record(Begins)}
	s.tx.Serializable = true
	s.declare("KEYS", m.list(keys...))
	s.declare("ARGV", m.list(args...))
	reply := s.function(body)
	err := m.commitOf(s.tx).outcome.err
	for _, failure := range s.errors {
		err = m.choose(failure.When, failure.Value, err)
	}
	m.pc = entered
	op := m.replying(reply)
	op.outcome.err = err
	return op
}

// function runs a body, and returns its first result.
func (s *script) function(body []ast.Stmt) *term.Term {
	outer := s.returns
	s.returns = nil
	s.block(body)
	returns := append(s.returns, term.Alt{When: s.pc, Value: term.Nil})
	for _, returned := range returns {
		s.pc = s.logic.Or(s.pc, returned.When)
	}
	s.returns = outer
	return s.merge(returns)
}

func (s *script) block(body []ast.Stmt) {
	outer := s.scope
	for _, statement := range body {
		if s.spend(4); s.pc != logic.False {
			s.statement(statement)
		}
	}
	s.scope = outer
}

func (s *script) statement(statement ast.Stmt) {
	switch st := statement.(type) {
	case *ast.LocalAssignStmt:
		values := s.values(st.Exprs, len(st.Names))
		for i, name := range st.Names {
			if declared := s.declare(name, values[i]); i < len(st.Exprs) {
				declared.function, _ = st.Exprs[i].(*ast.FunctionExpr)
			}
		}
	case *ast.AssignStmt:
		for i, value := range s.values(st.Rhs, len(st.Lhs)) {
			s.assign(st.Lhs[i], value)
		}
	case *ast.FuncCallStmt:
		s.value(st.Expr)
	case *ast.DoBlockStmt:
		s.block(st.Stmts)
	case *ast.IfStmt:
		s.branch(s.holds(st.Condition), func() { s.block(st.Then) }, func() { s.block(st.Else) })
	case *ast.WhileStmt:
		s.loop(s.holds(st.Condition), st.Stmts, nil)
	case *ast.RepeatStmt:
		s.loop(logic.True, st.Stmts, nil)
	case *ast.NumberForStmt:
		runs := s.either()
		if limit := s.value(st.Limit); limit.Kind == term.Length {
			runs = s.hasElements(limit.Args[0])
		}
		s.loop(runs, st.Stmts, []string{st.Name}, term.Number(1, term.Sample))
	case *ast.GenericForStmt:
		list, index := s.value(st.Exprs[0]), term.Number(1, term.Sample)
		s.loop(s.hasElements(list), st.Stmts, st.Names, index, s.index(list, index))
	case *ast.ReturnStmt:
		value := s.values(st.Exprs, 1)[0]
		if value.Kind == term.Bool && s.depth == 0 {
			value = s.choose(value.Cond, term.Number(1, term.Exact), term.Nil) // as Redis replies
		}
		s.returns, s.pc = append(s.returns, term.Alt{When: s.pc, Value: value}), logic.False
	case *ast.BreakStmt:
		s.broken, s.pc = s.logic.Or(s.broken, s.pc), logic.False
	default:
		s.unread("a jump or a global function")
	}
}

func (s *script) unread(what string) *term.Term {
	s.unreadRedis(s.call, "a Redis script, which has "+what)
	return s.unknown(what)
}

func (s *script) branch(when logic.Cond, then, otherwise func()) {
	s.pc = s.logic.Or(s.on(s.logic.And(s.pc, when), then), s.on(s.logic.And(s.pc, when.Not()), otherwise))
}

// loop runs one turn, which stands for them all.
func (s *script) loop(runs logic.Cond, body []ast.Stmt, names []string, values ...*term.Term) {
	scope, broken, turn := s.scope, s.broken, s.turn
	s.broken, s.turn = logic.False, &Turn{Outer: turn, Site: s.here(), Born: s.tick(), Items: true}
	for i, name := range names {
		s.declare(name, argument(values, i))
	}
	s.branch(runs, func() { s.block(body) }, func() {})
	s.pc = s.logic.Or(s.pc, s.broken)
	s.scope, s.broken, s.turn = scope, broken, turn
}

func (s *script) assign(target ast.Expr, value *term.Term) {
	if entry, ok := target.(*ast.AttrGetExpr); ok {
		s.addTo(entry.Object, value)
	} else if variable := s.variable(target); variable != nil {
		s.write(variable.cell, value)
	}
}

// addTo makes a value one of any number in a table.
func (s *script) addTo(table ast.Expr, value *term.Term) {
	if variable := s.variable(table); variable != nil {
		s.write(variable.cell, listOf(append(s.slots(s.read(variable.cell)), s.many(logic.True, value).Slots...), term.Sample))
	}
}
