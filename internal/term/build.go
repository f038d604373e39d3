package term

import (
	"go/token"
	"slices"
	"strconv"

	"github.com/idemlint/idemlint/internal/logic"
)

// FieldOf selects a field of a value that is no Choice.
func FieldOf(t *Term, name string) *Term {
	switch t.Kind {
	case Zero, Feed:
		return t
	case Box:
		return FieldOf(t.Args[0], name)
	case Struct:
		if i := slices.Index(t.Names, name); i >= 0 {
			return t.Args[i+1]
		}
		return FieldOf(t.Args[0], name)
	}
	return New(Field, name, t)
}

// WithFields returns base with some fields replaced.
func WithFields(base *Term, names []string, values []*Term) *Term {
	if base.Kind == Struct {
		for i, name := range base.Names {
			if !slices.Contains(names, name) {
				names, values = append(names, name), append(values, base.Args[i+1])
			}
		}
		base = base.Args[0]
	}
	if len(names) == 0 {
		return base
	}
	return Seal(&Term{Kind: Struct, Args: append([]*Term{base}, values...), Extra: &Extra{Names: names}})
}

// Decode returns what data decodes to.
func Decode(data *Term) *Term {
	if data = data.Unboxed(); data.Kind == Encoded {
		return data.Args[0].Unboxed()
	}
	return New(Decoded, "", data)
}

// maxText bounds a string that is built by folding, which a loop could otherwise double for ever.
const maxText = 1 << 20

// Join concatenates values as text.
func Join(parts ...*Term) *Term {
	var out []*Term
	add := func(part *Term) {
		last := len(out) - 1
		if part.Kind == String && last >= 0 && out[last].Kind == String && len(out[last].Text) < maxText {
			out[last] = Text(out[last].Text + part.Text)
		} else if part.Kind != String || part.Text != "" {
			out = append(out, part)
		}
	}
	for _, part := range parts {
		switch part = part.Unboxed(); {
		case part.Kind == Zero:
		case part.Kind == Int:
			add(Text(strconv.FormatInt(part.Num, 10)))
		case part.Kind == Concat && len(part.Args) < 256:
			for _, inner := range part.Args {
				add(inner)
			}
		default:
			add(part)
		}
	}
	switch len(out) {
	case 0:
		return Text("")
	case 1:
		return out[0]
	}
	return New(Concat, "", out...)
}

// Arithmetic applies an operator to two numbers, neither of them a Choice.
func Arithmetic(op token.Token, a, b *Term) *Term {
	known := func(t *Term) bool { return t.Kind == Int || t.Kind == Zero }
	if !known(a) || !known(b) {
		return New(Apply, op.String(), a, b)
	}
	x, y, grade := a.Num, b.Num, max(a.Grade, b.Grade)
	switch {
	case op == token.ADD:
		return Number(x+y, grade)
	case op == token.SUB:
		return Number(x-y, grade)
	case op == token.MUL:
		return Number(x*y, grade)
	case op == token.QUO && y != 0:
		return Number(x/y, grade)
	case op == token.REM && y != 0:
		return Number(x%y, grade)
	case op == token.AND:
		return Number(x&y, grade)
	case op == token.OR:
		return Number(x|y, grade)
	case op == token.AND_NOT:
		return Number(x&^y, grade)
	case op == token.SHL && y >= 0:
		return Number(x<<y, grade)
	}
	return New(Apply, op.String(), a, b)
}

// Alt is a value together with the condition under which it is the one.
type Alt struct {
	When  logic.Cond
	Value *Term
}

// Alts yields the alternatives of a Choice, or else the term itself.
func (t *Term) Alts(yield func(logic.Cond, *Term) bool) {
	if t.Kind != Choice {
		yield(logic.True, t)
		return
	}
	for i, value := range t.Args {
		if !yield(t.Conds[i], value) {
			return
		}
	}
}

// Entries yields the updates of a map, latest first. A deletion has no Args[2].
func (t *Term) Entries(yield func(*Term) bool) {
	for entry := t.Cell.Value; entry.Kind == Entry && yield(entry); {
		entry = entry.Args[0]
	}
}

// Label returns the name by which the code knows t, or "".
func (t *Term) Label() string {
	switch t = t.Unboxed(); t.Kind {
	case Field, Column, Source, Flag, Stored:
		return t.Text
	case Call:
		for _, arg := range slices.Backward(t.Args) {
			if name, _ := arg.Literal(); name != "" && t.Callee.Owner != "" && len(t.Args) == 2 {
				return name
			}
		}
		return t.Callee.Name
	case Elem, Decoded, Length:
		return t.Args[0].Label()
	}
	return t.Name
}

// SameName reports whether two field, column or header names differ only in style.
func SameName(a, b string) bool {
	for {
		for a != "" && (a[0] == '_' || a[0] == '-') {
			a = a[1:]
		}
		for b != "" && (b[0] == '_' || b[0] == '-') {
			b = b[1:]
		}
		if a == "" || b == "" || a[0]|0x20 != b[0]|0x20 {
			return a == b
		}
		a, b = a[1:], b[1:]
	}
}
