package golangci

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/config"
)

func build(t *testing.T) (names []string) {
	t.Helper()
	construct, err := register.GetPlugin("idemlint")
	if err != nil {
		t.Fatal(err)
	}
	p, err := construct(nil)
	if err != nil {
		t.Fatal(err)
	}
	all, err := p.BuildAnalyzers()
	if err == nil {
		err = analysis.Validate(all)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range all {
		names = append(names, a.Name)
	}
	return names
}

func TestNamesChangeWithTheFilesThatGolangciLintDoesNotHash(t *testing.T) {
	t.Chdir(t.TempDir())
	var before []string
	for _, file := range [][2]string{
		{"go.mod", "module example.com/app\n"},
		{"schema.sql", "CREATE TABLE inbox (id text PRIMARY KEY);"},
		{".idemlint.yaml", "replay_horizon: 3d"},
		{".idemlint-baseline.yaml", "{version: 1, findings: [{rule: guardtx}]}"},
	} {
		if err := os.WriteFile(file[0], []byte(file[1]), 0o666); err != nil {
			t.Fatal(err)
		}
		now := build(t)
		if slices.Equal(now, before) || !slices.Equal(now, build(t)) {
			t.Errorf("after writing %s the analysers are %v", file[0], now)
		}
		before = now
	}
	// This also holds the names that a configuration may use to the rules that exist.
	if rules := slices.Sorted(slices.Values(before[:len(before)-2])); !slices.Equal(rules, config.RuleNames) {
		t.Errorf("the rules are %v, want %v", rules, config.RuleNames)
	}
}

func TestSettingsAreRefused(t *testing.T) {
	if _, err := newPlugin(map[string]any{"windows": "3d"}); err == nil || !strings.Contains(err.Error(), config.FileName) {
		t.Errorf("error is %v", err)
	}
}
