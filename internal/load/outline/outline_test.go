package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"
)

const sample = `package p

import (
	"io"
	"net/http"
)

type Client struct{ out io.Writer; Get int }

func (c *Client) Send(Order) error { return http.ErrNoCookie }
func private(*http.Request) {}

type Order struct{ next *Order; owner *Client }

func Get() *http.Client { return nil }

const (
	A = 1
	B = 2
)
`

func index(src string) *Index { return NewIndex([]File{Skim("p.go", src, path.Base)}) }

func TestSelectTakesOnlyWhatANameNeeds(t *testing.T) {
	sel := index(sample).Select("p", slices.Values([]string{"Client", "B"}))
	want := `package p;import io "io"
//line :8:1
type Client struct{ out io.Writer; Get int }
//line :10:1
func (c *Client) Send(Order) error {}
//line :13:1
type Order struct{ next *Order; owner *Client }
//line :19:1
const B = 2`
	if got := string(sel.Sources[0].Text); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if want := []Ref{{"io", "Writer"}}; !slices.Equal(sel.Needs, want) {
		t.Errorf("needs %v, want %v", sel.Needs, want)
	}
}

func TestFingerprintsOfACycleDoNotDependOnWhereTheWalkStarts(t *testing.T) {
	foreign := func(Ref) Sum { return Sum{} }
	direct := index(sample).Fingerprinter(foreign).Of("Order")
	f := index(sample).Fingerprinter(foreign)
	if f.Of("Client"); f.Of("Order") != direct {
		t.Error("the order of questions changes the answer")
	}
	if index(strings.Replace(sample, "Get int", "Get bool", 1)).Fingerprinter(foreign).Of("Order") == direct {
		t.Error("a change elsewhere in the cycle goes unnoticed")
	}
	if index(sample).Fingerprinter(func(Ref) Sum { return Sum{1} }).Of("Order") == direct {
		t.Error("a change in an import goes unnoticed")
	}
}

// FuzzSkim checks that no input makes the outline panic or hang, and that it finds what the parser finds.
func FuzzSkim(f *testing.F) {
	f.Add(sample)
	f.Add("\ufeffpackage p;import(\"C\");var(a,b=[...]int{1},func(){_='}'});const(x=iota;y);func(T[_])m(){/*}*/}")
	f.Add("package p\ntype (A = B; B = A)\nfunc (A) M() {")
	f.Fuzz(func(t *testing.T, src string) {
		file := Skim("p.go", src, path.Base)
		Uses(src, file.Imports)
		x := NewIndex([]File{file})
		x.Select("p", slices.Values([]string{Everything}))
		x.Fingerprinter(func(Ref) Sum { return Sum{} }).Of(Everything)
		Exports([]Source{{"p.go", []byte(src)}})

		syntax, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
		if err != nil {
			return
		}
		var got []string
		for _, d := range file.Decls {
			got = append(got, d.Names...)
		}
		if want, ok := declaredNames(syntax); ok && !slices.Equal(got, want) {
			t.Errorf("found %q, want %q", got, want)
		}
	})
}

// declaredNames returns false for receivers that only the parser accepts.
func declaredNames(file *ast.File) (names []string, ok bool) {
	ok = true
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			names = append(names, node.Name.Name)
			ok = ok && (node.Recv == nil || node.Recv.NumFields() == 1)
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names, ok
}
