package program

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/sqlfacts"
)

// readCode returns a script or SQL file, or "" if it is too large or cannot be read. What runs it is then unknown.
func readCode(file string) string {
	if info, err := os.Stat(file); err != nil || info.Size() > sqlfacts.MaxFileSize {
		return ""
	}
	data, _ := os.ReadFile(file)
	return strings.TrimPrefix(string(data), "\ufeff")
}

var definesSchema = regexp.MustCompile(`(?im)^\s*(create|alter|drop)\s`)

// Embedded returns the content of a Lua script or a SQL statement that the package embeds, by its name from
// the package's folder. It returns "" for other files, and for migrations, which are read with their folder.
func (p *Package) Embedded(name string) string {
	file, kind := filepath.Join(p.Dir, name), filepath.Ext(name)
	if kind != ".lua" && kind != ".sql" || !slices.Contains(p.Embeds, file) {
		return ""
	}
	if text := readCode(file); kind == ".lua" || !definesSchema.MatchString(text) {
		return text
	}
	return ""
}

var nameLine = regexp.MustCompile(`(?m)^[ \t]*--[ \t]*name[ \t]*:[ \t]*(\S+).*$`)

// NamedStatements returns the statements that follow a "-- name:" line in the .sql files that the package embeds or,
// if those have none, in all of its module. A name with two different statements has an empty one.
func (p *Package) NamedStatements() map[string]string {
	own := p.Program.statementsIn(p.Path, func() []string {
		return slices.DeleteFunc(slices.Clone(p.Embeds), func(file string) bool { return filepath.Ext(file) != ".sql" })
	})
	if len(own) > 0 {
		return own
	}
	return p.Program.statementsIn(p.ModuleDir, func() []string {
		files, _ := sqlfacts.FindMigrations(p.ModuleDir) // the search for migrations reports a failure
		return files
	})
}

func (p *Program) statementsIn(scope string, files func() []string) map[string]string {
	read, _ := p.named.LoadOrStore(scope, sync.OnceValue(func() map[string]string {
		statements := map[string]string{}
		for _, file := range files() {
			text := readCode(file)
			bodies := nameLine.Split(text, -1)
			for i, line := range nameLine.FindAllStringSubmatch(text, -1) {
				body := strings.TrimSpace(bodies[i+1])
				if earlier, ok := statements[line[1]]; ok && earlier != body {
					body = ""
				}
				statements[line[1]] = body
			}
		}
		return statements
	}))
	return read.(func() map[string]string)()
}

// EmbedsSQL reports whether the package embeds a .sql file.
func (p *Package) EmbedsSQL() bool {
	return slices.ContainsFunc(p.Embeds, func(file string) bool { return filepath.Ext(file) == ".sql" })
}
