// Package catalogcheck compares the catalog with the source of the libraries that it describes.
package catalogcheck

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
)

//go:embed modules.txt
var pinned string

// Module is one release of a library. The standard library's has no path.
type Module struct {
	Path, Version string
	// only lists the directories to read, if not all.
	only []string
	dir  string
}

// Modules returns the releases that the catalog is checked against.
func Modules() []*Module {
	var modules []*Module
	for line := range strings.Lines(pinned) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] != "#" {
			modules = append(modules, &Module{Path: fields[0], Version: fields[1], only: fields[2:]})
		}
	}
	return modules
}

func within(pkg, root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") }

func standard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

// mayHold reports whether the pattern's package could be in the module, by their paths alone.
func (m *Module) mayHold(p catalog.Pattern) bool {
	own, wanted := strings.Split(catalog.Unversioned(m.Path), "/"), strings.Split(p.Package, "/")
	if len(wanted) < len(own) {
		return p.Everything && within(catalog.Unversioned(m.Path), p.Package)
	}
	matched, _ := path.Match(path.Join(wanted[:len(own)]...), path.Join(own...))
	return matched
}

// download fetches the modules' source, but none of their dependencies.
func download(modules []*Module) error {
	command := exec.Command("go", "mod", "download", "-json")
	for _, m := range modules {
		command.Args = append(command.Args, m.Path+"@"+m.Version)
	}
	// Outside a module, so that no go.sum changes.
	command.Dir, command.Stderr = os.TempDir(), os.Stderr
	out, failure := command.Output()
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var got struct{ Path, Version, Dir, Error string }
		if err := decoder.Decode(&got); err != nil {
			return fmt.Errorf("reading the output of go mod download: %w", err)
		}
		if got.Error != "" {
			return fmt.Errorf("downloading %s", got.Error)
		}
		for _, m := range modules {
			if m.Path == got.Path && m.Version == got.Version {
				m.dir = got.Dir
			}
		}
	}
	return failure
}

func standardLibrary() (*Module, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	return &Module{dir: filepath.Join(strings.TrimSpace(string(root)), "src")}, err
}

// directories maps the import paths in the module to where they are.
func (m *Module) directories() (map[string]string, error) {
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(m.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"testdata", "vendor", "cmd", "examples", "_examples"}, entry.Name()):
			return fs.SkipDir
		case path.Ext(name) == ".go" && (len(m.only) == 0 || slices.ContainsFunc(m.only, func(dir string) bool { return within(name, dir) })):
			found[path.Join(m.Path, path.Dir(name))] = filepath.Join(m.dir, path.Dir(name))
		}
		return nil
	})
	return found, err
}

// sources lists the files that a build for this machine would compile.
func sources(dir string) []string {
	context := build.Default
	context.CgoEnabled = true
	names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	return slices.DeleteFunc(names, func(name string) bool {
		built, _ := context.MatchFile(dir, filepath.Base(name))
		return !built || strings.HasSuffix(name, "_test.go")
	})
}
