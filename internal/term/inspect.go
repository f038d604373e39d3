package term

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
)

// Children yields the terms that t is made of. It does not follow pointers.
func (t *Term) Children(yield func(*Term) bool) {
	for _, arg := range t.Args {
		if !yield(arg) {
			return
		}
	}
	for _, slot := range t.Slots {
		if !yield(slot.Cell.Value) {
			return
		}
	}
	if t.Kind == Map {
		yield(t.Cell.Value)
	}
}

// maxVisits bounds a search through one term.
const maxVisits = 4000

// walks numbers the traversals, which mark the terms that they have passed. Terms with
// children belong to one machine, so no two goroutines mark the same.
var walks atomic.Uint32

// Walk visits t and, where visit returns true, its children, each term with children once.
func Walk(t *Term, visit func(*Term) bool) {
	budget := maxVisits
	walk(t, visit, walks.Add(1), &budget)
}

func walk(t *Term, visit func(*Term) bool, mark uint32, budget *int) {
	if len(t.Args) == 0 && len(t.Slots) == 0 && t.Kind != Map {
		visit(t)
		return
	}
	if t.mark == mark || *budget <= 0 {
		return
	}
	if t.mark, *budget = mark, *budget-1; !visit(t) {
		return
	}
	for child := range t.Children {
		walk(child, visit, mark, budget)
	}
}

// FindTelling is Find for a flag, the clock, or something of an operation's.
func FindTelling(t *Term, matches func(*Term) bool) (found *Term) {
	Walk(t, func(inner *Term) bool {
		if found == nil && inner.Telling && matches(inner) {
			found = inner
		}
		return found == nil && (inner.Telling || inner.Kind == Map)
	})
	return found
}

// Find returns the first term within t that matches, or nil.
func Find(t *Term, matches func(*Term) bool) (found *Term) {
	Walk(t, func(inner *Term) bool {
		if found == nil && matches(inner) {
			found = inner
		}
		return found == nil
	})
	return found
}

// Part is a named value inside a library's arguments.
type Part struct {
	Name  string
	Value *Term
	// Under is the condition under which the arguments have the part.
	Under []logic.Cond
	// InBody is set where the part is inside encoded data, which the library passes on unread.
	InBody bool
}

// Parts returns the parts of t whose names are wanted: fields, entries under a constant key,
// Key and Value pairs, options and builder calls, and values that follow a name in a text.
func Parts(t *Term, wanted func(name string) bool) []Part {
	var found []Part
	bodies := 0
	seen := map[uint64]bool{}
	var search func(t *Term, under []logic.Cond)
	offer := func(name string, value *Term, under []logic.Cond) {
		if name != "" && wanted(name) {
			found = append(found, Part{name, value, slices.Clone(under), bodies > 0})
		}
		search(value, under)
	}
	search = func(t *Term, under []logic.Cond) {
		if seen[t.Hash] || len(seen) > maxVisits || t.Constant() {
			return
		}
		seen[t.Hash] = true
		switch t.Kind {
		case Choice:
			for when, value := range t.Alts {
				search(value, append(under, when))
			}
		case Struct:
			if name, _ := FieldOf(t, "Key").Literal(); name != "" {
				offer(name, FieldOf(t, "Value"), under)
			}
			for i, name := range t.Names {
				offer(name, t.Args[i+1], under)
			}
			search(t.Args[0], under)
		case Map:
			for entry := range t.Entries {
				if name, _ := entry.Args[1].Literal(); len(entry.Args) == 3 {
					offer(name, entry.Args[2], append(under, entry.Cond))
				}
			}
		case Call:
			if n := len(t.Args); n > 0 {
				if name, _ := t.Args[max(n-2, 0)].Literal(); n > 1 {
					offer(name, t.Args[n-1], under)
				}
				offer(t.Callee.Name, t.Args[n-1], under)
			}
			for _, arg := range t.Args {
				search(arg, under)
			}
		case Concat:
			for i, part := range t.Args[1:] {
				offer(nameBefore(t.Args[i]), part, under)
			}
		case Pointer:
			search(Content(t.Cell), under)
		case List:
			for _, slot := range t.Slots {
				search(Content(slot.Cell), append(under, slot.When))
			}
		case Encoded:
			bodies++
			search(t.Args[0], under)
			bodies--
		case Box, Tuple, Context, Bound:
			for _, arg := range t.Args {
				search(arg, under)
			}
		}
	}
	search(t, nil)
	return found
}

// nameBefore returns the name in a text that ends like `"key":`, "key=" or "Key: ".
func nameBefore(t *Term) string {
	text := strings.TrimRight(t.Text, `" `)
	if t.Kind != String || !strings.HasSuffix(text, ":") && !strings.HasSuffix(text, "=") {
		return ""
	}
	text = strings.TrimRight(text, `":=`)
	return text[strings.LastIndexAny(text, "\"&?\n {,")+1:]
}

// PartNamed returns the value of the first part with one of the names, or nil.
func PartNamed(t *Term, names ...string) *Term { return firstPart(t, names, true) }

// OptionNamed is PartNamed for what the library itself reads, which leaves out encoded data.
func OptionNamed(t *Term, names ...string) *Term { return firstPart(t, names, false) }

func firstPart(t *Term, names []string, inBody bool) *Term {
	for _, name := range names {
		for _, part := range Parts(t, func(have string) bool { return SameName(have, name) }) {
			if part.Value.Kind != Zero && (inBody || !part.InBody) {
				return part.Value
			}
		}
	}
	return nil
}

// Content returns what a cell holds, its fields included.
func Content(c *Cell) *Term {
	if len(c.Fields) == 0 {
		return c.Value
	}
	names, values := make([]string, len(c.Fields)), make([]*Term, len(c.Fields))
	for i, field := range c.Fields {
		names[i], values[i] = field.Name, Content(field)
	}
	return WithFields(c.Value, names, values)
}

// Shape is a hash of how t is computed. Unlike Hash it ignores conditions, interfaces and which
// library object was used, so a key that is built twice has one shape.
func Shape(t *Term) uint64 { return Shapes{}.Of(t) }

// Shapes remembers the shape of each term by its hash.
type Shapes map[uint64]uint64

// Of returns a term's Shape.
func (known Shapes) Of(t *Term) uint64 {
	if t = t.Unboxed(); len(t.Args)+len(t.Slots) == 0 && t.Kind != Call {
		return t.Hash
	}
	if h, ok := known[t.Hash]; ok {
		return h
	}
	known[t.Hash] = 0
	h := program.Mix(uint64(t.Kind), program.HashText(t.Text))
	if t.Callee != nil {
		h = program.Mix(h, t.Callee.Hash)
	}
	for child := range t.Children {
		h = program.Mix(h, known.Of(child))
	}
	known[t.Hash] = h
	return h
}

// Sketch spells t briefly for people: `"capture:" + InvoiceID`.
func Sketch(t *Term) string { return sketch(t, 4) }

func sketch(t *Term, depth int) string {
	join := func(separator string) string {
		var parts []string
		for child := range t.Children {
			if text := sketch(child, depth-1); text != "" && !slices.Contains(parts, text) && len(parts) < 6 {
				parts = append(parts, text)
			}
		}
		return strings.Join(parts, separator)
	}
	if depth < 0 {
		return ""
	}
	switch t.Kind {
	case String:
		return strconv.Quote(t.Text)
	case Int:
		return strconv.FormatInt(t.Num, 10)
	case Field:
		if t.Args[0].Kind == Column {
			return t.Args[0].Text
		}
		return t.Text
	case Column, Source, Flag:
		return t.Text
	case Concat:
		return join(" + ")
	case Choice:
		return join(" or ")
	case Apply:
		return join(" " + t.Text + " ")
	case Box, Elem, Decoded, Encoded:
		return sketch(t.Args[0], depth)
	case Call:
		if t.Callee.Owner != "" && len(t.Args) == 1 && t.Args[0].Kind != Source {
			return sketch(t.Args[0], depth)
		} else if t.Callee.Owner != "" && len(t.Args) == 1 {
			return t.Callee.Name + "()"
		}
		return t.Callee.Name + "(" + join(", ") + ")"
	}
	return join(", ")
}
