package report

import (
	"fmt"
	"strconv"
	"strings"
)

// Position is a place in a file, written as "file:line:column". File is relative to the
// directory in which the receipt was made, with forward slashes.
type Position struct {
	File         string
	Line, Column int
}

// IsZero reports whether p names no place.
func (p Position) IsZero() bool { return p.File == "" }

// String is the form that people read: "file:line".
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// MarshalText implements [encoding.TextMarshaler].
func (p Position) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%s:%d:%d", p.File, p.Line, p.Column), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *Position) UnmarshalText(text []byte) error {
	parts := strings.Split(string(text), ":")
	if n := len(parts); n >= 3 {
		line, lineErr := strconv.Atoi(parts[n-2])
		column, columnErr := strconv.Atoi(parts[n-1])
		if lineErr == nil && columnErr == nil {
			*p = Position{File: strings.Join(parts[:n-2], ":"), Line: line, Column: column}
			return nil
		}
	}
	return fmt.Errorf("position %q is not file:line:column", text)
}
