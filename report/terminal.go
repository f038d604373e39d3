package report

import (
	"bufio"
	"io"
	"os"
	"strings"
	"unicode"

	xterm "golang.org/x/term"
	"golang.org/x/text/width"

	"github.com/idemlint/idemlint/internal/sheet"
)

const (
	defaultWidth = 80
	minWidth     = 40
	maxWidth     = 120
)

// style is the parameter of an SGR escape sequence.
type style string

const (
	normal style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	blue   style = "1;34"
)

// terminal writes wrapped text. All text passes through line, which disarms it.
type terminal struct {
	out    *bufio.Writer
	width  int
	colour bool
}

// newTerminal writes to out, in the manner that suits the destination behind it.
func newTerminal(out *bufio.Writer, destination io.Writer) *terminal {
	t := &terminal{out: out, width: defaultWidth}
	if file, ok := destination.(*os.File); ok && xterm.IsTerminal(int(file.Fd())) {
		t.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if columns, _, err := xterm.GetSize(int(file.Fd())); err == nil && columns > 0 {
			t.width = min(max(columns, minWidth), maxWidth)
		}
	}
	return t
}

// span is text in one style.
type span struct {
	style style
	text  string
}

func (t *terminal) line(indent int, spans ...span) {
	t.out.WriteString(strings.Repeat(" ", indent))
	for _, s := range spans {
		text := strings.ReplaceAll(sheet.Plain(s.text), "\n", " ")
		if t.colour && s.style != normal && text != "" {
			text = "\x1b[" + string(s.style) + "m" + text + "\x1b[0m"
		}
		t.out.WriteString(text)
	}
	t.out.WriteByte('\n')
}

func (t *terminal) blank() { t.line(0) }

func (t *terminal) paragraph(indent int, text span) { t.hanging(indent, span{}, 0, text) }

// hanging writes a label, and beside it text that wraps within its own column.
func (t *terminal) hanging(indent int, label span, labelWidth int, text span) {
	for i, line := range wrap(text.text, t.width-indent-labelWidth) {
		if i == 0 {
			padding := strings.Repeat(" ", max(labelWidth-columns(label.text), 0))
			t.line(indent, label, span{normal, padding}, span{text.style, line})
		} else {
			t.line(indent+labelWidth, span{text.style, line})
		}
	}
}

// code writes one line of source, cut off at the edge.
func (t *terminal) code(indent int, text span) {
	room := t.width - indent
	if text.text = strings.ReplaceAll(text.text, "\t", "    "); columns(text.text) > room {
		used := 0
		for i, r := range text.text {
			if used += runeColumns(r); used >= room {
				text.text = text.text[:i] + "…"
				break
			}
		}
	}
	t.line(indent, text)
}

// wrap breaks text at spaces. A longer word stays whole, so that a position can be copied or clicked.
func wrap(text string, room int) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		line, used := "", 0
		for word := range strings.FieldsSeq(paragraph) {
			size := columns(word)
			switch {
			case line == "":
				line, used = word, size
			case used+1+size <= room:
				line, used = line+" "+word, used+1+size
			default:
				lines, line, used = append(lines, line), word, size
			}
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func columns(text string) int {
	total := 0
	for _, r := range text {
		total += runeColumns(r)
	}
	return total
}

func runeColumns(r rune) int {
	if r <= unicode.MaxASCII {
		return 1
	}
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Mn, r):
		return 0
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}
