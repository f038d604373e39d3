package fix

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/format"
	"os"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/idemlint/idemlint/internal/rule"
)

// Rewrite is one file before and after its fixes.
type Rewrite struct {
	File     string
	Old, New []byte
}

// Rewrites works out the findings' fixes and writes nothing. It also returns the findings that have none.
func Rewrites(ctx context.Context, dir, tags string, findings []rule.Finding) (rewrites []Rewrite, unfixed []rule.Finding, err error) {
	var queries []string
	for _, f := range findings {
		if f.Fix != nil {
			queries = append(queries, "file="+f.Fix.Call.File)
		}
	}
	if queries == nil {
		return nil, findings, nil
	}
	slices.Sort(queries)
	request := &packages.Config{Context: ctx, Dir: dir, Mode: packages.LoadSyntax | packages.NeedModule}
	if tags != "" { // an empty flag would override GOFLAGS
		request.BuildFlags = []string{"-tags=" + tags}
	}
	loaded, err := packages.Load(request, slices.Compact(queries)...)
	if err != nil {
		return nil, nil, err
	}
	unfixed = slices.Clone(findings)
	for _, l := range loaded {
		if l.Module == nil || !l.Module.Main {
			continue // a followed dependency is not the project's to edit
		}
		if len(l.Errors) > 0 {
			return nil, nil, l.Errors[0]
		}
		pkg := Package{l.Fset, l.Syntax, l.Types, l.TypesInfo}
		planned := map[*ast.File][]*change{}
		unfixed = slices.DeleteFunc(unfixed, func(f rule.Finding) bool { return pkg.add(planned, f) })
		for _, file := range pkg.Files {
			if planned[file] == nil {
				continue
			}
			rewrite, err := pkg.rewrite(file, planned[file])
			if err != nil {
				return nil, nil, err
			}
			rewrites = append(rewrites, rewrite)
		}
	}
	return rewrites, unfixed, nil
}

// add plans the finding's fix, unless another fix changes the same code in another way.
func (p Package) add(planned map[*ast.File][]*change, f rule.Finding) bool {
	c := p.plan(f.Fix)
	if c == nil {
		return false
	}
	for _, other := range planned[c.file] {
		if within(c.old, other.old) || within(other.old, c.old) {
			return *c == *other
		}
	}
	planned[c.file] = append(planned[c.file], c)
	return true
}

func (p Package) rewrite(file *ast.File, changes []*change) (Rewrite, error) {
	lines := p.Fset.File(file.FileStart)
	old, err := os.ReadFile(lines.Name())
	if err != nil {
		return Rewrite{}, err
	}
	if len(old) != lines.Size() {
		return Rewrite{}, fmt.Errorf("%s changed while it was being fixed", lines.Name())
	}
	newline := []byte("\n")
	if bytes.Contains(old, []byte("\r\n")) {
		newline = []byte("\r\n")
	}
	text := slices.Clone(old)
	for _, edit := range slices.Backward(p.edits(file, changes)) {
		text = slices.Replace(text, lines.Offset(edit.Pos), lines.Offset(edit.End), bytes.ReplaceAll(edit.NewText, []byte("\n"), newline)...)
	}
	formatted, err := format.Source(text)
	if err != nil {
		return Rewrite{}, fmt.Errorf("%s: the fix would not parse: %w", lines.Name(), err)
	}
	// Formatting a file that was not formatted would change lines that the fix has no business with.
	if tidy, _ := format.Source(old); bytes.Equal(tidy, old) {
		text = formatted
	}
	return Rewrite{lines.Name(), old, text}, nil
}
