// Package sheet is what writing a worksheet and reading it back must agree on.
package sheet

import (
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The headers of the columns that are read back.
const (
	PathID     = "Path id"
	GuardID    = "Guard id"
	Handler    = "Handler"
	Effect     = "Effect"
	Observed   = "What we observed after the last replay"
	ObservedBy = "Observed by"
	ObservedOn = "Observed on (YYYY-MM-DD)"
)

// NotObserved stands in the fourth column until someone fills it.
const NotObserved = "not observed"

// Decode reads UTF-8, or what a byte order mark announces. Other bytes give [encoding.ErrInvalidUTF8].
func Decode(from io.Reader) io.Reader {
	return transform.NewReader(from, textunicode.BOMOverride(encoding.UTF8Validator))
}

// Plain replaces the characters that could drive a terminal or reorder a line. It keeps line feeds and tabs.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\t', r >= ' ' && r <= '~':
			return r
		case unicode.IsControl(r), r >= '\u202A' && r <= '\u202E', r >= '\u2066' && r <= '\u2069', r == '\uFFFE', r == '\uFFFF':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Quote puts an apostrophe before text that a spreadsheet would run as a formula, and before
// text that looks as if it had been quoted, so that Unquote always gives the text back.
func Quote(text string) string {
	if rest := strings.TrimLeft(text, "' \t\n"); rest != "" && strings.ContainsRune("=+-@", rune(rest[0])) {
		return "'" + text
	}
	return text
}

// Unquote undoes Quote.
func Unquote(cell string) string {
	if text, ok := strings.CutPrefix(cell, "'"); ok && Quote(text) == cell {
		return text
	}
	return cell
}
