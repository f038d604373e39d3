package baseline

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// findingsIn writes the code and returns a finding for each line that holds a call. The callee is its effect.
func findingsIn(t *testing.T, fn, code string) []rule.Finding {
	file := filepath.Join(t.TempDir(), "a.go")
	if err := os.WriteFile(file, []byte(code), 0o666); err != nil {
		t.Fatal(err)
	}
	var found []rule.Finding
	for i, line := range strings.Split(code, "\n") {
		if callee, _, ok := strings.Cut(strings.TrimSpace(line), "("); ok {
			found = append(found, rule.Finding{
				Rule: "unguarded", Package: "app", Func: fn, Pos: source.Position{File: file, Line: i + 1},
				Paths: []*writepath.Path{{Effect: writepath.Effect{What: callee}}},
			})
		}
	}
	return found
}

func TestFilter(t *testing.T) {
	known := New(findingsIn(t, "app.Handle$1", "mail(a)\ncharge(b)\n"))
	for name, c := range map[string]struct {
		fn, code string
		fresh    []int
		stale    int
	}{
		"moved, indented, CRLF":     {"app.Handle$1", "\r\n\r\n\tcharge(b)\r\n\tmail(a)\r\n", nil, 0},
		"a closure added above":     {"app.Handle$2", "mail(a)\ncharge(b)", nil, 0},
		"a variable renamed":        {"app.Handle$1", "mail(to)\ncharge(b)", nil, 0},
		"a second fault before":     {"app.Handle$1", "mail(c)\nmail(a)\ncharge(b)", []int{1}, 0},
		"the same line twice":       {"app.Handle$1", "mail(a)\nmail(a)\ncharge(b)", []int{2}, 0},
		"one gone, another brought": {"app.Handle$1", "mail(a)\nrefund(b)", []int{2}, 1},
		"another function":          {"app.Other", "mail(a)", []int{1}, 2},
	} {
		fresh, stale := known.Filter(findingsIn(t, c.fn, c.code))
		var lines []int
		for _, f := range fresh {
			lines = append(lines, f.Pos.Line)
		}
		if !slices.Equal(lines, c.fresh) || len(stale) != c.stale {
			t.Errorf("%s: new on lines %v, stale %v; want %v and %d", name, lines, stale, c.fresh, c.stale)
		}
	}
}

// Under go vet the known finding may be another package's to report.
func TestAnEntryWhoseCodeRemainsExcusesNoOtherLine(t *testing.T) {
	known := New(findingsIn(t, "app.Handle", "mail(a)"))
	if fresh, _ := known.Filter(findingsIn(t, "app.Handle", "mail(a)\nmail(b)")[1:]); len(fresh) != 1 {
		t.Error("the new finding is hidden")
	}
}

func TestSaveAndLoad(t *testing.T) {
	root := t.TempDir()
	if none, err := Load(root); err != nil || len(none.Entries) != 0 {
		t.Fatalf("without a file: %v, %v", none, err)
	}
	saved := New(findingsIn(t, "app.(*W).Handle", "mail(\"a: #b\")\ncharge(`*x`)"))
	if err := saved.Save(root); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(root)
	if err != nil || !reflect.DeepEqual(loaded, saved) || loaded.Entries[0].Effect != "charge" {
		t.Errorf("loaded %+v, %v; want, sorted, %+v", loaded, err, saved)
	}
	if saved.Digest() == new(Baseline).Digest() {
		t.Error("the digest misses the entries")
	}
	for text, want := range map[string]string{"version: 2": "not version 2", "version: 1\n<<<<<<< HEAD\nfindings:": FileName + ":2:"} {
		if err := os.WriteFile(filepath.Join(root, FileName), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error is %v, want %s", text, err, want)
		}
	}
}
