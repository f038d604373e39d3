package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// editTarget is the file that the "edit" state changes.
type editTarget struct {
	name     string
	original []byte
	edits    int
}

// mostImported reads the output of go list and returns a file of the module's most imported package.
func mostImported(listing io.Reader) (editTarget, error) {
	type pkg struct {
		ImportPath, Dir  string
		GoFiles, Imports []string
		DepOnly          bool
	}
	var own []pkg
	importers := map[string]int{}
	for decoder := json.NewDecoder(listing); decoder.More(); {
		var p pkg
		if err := decoder.Decode(&p); err != nil {
			return editTarget{}, err
		}
		if !p.DepOnly && len(p.GoFiles) > 0 {
			own = append(own, p)
			for _, path := range p.Imports {
				importers[path]++
			}
		}
	}
	if len(own) == 0 {
		return editTarget{}, errors.New("the folder has no Go packages")
	}
	most := slices.MaxFunc(own, func(p, q pkg) int { return importers[p.ImportPath] - importers[q.ImportPath] })
	name := filepath.Join(most.Dir, most.GoFiles[0])
	original, err := os.ReadFile(name)
	return editTarget{name: name, original: original}, err
}

// addFunction gives the file contents that no cache has seen.
func (e *editTarget) addFunction() error {
	e.edits++
	return os.WriteFile(e.name, fmt.Appendf(slices.Clip(e.original), "\nfunc AddedByMeasure%d() int { return %[1]d }\n", e.edits), 0o666)
}

func (e *editTarget) restore() error { return os.WriteFile(e.name, e.original, 0o666) }
