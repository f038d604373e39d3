// Package source names places in the analysed code without a token.FileSet,
// so that they survive caches and vet facts.
package source

import (
	"cmp"
	"fmt"
	"path/filepath"
)

// Position is a place in a file. File is absolute; Line and Column count from 1.
type Position struct {
	File         string
	Line, Column int
}

// IsValid reports whether p names a place.
func (p Position) IsValid() bool { return p.File != "" }

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Short is the form that messages use: "capture.go:38".
func (p Position) Short() string { return fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line) }

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}
