package config

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/internal/yamlfile"
)

var update = flag.Bool("update", false, "rewrite docs/idemlint.schema.json")

const full = `version: 1
rules:
  stalewrite: off
  guardtx: true
exclude: [./legacy/, "**/*_gen.go", tools/...]
windows:
  Kafka: 1d12h
replay_horizon: 30d
key_fields: [X-Token]
first_party: [example.com/platform]
replays:
  - {runner: cmd/rebuild, allow: [Audit], target: orders_v2, live: orders}
libraries:
  - path: example.com/sms
    calls:
      - {symbols: [Client.Send], does: effect, effect: notification, lifetime: 2d}
`

func project(t *testing.T, files map[string]string) string {
	t.Helper()
	t.Setenv("GOWORK", "")
	root := t.TempDir()
	for name, text := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func load(t *testing.T, text string) (*Config, error) {
	t.Helper()
	return Load(project(t, map[string]string{"go.mod": "", FileName: text}), "")
}

func mustLoad(t *testing.T, text string) *Config {
	t.Helper()
	c, err := load(t, text)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return c
}

func TestEveryKeyTakesEffect(t *testing.T) {
	c := mustLoad(t, full)
	opts, err := c.Options()
	if err != nil {
		t.Fatal(err)
	}
	want := writepath.Options{
		Catalog:       opts.Catalog,
		Windows:       map[string]time.Duration{"Kafka": 36 * time.Hour},
		ReplayHorizon: 720 * time.Hour,
		KeyFields:     []string{"X-Token"},
		Manifests:     []writepath.Manifest{{Runner: "cmd/rebuild", Allow: []string{"Audit"}, Target: "orders_v2", Live: "orders"}},
	}
	if !reflect.DeepEqual(opts, want) {
		t.Errorf("options are %+v, want %+v", opts, want)
	}
	if unmatched := opts.Catalog.Unmatched(func(func(catalog.Symbol) bool) {}); len(unmatched) != 1 {
		t.Errorf("the catalog's own symbols are %q, want Client.Send", unmatched)
	}
	if c.Enabled("stalewrite") || !c.Enabled("guardtx") || !c.Enabled("randomkey") {
		t.Errorf("rule switches are %v", c.settings.Rules)
	}
	if !reflect.DeepEqual(c.FirstParty, []string{"example.com/platform"}) {
		t.Errorf("first party is %q", c.FirstParty)
	}
	for file, want := range map[string]bool{
		"legacy/a.go": true, "legacy/deep/a.go": true, "a_gen.go": true, "x/y/a_gen.go": true, "tools/a.go": true,
		"legacy2/a.go": false, "x/legacy/a.go": false, "gen.go": false,
	} {
		if got := c.Excludes(filepath.Join(c.Root, file)); got != want {
			t.Errorf("Excludes(%s) = %v", file, got)
		}
	}
}

func TestDigestFollowsTheSettingsAlone(t *testing.T) {
	for _, same := range [][]string{
		{full, "\ufeff" + strings.ReplaceAll(full, "\n", "\r\n"), "# a comment\n" + strings.Replace(full, "1d12h", "36h", 1)},
		{"version: 1\n", "", "\ufeff", "# nothing\n", "---\n", "rules:\nexclude:\n"},
	} {
		for _, text := range same[1:] {
			if mustLoad(t, text).Digest() != mustLoad(t, same[0]).Digest() {
				t.Errorf("%q reads otherwise than %q", text, same[0])
			}
		}
	}
	for _, edit := range [][2]string{{"off", "on"}, {"legacy", "old"}, {"12h", "13h"}, {"Audit", "Mail"}, {"lifetime: 2d", "lifetime: 3d"}} {
		if mustLoad(t, strings.Replace(full, edit[0], edit[1], 1)).Digest() == mustLoad(t, full).Digest() {
			t.Errorf("the digest misses a change of %s", edit[0])
		}
	}
}

func TestErrorsNameFileLineAndCause(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 20 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	for text, want := range map[string]string{
		"version: 1\nwindow: {}":                  `:2: unknown key "window"; the keys here are exclude,`,
		"version: 2":                              ":1: version: this idemlint reads version 1, not version 2",
		"version: 1.5":                            ":1: version must be a whole number",
		"rules:\n  guardtx: on\n  gaurdtx: off":   `:3: rules: unknown rule "gaurdtx"`,
		"rules:\n  guardtx: maybe":                ":2: guardtx must be on or off",
		"rules:\n  guardtx:":                      ":2: guardtx needs a value",
		"rules:\n  guardtx: on\n  guardtx: off":   `:3: key "guardtx" is already set on line 2`,
		"rules: [guardtx]":                        ":1: rules must hold lines of the form key: value",
		"windows:\n  kafka: 3 days":               `:2: kafka: "3 days" is no duration`,
		"windows:\n  kafka: 3":                    `:2: kafka: "3" is no duration`,
		"windows:\n  kafka: {days: 3}":            ":2: kafka must be a single value",
		"windows:\n  kafka: 1d\n  Kafka: 2d":      `:2: windows: "Kafka" and "kafka" are the same name`,
		"exclude: legacy":                         ":1: exclude must be a list",
		"exclude:\n  - ok\n  - '[a'":              `:3: exclude: "[a" is not a pattern`,
		"exclude: [/abs]":                         `:1: exclude: "/abs" is not a pattern`,
		"first_party:\n  - 'a b'":                 `:2: first_party: malformed import path "a b"`,
		"replays:\n  - allow: [A]":                ":2: replays: a replay needs a runner",
		"libraries:\n- calls:\n  - {symbol: [A]}": `:3: unknown key "symbol"`,
		"libraries:\n- path: a.b/c\n  calls:\n  - {symbols: [A], does: harmless}\n  - {symbols: [B], does: effect, effect: sms}": `:5: calls: B: effect: "sms" is none of`,
		"version: 1\n\trules: {}":      ":2: found",
		"version: 1\n---\nrules: {}":   ":2: the file holds a second YAML document",
		"- a":                          ":1: the file must hold lines",
		"exclude: &a [*a]":             ":1: aliases expand to more than",
		bomb:                           ":5: aliases expand to more than",
		strings.Repeat("a: b\n", 3000): ":1: a mapping has more than 2000 keys",
		strings.Repeat("#\n", 1<<19+1): ": larger than the limit of 1 MiB",
		strings.Repeat("[", 100_000):   ": exceeded max depth",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), FileName+want) {
			t.Errorf("%.60q: error is %v, want %s", text, err, want)
		}
	}
}

func TestDiscovery(t *testing.T) {
	root := project(t, map[string]string{
		"go.work": "", FileName: "", "plain/go.mod": "", "plain/sub/x.go": "", "plain/other.yaml": "",
		"own/go.mod": "", "own/" + FileName: "", "own/sub/x.go": "", "typo/go.mod": "", "typo/.idemlint.yml": "",
	})
	for _, c := range []struct{ dir, explicit, gowork, root, file string }{
		{"plain/sub", "", "", ".", FileName},
		{"plain/sub", "", "off", "plain", ""},
		{"plain/sub", "../other.yaml", "", ".", "plain/other.yaml"},
		{"own/sub", "", "", "own", "own/" + FileName},
	} {
		t.Setenv("GOWORK", c.gowork)
		got, err := Load(filepath.Join(root, c.dir), c.explicit)
		if err != nil {
			t.Fatal(err)
		}
		if c.file != "" {
			c.file = filepath.Join(root, c.file)
		}
		if got.Root != filepath.Join(root, c.root) || got.File != c.file {
			t.Errorf("%+v: root %s, file %s", c, got.Root, got.File)
		}
	}
	if _, err := Load(root, "absent.yaml"); !os.IsNotExist(err) {
		t.Errorf("a named file that is absent: %v", err)
	}
	t.Setenv("GOWORK", "off")
	if _, err := Load(filepath.Join(root, "typo"), ""); err == nil {
		t.Error(".idemlint.yml is passed over in silence")
	}
}

func TestStarterChangesNothingUntilUncommented(t *testing.T) {
	var starter strings.Builder
	err := WriteStarter(&starter, &writepath.Analysis{Entries: []writepath.Entry{
		{Kind: catalog.Consumer, Source: "odd: \"name\"\nrules:"},
		{Kind: catalog.Backfill, Name: "main.(*R).Run"},
	}})
	if err != nil {
		t.Fatal(err)
	}
	if mustLoad(t, starter.String()).Digest() != new(Config).Digest() {
		t.Error("the starter differs from the defaults")
	}
	s := mustLoad(t, regexp.MustCompile(`(?m)^#(\w|  )`).ReplaceAllString(starter.String(), "$1")).settings
	for field, value := range reflect.ValueOf(s).Fields() {
		if value.IsZero() {
			t.Errorf("the starter does not show %s", field.Name)
		}
	}
	if s.Windows["odd: \"name\"\nrules:"] == 0 || s.Replays[0].Runner != "main.(*R).Run" {
		t.Errorf("the starter lacks the program's source or runner: %+v", s)
	}
}

func TestShippedSchemaAgreesWithTheTypes(t *testing.T) {
	const name = "../../docs/idemlint.schema.json"
	if *update {
		if err := os.WriteFile(name, Schema(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if shipped, err := os.ReadFile(name); err != nil || !bytes.Equal(shipped, Schema()) {
		t.Errorf("%s is out of date (%v); run go test ./internal/config -update", name, err)
	}
}

func FuzzSettings(f *testing.F) {
	for _, seed := range []string{full, starterText, "exclude: &a [*a]", "? [a]\n: b", "windows: {<<: {a: 1d}}", "\xff\xfea\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		c := &Config{Root: "/project"}
		if err := yamlfile.Decode("name", text, &c.settings); err != nil {
			if !strings.HasPrefix(err.Error(), "name:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		if _, err := c.Options(); err != nil || c.Digest() == "" {
			t.Errorf("settings that were accepted cannot be used: %v", err)
		}
		c.Excludes("/project/a/b.go")
	})
}

func TestTheManualsExamplesLoad(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		mustLoad(t, string(example[1]))
	}
	for key := range yamlfile.Fields(reflect.TypeFor[settings]()) {
		if !bytes.Contains(page, []byte("| `"+key+"` |")) {
			t.Errorf("the page does not describe %s", key)
		}
	}
}
