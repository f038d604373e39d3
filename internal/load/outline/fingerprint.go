package outline

import (
	"crypto/sha256"
	"io"
	"slices"
)

// Sum is a digest of a declaration and of all that it depends on.
type Sum = [sha256.Size]byte

// Fingerprinter tells an importer whether the names that it uses still mean the same.
// Bodies, comments, positions and unrelated declarations make no difference.
type Fingerprinter struct {
	index   *Index
	foreign func(Ref) Sum
	visits  map[*node]*visit
	stack   []*visit
}

// A visit is a node's state in Tarjan's algorithm. Declarations that refer to each other share one sum.
type visit struct {
	order, low int
	sum        Sum
	done       bool
}

// Fingerprinter returns a Fingerprinter that asks foreign about names of other packages.
func (x *Index) Fingerprinter(foreign func(Ref) Sum) *Fingerprinter {
	return &Fingerprinter{index: x, foreign: foreign, visits: map[*node]*visit{}}
}

// Of returns the fingerprint of a package-level name.
func (f *Fingerprinter) Of(name string) Sum {
	h := sha256.New()
	for _, n := range f.index.lookup(name) {
		h.Write(f.visit(n).sum[:])
	}
	return Sum(h.Sum(nil))
}

func (f *Fingerprinter) visit(n *node) *visit {
	if v := f.visits[n]; v != nil {
		return v
	}
	v := &visit{order: len(f.visits), low: len(f.visits)}
	f.visits[n] = v
	base := len(f.stack)
	f.stack = append(f.stack, v)

	h := sha256.New()
	io.WriteString(h, n.Text)
	for local, foreign := range f.index.needs(n) {
		if local == nil {
			sum := f.foreign(foreign)
			io.WriteString(h, foreign.Path)
			h.Write(sum[:])
		} else if w := f.visit(local); w.done {
			h.Write(w.sum[:])
		} else {
			v.low = min(v.low, w.low)
		}
	}
	h.Sum(v.sum[:0])

	if v.low == v.order {
		cycle := f.stack[base:]
		f.stack = f.stack[:base]
		// The order of the stack depends on where the walk came in.
		slices.SortFunc(cycle, func(a, b *visit) int { return slices.Compare(a.sum[:], b.sum[:]) })
		h.Reset()
		for _, w := range cycle {
			h.Write(w.sum[:])
		}
		sum := Sum(h.Sum(nil))
		for _, w := range cycle {
			w.sum, w.done = sum, true
		}
	}
	return v
}
