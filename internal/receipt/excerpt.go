package receipt

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/report"
)

const (
	contextLines = 2
	maxLineRunes = 200
)

type citedFile struct {
	absolute, name string
	lines          []int
}

// excerpts returns the cited lines with their context. A file that cannot be read, such as one
// that a //line comment names, has none: its positions stand alone.
func (b *builder) excerpts() []report.Excerpt {
	excerpts := []report.Excerpt{}
	for _, file := range slices.SortedFunc(maps.Values(b.files), func(f, g *citedFile) int { return cmp.Compare(f.name, g.name) }) {
		if content, err := os.ReadFile(file.absolute); err == nil {
			excerpts = append(excerpts, file.excerpts(string(content))...)
		}
	}
	return excerpts
}

func (f *citedFile) excerpts(content string) []report.Excerpt {
	lines := slices.Collect(strings.Lines(strings.TrimPrefix(content, "\uFEFF")))
	slices.Sort(f.lines)
	var excerpts []report.Excerpt
	next := 0 // the first line that no excerpt holds yet
	for _, cited := range f.lines {
		if cited < 1 || cited > len(lines) {
			continue
		}
		if first := max(cited-contextLines, 1); first > next {
			excerpts = append(excerpts, report.Excerpt{File: f.name, FirstLine: first})
			next = first
		}
		last := &excerpts[len(excerpts)-1]
		for ; next <= min(cited+contextLines, len(lines)); next++ {
			last.Lines = append(last.Lines, clip(strings.TrimRight(lines[next-1], " \t\r\n")))
		}
	}
	return excerpts
}

func clip(line string) string {
	if runes := []rune(line); len(runes) > maxLineRunes {
		return string(runes[:maxLineRunes]) + "…"
	}
	return line
}
