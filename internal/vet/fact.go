package vet

import (
	"bytes"
	"cmp"
	"compress/flate"
	"fmt"
	"go/types"
	"io"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/summary"
)

// packageFact holds all that importers need from a package and its own imports, since go vet
// passes on only the facts of direct imports. It has no maps, so it always encodes to the same bytes.
type packageFact struct {
	// Packages has each package after those that it imports.
	Packages []blob
}

// blob is one package's share of a fact. Importers forward it as it is.
type blob struct {
	Path string
	// Summary is encoded and compressed.
	Summary  []byte
	Reported []reported
}

// reported names a finding that importers must not repeat.
type reported struct {
	Rule string
	Pos  source.Position
}

func (*packageFact) AFact() {}

func (f *packageFact) String() string { return fmt.Sprintf("summaries(%d)", len(f.Packages)) }

// inherit merges the facts of a package's imports.
func inherit(pass *analysis.Pass, imports []*types.Package) []blob {
	var blobs []blob
	seen := map[string]bool{}
	byPath := func(p, q *types.Package) int { return cmp.Compare(p.Path(), q.Path()) }
	for _, imported := range slices.SortedFunc(slices.Values(imports), byPath) {
		var fact packageFact
		pass.ImportPackageFact(imported, &fact)
		for _, b := range fact.Packages {
			if !seen[b.Path] {
				seen[b.Path] = true
				blobs = append(blobs, b)
			}
		}
	}
	return blobs
}

func pack(pkg *summary.Package) blob {
	var data bytes.Buffer
	// The level is valid and the buffer takes every write, so none of this can fail.
	w, _ := flate.NewWriter(&data, flate.BestSpeed)
	w.Write(pkg.Encode())
	w.Close()
	return blob{Path: pkg.Path, Summary: data.Bytes()}
}

func (b blob) unpack() (*summary.Package, error) {
	data, err := io.ReadAll(flate.NewReader(bytes.NewReader(b.Summary)))
	if err != nil {
		return nil, err
	}
	return summary.Decode(data)
}
