package catalog

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

//go:embed libraries/*.yaml
var embedded embed.FS

// Builtin returns the libraries that idemlint knows by itself.
var Builtin = sync.OnceValue(func() []Library {
	names, _ := fs.Glob(embedded, "libraries/*.yaml")
	var all []Library
	for _, name := range names {
		var libraries []Library
		mustDecode(name, embedded, &libraries)
		all = append(all, libraries...)
	}
	return all
})

func mustDecode[T any](name string, files embed.FS, into *T) {
	data, _ := files.ReadFile(name)
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		panic(fmt.Sprintf("catalog: %s: %v", name, err))
	}
}

// Catalog is the built-in libraries together with the user's own. It is safe for concurrent use.
type Catalog struct {
	own   []*shelf
	index func() map[string][]*shelf
}

// shelf is a library whose patterns are parsed when a program first uses it.
type shelf struct {
	*Library
	rows func() [][]Pattern
}

func shelve(l *Library) *shelf {
	return &shelf{l, sync.OnceValue(func() [][]Pattern {
		rows := make([][]Pattern, len(l.Calls))
		for i, row := range l.Calls {
			rows[i] = l.Patterns(row.Symbols...)
		}
		return rows
	})}
}

// New returns the built-in catalog with the user's libraries in front of it.
func New(own ...Library) (*Catalog, error) {
	c := &Catalog{index: builtinIndex}
	for i := range own {
		if err := own[i].Validate(); err != nil {
			return nil, err
		}
		c.own = append(c.own, shelve(&own[i]))
	}
	return c, nil
}

var builtinIndex = sync.OnceValue(func() map[string][]*shelf {
	index := map[string][]*shelf{}
	libraries := Builtin()
	for i := range libraries {
		s := shelve(&libraries[i])
		for _, root := range append([]string{s.Path}, s.Aliases...) {
			index[Unversioned(root)] = append(index[Unversioned(root)], s)
		}
	}
	return index
})

// shelves returns the libraries that may speak of a package: the user's, then the nearest first.
func (c *Catalog) shelves(pkg string) []*shelf {
	found := slices.Clip(c.own)
	index := c.index()
	for end := len(pkg); end > 0; end-- {
		if end == len(pkg) || pkg[end] == '/' {
			found = append(found, index[pkg[:end]]...)
		}
	}
	return found
}

// Rows returns the rows that match a function, in the order in which they count.
func (c *Catalog) Rows(s Symbol) []*Row {
	s.Package = Unversioned(s.Package)
	return rowsOf(c.shelves(s.Package), s)
}

// OwnRows is Rows for first-party code, of which only the user's libraries may speak.
func (c *Catalog) OwnRows(s Symbol) []*Row {
	s.Package = Unversioned(s.Package)
	return rowsOf(c.own, s)
}

func rowsOf(shelves []*shelf, s Symbol) []*Row {
	var rows []*Row
	for _, library := range shelves {
		for i, patterns := range library.rows() {
			if matchesAny(patterns, s) {
				rows = append(rows, &library.Calls[i])
			}
		}
	}
	return rows
}

func matchesAny(patterns []Pattern, s Symbol) bool {
	return slices.ContainsFunc(patterns, func(p Pattern) bool { return p.Matches(s) })
}

func (c *Catalog) listed(s Symbol, symbols func(*Library) []string) bool {
	s.Package = Unversioned(s.Package)
	return slices.ContainsFunc(c.shelves(s.Package), func(l *shelf) bool { return matchesAny(l.Patterns(symbols(l.Library)...), s) })
}

// ErrorClass says what a sentinel error, an error type or a predicate means, or returns "".
func (c *Catalog) ErrorClass(s Symbol) ErrorClass {
	for _, class := range []ErrorClass{Missing, Duplicate, Refusal, Driver} {
		if c.listed(s, func(l *Library) []string { return l.Errors[class] }) {
			return class
		}
	}
	return ""
}

// PerDelivery reports whether a field changes when its message is delivered again.
func (c *Catalog) PerDelivery(field Symbol) bool {
	return c.listed(field, func(l *Library) []string { return l.PerDelivery })
}

// MarksHandler reports whether a parameter of this type makes a function an HTTP handler.
func (c *Catalog) MarksHandler(typ Symbol) bool {
	return c.listed(typ, func(l *Library) []string { return l.Handlers })
}

// Unmatched returns the symbols of the user's rows that cover none of the program's functions.
func (c *Catalog) Unmatched(functions iter.Seq[Symbol]) []string {
	waiting := map[string][]Pattern{}
	for _, library := range c.own {
		for _, row := range library.Calls {
			for _, symbol := range row.Symbols {
				waiting[strings.TrimSpace(library.Path+" "+symbol)] = library.Patterns(symbol)
			}
		}
	}
	for s := range functions {
		if len(waiting) == 0 {
			break
		}
		s.Package = Unversioned(s.Package)
		maps.DeleteFunc(waiting, func(_ string, patterns []Pattern) bool { return matchesAny(patterns, s) })
	}
	return slices.Sorted(maps.Keys(waiting))
}
