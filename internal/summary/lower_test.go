package summary_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/summary/summarytest"
)

// lowerConstructs lowers testdata/constructs.go afresh.
func lowerConstructs(t testing.TB) *summary.Package {
	t.Helper()
	code, err := os.ReadFile("testdata/constructs.go")
	if err != nil {
		t.Fatal(err)
	}
	return summarytest.Lower(t, "constructs.go", string(code))
}

func funcNamed(t *testing.T, p *summary.Package, name string) *summary.Func {
	t.Helper()
	i := slices.IndexFunc(p.Funcs, func(f summary.Func) bool { return f.Symbol == "constructs."+name })
	if i < 0 {
		t.Fatalf("%s was not lowered", name)
	}
	return &p.Funcs[i]
}

// checkBodies checks what the machine relies on in every function, and returns the operations that it met.
func checkBodies(t *testing.T, p *summary.Package) map[summary.Op]bool {
	met, symbols := map[summary.Op]bool{}, map[string]bool{}
	for _, fn := range p.Funcs {
		if symbols[fn.Symbol] {
			t.Errorf("two functions are named %s", fn.Symbol)
		}
		symbols[fn.Symbol] = true
		body := fn.Body()
		outOfRange := func(o summary.Operand) bool { return int32(o) >= body.Registers || int(^o) >= len(p.Consts) }
		for i, block := range body.Blocks {
			for _, in := range block.Instrs {
				met[in.Op] = true
				if slices.ContainsFunc(in.Args, outOfRange) || in.Register >= body.Registers || int(in.Type) >= len(p.Types) {
					t.Errorf("%s: %+v refers to something that does not exist", fn.Symbol, in)
				}
			}
			last := block.Instrs[len(block.Instrs)-1].Op
			if want, ends := map[summary.Op]int{summary.If: 2, summary.Jump: 1, summary.Return: 0, summary.Panic: 0}[last]; !ends || want != len(block.Succs) {
				t.Errorf("%s: block %d ends in operation %d with %d successors", fn.Symbol, i, last, len(block.Succs))
			}
			for _, edge := range block.Succs {
				to := body.Blocks[edge.To]
				if len(edge.Values) != len(to.Phis) || slices.ContainsFunc(edge.Values, outOfRange) {
					t.Errorf("%s: the edge from block %d to %d does not fit its phis", fn.Symbol, i, edge.To)
				}
			}
		}
	}
	return met
}

func TestLowersEveryConstruct(t *testing.T) {
	met := checkBodies(t, lowerConstructs(t))
	for op := summary.Alloc; op <= summary.Panic; op++ {
		if !met[op] {
			t.Errorf("no construct was lowered to operation %d", op)
		}
	}
}

func TestLowersTheStandardLibrary(t *testing.T) {
	if testing.Short() {
		t.Skip("type-checks the whole standard library")
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax}, "std")
	if err != nil || packages.PrintErrors(pkgs) > 0 || len(pkgs) < 100 {
		t.Fatalf("loaded %d packages: %v", len(pkgs), err)
	}
	for _, pkg := range pkgs {
		if pkg.PkgPath == "unsafe" {
			continue // built into the compiler
		}
		t.Run(pkg.PkgPath, func(t *testing.T) {
			t.Parallel()
			p := summary.Lower(pkg.Fset, pkg.Types, pkg.Syntax, pkg.TypesInfo)
			checkBodies(t, p)
			checkRoundTrip(t, p)
		})
	}
}

func TestLoops(t *testing.T) {
	p := lowerConstructs(t)
	for name, want := range map[string]struct{ repeats, bounded, ends bool }{
		"Attempts": {true, true, true},
		"Forever":  {true, false, false},
		"Generic":  {false, true, true},
	} {
		fn := funcNamed(t, p, name)
		heads := slices.DeleteFunc(fn.Body().Blocks, func(b summary.Block) bool { return b.Loop.End == 0 })
		if len(heads) != 1 {
			t.Fatalf("%s has %d loops, want one", name, len(heads))
		}
		if loop := heads[0].Loop; fn.Repeats != want.repeats || loop.Bounded != want.bounded || loop.DoneBlock >= 0 != want.ends {
			t.Errorf("%s: repeats is %v and its loop %+v, want %+v", name, fn.Repeats, loop, want)
		}
	}
}

func TestKeepsWhatSSADrops(t *testing.T) {
	p := lowerConstructs(t)
	if p.Doc != "Package constructs uses every construct of the language." {
		t.Errorf("the package's doc is %q", p.Doc)
	}
	if doc := funcNamed(t, p, "Attempts").Doc + funcNamed(t, p, "Irreducible").Doc; strings.TrimSpace(doc) != "Attempts is idempotent." {
		t.Errorf("the docs kept are %q, want only the claim", doc)
	}
	if len(p.Definitions) != 1 || p.Definitions[0].Value != "CREATE TABLE inbox (id text PRIMARY KEY)" {
		t.Errorf("the definitions are %v", p.Definitions)
	}
	if !slices.ContainsFunc(p.Consts, func(c summary.Const) bool { return c.Text == "paid" && c.Name == "Paid" }) {
		t.Error("the constant Paid has lost its name")
	}

	type tie struct {
		text, symbol string
		below, lines int32
	}
	var got []tie
	for _, d := range p.Directives {
		got = append(got, tie{d.Text, d.Func, d.FirstLine - d.At.Line, d.LastLine - d.FirstLine + 1})
	}
	want := []tie{
		{"idemlint:harmless", "constructs.Reader.Read", 1, 1},
		{"idemlint:entry retry", "constructs.Attempts", 1, 7},
		{"nolint:errcheck,idemlint", "", 0, 3},
		{"idemlint:accept unguarded on purpose", "", 1, 1},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the directives are\n%v, want\n%v", got, want)
	}
}

func TestCallsStandWhereTheyStart(t *testing.T) {
	fn := funcNamed(t, lowerConstructs(t), "Forever")
	var places []summary.Place
	for _, block := range fn.Body().Blocks {
		for _, in := range block.Instrs {
			if in.Op == summary.Call {
				places = append(places, summary.Place{Line: in.Line - fn.At.Line, Column: in.Column})
			}
		}
	}
	if want := []summary.Place{{Line: 3, Column: 3}}; !slices.Equal(places, want) {
		t.Errorf("the calls stand at %v from the function's line, want %v", places, want)
	}
}
