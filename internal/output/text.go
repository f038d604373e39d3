package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
)

const (
	bold = "1"
	dim  = "2"
	red  = "31"
)

func writeText(w io.Writer, r Run) error {
	paint := func(style, text string) string {
		if r.Colour {
			return "\x1b[" + style + "m" + Printable(text) + "\x1b[0m"
		}
		return Printable(text)
	}
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		fmt.Fprintf(out, "%s: %s (%s)\n", paint(bold, Relative(r.Dir, f.Pos).String()), Printable(f.Message), paint(red, f.Rule))
		if !r.Routes {
			continue
		}
		for _, path := range f.Paths {
			fmt.Fprintf(out, "    %s\n", paint(dim, fmt.Sprintf("path %s, %s", path.ID, path.Verdict)))
			for _, step := range route(path) {
				fmt.Fprintf(out, "        %s: %s\n", paint(dim, Relative(r.Dir, step.Pos).String()), Printable(step.Text))
			}
		}
	}
	return out.Flush()
}

// Printable keeps text that comes from analysed code on one line and free of terminal commands.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}
