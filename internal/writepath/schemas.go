package writepath

import (
	"cmp"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/sqlfacts"
)

// folder is a run of migrations.
type folder struct {
	dir string
	// owner is the directory whose code the migrations serve.
	owner string
	// outside is set where the repository keeps the folder above the module.
	outside bool
	schema  func() *sqlfacts.Schema
}

// folders finds each module's migrations, once. It is safe for concurrent use.
type folders struct {
	prog     *program.Program
	mutex    sync.Mutex
	byModule map[string][]*folder
	failures []Note
}

func (f *folders) fail(file string, err error) {
	f.failures = append(f.failures, Note{source.Position{File: file, Line: 1, Column: 1}, err.Error()})
}

func (f *folders) in(pkg *program.Package) []*folder {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	root := cmp.Or(pkg.ModuleDir, pkg.Dir)
	found, ok := f.byModule[root]
	if ok {
		return found
	}
	files, err := sqlfacts.FindMigrations(root)
	if err != nil {
		f.fail(root, err)
	}
	byDir := runsOf(files, root)
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		found = append(found, &folder{dir: dir, owner: ownerOf(dir, root), schema: sync.OnceValue(func() *sqlfacts.Schema {
			schema := &sqlfacts.Schema{}
			if err := schema.Migrate(byDir[dir]); err != nil {
				f.mutex.Lock()
				defer f.mutex.Unlock()
				f.fail(byDir[dir][0], err)
			}
			return schema
		})})
	}
	found = append(found, foldersAbove(root)...)
	f.byModule[root] = found
	return found
}

// foldersAbove returns the migrations that a module's repository keeps for it.
func foldersAbove(module string) []*folder {
	var found []*folder
	byDir := runsOf(sqlfacts.FindSharedMigrations(module), module)
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		owner := module
		for !within(dir, owner) && filepath.Dir(owner) != owner {
			owner = filepath.Dir(owner)
		}
		found = append(found, &folder{dir: dir, owner: owner, outside: true, schema: sync.OnceValue(func() *sqlfacts.Schema {
			schema := &sqlfacts.Schema{}
			_ = schema.Migrate(byDir[dir]) // files outside the module that cannot be read only leave its keys unknown
			return schema
		})})
	}
	return found
}

// runsOf groups files by the folder whose run of migrations they are part of.
func runsOf(files []string, module string) map[string][]string {
	byDir := map[string][]string{}
	for _, file := range files {
		dir := filepath.Dir(file)
		if base := filepath.Base(dir); base[0] >= '0' && base[0] <= '9' && !within(module, dir) {
			dir = filepath.Dir(dir) // a folder for each version
		}
		byDir[dir] = append(byDir[dir], file)
	}
	return byDir
}

var plumbing = catalog.Phrases{"migrat*", "db", "database*", "sql*", "schema*", "ddl", "store", "storage", "postgres*", "pg*", "mysql", "persistence", "repositor*",
	"internal", "pkg", "infra*", "adapter*", "data", "assets", "resources", "scripts", "deploy*", "docker*", "config*", "build", "init*", "tools"}

// ownerOf climbs from a folder of migrations to the service that it belongs to.
func ownerOf(dir, root string) string {
	for dir != root && within(dir, root) && (plumbing.In(filepath.Base(dir)) || !HasGoCode(dir)) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// HasGoCode reports whether a folder holds Go files, even ones that no package builds. It decides who owns the migrations in it.
func HasGoCode(dir string) bool {
	for _, pattern := range []string{"*.go", "*/*.go", "*/*/*.go"} {
		if matches, _ := fs.Glob(os.DirFS(dir), pattern); len(matches) > 0 {
			return true
		}
	}
	return false
}

func within(dir, parent string) bool {
	return dir == parent || strings.HasPrefix(dir, parent+string(filepath.Separator))
}

// serving returns the folders whose migrations a root's program runs on.
func (f *folders) serving(root *program.Package) []*folder {
	return slices.DeleteFunc(slices.Clone(f.in(root)), func(candidate *folder) bool {
		for pkg := range root.Sees() {
			if within(pkg.Dir, candidate.owner) {
				return false
			}
		}
		return true
	})
}

// shared reports whether two roots run on the same migrations. The repository's do not join two that each have their own.
func (f *folders) shared(a, b *program.Package) bool {
	ours, theirs := f.serving(a), f.serving(b)
	isOwn := func(f *folder) bool { return !f.outside }
	apart := slices.ContainsFunc(ours, isOwn) && slices.ContainsFunc(theirs, isOwn)
	return slices.ContainsFunc(ours, func(mine *folder) bool {
		return !(apart && mine.outside) && slices.ContainsFunc(theirs, func(other *folder) bool { return other.dir == mine.dir })
	})
}

// schemas is the tables of one root.
type schemas struct {
	root    *program.Package
	folders func() []*folder
	code    func() *sqlfacts.Schema
}

// newSchemas takes the DDL in the root's own code, with the statements that its wiring builds and runs.
func newSchemas(all *folders, root *program.Package, run []string) *schemas {
	return &schemas{root, sync.OnceValue(func() []*folder { return all.serving(root) }), sync.OnceValue(func() *sqlfacts.Schema {
		schema := &sqlfacts.Schema{}
		var literal []string
		for _, pkg := range all.prog.Packages {
			for _, ddl := range pkg.Definitions {
				if at := pkg.Position(ddl.At); root.Sees()[pkg] && !pkg.IsDouble() {
					schema.Apply(at.File, ddl.Value, at.Line)
					literal = append(literal, ddl.Value)
				}
			}
		}
		for _, ddl := range run {
			if !slices.Contains(literal, ddl) {
				schema.Apply("", ddl, 0)
			}
		}
		return schema
	})}
}

// table finds a table in the code's DDL, or else in the migrations that the root embeds or that are nearest to the package that uses it.
// Those above the module come last.
func (s *schemas) table(name string, user *program.Package) (*sqlfacts.Table, bool) {
	if table, ok := s.code().Table(name); ok && len(table.Columns) > 0 {
		return table, true
	}
	nearness := func(f *folder) (n int) {
		if !f.outside {
			n = math.MaxInt / 2
		} else if strings.Contains(f.dir[len(f.owner):], filepath.Base(s.root.ModuleDir)) {
			n = 2 // named for the module
		}
		for _, dir := range []string{user.Dir, s.root.Dir} {
			for parent := f.dir; filepath.Dir(parent) != parent; parent = filepath.Dir(parent) {
				if within(dir, parent) {
					n += len(parent)
					break
				}
			}
		}
		// A dump of the schema may be stale, and a seed or test folder need not be the real thing.
		if strings.Contains(strings.ToLower(f.dir[len(f.owner):]), "migrat") {
			n++
		}
		return n
	}
	candidates := slices.Clone(s.folders())
	slices.SortStableFunc(candidates, func(a, b *folder) int { return nearness(b) - nearness(a) })
	for _, f := range candidates {
		if table, ok := f.schema().Table(name); ok {
			return table, true
		}
	}
	return nil, false
}
