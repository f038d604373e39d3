package load

import (
	"go/ast"
	"slices"
	"strings"
)

// tableLength is how many elements of a table of plain literals are kept.
const tableLength = 1024

// TrimTables shortens slice literals that hold only numbers or only single words, such as embedded
// assets and word lists. They can cost more than all of a project's code, and their tails say
// nothing about what it does. A string with a space may be a statement, so its table stays whole.
func TrimTables(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		literal, ok := node.(*ast.CompositeLit)
		if !ok || len(literal.Elts) <= tableLength {
			return true
		}
		slice, _ := literal.Type.(*ast.ArrayType)
		first, _ := literal.Elts[0].(*ast.BasicLit)
		differs := func(element ast.Expr) bool {
			value, ok := element.(*ast.BasicLit)
			return !ok || value.Kind != first.Kind || strings.ContainsAny(value.Value, " \t\n")
		}
		if slice != nil && slice.Len == nil && first != nil && !slices.ContainsFunc(literal.Elts, differs) {
			literal.Elts = slices.Clone(literal.Elts[:tableLength])
		}
		return true
	})
}
