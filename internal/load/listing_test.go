package load

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/moduletest"
)

// countListings puts a go command on the path that notes each "go list". The result says whether any ran since it last said.
func countListings(t *testing.T) func() bool {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	real, err := exec.LookPath("go")
	must(t, err)
	dir := t.TempDir()
	mark := filepath.Join(dir, "listed")
	must(t, os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\n[ $1 = list ] && : >'"+mark+"'\nexec '"+real+"' \"$@\"\n"), 0o777))
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return func() bool { return os.Remove(mark) == nil }
}

// listing describes the packages that a run sees, or why it sees none.
func (p *project) listing(req Request) string {
	req.Dir = p.dir
	program, err := open(p.Context(), req)
	if err != nil {
		return err.Error()
	}
	text, err := json.Marshal(program.units)
	must(p.T, err)
	return string(text)
}

func TestTheListingIsKeptUntilItCouldDiffer(t *testing.T) {
	const start = goMod + `require example.com/lib v0.0.0
replace example.com/lib => ./lib
-- a/a.go --
package a

import _ "example.com/lib"

func F() {}
-- a/tagged.go --
//go:build extra

package a
-- b/b.go --
package b

import "embed"

//go:embed all:files
var files embed.FS
-- b/files/_hidden/1.sql --
-- b/other/1.sql --
-- lib/go.mod --
module example.com/lib
-- lib/lib.go --
package lib
`
	write := func(archive string) func(*project) { return func(p *project) { p.write(archive) } }
	set := func(name, value string) func(*project) { return func(p *project) { p.Setenv(name, value) } }
	remove := func(name string) func(*project) {
		return func(p *project) { must(p.T, os.RemoveAll(filepath.Join(p.dir, name))) }
	}
	for _, c := range []struct {
		name   string
		change func(*project)
		kept   bool
	}{
		{"nothing", write(""), true},
		{"a body", write("-- a/a.go --\npackage a\n\nimport _ \"example.com/lib\"\n\nfunc G() { println() }\n"), true},
		{"other files", write("-- a/notes.md --\n-- b/other/2.sql --\n-- a/testdata/x.go --\n"), true},
		{"an import", write("-- a/a.go --\npackage a\n\nimport _ \"example.com/lib\"\nimport _ \"errors\"\n"), false},
		{"a constraint", write("-- a/tagged.go --\n//go:build !extra\n\npackage a\n"), false},
		{"a constraint of the same size", write("-- a/tagged.go --\n//go:build go1.1\n\npackage a\n"), false},
		{"a new file", write("-- a/new.go --\npackage a\n"), false},
		{"a new package", write("-- c/d/d.go --\npackage d\n"), false},
		{"a test of another package", write("-- a/a_test.go --\npackage z\n"), false},
		{"a C file", write("-- a/a.c --\n"), false},
		{"a removed package", remove("b"), false},
		{"a nested module", write("-- b/go.mod --\nmodule b\n"), false},
		{"an embedded file", write("-- b/files/_hidden/2.sql --\n"), false},
		{"nothing left to embed", remove("b/files"), false},
		{"an embed pattern", write("-- b/b.go --\npackage b\n\nimport \"embed\"\n\n//go:embed other\nvar files embed.FS\n"), false},
		{"a replacement's import", write("-- lib/lib.go --\npackage lib\n\nimport _ \"errors\"\n"), false},
		{"a replacement's go.mod", write("-- lib/go.mod --\nmodule example.com/lib\n\ngo 1.22\n"), false},
		{"go.mod", write(goMod), false},
		{"a workspace", write("-- go.work --\ngo 1.27\n\nuse (\n\t.\n\t./lib\n)\n"), false},
		{"a vendor folder", write("-- vendor/modules.txt --\n"), false},
		{"tags", set("GOFLAGS", "-tags=extra"), false},
		{"the system", set("GOOS", "plan9"), false},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, listed := newProject(t, start), countListings(t)
			p.Setenv("GOFLAGS", "")
			before := p.listing(Request{})
			listed()
			c.change(p)
			after := p.listing(Request{})
			if asked := listed(); asked == c.kept || (after == before) != c.kept {
				t.Errorf("go list ran: %v; the listing changed: %v", asked, after != before)
			}
			p.Setenv(cache.Variable, "off")
			if fresh := p.listing(Request{}); fresh != after {
				t.Errorf("the cache changes the listing from\n%s\nto\n%s", fresh, after)
			}
		})
	}
}

func TestTheListingIsNotSharedBetweenTags(t *testing.T) {
	p := newProject(t, goMod+"-- a.go --\npackage shop\n-- b/b.go --\n//go:build extra\n\npackage b\n")
	p.reports(Request{}, "shop")
	p.reports(Request{Tags: "extra"}, "b shop")
}

func TestTheListingFollowsVendoredFiles(t *testing.T) {
	p := newProject(t, goMod+`require example.com/lib v1.0.0
-- a.go --
package shop

import "example.com/lib"

var _ = lib.F
-- vendor/modules.txt --
# example.com/lib v1.0.0
## explicit
example.com/lib
-- vendor/example.com/lib/lib.go --
package lib

func F() {}
`)
	t.Setenv("GOFLAGS", "-mod=vendor")
	p.reports(Request{}, "shop")
	p.write("-- vendor/example.com/lib/more.go --\npackage lib\n\nimport _ \"example.com/absent\"\n")
	p.fails(Request{}, "example.com/absent")
}

func TestAListingThatReachesBeyondTheSurveyIsNotKept(t *testing.T) {
	for _, dir := range []string{"testdata/x", "_x"} {
		p := newProject(t, goMod+"-- a.go --\npackage shop\n\nimport _ \"shop/"+dir+"\"\n")
		for _, file := range []string{"first.go", "second.go"} { // the import does not resolve until the first
			p.listing(Request{})
			p.write("-- " + dir + "/" + file + " --\npackage x\n")
			if got := p.listing(Request{}); !strings.Contains(got, file) {
				t.Errorf("%s/%s is not in %s", dir, file, got)
			}
		}
	}
}

func TestAModuleThatLeftTheModuleCacheIsFetchedAgain(t *testing.T) {
	p := newProject(t, goMod+"require example.com/sdk v1.0.0\n-- a.go --\npackage shop\n\nimport \"example.com/sdk\"\n\nvar _ = sdk.Pay\n")
	moduletest.Publish(t, "example.com/sdk", "-- go.mod --\nmodule example.com/sdk\n-- sdk.go --\npackage sdk\n\nfunc Pay() {}\n")
	p.listing(Request{})
	p.listing(Request{})
	must(t, os.RemoveAll(filepath.Join(os.Getenv("GOMODCACHE"), "example.com")))
	p.reports(Request{}, "shop")
}
