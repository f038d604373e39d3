package load

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

func TestNarrow(t *testing.T) {
	at := func(pkg string, line int) source.Position {
		return source.Position{File: filepath.Join(pkg, "a.go"), Line: line, Column: 1}
	}
	step := func(pkg string, line int) writepath.Step { return writepath.Step{Pos: at(pkg, line), Package: pkg} }
	entry := func(pkg string, line int) writepath.Entry {
		return writepath.Entry{Pos: at(pkg, line), Packages: []string{pkg}}
	}
	waiver := func(pkg string, line int) writepath.Waiver {
		return writepath.Waiver{Pos: at(pkg, line), Package: pkg, FirstLine: line, LastLine: line + 1}
	}
	note := func(pkg string, line int) writepath.Note { return writepath.Note{Pos: at(pkg, line)} }

	passing := &writepath.Path{
		Entry:  entry("other", 1),
		Route:  []writepath.Step{step("other", 2), step("mine", 3), step("other", 20)},
		Faults: []writepath.Fault{{At: step("other", 20)}},
	}
	want := writepath.Analysis{
		Entries:  []writepath.Entry{entry("other", 1), entry("mine", 1)},
		Paths:    []*writepath.Path{passing},
		Claims:   []writepath.Claim{{Package: "mine"}},
		Waivers:  []writepath.Waiver{waiver("mine", 50), waiver("other", 19)},
		Gaps:     []writepath.Gap{{Note: note("mine", 5)}, {Note: note("other", 20)}},
		Mistakes: []writepath.Note{note("mine", 6), note("settings", 1)},
		Failures: []writepath.Note{note("other", 7)},
	}
	got := want
	got.Entries = append(got.Entries, entry("other", 30))
	got.Paths = append(got.Paths, &writepath.Path{Entry: entry("other", 30), Route: []writepath.Step{step("other", 31)}})
	got.Claims = append(got.Claims, writepath.Claim{Package: "other"})
	got.Waivers = append(got.Waivers, waiver("other", 30))
	got.Gaps = append(got.Gaps, writepath.Gap{Note: note("other", 31)})
	got.Mistakes = append(got.Mistakes, note("other", 32))

	if narrow(&got, map[string]bool{"mine": true}, map[string]bool{"other": true}); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
