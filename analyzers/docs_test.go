package analyzers_test

import (
	"go/format"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/analyzers"
	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/load"
	"github.com/idemlint/idemlint/internal/moduletest"
	"github.com/idemlint/idemlint/internal/output"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/writepath"
)

var examples = regexp.MustCompile("(?s)\n## Faulty\n\n```go\n(.*?)```\n\n## Mended\n\n```go\n(.*?)```\n$")

func TestExamples(t *testing.T) {
	t.Setenv(cache.Variable, t.TempDir())
	for _, r := range analyzers.Rules() {
		code := examples.FindStringSubmatch(strings.ReplaceAll(r.Doc, "\r\n", "\n"))
		if code == nil {
			t.Errorf("the text of %s does not end with a faulty and a mended example", r.Name)
			continue
		}
		t.Run(r.Name+"/faulty", func(t *testing.T) {
			found := lint(t, code[1])
			if !slices.ContainsFunc(found, func(f rule.Finding) bool { return f.Rule == r.Name }) {
				t.Errorf("%s is not among the findings: %v", r.Name, found)
			}
		})
		t.Run(r.Name+"/mended", func(t *testing.T) {
			for _, f := range lint(t, code[2]) {
				t.Errorf("line %d: %s (%s)", f.Pos.Line, f.Message, f.Rule)
			}
		})
	}
}

// lint returns every rule's findings on one file, which must compile and be understood in full.
func lint(t *testing.T, code string) []rule.Finding {
	t.Helper()
	if formatted, err := format.Source([]byte(code)); err != nil || string(formatted) != code {
		t.Errorf("the example is not as gofmt leaves it (error: %v)", err)
	}
	dir := moduletest.New(t, "-- go.mod --\nmodule example\n\ngo 1.27\n-- example.go --\n"+code)
	a, err := load.Analyze(t.Context(), load.Request{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	settled := findings.Settle(a, analyzers.Rules(), &config.Config{Root: dir})
	for _, note := range slices.Concat(a.Failures, settled.Mistakes, settled.Unmatched) {
		t.Errorf("line %d: %s", note.Pos.Line, note.Text)
	}
	if len(a.Paths) == 0 {
		t.Error("the example has no write path")
	}
	for _, path := range a.Paths {
		if path.Verdict == writepath.Unknown {
			t.Errorf("line %d: the %s is unknown: %s", path.Effect.Pos.Line, path.Effect.What, path.SecondDelivery)
		}
	}
	return settled.Findings
}

func TestIndexListsEveryRule(t *testing.T) {
	index, err := os.ReadFile("../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range analyzers.Rules() {
		row := "| [`" + r.Name + "`](../analyzers/" + r.Name + "/doc.md) | " + output.Summary(r.Doc) + " |"
		if !strings.Contains(string(index), row) {
			t.Errorf("docs/rules.md lacks the row\n%s", row)
		}
	}
}

func TestEveryRuleHasItsAnalyzer(t *testing.T) {
	var rules, passes []string
	for _, r := range analyzers.Rules() {
		rules = append(rules, r.Name)
	}
	for _, a := range analyzers.All() {
		passes = append(passes, a.Name)
	}
	if !slices.Equal(rules, passes) {
		t.Errorf("the rules are %v, but the analysers %v", rules, passes)
	}
	if !slices.Equal(slices.Sorted(slices.Values(rules)), slices.Sorted(slices.Values(config.RuleNames))) {
		t.Errorf("the rules are %v, but the configuration knows %v", rules, config.RuleNames)
	}
}
