package load

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/load/outline"
)

// digest gives each package its keys. Build tags and flags count by the files that they select.
func (p *program) digest() {
	if p.cache == nil {
		return
	}
	schema := make(chan cache.Key)
	go func() { schema <- DataKey(p.moduleDirs()) }()
	forEach(p.units, func(u *unit) {
		h := cache.NewHasher("source", p.env.GOVERSION, p.env.GOARCH, p.env.GOEXPERIMENT, u.ImportPath, u.Name, u.goVersion())
		for _, path := range slices.Sorted(maps.Keys(u.imports)) {
			h.Strings(path, u.imports[path].ImportPath, u.imports[path].Name)
		}
		if p.isReleased(u) {
			h.Strings(u.files...)
		} else {
			h.Files(u.files...)
		}
		u.sourceKey = h.Key()
	})
	for _, u := range p.units {
		h := cache.NewHasher("tree").Keys(u.sourceKey)
		for _, dep := range u.deps {
			h.Keys(dep.treeKey)
		}
		u.treeKey = h.Key()
	}
	p.schemaKey = <-schema
}

// isReleased reports whether the names of a package's files, with the Go version, fix their
// contents. That is so in the read-only module cache and in a released standard library.
func (p *program) isReleased(u *unit) bool {
	if u.firstParty {
		return false
	}
	if u.Standard {
		return !strings.Contains(p.env.GOVERSION, "devel")
	}
	return u.Module != nil && u.Module.Dir != "" && strings.Contains(filepath.Base(u.Module.Dir), "@")
}

// keySummary keys a package's summary by its own source and by the meaning of each name that it imports.
func (u *unit) keySummary() {
	h := cache.NewHasher("summary").Keys(u.sourceKey)
	for _, use := range u.outline.Uses {
		h.Keys(u.fingerprint(use))
	}
	u.summaryKey = h.Key()
}

// fingerprint digests a name that u imports. Third-party packages seldom change, so they count whole.
func (u *unit) fingerprint(ref outline.Ref) cache.Key {
	dep := u.imports[ref.Path]
	switch {
	case dep == nil:
		return cache.Key{}
	case !dep.firstParty:
		return dep.treeKey
	case dep.fingerprints == nil:
		dep.fingerprints = dep.outline.index().Fingerprinter(dep.fingerprint)
	}
	return dep.fingerprints.Of(ref.Name)
}

// analysisKey covers all that writepath.Analyze reads.
func (p *program) analysisKey() cache.Key {
	if p.cache == nil {
		return cache.Key{}
	}
	h := cache.NewHasher("analysis", p.req.Config.Digest()).Keys(p.schemaKey)
	for _, u := range p.units {
		if len(u.problems) > 0 {
			h.Strings("broken", u.ImportPath)
		}
	}
	for _, u := range p.own {
		h.Strings(u.moduleDir).Keys(u.treeKey).Strings(u.EmbedFiles...)
		h.Files(slices.DeleteFunc(u.embeds(), func(name string) bool { return !isSQL(name) })...)
	}
	return h.Key()
}

// DataKey digests the .sql files under the folders, and the files with one of the other names.
func DataKey(dirs []string, others ...string) cache.Key {
	h := cache.NewHasher("schema")
	for _, dir := range dirs {
		// The separator makes the walk follow a root that is a symbolic link.
		_ = filepath.WalkDir(dir+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				h.Strings(err.Error())
			case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
				return filepath.SkipDir
			case !entry.IsDir() && (isSQL(name) || slices.Contains(others, entry.Name())):
				h.Files(name)
			}
			return nil
		})
	}
	return h.Key()
}

func isSQL(name string) bool { return strings.EqualFold(filepath.Ext(name), ".sql") }
