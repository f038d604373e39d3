package fix

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// edits returns the changes to one file, with the imports that they need and without those that they leave unused.
func (p Package) edits(file *ast.File, changes []*change) []analysis.TextEdit {
	var edits []analysis.TextEdit
	addFmt := false
	for _, c := range changes {
		edits = append(edits, analysis.TextEdit{Pos: c.old.Pos(), End: c.old.End(), NewText: []byte(c.text)})
		addFmt = addFmt || c.needsFmt && p.visible("fmt", c.old.Pos()) == nil
	}
	for _, decl := range file.Decls {
		imports, ok := decl.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT {
			break
		}
		if addFmt && imports.Lparen.IsValid() && len(imports.Specs) > 0 && p.line(imports.Lparen) < p.line(imports.Specs[0].Pos()) {
			edits, addFmt = append(edits, insertion(imports.Lparen+1, "\n\t\"fmt\"")), false
		}
		for _, spec := range imports.Specs {
			if !p.onlyUsedBy(changes, spec.(*ast.ImportSpec), file) {
				continue
			}
			if imports.Lparen.IsValid() {
				edits = append(edits, p.removal(spec, imports))
			} else {
				edits = append(edits, analysis.TextEdit{Pos: imports.Pos(), End: imports.End()})
			}
		}
	}
	if addFmt {
		edits = append(edits, insertion(file.Name.End(), "\n\nimport \"fmt\""))
	}
	slices.SortFunc(edits, func(a, b analysis.TextEdit) int { return int(a.Pos - b.Pos) })
	return edits
}

func (p Package) onlyUsedBy(changes []*change, spec *ast.ImportSpec, file *ast.File) bool {
	name := p.Info.PkgNameOf(spec)
	if name == nil || name.Name() == "fmt" && slices.ContainsFunc(changes, func(c *change) bool { return c.needsFmt }) {
		return false
	}
	uses := p.uses(name, file)
	return len(uses) > 0 && !slices.ContainsFunc(uses, func(use []ast.Node) bool {
		return !slices.ContainsFunc(changes, func(c *change) bool { return within(use[0], c.old) })
	})
}

// removal deletes an import from its group, with its line. One that shares its line is made blank.
func (p Package) removal(spec ast.Spec, group *ast.GenDecl) analysis.TextEdit {
	lines := p.Fset.File(spec.Pos())
	if line := p.line(spec.Pos()); line < lines.LineCount() {
		start, end := lines.LineStart(line), lines.LineStart(line+1)
		shared := slices.ContainsFunc(group.Specs, func(other ast.Spec) bool { return other != spec && start <= other.Pos() && other.Pos() < end })
		if group.Lparen < start && end <= group.Rparen && !shared {
			return analysis.TextEdit{Pos: start, End: end}
		}
	}
	return analysis.TextEdit{Pos: spec.Pos(), End: spec.End(), NewText: []byte("_ " + spec.(*ast.ImportSpec).Path.Value)}
}

func insertion(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}

func (p Package) line(pos token.Pos) int { return p.Fset.PositionFor(pos, false).Line }
