package summary

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/doc"
	"go/token"
	"go/types"
	"strings"
)

// readSyntax takes from a file what SSA drops: comments, where calls start, and the place of DDL.
func (l *lowering) readSyntax(file *ast.File, info *types.Info) {
	at := l.place(file.Package)
	// cgo's output keeps the user's own file name through line directives.
	l.out.Files[at.File].Generated = ast.IsGenerated(file) && l.fset.File(file.Package).Name() == l.out.Files[at.File].Name
	if l.out.Doc == "" && file.Doc != nil {
		l.out.Doc = new(doc.Package).Synopsis(file.Doc.Text())
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GenDecl:
			for _, spec := range node.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					l.noteEmbedding(spec.Names[0].Name, cmp.Or(spec.Doc, node.Doc, &ast.CommentGroup{}))
				}
			}
		case *ast.CallExpr:
			l.callStarts[node.Lparen] = node.Pos()
		case *ast.BasicLit:
			if node.Kind == token.STRING && len(node.Value) > len("drop table x") {
				l.noteDefinition(node, info)
			}
		case *ast.BinaryExpr:
			return !l.noteDefinition(node, info)
		}
		return true
	})
	for _, group := range file.Comments {
		for _, comment := range group.List {
			text := strings.TrimSpace(strings.TrimPrefix(comment.Text, "//"))
			if strings.HasPrefix(text, "idemlint:") || strings.HasPrefix(text, "nolint:") && strings.Contains(text, "idemlint") {
				l.noteDirective(file, info, group, Directive{At: l.place(comment.Pos()), Text: text})
			}
		}
	}
}

func (l *lowering) noteEmbedding(variable string, doc *ast.CommentGroup) {
	for _, comment := range doc.List {
		if file, ok := strings.CutPrefix(comment.Text, "//go:embed "); ok {
			l.out.EmbeddedIn = append(l.out.EmbeddedIn, Embedding{variable, strings.Trim(file, "\"` \r")})
		}
	}
}

// noteDefinition keeps expr if it is DDL, and reports whether it is a constant string.
func (l *lowering) noteDefinition(expr ast.Expr, info *types.Info) bool {
	value := info.Types[expr].Value
	if value == nil || value.Kind() != constant.String {
		return false
	}
	text := constant.StringVal(value)
	lower := strings.ToLower(text)
	for _, phrase := range []string{"create table", "create unique", "alter table", "drop index"} {
		if strings.Contains(lower, phrase) {
			l.out.Definitions = append(l.out.Definitions, Text{l.place(expr.Pos()), text})
			break
		}
	}
	return true
}

// noteDirective ties a directive to the outermost node on its own line, or else on the line after its comment.
func (l *lowering) noteDirective(file *ast.File, info *types.Info, group *ast.CommentGroup, d Directive) {
	line := func(pos token.Pos) int32 { return int32(l.fset.Position(pos).Line) }
	startingOn := func(wanted int32) (found ast.Node) {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node.(type) {
			case nil, *ast.CommentGroup:
				return false
			}
			if found == nil && line(node.Pos()) == wanted {
				found = node
			}
			return found == nil
		})
		return found
	}
	node := startingOn(d.At.Line)
	if node == nil {
		node = startingOn(line(group.End()) + 1)
	}
	d.FirstLine, d.LastLine = d.At.Line, d.At.Line
	if node != nil {
		d.FirstLine, d.LastLine = line(node.Pos()), line(node.End())
	}
	var name *ast.Ident
	switch node := node.(type) {
	case *ast.FuncDecl:
		name = node.Name
	case *ast.Field:
		if len(node.Names) == 1 {
			name = node.Names[0]
		}
	}
	if fn, ok := info.Defs[name].(*types.Func); ok {
		d.Func = l.describe(fn).Symbol()
	}
	l.out.Directives = append(l.out.Directives, d)
}

// claimIn returns the comment's text if it speaks of idempotence.
func claimIn(comment *ast.CommentGroup) string {
	if text := comment.Text(); strings.Contains(strings.ToLower(text), "idempoten") {
		return text
	}
	return ""
}
