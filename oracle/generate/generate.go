// Package generate writes webhook handlers from independent choices, sound and faulty alike.
// It does not know which are which: only running them tells.
package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
)

// Module is the import path of the module that holds the handlers.
const Module = "example.com/handlers"

// BatchSize is how many handlers share a package.
const BatchSize = 100

// Handler is one generated program. It shares no code and no table with another.
type Handler struct {
	Number  int
	Choices Choices
	Schema  string
	// Files maps a path within the module to Go code that is not yet formatted.
	Files map[string]string
	// EffectText is found on one line of Files: the line of the call that makes the effect.
	EffectText string
}

// Name is the base name of the handler's files, and the prefix of its tables.
func (h Handler) Name() string { return fmt.Sprintf("h%04d", h.Number) }

// Package is the handler's folder within the module.
func (h Handler) Package() string { return fmt.Sprintf("batch%02d", h.Number/BatchSize) }

// Route is where the handler listens.
func (h Handler) Route() string { return "/webhooks/" + h.Name() }

// Register is the name of the exported function that adds the handler to a mux.
func (h Handler) Register() string { return "Register" + h.suffix() }

func (h Handler) suffix() string { return strings.TrimPrefix(h.Name(), "h") }

// Sample returns n handlers, no two with the same choices. A smaller sample is a prefix of a larger one.
func Sample(seed uint64, n int) []Handler {
	random := rand.New(rand.NewPCG(seed, 0))
	seen := map[string]bool{}
	var handlers []Handler
	for len(handlers) < n {
		h := write(len(handlers), &chooser{random: random, made: Choices{}})
		if id := h.Choices.String(); !seen[id] {
			seen[id] = true
			handlers = append(handlers, h)
		}
	}
	return handlers
}

// New returns the handler with the given choices, and the first option on every other axis.
func New(number int, given Choices) (Handler, error) {
	h := write(number, &chooser{given: given, made: Choices{}})
	for axis, option := range given {
		if h.Choices[axis] != option {
			return Handler{}, fmt.Errorf("%s=%s does not fit a handler with %s", axis, option, h.Choices)
		}
	}
	return h, nil
}

// Rewrite is a change to a handler's code that leaves its behaviour as it is.
type Rewrite struct {
	Name     string
	axis     Axis
	from, to Option
}

// Rewrites are the changes that must leave verdicts and findings alone.
var Rewrites = []Rewrite{
	{"rename identifiers", namesAxis.name, "telling", "bare"},
	{"extract helpers", layoutAxis.name, "inline", "helper"},
	{"move behind an interface", layoutAxis.name, "inline", "interface"},
	{"move to another package", layoutAxis.name, "inline", "package"},
	{"invert each if", branchAxis.name, "early-return", "nested"},
}

// Family returns a handler with h's behaviour that every rewrite applies to, then the result of each
// rewrite in order. They are numbered from first.
func Family(h Handler, first int) ([]Handler, error) {
	base := maps.Clone(h.Choices)
	for _, r := range Rewrites {
		base[r.axis] = r.from
	}
	members := []Choices{base}
	for _, r := range Rewrites {
		rewritten := maps.Clone(base)
		rewritten[r.axis] = r.to
		members = append(members, rewritten)
	}
	family := make([]Handler, len(members))
	for i, choices := range members {
		var err error
		if family[i], err = New(first+i, choices); err != nil {
			return nil, err
		}
	}
	return family, nil
}
