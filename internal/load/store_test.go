package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/summary"
)

const everything = "app money store tool"

// agreesWithoutCache checks that the last run linked what a run with no cache links.
func (p *project) agreesWithoutCache() {
	p.Helper()
	defer p.Setenv(cache.Variable, os.Getenv(cache.Variable))
	p.Setenv(cache.Variable, "off")
	fresh, err := Summaries(p.Context(), Request{Dir: p.dir})
	must(p.T, err)
	if !slices.EqualFunc(fresh, p.linked, func(a, b *summary.Package) bool { return slices.Equal(a.Encode(), b.Encode()) }) {
		p.Error("the cache changes the summaries")
	}
}

func TestAnEditLowersOnlyThePackagesThatItCanAffect(t *testing.T) {
	const money = "-- money/money.go --\npackage money\n\n"
	for _, edit := range []struct {
		name, files string
		lowered     int
	}{
		{"a new function", money + "type Cents int\n\nfunc Round() {}\n", 1},
		{"comments and moved lines", money + "// Cents is money.\n\n\ntype Cents int // whole\n", 1},
		{"a constant, which direct importers can name", money + "type Cents int\n\nconst Zero Cents = 0\n", 2},
		{"a type that importers reach", money + "type Cents string\n", 3},
		{"a method of such a type", money + "type Cents int\n\nfunc (Cents) Round() {}\n", 3},
		{"a migration", "-- db/1.sql --\ncreate table t (id int);\n", 0},
	} {
		t.Run(edit.name, func(t *testing.T) {
			p := newProject(t, shop)
			p.reports(Request{}, everything)
			p.write(edit.files)
			if p.reports(Request{}, everything); p.lowered != edit.lowered {
				t.Errorf("lowered %d packages, want %d", p.lowered, edit.lowered)
			}
			p.agreesWithoutCache()
		})
	}
}

func TestAnEditThatBreaksAnImporterIsNoticed(t *testing.T) {
	p := newProject(t, shop)
	p.reports(Request{}, everything)
	p.write("-- store/store.go --\npackage store\n\ntype Order struct{}\n")
	p.fails(Request{}, "main.go:5", "undefined: store.Save")
}

func TestTheEngineRunsAgainOnlyWhenItsInputChanges(t *testing.T) {
	p := newProject(t, shop+"-- tool/embed.go --\npackage tool\n\nimport _ \"embed\"\n\n//go:embed ddl.txt\nvar ddl string\n\n//go:embed take.lua\nvar take string\n-- tool/ddl.txt --\n-- tool/take.lua --\n")
	for _, step := range []struct {
		files string
		runs  bool
	}{
		{"", true},
		{"", false},
		{"-- README.md --\n-- store/store_test.go --\npackage store\n", false},
		{"-- tool/ddl.txt --\ncreate table t (id int);\n", true},
		{"-- tool/take.lua --\nreturn 1\n", true},
		{"-- 1.sql --\ncreate table a (id int);\n", true},
		{"-- 1.sql --\ncreate table b (id int);\n", true},
		{"-- .idemlint.yaml --\nversion: 1\nreplay_horizon: 3d\n", true},
	} {
		p.write(step.files)
		cfg, err := config.Load(p.dir, "")
		must(t, err)
		if p.reports(Request{Config: cfg}, everything); (p.linked != nil) != step.runs {
			t.Errorf("after %q the engine ran: %v", step.files, !step.runs)
		}
	}
}

func TestADamagedCacheIsRebuilt(t *testing.T) {
	p := newProject(t, shop)
	p.reports(Request{}, everything)
	entries, err := filepath.Glob(filepath.Join(os.Getenv(cache.Variable), "*", "*"))
	must(t, err)
	for _, name := range entries {
		must(t, os.Truncate(name, 9))
	}
	p.reports(Request{}, everything)
	p.agreesWithoutCache()
	if p.reports(Request{}, everything); p.linked != nil {
		t.Error("the cache was not mended")
	}
}

func TestAFileSavedDuringARunIsNotCachedUnderItsOldKey(t *testing.T) {
	p := newProject(t, shop)
	changed := strings.Replace(shop, "func Save(Order) {}", "func Save(Order) { println() }", 1)
	program, err := open(t.Context(), Request{Dir: p.dir})
	must(t, err)
	p.write(changed)
	program.summarize(t.Context())
	program.commit()

	p.write(shop)
	p.reports(Request{}, everything)
	p.agreesWithoutCache()
}
