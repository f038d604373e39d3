package load

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"os"
	"sync"
	"unsafe"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/load/outline"
)

// packageOutline is what a package declares and, for a first-party one, what it uses.
type packageOutline struct {
	Files   []outline.File
	Uses    []outline.Ref
	Size    int
	indexed *outline.Index
}

func (o *packageOutline) index() *outline.Index {
	if o.indexed == nil {
		o.indexed = outline.NewIndex(o.Files)
	}
	return o.indexed
}

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// skim sets u.outline.
func (p *program) skim(u *unit) {
	key := cache.NewHasher("outline", fmt.Sprint(u.firstParty)).Keys(u.sourceKey).Key()
	if u.outline = recall[packageOutline](p.cache, key); u.outline != nil {
		return
	}
	u.outline = new(packageOutline)
	buf := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buf)
	for _, name := range u.files {
		if err := readInto(buf, name); err != nil {
			u.declProblems = append(u.declProblems, problemsOf(err)...)
			return
		}
		src := unsafe.String(unsafe.SliceData(buf.Bytes()), buf.Len()) // Skim and Uses keep none of it
		file := outline.Skim(name, src, u.importName)
		u.outline.Files = append(u.outline.Files, file)
		u.outline.Size += len(src)
		if u.firstParty {
			u.outline.Uses = append(u.outline.Uses, outline.Uses(src, file.Imports)...)
		}
	}
	if p.cache != nil {
		p.remember(key, encode(u.outline))
	}
}

func readInto(buf *bytes.Buffer, name string) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	buf.Reset()
	_, err = buf.ReadFrom(f)
	return err
}

func (u *unit) importName(path string) string {
	if dep := u.imports[path]; dep != nil {
		return dep.Name
	}
	return path
}

// want tells u's imports which of their names it needs.
func (u *unit) want(refs []outline.Ref) {
	for _, ref := range refs {
		if dep := u.imports[ref.Path]; dep != nil && dep.ImportPath != "unsafe" {
			if dep.wanted == nil {
				dep.wanted = map[string]bool{}
			}
			dep.wanted[ref.Name] = true
		}
	}
}

// declare type-checks as much of each package as the stale ones can reach. Wants flow from
// importers to imports, and types flow back. A package that nothing reaches is never opened.
func (p *program) declare(ctx context.Context, stale []*unit) {
	for _, u := range stale {
		u.want(u.outline.Uses)
	}
	sources := map[*unit][]outline.Source{}
	inOrder(p.units, func(u *unit) []*unit { return u.importers }, func(u *unit) {
		if len(u.wanted) == 0 || ctx.Err() != nil {
			return
		}
		if u.outline == nil {
			p.skim(u)
		}
		selection := u.outline.index().Select(u.Name, maps.Keys(u.wanted))
		if u.guessed = selection.Guessed; !u.firstParty {
			u.outline = nil
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		u.want(selection.Needs)
		sources[u] = selection.Sources
	})
	inOrder(p.units, func(u *unit) []*unit { return u.deps }, func(u *unit) {
		if ctx.Err() == nil {
			p.checkDeclarations(u, sources[u])
		}
	})
}

func (p *program) checkDeclarations(u *unit, sources []outline.Source) {
	if u.ImportPath == "unsafe" {
		u.declared = types.Unsafe
		return
	}
	u.declared = types.NewPackage(u.ImportPath, u.Name)
	if len(sources) == 0 {
		u.declared.MarkComplete()
		return
	}
	var files []*ast.File
	for _, src := range sources {
		file, err := parser.ParseFile(p.fset, src.Name, src.Text, parser.SkipObjectResolution)
		u.declProblems = append(u.declProblems, problemsOf(err)...)
		files = append(files, file)
	}
	conf := p.typesConfig(u, &u.declProblems)
	conf.IgnoreFuncBodies = true
	_ = types.NewChecker(conf, p.fset, u.declared, nil).Files(files) // conf.Error has them all
	for i := range u.declProblems {
		u.declProblems[i].pos.Column = 1 // an outline has each declaration on one line
	}
}

func (p *program) typesConfig(u *unit, problems *[]problem) *types.Config {
	return &types.Config{
		Importer: u,
		Sizes:    types.SizesFor("gc", p.env.GOARCH),
		Error:    func(err error) { *problems = append(*problems, problemsOf(err)...) },
	}
}

// Import implements types.Importer.
func (u *unit) Import(path string) (*types.Package, error) {
	if dep := u.imports[path]; dep != nil {
		return dep.declared, nil
	}
	return nil, fmt.Errorf("the go command could not resolve it")
}
