package load

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/moduletest"
	"github.com/idemlint/idemlint/internal/summary"
)

const shop = goMod + `
-- app/main.go --
package main

import "shop/store"

func main() { store.Save(store.Order{}) }
-- store/store.go --
package store

import "shop/money"

type Order struct{ Total money.Cents }

func Save(Order) {}
-- store/store_test.go --
package store

this does not parse
-- money/money.go --
package money

type Cents int
-- tool/tool.go --
package tool
-- e2e/only_test.go --
package e2e
`

func TestPatternsChooseWhatIsReportedNotWhatIsLinked(t *testing.T) {
	p := newProject(t, shop)
	p.reports(patterns("./store"), "store")
	if len(p.linked) != 4 {
		t.Errorf("linked %d packages, want 4", len(p.linked))
	}
	p.reports(Request{}, "app money store tool")
	p.reports(patterns("shop/money", "./app/"), "app money")
	p.reports(patterns("shop/..."), "app money store tool")
	p.reports(patterns("app/main.go"), "app")
	p.reports(patterns(filepath.Join(p.dir, "tool", "...")), "tool")
	p.reports(Request{Dir: "store"}, "store")
	p.reports(Request{Dir: "store", Patterns: []string{"../..."}}, "app money store tool")
}

func TestBrokenCodeFailsOnlyTheRequestsThatItBearsOn(t *testing.T) {
	for name, broken := range map[string]struct{ source, want string }{
		"type error in a body":        {"package store\n\nfunc f() { nope() }", "bad.go:3:12: undefined: nope"},
		"type error in a declaration": {"package store\n\nfunc (Order) Bad() nope { return nil }", "bad.go:3:20: undefined: nope"},
		"syntax error":                {"package store\n\nfunc f( {", "bad.go:3:9:"},
		"missing dependency":          {"package store\n\nimport _ \"example.com/gone\"", "bad.go:3:8: no required module provides package example.com/gone"},
		"two packages":                {"package other", "found packages"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, shop+"-- store/bad.go --\n"+broken.source+"\n")
			for _, related := range []string{"./...", "./store", "./app", "./money"} {
				if text := p.fails(patterns(related), broken.want); strings.Contains(text, "undefined: store") {
					t.Errorf("an importer is blamed: %s", text)
				}
			}
			gaps := p.reports(patterns("./tool"), "tool").Gaps
			if len(gaps) != 2 || !strings.HasPrefix(gaps[0].Text, "package shop/store was not analysed") ||
				!strings.HasPrefix(gaps[1].Text, "package shop/app was not analysed") || !gaps[0].Pos.IsValid() {
				t.Errorf("gaps: %v", gaps)
			}
			p.fails(Request{}, broken.want)
		})
	}
}

func TestBadRequests(t *testing.T) {
	p := newProject(t, shop)
	p.fails(patterns("./app", "./gone/..."), "gone")
	p.fails(patterns("./gone"), "gone")
	p.fails(patterns("./app", "shop/gone..."), "the pattern shop/gone... matches no packages")
	p.fails(patterns("fmt"), "fmt matches no package of this project")
	p.fails(patterns("-x"), "-x")
	p.fails(Request{Dir: "gone"}, "gone")
	p.write("-- nested/go.mod --\nmodule nested\n-- nested/sub/a.go --\npackage a\n")
	p.fails(patterns("./nested/sub/..."), "another module", "-C ./nested")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Analyze(cancelled, Request{Dir: p.dir}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}

func TestBadProjects(t *testing.T) {
	const source = "-- a.go --\npackage a\n"
	newProject(t, source).fails(Request{}, "no go.mod or go.work", "go mod init")
	newProject(t, "-- api/go.mod --\nmodule api\n").fails(Request{}, "-C api")
	newProject(t, goMod).fails(Request{}, "the pattern ./... matches no packages")
	newProject(t, source+"-- go.mod --\nmodul a\n").fails(Request{}, "go.mod:1")
	newProject(t, source+"-- go.mod --\nmodule a\n\ngo 1.999\n").fails(Request{}, "needs go1.999", "rebuild it")
	newProject(t, "-- go.mod --\nmodule a\n\ngo 1.21\n-- a.go --\npackage a\n\nfunc f() {\n\tfor range 3 {\n\t}\n}\n").fails(Request{}, "a.go:4", "go1.22")
	newProject(t, shop+"-- money/cycle.go --\npackage money\n\nimport _ \"shop/store\"\n").fails(Request{}, "import cycle")
}

func TestWorkspace(t *testing.T) {
	p := newProject(t, `
-- go.work --
go 1.27

use (
	./services/api
	./lib
)
-- services/api/go.mod --
module example.com/api

go 1.27
-- services/api/main.go --
package main

import "example.com/lib"

func main() { lib.Do() }
-- lib/go.mod --
module example.com/lib

go 1.27
-- lib/lib.go --
package lib

func Do() {}
`)
	p.reports(Request{Dir: "lib"}, "lib")
	if got, want := p.summary("example.com/api").ModuleDir, filepath.Join(p.dir, "services", "api"); got != want {
		t.Errorf("ModuleDir is %s, want %s", got, want)
	}
	p.reports(Request{}, "api lib")
	p.reports(patterns("./services/..."), "api")
}

const (
	sdk     = "-- go.mod --\nmodule example.com/sdk\n\ngo 1.27\n-- pay/pay.go --\npackage pay\n\nfunc Charge() {}\n"
	usesSDK = goMod + "require example.com/sdk v1.0.0\n-- main.go --\npackage main\n\nimport \"example.com/sdk/pay\"\n\nfunc main() { pay.Charge() }\n"
)

func (p *project) goCommand(args ...string) {
	p.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = p.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		p.Fatalf("go %v: %v\n%s", args, err, out)
	}
}

func TestWhichModulesAreFirstParty(t *testing.T) {
	all := patterns("./...", "example.com/sdk/pay")
	configured := all
	configured.Config = &config.Config{FirstParty: []string{"example.com/sdk"}}

	p := newProject(t, usesSDK)
	moduletest.Publish(t, "example.com/sdk", sdk)
	p.reports(all, "shop")
	if mistakes := p.reports(configured, "pay shop").Mistakes; len(mistakes) != 0 {
		t.Errorf("mistakes: %v", mistakes)
	}
	misspelt := Request{Config: &config.Config{FirstParty: []string{"example.com/skd"}}}
	if mistakes := p.reports(misspelt, "shop").Mistakes; len(mistakes) != 1 || !strings.Contains(mistakes[0].Text, "example.com/skd") {
		t.Errorf("mistakes: %v", mistakes)
	}

	p.goCommand("mod", "vendor")
	t.Setenv("GOFLAGS", "-mod=vendor")
	p.reports(all, "shop")
	p.reports(configured, "pay shop")
	if got, want := p.summary("example.com/sdk/pay").ModuleDir, filepath.Join(p.dir, "vendor", "example.com", "sdk"); got != want {
		t.Errorf("ModuleDir is %s, want %s", got, want)
	}
	p.write("-- vendor/example.com/sdk/pay/pay.go --\npackage pay\n\nfunc Charge(nope) {}\n")
	p.fails(all, "pay.go:3", "undefined: nope")

	t.Setenv("GOFLAGS", "-mod=mod")
	p.goCommand("mod", "edit", "-replace=example.com/sdk="+moduletest.New(t, sdk))
	p.reports(all, "pay shop")
}

func TestTags(t *testing.T) {
	p := newProject(t, shop+"-- mysql/mysql.go --\n//go:build mysql && fast\n\npackage mysql\n")
	p.reports(Request{}, "app money store tool")
	p.reports(Request{Tags: "mysql,fast"}, "app money mysql store tool")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	p := newProject(t, strings.ReplaceAll(shop, "\n-- ", "\n-- mon projet été/")[len(goMod)-1:]+"-- mon projet été/go.mod --\nmodule shop\n")
	req := Request{Dir: "mon projet été"}
	p.reports(req, "app money store tool")
	clean := p.linked
	must(t, filepath.WalkDir(p.dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		text, err := os.ReadFile(name)
		return errors.Join(err, os.WriteFile(name, []byte("\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n")), 0o666), os.Chmod(name, 0o444))
	}))
	p.reports(req, "app money store tool")
	if !slices.EqualFunc(clean, p.linked, func(a, b *summary.Package) bool { return slices.Equal(a.Encode(), b.Encode()) }) {
		t.Error("CRLF and a byte order mark change the summaries")
	}
}

func TestEmbeds(t *testing.T) {
	p := newProject(t, goMod+"-- db.go --\npackage shop\n\nimport \"embed\"\n\n//go:embed schema\nvar schema embed.FS\n")
	if gaps := p.reports(Request{}, "shop").Gaps; len(gaps) != 1 || gaps[0].Pos.Line != 5 || !strings.Contains(gaps[0].Text, "pattern schema") {
		t.Errorf("gaps: %v", gaps)
	}
	p.write("-- schema/1.ddl --\ncreate table t (id int);\n")
	if gaps := p.reports(Request{}, "shop").Gaps; len(gaps) != 0 {
		t.Errorf("gaps: %v", gaps)
	}
	if got := p.summary("shop").Embeds; !slices.Equal(got, []string{filepath.Join(p.dir, "schema", "1.ddl")}) {
		t.Errorf("embeds: %v", got)
	}
}

func TestOnlyTablesOfPlainLiteralsAreTrimmed(t *testing.T) {
	words := strings.Repeat(`"word", `, tableLength)
	p := newProject(t, goMod+"-- a.go --\npackage shop\n\n"+
		"var list = []string{"+words+`"dropped"}`+"\n"+
		"var array = [...]string{"+words+`"sized"}`+"\n"+
		"var statements = []string{"+words+`"delete from t"}`+"\n")
	p.reports(Request{}, "shop")
	for text, want := range map[string]bool{"dropped": false, "sized": true, "delete from t": true} {
		if got := slices.ContainsFunc(p.summary("shop").Consts, func(c summary.Const) bool { return c.Text == text }); got != want {
			t.Errorf("%q is kept: %v, want %v", text, got, want)
		}
	}
}

func BenchmarkSummaries(b *testing.B) {
	b.Setenv("IDEMLINT_CACHE", "off")
	for b.Loop() {
		_, err := Summaries(b.Context(), Request{Dir: *realModule})
		must(b, err)
	}
}
