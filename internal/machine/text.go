package machine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// written is the attribute that holds what has been written to a builder, a buffer or a hash.
const written = "written"

func (m *Machine) writeText(writer, text *term.Term) {
	for when, writer := range m.narrow(writer).Alts {
		m.under(when, func() { m.setAttribute(writer, written, term.Join(m.writtenTo(writer), text)) })
	}
}

func (m *Machine) writtenTo(writer *term.Term) *term.Term {
	if writer = writer.Unboxed(); writer.Kind != term.Pointer && !writer.Opaque() {
		return writer
	}
	cell := m.cellOf(writer)
	if field := fieldNamed(cell, written); field != nil {
		return m.read(field)
	}
	if writer.Kind == term.Pointer {
		return m.field(cell.Value, written)
	}
	return term.Nil
}

func (m *Machine) readFmt(c *call) *term.Term {
	args := m.spread(c)
	name := c.Name
	var sink *term.Term
	if strings.HasPrefix(name, "Fp") || strings.HasPrefix(name, "Append") || name == "WriteString" {
		sink, args = args[0], args[1:]
	}
	var text *term.Term
	switch {
	case name == "Errorf":
		return m.errorf(args)
	case strings.HasSuffix(name, "f"):
		text = m.sprintf(args[0], args[1:])
	case strings.HasPrefix(name, "Format"):
		text = term.Join(args[0])
	default:
		text = term.Join(m.printables(args)...)
	}
	switch {
	case strings.HasPrefix(name, "Append"):
		return term.Join(m.snapshot(sink), text)
	case sink != nil:
		m.writeText(sink, text)
	}
	return m.returning(c, text)
}

func (m *Machine) printables(args []*term.Term) []*term.Term {
	out := make([]*term.Term, len(args))
	for i, arg := range args {
		out[i] = m.snapshot(arg)
		if inner := out[i].Unboxed(); inner.Kind == term.Length {
			out[i] = m.counted(inner)
		} else if inner.Kind == term.Zero && arg.Kind == term.Box && arg.Type.Kind == summary.Int {
			out[i] = term.Text("0")
		}
	}
	return out
}

var formatVerb = regexp.MustCompile(`%[-+# 0-9.*]*(?:\[([0-9]+)\])?[-+# 0-9.*]*([a-zA-Z%])`)

func (m *Machine) sprintf(format *term.Term, raw []*term.Term) *term.Term {
	args := m.printables(raw)
	return m.each(format.Unboxed(), func(format *term.Term) *term.Term {
		pieces := []*term.Term{format}
		if format.Kind == term.Concat {
			pieces = format.Args
		}
		var parts []*term.Term
		next := 0
		for _, piece := range pieces {
			if piece.Kind != term.String {
				parts = append(parts, piece)
				continue
			}
			done := 0
			for _, at := range formatVerb.FindAllStringSubmatchIndex(piece.Text, -1) {
				parts, done = append(parts, term.Text(piece.Text[done:at[0]])), at[1]
				if at[2] >= 0 {
					next, _ = strconv.Atoi(piece.Text[at[2]:at[3]])
					next--
				}
				switch verb := piece.Text[at[4]]; {
				case verb == '%':
					parts = append(parts, term.Text("%"))
					continue
				case next < 0 || next >= len(args):
				case verb == 'T':
					parts = append(parts, m.typeName(raw[next]))
				case verb == 'q':
					parts = append(parts, term.Text(`"`), args[next], term.Text(`"`))
				default:
					parts = append(parts, args[next])
				}
				next++
			}
			parts = append(parts, term.Text(piece.Text[done:]))
		}
		return term.Join(append(parts, args[min(max(next, 0), len(args)):]...)...)
	})
}

func (m *Machine) typeName(value *term.Term) *term.Term {
	return m.each(value, func(value *term.Term) *term.Term {
		if value.Kind == term.Box {
			return term.Text(value.Type.String())
		}
		return term.New(term.Apply, "type", value)
	})
}

var textFunctions = map[string]func(s, a, b string) string{
	"ToLower": func(s, _, _ string) string { return strings.ToLower(s) }, "ToUpper": func(s, _, _ string) string { return strings.ToUpper(s) },
	"TrimSpace": func(s, _, _ string) string { return strings.TrimSpace(s) }, "Trim": func(s, a, _ string) string { return strings.Trim(s, a) },
	"TrimSuffix": func(s, a, _ string) string { return strings.TrimSuffix(s, a) }, "TrimPrefix": func(s, a, _ string) string { return strings.TrimPrefix(s, a) },
	"TrimRight": func(s, a, _ string) string { return strings.TrimRight(s, a) }, "TrimLeft": func(s, a, _ string) string { return strings.TrimLeft(s, a) },
	"Replace": strings.ReplaceAll, "ReplaceAll": strings.ReplaceAll,
}

var textTests = map[string]func(s, a string) bool{"Contains": strings.Contains, "HasPrefix": strings.HasPrefix, "HasSuffix": strings.HasSuffix}

func (m *Machine) readStrings(c *call) *term.Term {
	switch {
	case c.Owner == "Replacer":
		return c.arg(0)
	case c.recv != nil:
		return m.readBuilder(c)
	case c.Name == "Join":
		return m.joinList(c.arg(0), c.arg(1))
	case c.Name == "Repeat":
		if count := m.counted(c.arg(1)); count.Kind == term.Int && c.arg(0).Kind == term.String {
			return term.Text(strings.Repeat(c.arg(0).Text, int(min(max(count.Num, 0), 64))))
		}
		return c.arg(0)
	case strings.HasPrefix(c.Name, "Equal"):
		return term.When(m.equal(m.spelled(c.arg(0)), m.spelled(c.arg(1))))
	}
	a, aKnown := c.arg(1).Literal()
	b, bKnown := c.arg(2).Literal()
	if test := textTests[c.Name]; test != nil && aKnown {
		return term.When(m.where(c.arg(0), func(s *term.Term) logic.Cond {
			if text, ok := s.Literal(); ok {
				return logic.Of(test(text, a))
			}
			if holds, ok := m.errorMentions(s, a); ok {
				return holds
			}
			return m.truth(m.callTerm(c, 0, c.sig.Results()[0], []*term.Term{s, c.arg(1)}))
		}))
	}
	edit := textFunctions[c.Name]
	if edit == nil {
		return m.follows(c)
	}
	return m.each(c.arg(0), func(s *term.Term) *term.Term {
		text, known := s.Literal()
		switch {
		case known && aKnown && (bKnown || c.Name == "Replace" && c.arg(2).Kind == term.String):
			return term.Text(edit(text, a, b))
		case known && aKnown && a != "" && strings.HasPrefix(c.Name, "Replace"):
			var parts []*term.Term
			for piece := range strings.SplitSeq(text, a) {
				parts = append(parts, term.Text(piece), c.arg(2))
			}
			return term.Join(parts[:len(parts)-1]...)
		case s.Kind == term.Concat && aKnown && bKnown && !strings.HasPrefix(c.Name, "Trim"):
			parts := slices.Clone(s.Args)
			for i, part := range parts {
				if part.Kind == term.String {
					parts[i] = term.Text(edit(part.Text, a, b))
				}
			}
			return term.Join(parts...)
		case strings.HasPrefix(c.Name, "Trim") || strings.HasPrefix(c.Name, "To"):
			return s // still the same value, as far as keys and tests go
		}
		return m.follows(c)
	})
}

func (m *Machine) readBuilder(c *call) *term.Term {
	switch c.Name {
	case "String", "Bytes":
		return m.writtenTo(c.recv)
	case "Len":
		return m.length(m.writtenTo(c.recv))
	case "Reset":
		m.setAttribute(c.recv, written, term.Nil)
	case "WriteByte", "WriteRune":
		if letter := c.arg(0); letter.Kind == term.Int {
			m.writeText(c.recv, term.Text(string(rune(letter.Num))))
			break
		}
		fallthrough
	case "Write", "WriteString":
		m.writeText(c.recv, m.snapshot(c.arg(0)))
	}
	return m.ignore(c)
}

// joinList is strings.Join. Elements that may be absent are all taken to be there: a statement
// that is built this way then shows everything that it can set or test.
func (m *Machine) joinList(list, separator *term.Term) *term.Term {
	var parts []*term.Term
	for i, element := range m.elements(list) {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, element)
	}
	return term.Join(parts...)
}

// withoutEnd is text[:end] where end counts back from the text's length, as it does to drop a last comma. Otherwise it is nil.
func (m *Machine) withoutEnd(text, end *term.Term) *term.Term {
	if end.Kind != term.Apply || end.Text != "-" || end.Args[0].Kind != term.Length || end.Args[0].Args[0].Hash != text.Hash || end.Args[1].Kind != term.Int {
		return nil
	}
	if text.Kind != term.Concat && (text.Kind != term.Choice || !slices.ContainsFunc(text.Args, func(alt *term.Term) bool { return alt.Kind == term.String || alt.Kind == term.Concat })) {
		return nil
	}
	return m.cutEnd(text, end.Args[1].Num)
}

func (m *Machine) cutEnd(text *term.Term, count int64) *term.Term {
	m.spend(1)
	return m.each(text, func(text *term.Term) *term.Term {
		switch last := len(text.Args) - 1; {
		case text.Kind == term.Concat:
			return term.Join(append(slices.Clone(text.Args[:last]), m.cutEnd(text.Args[last], count))...)
		case text.Kind == term.String && 0 <= count && count <= int64(len(text.Text)):
			return term.Text(text.Text[:int64(len(text.Text))-count])
		}
		return term.New(term.Apply, "[:]", text)
	})
}
