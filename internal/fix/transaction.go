package fix

import (
	"go/ast"
	"go/types"
	"slices"
)

// joinTransaction moves a statement from the pool onto the transaction that begin opened on it.
func (p Package) joinTransaction(statement, begin lineage) *change {
	if begin == nil || begin.function() == nil || begin.function() != statement.function() {
		return nil
	}
	opener, isMethod := begin.call().Fun.(*ast.SelectorExpr)
	assignment, isAssigned := begin[1].(*ast.AssignStmt)
	if !isMethod || !isAssigned || len(assignment.Rhs) != 1 {
		return nil
	}
	name, isVariable := assignment.Lhs[0].(*ast.Ident)
	call := statement.call()
	if !isVariable || call.Pos() < assignment.End() || !within(call, begin[2]) {
		return nil
	}
	tx := p.Info.ObjectOf(name)
	if tx == nil || p.visible(name.Name, call.Pos()) != tx || runsLater(statement) || p.holdsRows(call) || !p.isOpen(tx, assignment, statement) {
		return nil
	}
	pool := p.replaceablePool(call, opener.X, tx.Type())
	if pool == nil {
		return nil
	}
	return &change{title: "Run the statement on " + name.Name, file: statement.file(), old: pool, text: name.Name}
}

// replaceablePool returns the receiver or argument of the call, or of an earlier call in its chain,
// that is the pool and for which the transaction can stand.
func (p Package) replaceablePool(call *ast.CallExpr, pool ast.Expr, tx types.Type) ast.Expr {
	signature, ok := p.Info.TypeOf(call.Fun).(*types.Signature)
	if !ok {
		return nil
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		if earlier, ok := method.X.(*ast.CallExpr); ok {
			return p.replaceablePool(earlier, pool, tx)
		}
		twin, _, _ := types.LookupFieldOrMethod(tx, true, p.Types, method.Sel.Name)
		if p.same(method.X, pool) && twin != nil && types.Identical(twin.Type(), signature) {
			return method.X
		}
	}
	for i, argument := range call.Args {
		if p.same(argument, pool) && i < signature.Params().Len() && types.AssignableTo(tx, signature.Params().At(i).Type()) {
			return argument
		}
	}
	return nil
}

// same reports whether both are one variable, or the same fields of it.
func (p Package) same(a, b ast.Expr) bool {
	switch a := a.(type) {
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && p.Info.Uses[a] == p.Info.Uses[b]
	case *ast.SelectorExpr:
		b, ok := b.(*ast.SelectorExpr)
		return ok && a.Sel.Name == b.Sel.Name && p.same(a.X, b.X)
	}
	return false
}

// isOpen reports whether tx, once begun, is not ended before the statement and is committed after it.
func (p Package) isOpen(tx types.Object, begun ast.Node, statement lineage) bool {
	call, committed := statement.call(), false
	for _, use := range p.uses(tx, statement.function()) {
		if use[0].Pos() < begun.End() {
			continue
		}
		if changes(use) {
			return false
		}
		method, ok := use[1].(*ast.SelectorExpr)
		if !ok || method.Sel.Name != "Commit" && method.Sel.Name != "Rollback" {
			continue
		}
		if method.Pos() > call.End() {
			committed = committed || method.Sel.Name == "Commit" && !leavesWithout(use, call)
		} else if !runsLater(use) && !leavesWithout(use, call) {
			return false
		}
	}
	// A statement in a branch that returns early would be rolled back, where now it stays.
	return committed && !slices.ContainsFunc(statement, func(node ast.Node) bool {
		return node.Pos() > begun.End() && returns(node)
	})
}

// leavesWithout reports whether the first node is in a branch that returns and does not hold other.
func leavesWithout(nodes []ast.Node, other ast.Node) bool {
	return slices.ContainsFunc(nodes, func(node ast.Node) bool { return returns(node) && !within(other, node) })
}

func returns(node ast.Node) bool {
	var body []ast.Stmt
	switch node := node.(type) {
	case *ast.BlockStmt:
		body = node.List
	case *ast.CaseClause:
		body = node.Body
	case *ast.CommClause:
		body = node.Body
	}
	if len(body) == 0 {
		return false
	}
	_, ok := body[len(body)-1].(*ast.ReturnStmt)
	return ok
}

func runsLater(nodes []ast.Node) bool {
	return slices.ContainsFunc(nodes, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.DeferStmt, *ast.GoStmt:
			return true
		}
		return false
	})
}

// holdsRows reports whether the call returns a cursor, which would keep the transaction's one connection busy.
func (p Package) holdsRows(call *ast.CallExpr) bool {
	result := p.Info.TypeOf(call)
	if tuple, ok := result.(*types.Tuple); ok {
		if tuple.Len() == 0 {
			return false
		}
		result = tuple.At(0).Type()
	}
	next, _, _ := types.LookupFieldOrMethod(result, true, p.Types, "Next")
	return next != nil
}
