package load

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/load/outline"
)

// digest gives each package its keys and returns the key of all that the engine reads.
// Build tags and flags count by the files that they select.
func (p *program) digest() cache.Key {
	data := make(chan cache.Key)
	go func() {
		h := cache.NewHasher("data").Keys(SchemaKey(p.moduleDirs()))
		for _, u := range p.own {
			addData(h.Strings(u.moduleDir), u.embeds())
		}
		data <- h.Key()
	}()
	forEach(p.units, func(u *unit) {
		h := cache.NewHasher("source", p.env.GOVERSION, p.env.GOARCH, p.env.GOEXPERIMENT, u.ImportPath, u.Name, u.goVersion())
		for _, path := range slices.Sorted(maps.Keys(u.imports)) {
			h.Strings(path, u.imports[path].ImportPath, u.imports[path].Name)
		}
		if !u.firstParty && p.isReleased(u.listed) {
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
	h := cache.NewHasher("analysis", p.req.Config.Digest()).Keys(<-data)
	for _, u := range p.own {
		h.Keys(u.treeKey)
	}
	return h.Key()
}

// isReleased reports whether the names of a package's files, with the Go version, fix their
// contents. That is so in the read-only module cache and in a released standard library.
func (p *program) isReleased(pkg *listed) bool {
	if pkg.Standard {
		return !strings.Contains(p.env.GOVERSION, "devel")
	}
	return pkg.Module != nil && !pkg.Module.isLocal() && strings.Contains(filepath.Base(pkg.Module.Dir), "@")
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
