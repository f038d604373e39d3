package catalogcheck

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The programs are only analysed, never run. Each effect's line ends in "// want ENTRY EFFECT VERDICT RULES".
func TestPrograms(t *testing.T) {
	t.Parallel()
	tool := filepath.Join(t.TempDir(), "idemlint")
	output(t, "go", "build", "-C", "..", "-o", tool, "./cmd/idemlint")
	var receipt struct {
		Paths []struct {
			Entry, Effect struct{ Kind, Pos string }
			Verdict       string
			Rules         []string
		}
	}
	if err := json.Unmarshal(output(t, tool, "receipt", "-C", "testdata", "-format=json"), &receipt); err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, p := range receipt.Paths {
		line := "testdata/" + strings.Join(strings.Split(p.Effect.Pos, ":")[:2], ":")
		got[line] = append(got[line], strings.Join(append([]string{p.Entry.Kind, p.Effect.Kind, p.Verdict}, p.Rules...), " "))
	}
	wanted := wantedPaths(t)
	for _, line := range slices.Sorted(maps.Keys(wanted)) {
		if slices.Sort(got[line]); strings.Join(got[line], "; ") != wanted[line] {
			t.Errorf("%s: got %q, want %q", line, got[line], wanted[line])
		}
		delete(got, line)
	}
	for line, paths := range got {
		t.Errorf("%s: got %q, want no path", line, paths)
	}
}

func wantedPaths(t *testing.T) map[string]string {
	wanted := map[string]string{}
	names, _ := filepath.Glob("testdata/*/main.go")
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(text), "\n") {
			if _, want, ok := strings.Cut(line, "// want "); ok {
				wanted[fmt.Sprintf("%s:%d", filepath.ToSlash(name), i+1)] = strings.TrimSpace(want)
			}
		}
	}
	if len(wanted) == 0 {
		t.Fatal("no program wants a path")
	}
	return wanted
}

func output(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	command := exec.Command(name, args...)
	command.Stderr = t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return out
}
