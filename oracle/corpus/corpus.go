// Package corpus puts generated handlers on disk as a module, and runs them in batches.
package corpus

import (
	"bytes"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/idemlint/idemlint/oracle/generate"
)

// Corpus is a set of handlers in a module that holds nothing else.
type Corpus struct {
	// Dir is the module's root.
	Dir      string
	Programs []Program
}

// Program is a handler as it stands on disk.
type Program struct {
	generate.Handler
	// Effect is the "file:line" of the call that makes the effect, from the module's root.
	Effect string
}

// Write puts the handlers into dir/handlers, in place of any that are there.
func Write(dir string, handlers []generate.Handler) (*Corpus, error) {
	root, err := filepath.Abs(filepath.Join(dir, "handlers"))
	if err != nil {
		return nil, err
	}
	c := &Corpus{Dir: root}
	files := map[string][]byte{"go.mod": goMod(generate.Module)}
	for _, h := range handlers {
		program := Program{Handler: h}
		for name, code := range h.Files {
			formatted, err := format.Source([]byte(code))
			if err != nil {
				return nil, fmt.Errorf("%s (%s): %w", name, h.Choices, err)
			}
			files[name] = formatted
			if before, _, ok := strings.Cut(string(formatted), h.EffectText); ok {
				program.Effect = fmt.Sprintf("%s:%d", name, strings.Count(before, "\n")+1)
			}
		}
		if h.Schema != "" {
			files[path.Join(h.Package(), "migrations", fmt.Sprintf("%04d_%s.sql", h.Number, h.Name()))] = []byte(h.Schema + "\n")
		}
		c.Programs = append(c.Programs, program)
	}
	return c, mirror(root, files)
}

func goMod(module string) []byte { return fmt.Appendf(nil, "module %s\n\ngo 1.27.0\n", module) }

// mirror makes root hold these files and no other handler. It leaves alone those that are already right.
func mirror(root string, files map[string][]byte) error {
	for name, content := range files {
		name = filepath.Join(root, name)
		if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, content) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	return fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && files[name] == nil && generated.MatchString(name) {
			return os.Remove(filepath.Join(root, name))
		}
		return err
	})
}

var generated = regexp.MustCompile(`^batch\d+/.*h\d+\.(go|sql)$`)
