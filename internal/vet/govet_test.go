package vet

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/moduletest"
)

const goMod = "-- go.mod --\nmodule shop\n\ngo 1.27\n"

func goCommand(dir string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GORACE=atexit_sleep_ms=0") // else each run of a -race tool takes a second
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func goVet(t *testing.T, dir, pattern string) (string, error) {
	tool, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return goCommand(dir, "vet", "-vettool="+tool, pattern)
}

// prints checks the lines that go vet prints, both fresh and from its cache.
func prints(t *testing.T, dir, pattern string, want ...string) {
	t.Helper()
	for range 2 {
		out, err := goVet(t, dir, pattern)
		var got []string
		for line := range strings.Lines(out) {
			if !strings.HasPrefix(line, "#") {
				got = append(got, strings.TrimSpace(line))
			}
		}
		if slices.Sort(got); !slices.EqualFunc(got, want, strings.HasSuffix) || (err != nil) != (len(want) > 0) {
			t.Fatalf("go vet %s: %v\n%s\nwant\n%s", pattern, err, out, strings.Join(want, "\n"))
		}
	}
}

const layers = goMod + `
-- app/main.go --
package main

import _ "shop/middle"

func main() {}
-- middle/middle.go --
package middle

import _ "shop/deep"

func SureMiddle() {}
-- deep/deep.go --
package deep

func Sure() {}

func Maybe() {}

func Typo() {}
`

func TestEachFindingIsReportedOnceAtItsOwnLine(t *testing.T) {
	dir := moduletest.New(t, layers+`
-- middle/middle_test.go --
package middle

var fixture = SureMiddle

func SureInATest() {}
-- middle/external_test.go --
package middle_test

import "shop/middle"

var _ = middle.SureInATest
-- e2e/e2e_test.go --
package e2e

func SureInATestOnlyPackage() {}
`)
	prints(t, dir, "./...",
		"deep/deep.go:3:6: Sure (unguarded)",
		"deep/deep.go:5:6: Maybe (unguarded)",
		"deep/deep.go:7:6: a bad directive (directive)",
		"middle/middle.go:5:6: SureMiddle (unguarded)")
}

func TestAProvisionalPathWaitsForMain(t *testing.T) {
	prints(t, moduletest.New(t, goMod+"-- a.go --\npackage shop\n\nfunc Maybe() {}\n"), "./...")
}

func TestMainReportsForPackagesThatAreOnlyDependencies(t *testing.T) {
	prints(t, moduletest.New(t, layers), "./app", "Sure (unguarded)", "Maybe (unguarded)", "SureMiddle (unguarded)")
}

func TestAFailureFailsEveryRun(t *testing.T) {
	dir := moduletest.New(t, goMod+"-- a.go --\npackage shop\n\nfunc Crash() {}\n")
	prints(t, dir, "./...", "a.go:3:6: idemlint could not analyse this: the engine failed")
}

func TestTheCacheOfVetIsNeverStale(t *testing.T) {
	dir := moduletest.New(t, goMod+"-- a/a.go --\npackage a\n\nfunc Schema() {}\n-- schema.sql --\nv1\n")
	prints(t, dir, "./...", "Schema v1 (unguarded)")
	moduletest.Write(t, dir, "-- schema.sql --\nv2\n")
	prints(t, dir, "./...", "Schema v2 (unguarded)")
	moduletest.Write(t, dir, "-- .idemlint.yaml --\nversion: 1\nexclude: [a]\n")
	prints(t, dir, "./...")
	moduletest.Write(t, dir, "-- .idemlint.yaml --\nversion: 1\n")
	prints(t, dir, "./...", "Schema v2 (unguarded)")
	moduletest.Write(t, dir, "-- .idemlint-baseline.yaml --\nversion: 1\nfindings:\n  - {package: shop/a, func: Schema, rule: unguarded, code: 'func Schema() {}'}\n")
	prints(t, dir, "./...")

	moduletest.Write(t, dir, "-- .idemlint.yaml --\nnonsense: 1\n")
	if out, err := goVet(t, dir, "./..."); err == nil || !strings.Contains(out, ".idemlint.yaml:1") {
		t.Errorf("a bad configuration gives %v: %s", err, out)
	}
}

func TestALongWordListLosesItsTail(t *testing.T) {
	words := `"First", ` + strings.Repeat(`"word", `, 2000) + `"Last"`
	dir := moduletest.New(t, goMod+"-- a.go --\npackage shop\n\nvar words = []string{"+words+"}\n\nfunc KnowsFirst() {}\n\nfunc KnowsLast() {}\n")
	prints(t, dir, "./...", "KnowsFirst true (unguarded)", "KnowsLast false (unguarded)")
}

func TestEmbeds(t *testing.T) {
	dir := moduletest.New(t, goMod+`
-- a.go --
package shop

import "embed"

//go:embed plain all:all "*.d dl"
var files embed.FS

func Embeds() {}
-- plain/sub/1.sql --
-- plain/_skipped/2.sql --
-- all/_3.sql --
-- 4.d dl --
`)
	prints(t, dir, "./...", "Embeds 4.d dl _3.sql 1.sql (unguarded)")
}

func TestWhichModulesAreFirstParty(t *testing.T) {
	const sdk = "-- go.mod --\nmodule example.com/sdk\n\ngo 1.27\n-- pay/pay.go --\npackage pay\n\nfunc Sure() {}\n"
	const finding = "pay.go:3:6: Sure (unguarded)"
	dir := moduletest.New(t, goMod+"require example.com/sdk v1.0.0\n-- main.go --\npackage main\n\nimport _ \"example.com/sdk/pay\"\n\nfunc main() {}\n")
	local := moduletest.New(t, sdk)
	moduletest.Publish(t, "example.com/sdk", sdk)
	run := func(flags string, args ...string) {
		if out, err := goCommand(dir, args...); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
		t.Setenv("GOFLAGS", flags)
	}
	run("-mod=mod -modcacherw", "mod", "download", "example.com/sdk")
	prints(t, dir, "./...")

	moduletest.Write(t, dir, "-- .idemlint.yaml --\nversion: 1\nfirst_party: [example.com/sdk]\n")
	if out, err := goVet(t, dir, "./..."); err == nil || !strings.Contains(out, ConfigVariable) {
		t.Errorf("modules that cannot be followed give %v: %s", err, out)
	}
	t.Setenv(ConfigVariable, filepath.Join(dir, ".idemlint.yaml"))
	prints(t, dir, "./...", finding)

	t.Setenv(ConfigVariable, "")
	moduletest.Write(t, dir, "-- .idemlint.yaml --\n")
	run("-mod=vendor", "mod", "vendor")
	prints(t, dir, "./...")

	run("-mod=mod", "mod", "edit", "-replace=example.com/sdk="+local)
	prints(t, dir, "./...", finding)
	run("-mod=vendor", "mod", "vendor")
	prints(t, dir, "./...", finding)
}
