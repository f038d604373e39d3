package load

import (
	"bytes"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/cache"
)

// listing is an answer of "go list".
type listing struct{ Packages []*listed }

// listWithDeps lists the packages and all that they import. Most edits leave that as it was, so the
// answer is kept under a digest of what the go command reads for it. Where in doubt, it is asked again.
func (p *program) listWithDeps(ctx context.Context, patterns []string) (pkgs []*listed, warnings string, err error) {
	ask := func() ([]*listed, string, error) { return p.goCmd.tuned(p.env).list(ctx, "-deps", patterns) }
	// These flags name files that take the place of those in the tree.
	if p.cache == nil || strings.Contains(p.env.GOFLAGS, "-overlay") || strings.Contains(p.env.GOFLAGS, "-modfile") {
		return ask()
	}
	before := p.survey(patterns)
	if known := recall[listing](p.cache, before.key); known != nil && !slices.ContainsFunc(known.Packages, isGone) {
		return known.Packages, "", nil
	}
	if pkgs, warnings, err = ask(); err != nil || warnings != "" {
		return pkgs, warnings, err
	}
	isUncertain := func(pkg *listed) bool {
		return pkg.Error != nil && !pkg.lacksEmbeds() || !p.isReleased(pkg) && !before.dirs[pkg.Dir]
	}
	if !slices.ContainsFunc(pkgs, isUncertain) && p.survey(patterns).key == before.key {
		p.cache.Put(before.key, encode(&listing{pkgs}))
	}
	return pkgs, "", nil
}

// isGone reports whether a package has left the module cache, to which only the go command can bring it back.
func isGone(pkg *listed) bool {
	if pkg.Standard {
		return false
	}
	_, err := os.Stat(pkg.Dir)
	return err != nil
}

// A survey is a digest of what the go command reads in order to list packages, released ones apart.
type survey struct {
	key cache.Key
	// dirs are the folders that the key covers.
	dirs map[string]bool
}

// surveyed is a source file.
type surveyed struct {
	name string
	key  cache.Key
}

// otherSources are the extensions, in lower case, of the other files that can be part of a package.
var otherSources = strings.Fields(".c .cc .cpp .cxx .m .h .hh .hpp .hxx .f .for .f90 .s .sx .swig .swigcxx .syso")

func (p *program) survey(patterns []string) survey {
	h := cache.NewHasher("listing", p.env.all, p.goCmd.dir, p.goCmd.tags).Strings(patterns...)
	if work := p.env.GOWORK; work != "" && work != "off" {
		h.Files(work, work+".sum", filepath.Join(filepath.Dir(work), "vendor", "modules.txt"))
	}
	s := survey{dirs: map[string]bool{}}
	var files []*surveyed
	var walk func(dir string, isRoot bool)
	walk = func(dir string, isRoot bool) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			h.Strings(err.Error())
			return
		}
		if !isRoot && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() }) {
			return
		}
		s.dirs[dir] = true
		h.Strings(dir)
		for _, entry := range entries {
			switch name, ext := entry.Name(), filepath.Ext(entry.Name()); {
			case name[0] == '.' || name[0] == '_' || name == "testdata":
			case entry.IsDir():
				walk(filepath.Join(dir, name), false)
			case ext == ".go" || slices.Contains(otherSources, strings.ToLower(ext)):
				files = append(files, &surveyed{name: filepath.Join(dir, name)})
			}
		}
	}
	for _, dir := range slices.Concat(p.workspace.modules, p.workspace.replacements) {
		h.Files(filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"), filepath.Join(dir, "vendor", "modules.txt"))
		walk(dir, true)
	}
	forEach(files, func(f *surveyed) { f.key = headerKey(f.name) })
	for _, f := range files {
		h.Keys(f.key)
	}
	s.key = h.Key()
	return s
}

// headerKey digests as much of a file as the go command reads: of most Go files, all up to the last import.
func headerKey(name string) cache.Key {
	h := cache.NewHasher(name)
	buf := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buf)
	if filepath.Ext(name) != ".go" || readInto(buf, name) != nil {
		return h.Files(name).Key()
	}
	src := buf.Bytes()
	switch header, err := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly|parser.SkipObjectResolution); {
	case err != nil:
	case slices.ContainsFunc(header.Imports, importsEmbed):
		whole, _ := parser.ParseFile(token.NewFileSet(), name, src, parser.ParseComments|parser.SkipObjectResolution)
		for _, embedded := range Embeds(filepath.Dir(name), whole) {
			if info, err := os.Lstat(embedded); err == nil {
				h.Strings(embedded, info.Mode().Type().String())
			}
		}
	default:
		src = src[:header.End()-header.FileStart]
	}
	return h.Strings(string(src)).Key()
}

func importsEmbed(spec *ast.ImportSpec) bool { return strings.Trim(spec.Path.Value, "\"`") == "embed" }
