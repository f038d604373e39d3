package load

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"

	"github.com/idemlint/idemlint/internal/summary"
)

// summarize gives each first-party package its summary, from the cache or from source, or else its problems.
func (p *program) summarize(ctx context.Context) {
	forEach(p.own, p.skim)
	if p.cache != nil {
		for _, u := range p.own {
			u.keySummary()
		}
		forEach(p.own, func(u *unit) {
			if data, ok := p.cache.Get(u.summaryKey); ok {
				u.summary, _ = summary.Decode(data) // a damaged one is made again
			}
		})
	}
	unusable := p.unusable()
	stale := slices.DeleteFunc(slices.Clone(p.own), func(u *unit) bool { return u.summary != nil || len(u.files) == 0 || unusable[u] })
	p.declare(ctx, stale)

	// The largest go first, so that no core is left with one at the end.
	slices.SortStableFunc(stale, func(u, v *unit) int { return cmp.Compare(v.outline.Size, u.outline.Size) })
	for _, u := range p.own {
		u.outline, u.fingerprints = nil, nil
	}
	untyped := p.spread(func(u *unit) bool { return len(u.declProblems) > 0 })
	done := 0
	forEach(stale, func(u *unit) {
		// Errors that follow from an import's would only hide their cause.
		if ctx.Err() == nil && !slices.ContainsFunc(u.deps, func(dep *unit) bool { return untyped[dep] }) {
			p.lower(u)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		done++
		p.report(Progress{Checking, done, len(stale)})
	})
	for _, u := range p.units {
		if len(u.problems) == 0 {
			u.problems = u.declProblems
		}
		u.declared = nil
	}
}

// lower type-checks a package in full and sets its summary, or else its problems.
func (p *program) lower(u *unit) {
	files := p.parse(u)
	if len(u.problems) > 0 {
		return
	}
	defer func() {
		if fault := recover(); fault != nil {
			text := fmt.Sprintf("idemlint failed on package %s: %v", u.ImportPath, fault)
			u.problems = []problem{{startOf(u.files[0]), text}}
		}
	}()
	info := NewInfo(files)
	conf := p.typesConfig(u, &u.problems)
	conf.GoVersion = u.goVersion()
	pkg, err := conf.Check(u.ImportPath, p.fset, files, info)
	if err != nil {
		return
	}
	// The stored form is more compact, and is what a later run will see.
	data := summary.Lower(p.fset, pkg, files, info).Encode()
	if u.summary, err = summary.Decode(data); err != nil {
		panic(err)
	}
	p.remember(u.summaryKey, data)
}

// NewInfo returns an Info that records all that summary.Lower reads, with room for the files.
func NewInfo(files []*ast.File) *types.Info {
	expressions, names := 0, 0
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node.(type) {
			case *ast.Ident:
				names++
			case ast.Expr:
				expressions++
			}
			return true
		})
	}
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, expressions+names/2),
		Defs:         make(map[*ast.Ident]types.Object, names/6),
		Uses:         make(map[*ast.Ident]types.Object, names*3/4),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

func (p *program) parse(u *unit) []*ast.File {
	var files []*ast.File
	for _, name := range u.files {
		file, err := parser.ParseFile(p.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			u.problems = append(u.problems, problemsOf(err)...)
			continue
		}
		TrimTables(file)
		files = append(files, file)
	}
	return files
}

// goVersion is the package's language version; empty means the newest.
func (u *unit) goVersion() string {
	switch {
	case u.Module == nil:
		return ""
	case u.Module.GoVersion == "":
		return "go1.16" // what the go command assumes
	}
	return "go" + u.Module.GoVersion
}
