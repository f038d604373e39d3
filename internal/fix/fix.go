// Package fix turns the fixes that the engine proposes into edits, where the syntax and the types
// leave no doubt that the result compiles and means what was proposed.
package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// Package is type-checked syntax. Info needs Types, Defs, Uses, Implicits and Scopes.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
}

// Suggest returns the proposal as the SuggestedFixes of a diagnostic. There is none where the
// proposal is nil, is for another package or a generated file, or is not certain.
func Suggest(pass *analysis.Pass, proposal *writepath.Fix) []analysis.SuggestedFix {
	pkg := Package{pass.Fset, pass.Files, pass.Pkg, pass.TypesInfo}
	c := pkg.plan(proposal)
	if c == nil {
		return nil
	}
	return []analysis.SuggestedFix{{Message: c.title, TextEdits: pkg.edits(c.file, []*change{c})}}
}

// change replaces one expression.
type change struct {
	title string
	file  *ast.File
	old   ast.Expr
	text  string
	// needsFmt is set where text names package fmt.
	needsFmt bool
}

func (p Package) plan(proposal *writepath.Fix) *change {
	if proposal == nil {
		return nil
	}
	call := p.callAt(proposal.Call)
	if call == nil || ast.IsGenerated(call.file()) {
		return nil
	}
	if proposal.Begin.IsValid() {
		return p.joinTransaction(call, p.callAt(proposal.Begin))
	}
	return p.stableKey(call, proposal)
}

// lineage is a call followed by the nodes around it, up to its file.
type lineage []ast.Node

func (l lineage) call() *ast.CallExpr { return l[0].(*ast.CallExpr) }
func (l lineage) file() *ast.File     { return l[len(l)-1].(*ast.File) }

// function returns the innermost function around the call, or nil.
func (l lineage) function() ast.Node {
	for _, node := range l {
		switch node.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return node
		}
	}
	return nil
}

// callAt finds the call that starts at pos: the last of a chain such as uuid.New().String().
func (p Package) callAt(pos source.Position) lineage {
	for _, file := range p.Files {
		lines := p.Fset.File(file.FileStart)
		if lines.Name() != pos.File || pos.Line < 1 || pos.Line > lines.LineCount() {
			continue
		}
		start := lines.LineStart(pos.Line) + token.Pos(pos.Column-1)
		nodes, _ := astutil.PathEnclosingInterval(file, start, start+1)
		for i, node := range slices.Backward(nodes) {
			if _, ok := node.(*ast.CallExpr); ok && node.Pos() == start {
				return nodes[i:]
			}
		}
	}
	return nil
}

// visible returns what name means at pos.
func (p Package) visible(name string, pos token.Pos) types.Object {
	_, object := p.Types.Scope().Innermost(pos).LookupParent(name, pos)
	return object
}

// uses returns each use of object within root, followed by the nodes around it, innermost first.
func (p Package) uses(object types.Object, root ast.Node) [][]ast.Node {
	var found [][]ast.Node
	ast.PreorderStack(root, nil, func(node ast.Node, outer []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && p.Info.Uses[id] == object {
			use := append(slices.Clone(outer), node)
			slices.Reverse(use)
			found = append(found, use)
		}
		return true
	})
	return found
}

// changes reports whether a use assigns to its variable or to a field of it, or takes an address.
func changes(use []ast.Node) bool {
	for i, outer := range use[1:] {
		switch outer := outer.(type) {
		case *ast.SelectorExpr, *ast.ParenExpr, *ast.StarExpr:
		case *ast.AssignStmt:
			return use[i].End() <= outer.TokPos
		case *ast.UnaryExpr:
			return outer.Op == token.AND
		case *ast.IncDecStmt:
			return true
		default:
			return false
		}
	}
	return false
}

func within(inner, outer ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}
