package output

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// sample has text and file names that each format must escape, and two findings that only their order tells apart.
func sample(dir string) Run {
	at := func(file string, line, column int) source.Position {
		return source.Position{File: filepath.Join(dir, "testdata", file), Line: line, Column: column}
	}
	charge := at("code.txt", 2, 15)
	path := &writepath.Path{
		ID: "0123abcd", Verdict: writepath.Unguarded,
		Entry:  writepath.Entry{Kind: catalog.Webhook, Name: "app.Hook", Pos: at("a b,c:é.go", 7, 6)},
		Route:  []writepath.Step{{Pos: at("a b,c:é.go", 9, 2), Func: "app.Hook"}, {Pos: charge, Func: "app.Handle"}},
		Effect: writepath.Effect{Kind: catalog.Payment, What: "charge", Pos: charge},
	}
	odd := rule.Finding{Rule: "directive", Package: "app", Pos: at("a b,c:é.go", 3, 1), Message: "100% \x1b[2J[link](1) {0}\n::warning::<b>"}
	return Run{
		Findings: []rule.Finding{odd, odd, {Rule: "unguarded", Package: "app", Func: "app.Handle", Pos: charge, Message: "charges again", Paths: []*writepath.Path{path}}},
		Failures: []rule.Finding{{Package: "app", Pos: at("code.txt", 1, 6), Message: "panic: index out of range"}},
		Rules:    []*rule.Rule{{Name: "unguarded", Doc: "An effect with no guard.\n\nIt happens\ntwice.\n\nMore."}, {Name: "directive", Doc: "A bad directive."}},
		Version:  "v1.2.3", Dir: filepath.Join(dir, "testdata"), Repository: dir, Routes: true,
	}
}

func TestFormats(t *testing.T) {
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for format, write := range Formats {
		for name, run := range map[string]Run{"full": sample(dir), "empty": {Version: "v1.2.3"}} {
			var out strings.Builder
			if err := write(&out, run); err != nil {
				t.Fatal(err)
			}
			got, golden := strings.ReplaceAll(out.String(), dir, "/repository"), filepath.Join("testdata", name+"."+format)
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(golden); err != nil || got != string(want) {
				t.Errorf("%s differs (%v):\n%s", golden, err, got)
			}
		}
	}
}

func TestColourIsOnlyOurOwn(t *testing.T) {
	run := sample(t.TempDir())
	run.Colour = true
	var out strings.Builder
	if err := writeText(&out, run); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "\x1b[31munguarded\x1b[0m") || strings.Contains(out.String(), "\x1b[2J") {
		t.Errorf("%q", out.String())
	}
}

func TestLongRoutesKeepTheirEffectWithinGitHubsLimit(t *testing.T) {
	run := sample(t.TempDir())
	f := run.Findings[2]
	f.Paths[0].Route = make([]writepath.Step, 3*maxFlowSteps)
	f.Paths = append(f.Paths, f.Paths[0])
	flows := sarifPlaces{run, map[string][]string{}}.flows(f)
	steps := flows[0].ThreadFlows[0].Locations
	if last := steps[len(steps)-1].Location.Message.Text; len(flows) != 1 || len(steps) != maxFlowSteps || last != "payment effect: charge" {
		t.Errorf("%d flows, the first with %d steps up to %q", len(flows), len(steps), last)
	}
}
