package config

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/module"

	"github.com/idemlint/idemlint/internal/catalog"
)

// RuleNames are the rules that the configuration and the directives may name.
var RuleNames = []string{
	"blindretry", "eventtime", "falseclaim", "guardtx", "keyscope", "memoryguard", "mixedeffect",
	"randomkey", "replayflag", "replayscope", "shortwindow", "sourceid", "stalewrite", "unguarded",
}

// settings is the file's content. Schema describes the same to editors.
type settings struct {
	Version       version           `yaml:"version" json:"-"`
	Rules         map[ruleName]bool `yaml:"rules" json:",omitempty"`
	Exclude       []pattern         `yaml:"exclude" json:",omitempty"`
	Windows       windows           `yaml:"windows" json:",omitempty"`
	ReplayHorizon catalog.Duration  `yaml:"replay_horizon" json:",omitempty"`
	KeyFields     []string          `yaml:"key_fields" json:",omitempty"`
	FirstParty    []modulePath      `yaml:"first_party" json:",omitempty"`
	Replays       []manifest        `yaml:"replays" json:",omitempty"`
	Libraries     []catalog.Library `yaml:"libraries" json:",omitempty"`
}

type version int

func (v version) Validate() error {
	if v != 1 {
		return fmt.Errorf("this idemlint reads version 1, not version %d", v)
	}
	return nil
}

type ruleName string

func (r ruleName) Validate() error { return CheckRuleName(string(r)) }

// CheckRuleName returns an error that lists the rules if name is none of them.
func CheckRuleName(name string) error {
	if !slices.Contains(RuleNames, name) {
		return fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(RuleNames, ", "))
	}
	return nil
}

// windows are looked up in any letter case.
type windows map[string]catalog.Duration

func (w windows) Validate() error {
	seen := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(w)) {
		if other, ok := seen[strings.ToLower(name)]; ok {
			return fmt.Errorf("%q and %q are the same name", other, name)
		}
		if w[name] == 0 {
			return fmt.Errorf("the window of %q must be longer than zero", name)
		}
		seen[strings.ToLower(name)] = name
	}
	return nil
}

type modulePath string

func (m modulePath) Validate() error { return module.CheckImportPath(string(m)) }

// pattern is a glob over slash-separated paths from the root.
type pattern string

func (p *pattern) UnmarshalText(text []byte) error {
	glob := path.Clean(strings.TrimSuffix(string(text), "/..."))
	if len(text) == 0 || path.IsAbs(glob) || !doublestar.ValidatePattern(glob) {
		return fmt.Errorf("%q is not a pattern from the project's root, such as internal/legacy or **/*_gen.go", text)
	}
	*p = pattern(glob)
	return nil
}

type manifest struct {
	Runner string   `yaml:"runner"`
	Allow  []string `yaml:"allow"`
	Target string   `yaml:"target"`
	Live   string   `yaml:"live"`
}

func (m manifest) Validate() error {
	if m.Runner == "" {
		return errors.New("a replay needs a runner")
	}
	return nil
}
