package load

import (
	"context"
	"os"
	"slices"
)

// runCgo replaces the files of first-party cgo packages by cgo's output, since bodies that call C
// cannot be type-checked without it. For dependencies, guesses about C mostly do instead.
func (p *program) runCgo(ctx context.Context) error {
	byPath := map[string]*unit{}
	var paths []string
	for _, u := range p.units {
		byPath[u.ImportPath] = u
		if len(u.CgoFiles) > 0 && len(u.problems) == 0 && (u.firstParty || p.cgoEverywhere && !u.Standard) {
			paths = append(paths, u.ImportPath)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	pkgs, _, err := p.goCmd.list(ctx, "-compiled", paths)
	if err != nil {
		return err
	}
	for _, pkg := range pkgs {
		u := byPath[pkg.ImportPath]
		if len(pkg.CompiledGoFiles) <= len(pkg.GoFiles) {
			if u.firstParty { // the go command does not say why
				text := "cgo failed; this package needs a C compiler and its C libraries, as for \"go build " + u.ImportPath + "\""
				u.problems = []problem{{startOf(absolute(u.Dir, u.CgoFiles[0])), text}}
			}
			continue
		}
		u.files = nil
		for _, name := range pkg.CompiledGoFiles {
			u.files = append(u.files, absolute(u.Dir, name))
		}
		// cgo's output adds these imports, which the go command lists before any cgo package.
		for _, path := range []string{"unsafe", "runtime/cgo", "syscall"} {
			if dep := byPath[path]; dep != nil && u.imports[path] == nil && slices.Index(p.units, dep) < slices.Index(p.units, u) {
				u.addImport(dep)
			}
		}
	}
	return nil
}

// withMoreCgo returns the program listed anew where its errors may come from how cgo was handled, or nil.
func (p *program) withMoreCgo(ctx context.Context) *program {
	if p.isWhole() {
		return nil
	}
	next := &program{req: p.req, goCmd: p.goCmd}
	switch {
	case p.env.CgoEnabled == "0" && os.Getenv("CGO_ENABLED") == "":
		// The go command found no C compiler and left out cgo files, whose declarations need none.
		next.goCmd.env = []string{"CGO_ENABLED=1"}
	case !p.cgoEverywhere && p.mayBeMisguessed():
		next.cgoEverywhere = true
	default:
		return nil
	}
	if next.list(ctx) != nil {
		return nil // the first errors stand
	}
	return next
}

// mayBeMisguessed reports whether a broken package holds or imports guesses about C.
func (p *program) mayBeMisguessed() bool {
	isGuessed := func(u *unit) bool { return u.guessed && !u.Standard }
	return slices.ContainsFunc(p.units, func(u *unit) bool {
		return u.isBroken() && (isGuessed(u) || slices.ContainsFunc(u.deps, isGuessed))
	})
}
