package load

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/writepath"
)

// SchemaKey digests the SQL files of the modules in the folders and those above them, and what decides which code they serve.
func SchemaKey(moduleDirs []string) cache.Key {
	h := cache.NewHasher("schema")
	for _, dir := range moduleDirs {
		files, err := sqlfacts.FindMigrations(dir)
		if addData(h, files); err != nil {
			h.Strings(err.Error()) // the engine reports it
		}
		h.Strings(slices.DeleteFunc(foldersAbove(files, dir), writepath.HasGoCode)...)
		addData(h, sqlfacts.FindSharedMigrations(dir))
	}
	return h.Key()
}

// addData adds files that may hold SQL. One that is too large to be read as that counts by its name.
func addData(h cache.Hasher, files []string) {
	for _, name := range files {
		if info, err := os.Stat(name); err == nil && info.Size() > sqlfacts.MaxFileSize {
			h.Strings(name, "too large")
		} else {
			h.Files(name)
		}
	}
}

// foldersAbove returns the folders between the files and their root, sorted.
func foldersAbove(files []string, root string) []string {
	dirs := map[string]bool{}
	for _, file := range files {
		for dir := filepath.Dir(file); len(dir) > len(root) && !dirs[dir]; dir = filepath.Dir(dir) {
			dirs[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}
