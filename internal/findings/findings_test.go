package findings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// outline spells a result in a few words.
func outline(r findings.Result) string {
	var words []string
	for _, f := range r.Findings {
		words = append(words, fmt.Sprintf("reported %d", len(f.Paths)))
	}
	for _, a := range r.Accepted {
		words = append(words, fmt.Sprintf("accepted %d at %d", len(a.Finding.Paths), a.Waiver.FirstLine))
	}
	for range r.Silenced {
		words = append(words, "silenced")
	}
	for _, n := range r.Mistakes {
		words = append(words, fmt.Sprintf("mistake at %d", n.Pos.Line))
	}
	for _, n := range r.Unmatched {
		words = append(words, fmt.Sprintf("unmatched at %d", n.Pos.Line))
	}
	return strings.Join(words, ", ")
}

func TestSettle(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "go.mod"), []byte("module app\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	at := func(line int) source.Position {
		return source.Position{File: filepath.Join(root, "app", "a.go"), Line: line, Column: 1}
	}
	waive := func(rule string, first int) writepath.Waiver {
		return writepath.Waiver{Pos: at(first), Rule: rule, Reason: "why", FirstLine: first, LastLine: first + 2}
	}
	// One finding on line 50 spoils two paths, which enter on lines 10 and 30 and pass lines 20 and 40.
	var paths []*writepath.Path
	for _, line := range []int{10, 30} {
		paths = append(paths, &writepath.Path{Entry: writepath.Entry{Pos: at(line)}, Route: []writepath.Step{{Pos: at(line + 10)}}})
	}
	var rules []*rule.Rule
	for _, name := range config.RuleNames {
		rules = append(rules, &rule.Rule{Name: name, Check: func(*writepath.Analysis) []rule.Finding {
			if name != "guardtx" {
				return nil
			}
			return []rule.Finding{{Rule: name, Pos: at(50), Paths: paths}}
		}})
	}
	type waivers = []writepath.Waiver
	for name, c := range map[string]struct {
		waivers      waivers
		config, want string
		only         string
	}{
		"no waiver":                  {want: "reported 2"},
		"on the line":                {waivers: waivers{waive("guardtx", 48)}, want: "accepted 2 at 48"},
		"a line too early":           {waivers: waivers{waive("guardtx", 47)}, want: "reported 2, unmatched at 47"},
		"another rule":               {waivers: waivers{waive("randomkey", 50)}, want: "reported 2, unmatched at 50"},
		"an unknown rule":            {waivers: waivers{waive("gaurdtx", 50)}, want: "reported 2, mistake at 50"},
		"one path of two":            {waivers: waivers{waive("guardtx", 10)}, want: "reported 2"},
		"an entry and a step":        {waivers: waivers{waive("guardtx", 10), waive("guardtx", 40)}, want: "accepted 1 at 10, accepted 1 at 40"},
		"nolint on the line":         {waivers: waivers{waive("", 50)}, want: "accepted 2 at 50"},
		"nolint on the entries":      {waivers: waivers{waive("", 10), waive("", 30)}, want: "reported 2, unmatched at 10, unmatched at 30"},
		"rules that did not run":     {waivers: waivers{waive("", 1), waive("randomkey", 5)}, only: "guardtx", want: "reported 2"},
		"a rule that is off":         {config: "rules: {guardtx: off}", waivers: waivers{waive("guardtx", 10)}, want: "silenced"},
		"an excluded folder":         {config: "exclude: [app]", waivers: waivers{waive("nonsense", 1), waive("guardtx", 5)}, want: "silenced"},
		"another folder is excluded": {config: "exclude: [other]", want: "reported 2"},
	} {
		if err := os.WriteFile(filepath.Join(root, config.FileName), []byte(c.config), 0o666); err != nil {
			t.Fatal(err)
		}
		cfg, err := config.Load(root, "")
		if err != nil {
			t.Fatal(err)
		}
		chosen := slices.DeleteFunc(slices.Clone(rules), func(r *rule.Rule) bool { return c.only != "" && r.Name != c.only })
		if got := outline(findings.Settle(&writepath.Analysis{Waivers: c.waivers}, chosen, cfg)); got != c.want {
			t.Errorf("%s: %s; want %s", name, got, c.want)
		}
	}
}
