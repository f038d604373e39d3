package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/cli"
	"github.com/idemlint/idemlint/internal/moduletest"
)

// numbered writes a line n times, with # counting from zero and @ from one.
func numbered(n int, line string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(line) + "\n")
	}
	return out.String()
}

// consumer is a program whose entry has the given body.
func consumer(imports, body, declarations string) string {
	return `-- go.mod --
module shape

go 1.27
-- main.go --
package main

import ("database/sql"; "net/http"; ` + imports + `)

var db *sql.DB

type Event struct { ID string; N int; Flags []bool }

//idemlint:entry consumer
func Handle(e Event) {
` + body + `
}

func bottom(e Event) { db.Exec("UPDATE wallets SET cents = cents + 1 WHERE id = $1", e.ID) }

func main() { http.ListenAndServe("", nil) }
` + declarations
}

// TestHardShapesEndInAFinding runs the whole command on shapes that strain the loader, or have many effects.
// Each reaches an unguarded increment, which under -strict is a finding even where its verdict is unknown.
func TestHardShapesEndInAFinding(t *testing.T) {
	const (
		increment = `db.Exec("UPDATE t# SET c = c + 1 WHERE id = $1", e.ID)`
		step      = "type Step interface{ Do(Event) }\n"
		layer     = `import ("shape/a@"; "shape/b@"); type T struct{ A *a@.T; B *b@.T }; func F(f func()) { a@.F(f); b@.F(f) }`
		last      = "; type T struct{}; func F(f func()) { f() }\n"
	)
	for name, program := range map[string]string{
		"an effect in each branch": consumer("", numbered(3000, "if e.Flags[#] {"+increment+"}"), ""),
		"an effect in each case":   consumer("", "switch e.ID {\n"+numbered(1000, `case "#": `+increment)+"}", ""),
		"an effect in each implementation": consumer("", "steps[e.N].Do(e)",
			step+numbered(500, "type T# struct{}; func (T#) Do(e Event) {"+increment+"}")+"var steps = map[int]Step{\n"+numbered(500, "#: T#{},")+"}\n"),
		"an effect at each level of a diamond": consumer("", "f0(e)", numbered(40, "func f#(e Event) {"+increment+"; f@(e); f@(e) }")+"func f40(Event) {}\n"),
		"diamond of goroutines":                consumer("", "f0(e)", numbered(40, "func f#(e Event) { go f@(e); go f@(e) }")+"func f40(e Event) { bottom(e) }\n"),
		"diamond of routes": consumer("", "bottom(e)", "func init() { f0(1) }\n"+numbered(40, "func f#(n int) { f@(2*n); f@(2*n+1) }")+
			`func f40(n int) { http.HandleFunc("/webhooks/x", func(http.ResponseWriter, *http.Request) { bottom(Event{N: n}) }) }`+"\n"),
		"diamond of packages": consumer(`"shape/a0"`, "a0.F(func() { bottom(e) })",
			numbered(40, "-- a#/p.go --\npackage a#;"+layer+"\n-- b#/p.go --\npackage b#;"+layer)+"-- a40/p.go --\npackage a40"+last+"-- b40/p.go --\npackage b40"+last),
		"chain of packages": consumer(`"shape/a0"`, "a0.F(func() { bottom(e) })",
			numbered(1000, "-- a#/p.go --\n"+`package a#; import "shape/a@"; type T struct{ A *a@.T }; func F(f func()) { a@.F(f) }`)+"-- a1000/p.go --\npackage a1000"+last),
		"diamond of aliases":        consumer("", "print(new(D0).A); bottom(e)", numbered(40, "type D# = struct{ A, B *D@ }")+"type D40 struct{}\n"),
		"chain of types":            consumer("", "print(new(D0).A); bottom(e)", numbered(5000, "type D# struct{ A *D@ }")+"type D5000 struct{}\n"),
		"chain of embedded types":   consumer("", "Step(D0{}).Do(e)", step+numbered(300, "type D# struct{ D@ }")+"type D300 struct{}; func (D300) Do(e Event) { bottom(e) }\n"),
		"doubled type arguments":    consumer("", "f0(e, 1)", "type P[A, B any] struct{}\n"+numbered(40, "func f#[T any](e Event, t T) { f@(e, P[T, T]{}) }")+"func f40[T any](e Event, t T) { bottom(e) }\n"),
		"doubled string":            consumer("", "s := e.ID\n"+numbered(60, "s += s")+"db.Exec(s); bottom(Event{ID: s})", ""),
		"doubled constant":          consumer("", "s := \"x\"\n"+numbered(60, "s += s")+"db.Exec(s); bottom(e)", ""),
		"nested branches":           consumer("", numbered(2000, "if e.Flags[#] {")+"bottom(e)"+strings.Repeat("}", 2000), ""),
		"statement built by pieces": consumer("", `q := "UPDATE t SET c = c + 1 WHERE true"`+"\n"+numbered(200, `if e.Flags[#] { q += " AND c# = 1" }`)+"db.Exec(q)", ""),
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(cache.Variable, t.TempDir())
			var out, messages strings.Builder
			if code := cli.Main([]string{"-C", moduletest.New(t, program), "-strict"}, &out, &messages); code != 3 || !strings.Contains(out.String(), "main.go:") {
				t.Errorf("exit code %d, want 3 and a finding\n%s", code, &messages)
			}
		})
	}
}
