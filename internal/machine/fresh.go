package machine

import (
	"slices"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// A harmless call's result is taken to follow from its arguments. That of a clock or of a maker of
// ids does not, and would pass for a stable key if its library has no row.

var (
	idPackages = catalog.Phrases{"uuid*", "ulid*", "guid*", "ksuid", "cuid*", "xid", "typeid", "nanoid", "shortid", "snowflake", "sonyflake", "idgen", "uniuri", "randstr", "rand", "random"}
	idMakers   = catalog.Phrases{"^ new $", "^ new v4", "^ new v7", "^ new string $", "^ new id $", "^ next", "^ make $", "^ generate*", "^ must generate*", "^ string $", "^ new len $", "^ hex $"}
	randomness = catalog.Phrases{"^ rand $", "^ rand string*", "^ random*", "^ generate random*", "^ new uuid*", "^ generate uuid*", "^ uuid v4 $", "^ next id $"}
)

// freshValue models the clocks and generators that the catalog does not list, by their names.
func (m *Machine) freshValue(c *call) *term.Term {
	results := c.sig.Results()
	if c.row != nil || c.Standard() || len(results) == 0 || results[0].IsError() {
		return nil
	}
	if c.Name == "Now" && len(c.args) <= 1 {
		return m.returning(c, m.leaf(effectkeys.Clock, c.String(), nil))
	}
	// An id that is made from a text or from bytes may be a hash of them.
	seeded := slices.ContainsFunc(c.sig.Params(), func(t *program.Type) bool { return isString(t) || t.Kind == summary.Slice })
	spells := c.recv != nil && (c.Name == "String" || c.Name == "Hex")
	if results[0].Kind != summary.Pointer && !spells && (randomness.In(c.Name) || !seeded && idPackages.In(packageName(c.Package)) && idMakers.In(c.Name)) {
		return m.random(c)
	}
	return nil
}
