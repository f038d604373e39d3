package baseline

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/rule"
)

// Filter returns the findings that the baseline does not know, and its entries that match none.
// Each entry excuses one finding of its rule in its function: the one on the same line of code or,
// if that code has left the file, one with the same effect.
func (b *Baseline) Filter(findings []rule.Finding) (fresh []rule.Finding, stale []Entry) {
	if len(b.Entries) == 0 {
		return findings, nil
	}
	unused := map[place][]Entry{}
	for _, e := range b.Entries {
		unused[e.place()] = append(unused[e.place()], e)
	}
	code := sourceLines{}
	known := make([]bool, len(findings))
	for _, matches := range []func(old, now Entry, file string) bool{
		func(old, now Entry, _ string) bool { return old == now },
		func(old, now Entry, _ string) bool { return old.Code == now.Code },
		func(old, now Entry, file string) bool {
			return old.Effect == now.Effect && !slices.Contains(code.of(file), old.Code)
		},
	} {
		for i, f := range findings {
			if known[i] {
				continue
			}
			now := code.describe(f)
			candidates := unused[now.place()]
			if j := slices.IndexFunc(candidates, func(old Entry) bool { return matches(old, now, f.Pos.File) }); j >= 0 {
				unused[now.place()], known[i] = slices.Delete(candidates, j, j+1), true
			}
		}
	}
	for i, f := range findings {
		if !known[i] {
			fresh = append(fresh, f)
		}
	}
	for _, e := range b.Entries {
		stale = append(stale, unused[e.place()]...)
		delete(unused, e.place())
	}
	return fresh, stale
}

type place struct{ pkg, fn, rule string }

func (e Entry) place() place { return place{e.Package, e.Func, e.Rule} }

// Describe returns each finding's entry.
func Describe(findings []rule.Finding) []Entry {
	code := sourceLines{}
	entries := make([]Entry, len(findings))
	for i, f := range findings {
		entries[i] = code.describe(f)
	}
	return entries
}

// closureNumber changes when a function literal is added above.
var closureNumber = regexp.MustCompile(`(\$\d+|\.func\d+(\.\d+)*)+$`)

// sourceLines holds the lines of the files read so far, with their spacing evened out.
type sourceLines map[string][]string

func (s sourceLines) describe(f rule.Finding) Entry {
	e := Entry{Package: f.Package, Func: closureNumber.ReplaceAllString(f.Func, ""), Rule: f.Rule}
	if len(f.Paths) > 0 {
		e.Effect = f.Paths[0].Effect.What
	}
	if lines := s.of(f.Pos.File); 0 < f.Pos.Line && f.Pos.Line <= len(lines) {
		e.Code = lines[f.Pos.Line-1]
	}
	return e
}

func (s sourceLines) of(file string) []string {
	lines, read := s[file]
	if !read {
		// A //line comment can name a file that does not exist; its findings have no code.
		text, _ := os.ReadFile(file)
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
		s[file] = lines
	}
	return lines
}
