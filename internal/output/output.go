// Package output writes findings for people and for CI systems.
package output

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"github.com/idemlint/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// Run is what one run has to say, and how.
type Run struct {
	Findings []rule.Finding
	// Failures are the places where the analyser itself failed.
	Failures []rule.Finding
	// Rules document every name that Findings may have.
	Rules   []*rule.Rule
	Version string
	// Dir is the working directory, which text starts its paths from. CI formats start from Repository.
	Dir, Repository string
	Routes, Colour  bool
}

// Formats maps each value of -format to its writer.
var Formats = map[string]func(io.Writer, Run) error{
	"text":   writeText,
	"json":   writeTree,
	"sarif":  writeSARIF,
	"github": writeGitHub,
	"gitlab": writeGitLab,
}

// Relative returns pos with its file named from dir, if it can be.
func Relative(dir string, pos source.Position) source.Position {
	if name, err := filepath.Rel(dir, pos.File); err == nil {
		pos.File = name
	}
	return pos
}

func (r Run) repositoryPath(pos source.Position) string {
	return filepath.ToSlash(Relative(r.Repository, pos).File)
}

// fingerprints identifies each finding across commits, by what a baseline knows it by.
func fingerprints(findings []rule.Finding) []string {
	seen := map[baseline.Entry]int{}
	prints := make([]string, len(findings))
	for i, entry := range baseline.Describe(findings) {
		seen[entry]++
		sum := sha256.Sum256(fmt.Appendf(nil, "%q", entry))
		prints[i] = fmt.Sprintf("%x:%d", sum[:8], seen[entry])
	}
	return prints
}

// route tells a path from its entry to its effect.
func route(path *writepath.Path) []writepath.Note {
	steps := []writepath.Note{{Pos: path.Entry.Pos, Text: fmt.Sprintf("%s entry %s", path.Entry.Kind, path.Entry.Name)}}
	for _, step := range path.Route {
		if step.Pos != path.Effect.Pos {
			steps = append(steps, writepath.Note{Pos: step.Pos, Text: "call in " + step.Func})
		}
	}
	return append(steps, writepath.Note{Pos: path.Effect.Pos, Text: fmt.Sprintf("%s effect: %s", path.Effect.Kind, path.Effect.What)})
}

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "\t")
	return encoder.Encode(value)
}

// gravity is how bad the worst effect behind a finding is.
type gravity int

const (
	noEffect gravity = iota
	reversible
	irreversible
)

func gravityOf(f rule.Finding) gravity {
	switch {
	case len(f.Paths) == 0:
		return noEffect
	case f.Paths[0].Effect.Kind.Irreversible():
		return irreversible
	}
	return reversible
}
