package vet

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/idemlint/idemlint/internal/load/outline"
)

// unitFile is the temporary file in which go vet describes one package.
const unitFile = "vet.cfg"

// dependencyOnly is set in a process of go vet whose findings no one will see.
var dependencyOnly bool

// A unit is go vet's description of a package. It is rewritten to spare unitchecker, which
// type-checks every file in it, from work that no rule needs.
type unit struct {
	unitchecker.Config
	file string
}

func readUnit(file string) (*unit, error) {
	u := &unit{file: file}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &u.Config); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return u, nil
}

func (u *unit) save() error {
	data, err := json.Marshal(u.Config)
	if err != nil {
		return err
	}
	return os.WriteFile(u.file, data, 0o666)
}

// isForeign reports whether all that is wanted of the package is its types.
func (u *unit) isForeign() bool {
	module := u.Module
	if module == nil { // before Go 1.27
		module = &analysis.Module{Path: u.ModulePath, Version: u.ModuleVersion}
	}
	_, isFirstParty := locate(u.Dir, u.ImportPath, module)
	return u.VetxOnly && !isFirstParty
}

// typesOnly is all that runs on a foreign package. It declares the fact because the package may import one that has it.
var typesOnly = &analysis.Analyzer{Name: inner.Name, FactTypes: inner.FactTypes, Run: func(*analysis.Pass) (any, error) { return nil, nil }}

// keepExports replaces the package's files by its exported declarations, where those can be cut out.
func (u *unit) keepExports() error {
	var sources []outline.Source
	for _, name := range u.GoFiles {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		sources = append(sources, outline.Source{Name: name, Text: text})
	}
	exports, ok := outline.Exports(sources)
	if !ok {
		return nil
	}
	u.GoFiles, u.GoVersion = nil, "" // a build constraint may have raised a file's version
	for i, src := range exports {
		name := filepath.Join(filepath.Dir(u.file), fmt.Sprintf("exports%d.go", i))
		// The directive keeps the temporary folder out of the result, which importers' cache keys hold.
		text := fmt.Appendf(nil, "//line %s:1:1\n%s", src.Name, src.Text)
		if err := os.WriteFile(name, text, 0o666); err != nil {
			return err
		}
		u.GoFiles = append(u.GoFiles, name)
	}
	return u.save()
}

// dropTests takes the test files out and sets dependencyOnly. It may leave no file.
func (u *unit) dropTests() error {
	if u.VetxOnly {
		// go vet passes a package with tests twice: with them to report on, and without them for its importers.
		entries, _ := os.ReadDir(u.Dir)
		dependencyOnly = !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return isTest(e.Name()) })
	}
	if !slices.ContainsFunc(u.GoFiles, isTest) {
		return nil
	}
	if u.GoFiles = slices.DeleteFunc(u.GoFiles, isTest); len(u.GoFiles) == 0 {
		return os.WriteFile(u.VetxOutput, nil, 0o666) // nothing imports it; this is for the cache
	}
	return u.save()
}
