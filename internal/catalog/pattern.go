package catalog

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// Symbol names a function, method, variable, type or field.
type Symbol struct {
	Package string
	// Owner is the type that has the method or field, or empty.
	Owner, Name string
}

var majorVersion = regexp.MustCompile(`[/.]v[0-9]+(/|$)`)

// Unversioned drops major versions from an import path: "/v5", and gopkg.in's ".v2".
func Unversioned(importPath string) string {
	if !strings.Contains(importPath, "/v") && !strings.Contains(importPath, ".v") {
		return importPath
	}
	return majorVersion.ReplaceAllString(importPath, "$1")
}

// Pattern is a parsed symbol of a Library.
type Pattern struct {
	Symbol
	// Everything matches all that is in or below the package.
	Everything bool
}

func parsePattern(library, text string) (Pattern, error) {
	library = Unversioned(library)
	if prefix, ok := strings.CutSuffix(text, "..."); ok {
		return Pattern{Symbol{Package: Unversioned(strings.TrimSuffix(library+prefix, "/"))}, true}, nil
	}
	pkg, names := library, strings.NewReplacer("(*", "", "(", "", ")", "").Replace(text)
	if library == "" || strings.HasPrefix(text, "/") {
		names = versionBeforeName.ReplaceAllString(names, ".")
		slash := strings.LastIndexByte(names, '/') + 1
		last, rest, _ := strings.Cut(names[slash:], ".")
		// A dotted package such as nats.go would otherwise end at its dot.
		if after, ok := strings.CutPrefix(rest, "go."); ok {
			last, rest = last+".go", after
		}
		pkg, names = Unversioned(library+names[:slash]+last), rest
	}
	owner, name, isMember := strings.Cut(names, ".")
	if !isMember {
		owner, name = "", owner
	}
	if _, err := path.Match(owner+name, ""); err != nil || name == "" || strings.Contains(name, ".") {
		return Pattern{}, fmt.Errorf("%q is no symbol; write import/path.Func or import/path.Type.Method", text)
	}
	return Pattern{Symbol: Symbol{pkg, owner, name}}, nil
}

var versionBeforeName = regexp.MustCompile(`\.v[0-9]+\.`)

// Matches reports whether the pattern covers s, whose package must be unversioned.
func (p Pattern) Matches(s Symbol) bool {
	if p.Everything {
		return within(s.Package, p.Package)
	}
	return (p.Owner == "") == (s.Owner == "") && glob(p.Name, s.Name) && glob(p.Owner, s.Owner) && glob(p.Package, s.Package)
}

func glob(pattern, name string) bool {
	if !strings.Contains(pattern, "*") {
		return pattern == name
	}
	matched, _ := path.Match(pattern, name)
	return matched
}

func within(pkg, root string) bool {
	rest, ok := strings.CutPrefix(pkg, root)
	return ok && (rest == "" || rest[0] == '/')
}

// Patterns parses symbols of the library, for its path and each alias. Malformed ones,
// which Validate reports, are left out.
func (l *Library) Patterns(symbols ...string) []Pattern {
	var out []Pattern
	for _, root := range append([]string{l.Path}, l.Aliases...) {
		for _, symbol := range symbols {
			if p, err := parsePattern(root, symbol); err == nil {
				out = append(out, p)
			}
		}
	}
	return out
}
