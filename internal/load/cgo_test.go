package load

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/idemlint/idemlint/internal/moduletest"
	"github.com/idemlint/idemlint/internal/summary"
)

const cgoSDK = `
-- go.mod --
module example.com/sdk

go 1.27
-- pay/pay.go --
package pay

// #define OK 0
// #define LATE 1
// #define SIZE 4
// #define VERSION "1.0"
// typedef struct { int fd; } handle;
import "C"

type Code int

const (
	OK      Code = C.OK
	Late    Code = C.LATE
	Any          = int32(C.SIZE)
	Version      = C.VERSION
)

var Default = Code(C.LATE)

type Client struct {
	handle *C.handle
	buffer [C.SIZE]C.char
}

func Charge() (*Client, Code) { return nil, OK }
`

func withoutCompiler(t *testing.T) {
	goTool, err := exec.LookPath("go")
	must(t, err)
	bin := t.TempDir()
	must(t, os.Symlink(goTool, filepath.Join(bin, "go")))
	t.Setenv("PATH", bin)
	t.Setenv("CC", "")
	t.Setenv("CGO_ENABLED", "")
}

func needCompiler(t *testing.T) {
	if out, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); string(out) != "1\n" {
		t.Skip("cgo is not available")
	}
}

func TestCgoDependencyNeedsNoCompiler(t *testing.T) {
	p := newProject(t, usesSDK+`
-- codes.go --
package main

import "example.com/sdk/pay"

func partition() int32 {
	switch _, code := pay.Charge(); code {
	case pay.OK, pay.Late:
		return pay.Any + int32(pay.Default)
	}
	return 0
}
`)
	moduletest.Publish(t, "example.com/sdk", cgoSDK)
	withoutCompiler(t)
	p.reports(Request{}, "shop")
}

func TestCgoRunsWhereGuessesFail(t *testing.T) {
	needCompiler(t)
	p := newProject(t, usesSDK+"-- version.go --\npackage main\n\nimport \"example.com/sdk/pay\"\n\nvar version string = pay.Version\n")
	moduletest.Publish(t, "example.com/sdk", cgoSDK)
	p.reports(Request{}, "shop")
}

func TestFirstPartyCgo(t *testing.T) {
	const source = shop + `
-- money/round.go --
package money

// static int twice(int n) { return 2 * n; }
import "C"

func Twice(c Cents) Cents { return Cents(C.twice(C.int(c))) }
-- money/use.go --
package money

var Two = Twice(1)
`
	t.Run("with a compiler", func(t *testing.T) {
		needCompiler(t)
		p := newProject(t, source)
		p.reports(Request{}, "app money store tool")
		money := p.summary("shop/money")
		i := slices.IndexFunc(money.Funcs, func(f summary.Func) bool { return f.Symbol == "shop/money.Twice" })
		if at := money.Funcs[i].At; at.Line != 6 || money.Files[at.File].Name != filepath.Join(p.dir, "money", "round.go") {
			t.Errorf("Twice is at %s:%d", money.Files[at.File].Name, at.Line)
		}
		if want := filepath.Join(p.dir, "money"); money.Dir != want {
			t.Errorf("Dir is %s, want %s", money.Dir, want)
		}
	})
	t.Run("without", func(t *testing.T) {
		p := newProject(t, source)
		withoutCompiler(t)
		p.fails(Request{}, "round.go", "C compiler")
	})
}
