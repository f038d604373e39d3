package sqlfacts

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// schemaWords make up the names of folders that may hold a schema and are named for no service.
var schemaWords = wordSet(`migrations migration migrate db database databases sql schema schemas ddl
	postgres postgresql pg mysql mariadb sqlite deploy deployment deployments docker infra init initdb up`)

// maxSharedDepth is how many folders deep a repository's schema is looked for.
const maxSharedDepth = 4

// FindSharedMigrations lists the .sql files that a module's repository keeps for it above the module, sorted.
// It enters only folders that are named for a schema or for the module, which keeps it out of other services
// and large trees. It finds nothing for a module inside another, which the files would belong to.
func FindSharedMigrations(module string) []string {
	root := repositoryOf(module)
	if root == "" || !holds(module, "go.mod") {
		return nil
	}
	search := sharedSearch{module: module}
	for dir := module; dir != root; {
		if dir = filepath.Dir(dir); holds(dir, "go.mod") {
			return nil
		}
		search.walk(dir, 0)
	}
	slices.Sort(search.files)
	return search.files
}

// repositoryOf returns the nearest folder at or above dir that has a .git entry, else the nearest with a go.work file, else "".
func repositoryOf(dir string) string {
	var workspace string
	for ; !holds(dir, ".git"); dir = filepath.Dir(dir) {
		if holds(dir, "go.work") {
			workspace = cmp.Or(workspace, dir)
		}
		if filepath.Dir(dir) == dir {
			return workspace
		}
	}
	return dir
}

func holds(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

type sharedSearch struct {
	module string
	files  []string
}

func (s *sharedSearch) walk(dir string, depth int) {
	entries, err := os.ReadDir(dir)
	if err != nil || holds(dir, "go.mod") {
		return // what lies outside the module must not fail its analysis
	}
	for _, entry := range entries {
		name, path := strings.ToLower(entry.Name()), filepath.Join(dir, entry.Name())
		stem, isSQL := strings.CutSuffix(name, ".sql")
		switch {
		case strings.HasPrefix(name, "."):
		case !entry.IsDir():
			if isSQL && (depth > 0 || s.serves(stem, depth)) && !isSpecial(dir, entry) {
				s.files = append(s.files, path)
			}
		case depth == maxSharedDepth || strings.HasPrefix(s.module, path+string(filepath.Separator)):
		case s.serves(name, depth), depth > 0 && digitsLength(name) > 0 && strings.Contains(strings.ToLower(filepath.Base(dir)), "migrat"):
			s.walk(path, depth+1)
		}
	}
}

// serves reports whether a name speaks of nothing but a schema and the module. The module's name alone
// is enough only inside a schema's folder: elsewhere it may be that of the service's front end.
func (s *sharedSearch) serves(name string, depth int) bool {
	rest := strings.Replace(name, strings.ToLower(filepath.Base(s.module)), "-", 1)
	return onlySchemaWords(name) || onlySchemaWords(rest) || rest == "-" && depth > 0
}

func onlySchemaWords(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !schemaWords[word] })
}
