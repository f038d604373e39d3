package writepath

import (
	"fmt"
	"strings"
	"testing"
)

// A shape is code that is hard to follow. It declares start, from which some route leads to bottom.
type shape struct{ name, code string }

// repeat writes format n times, with %[1]d counting from zero and %[2]d from one.
func repeat(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format+"\n", i, i+1)
	}
	return out.String()
}

// layers declares n functions with the given body, in which f%[2]d is the next one.
func layers(n int, body string) string {
	return "func start(e Event) { f0(e) }\n" + repeat(n, "func f%[1]d(e Event) { "+body+" }") + fmt.Sprintf("func f%d(e Event) { bottom(e) }\n", n)
}

func inStart(body string) string { return "func start(e Event) {\n" + body + "\n}\n" }

// implementations declares 500 types that do nothing and one that leads on.
var implementations = `
type Step interface{ Do(Event) }
type last struct{}
func (last) Do(e Event) { bottom(e) }
` + repeat(500, "type T%[1]d struct{}\nfunc (T%[1]d) Do(e Event) { print(e.N + %[2]d) }") +
	"var steps = map[int]Step{\n" + repeat(500, "%[2]d: T%[1]d{},") + "0: last{}}\n"

var shapes = []shape{
	{"diamond of calls", layers(40, "f%[2]d(e); f%[2]d(e)")},
	{"diamond of branches", layers(40, "if e.Flags[%[1]d] { f%[2]d(e) } else { f%[2]d(e) }")},
	{"diamond with changing arguments", layers(40, `f%[2]d(Event{ID: e.ID + "l"}); f%[2]d(Event{ID: e.ID + "r"})`)},
	{"chain", layers(5000, "f%[2]d(e)")},
	{"chain of branches", layers(3000, "if e.Flags[%[1]d] { f%[2]d(e) }")},
	{"chain of deferred closures", layers(2000, "defer func() { f%[2]d(e) }()")},
	{"recursion", inStart("if e.Next != nil { start(*e.Next); start(*e.Next) }; bottom(e)")},
	{"mutual recursion", inStart("odd(e, e.N)") + `
func odd(e Event, n int)  { if n > 0 { even(e, n-1) } }
func even(e Event, n int) { if n == 0 { bottom(e) }; odd(e, n-1) }`},
	{"recursion to a constant depth", inStart("descend(e, 0)") + `
func descend(e Event, depth int) { if depth == 100 { bottom(e); return }; descend(e, depth+1) }`},
	{"recursion through a continuation", inStart("wrap(e, e.N, func(Event) {})") + `
func wrap(e Event, n int, then func(Event)) {
	if n == 0 { then(e); return }
	wrap(e, n-1, func(e Event) { bottom(e); then(e) })
}`},
	{"generic recursion", inStart("swap(e, e.N, e.ID, &Tree[int]{})") + `
type Tree[T any] struct{ Left, Right *Tree[T] }
func swap[A, B any](e Event, n int, a A, b B) { if n == 0 { bottom(e); return }; swap(e, n-1, b, a) }`},
	{"branches in a row", inStart("n := 0\n" + repeat(3000, "if e.Flags[%[1]d] { n += %[2]d }") + "if n > 10 { bottom(e) }")},
	{"early returns", inStart(repeat(3000, "if e.Flags[%[1]d] && e.N > %[2]d { return }") + "bottom(e)")},
	{"switch", inStart("switch e.ID {\n" + repeat(3000, `case "%[1]d": print(%[2]d)`) + "default: bottom(e) }")},
	{"entangled conditions", inStart(repeat(40, "a%[1]d := e.N&(1<<%[2]d) != 0; if a%[1]d { print() }") +
		repeat(40, "if a%[1]d != e.Flags[%[2]d] { return }") + "bottom(e)")},
	{"loop with two ways in", inStart(`again := false
if e.N > 0 { goto second }
first: if again { bottom(e) }
second: if again = true; e.Flags[0] { goto first }`)},
	{"loop to a constant count", inStart("for i := 0; i < 5000; i++ { if i == 4000 { bottom(e) } }")},
	{"nested loops", inStart(repeat(30, "for i%[1]d := range 4 { print(i%[1]d, %[2]d)") + "bottom(e)" + strings.Repeat("}", 30))},
	{"implementations in a registry", implementations + inStart("steps[e.N].Do(e)")},
	{"implementations in a loop", implementations + inStart("for _, step := range steps { step.Do(e) }")},
	{"implementations unresolved", implementations + "var Chosen chan Step\n" + inStart("(<-Chosen).Do(e)")},
}

const increment = "db.Exec(`UPDATE wallets SET cents = cents + 1 WHERE id = $1`, e.ID)"

// program puts the shape between a consumer and the statement at its bottom. The consumer also has a
// write that converges, which must not pass for all that it does.
func (s shape) program(bottom string) string {
	return `package shape

import "database/sql"

var db *sql.DB

type Event struct {
	ID    string
	N     int
	Flags []bool
	Next  *Event
}

//idemlint:entry consumer
func Handle(e Event) {
	db.Exec("UPDATE wallets SET active = true WHERE id = $1", e.ID)
	start(e)
}

func bottom(e Event) { ` + bottom + " }\n" + s.code
}

// outcomes counts the unguarded increments and the unknown paths, and fails on what no shape may give.
func outcomes(t testing.TB, a *Analysis) (unguarded, unknown int) {
	t.Helper()
	for _, failure := range a.Failures {
		t.Error(failure.Text)
	}
	if len(a.Paths) == 0 {
		t.Error("the consumer has no path at all")
	}
	for _, path := range a.Paths {
		switch {
		case path.Verdict == Unknown:
			unknown++
			if len(a.Gaps) == 0 || a.Gaps[0].Text == "" {
				t.Errorf("nothing explains why the %s is unknown", path.Effect.What)
			}
		case path.Effect.Increment && path.Verdict == Unguarded:
			unguarded++
		case !path.Effect.Converges:
			t.Errorf("the %s is %s", path.Effect.What, path.Verdict)
		}
	}
	return unguarded, unknown
}

func TestHardShapes(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name+"/effect", func(t *testing.T) {
			if unguarded, unknown := outcomes(t, Analyze(summarise(t, s.program(increment)), Options{})); unguarded+unknown == 0 {
				t.Error("the increment at the bottom passes in silence")
			}
		})
		t.Run(s.name+"/no effect", func(t *testing.T) {
			if unguarded, _ := outcomes(t, Analyze(summarise(t, s.program("print(e.ID)")), Options{})); unguarded > 0 {
				t.Error("an increment is reported where there is none")
			}
		})
	}
}

// BenchmarkHardShapes times the analysis alone, and says how each shape ends.
func BenchmarkHardShapes(b *testing.B) {
	for _, s := range shapes {
		for _, bottom := range []struct{ name, code string }{{"effect", increment}, {"no effect", "print(e.ID)"}} {
			b.Run(s.name+"/"+bottom.name, func(b *testing.B) {
				pkgs := summarise(b, s.program(bottom.code))
				b.ReportAllocs()
				var a *Analysis
				for b.Loop() {
					a = Analyze(pkgs, Options{})
				}
				unguarded, unknown := outcomes(b, a)
				b.ReportMetric(float64(unguarded), "unguarded")
				b.ReportMetric(float64(unknown), "unknown")
			})
		}
	}
}
