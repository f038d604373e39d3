package catalog

import (
	"bytes"
	"embed"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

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
	own []*shelf
}

// shelf is a library whose patterns are parsed when a program first uses it.
type shelf struct {
	*Library
	patterns func() *patterns
}

// patterns holds a library's symbols, parsed; rows has those of each of its Calls.
type patterns struct {
	rows                  [][]Pattern
	errors                map[ErrorClass][]Pattern
	perDelivery, handlers []Pattern
}

func shelve(l *Library) *shelf {
	return &shelf{l, sync.OnceValue(func() *patterns {
		p := &patterns{errors: map[ErrorClass][]Pattern{}, perDelivery: l.Patterns(l.PerDelivery...), handlers: l.Patterns(l.Handlers...)}
		for _, row := range l.Calls {
			p.rows = append(p.rows, l.Patterns(row.Symbols...))
		}
		for class, symbols := range l.Errors {
			p.errors[class] = l.Patterns(symbols...)
		}
		return p
	})}
}

// New returns the built-in catalog with the user's libraries in front of it.
func New(own ...Library) (*Catalog, error) {
	c := &Catalog{}
	for i := range own {
		if err := own[i].Validate(); err != nil {
			return nil, err
		}
		c.own = append(c.own, shelve(&own[i]))
	}
	return c, nil
}

// shelves returns the libraries that may speak of a package: the user's, then the nearest first.
func (c *Catalog) shelves(pkg string) []*shelf {
	found := slices.Clip(c.own)
	for end := len(pkg); end > 0; end-- {
		if end == len(pkg) || pkg[end] == '/' {
			for _, library := range builtinIndex().byRoot[pkg[:end]] {
				found = append(found, library())
			}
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
		for i, patterns := range library.patterns().rows {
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

func (c *Catalog) listed(s Symbol, list func(*patterns) []Pattern) bool {
	s.Package = Unversioned(s.Package)
	return slices.ContainsFunc(c.shelves(s.Package), func(l *shelf) bool { return matchesAny(list(l.patterns()), s) })
}

// ErrorClass says what a sentinel error, an error type or a predicate means, or returns "".
func (c *Catalog) ErrorClass(s Symbol) ErrorClass {
	for _, class := range []ErrorClass{Missing, Duplicate, Refusal, Driver} {
		if c.listed(s, func(p *patterns) []Pattern { return p.errors[class] }) {
			return class
		}
	}
	return ""
}

// PerDelivery reports whether a field changes when its message is delivered again.
func (c *Catalog) PerDelivery(field Symbol) bool {
	return c.listed(field, func(p *patterns) []Pattern { return p.perDelivery })
}

// MarksHandler reports whether a parameter of this type makes a function an HTTP handler.
func (c *Catalog) MarksHandler(typ Symbol) bool {
	return c.listed(typ, func(p *patterns) []Pattern { return p.handlers })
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
