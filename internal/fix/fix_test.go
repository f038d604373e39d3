package fix

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

const (
	sqlProgram = `package app

import "database/sql"

type Store struct{ db, other *sql.DB }

func record(interface{ Exec(string, ...any) (sql.Result, error) }) {}
func onPool(*sql.DB) {}

func (s *Store) Handle(late bool) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	%s
	return tx.Commit()
}
`
	keyProgram = `package app

import (
	"crypto/rand"
)

type (
	Ref   string
	UUID  [16]byte
	Event struct {
		ID     string
		Ref    Ref
		Number int64
		UUID   UUID
		Amount float64
		Inner  struct{ ID string }
		Parent *Event
	}
)

func (UUID) String() string { return "" }
func send(...any)           {}

func Handle(evt *Event) {
	%s
}
`
)

var standardLibrary = importer.Default()

// checked writes and type-checks a file, and returns a function that finds text in it.
func checked(t *testing.T, text string) (Package, func(string) source.Position) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "app.go")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	p := Package{Fset: token.NewFileSet(), Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
	}}
	file, err := parser.ParseFile(p.Fset, name, nil, parser.ParseComments)
	if err == nil {
		p.Files = []*ast.File{file}
		p.Types, err = (&types.Config{Importer: standardLibrary}).Check("example.com/app", p.Fset, p.Files, p.Info)
	}
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return p, func(part string) source.Position {
		pos := p.Fset.Position(file.FileStart + token.Pos(strings.LastIndex(text, part)))
		return source.Position{File: name, Line: pos.Line, Column: pos.Column}
	}
}

// expect checks that the fixed file compiles and holds want, or that there is no fix if want is empty.
func expect(t *testing.T, p Package, want string, proposals ...*writepath.Fix) string {
	t.Helper()
	planned := map[*ast.File][]*change{}
	for _, proposal := range proposals {
		suggested := Suggest(&analysis.Pass{Fset: p.Fset, Files: p.Files, Pkg: p.Types, TypesInfo: p.Info}, proposal)
		if fixed := p.add(planned, rule.Finding{Fix: proposal}); fixed != (want != "") || fixed != (suggested != nil) {
			t.Fatalf("fixed: %v, suggested: %v; want %q", fixed, suggested, want)
		}
	}
	if want == "" {
		return ""
	}
	rewrite, err := p.rewrite(p.Files[0], planned[p.Files[0]])
	if err != nil {
		t.Fatal(err)
	}
	text := string(rewrite.New)
	checked(t, text)
	if !strings.Contains(text, want) {
		t.Errorf("no %q in:\n%s", want, text)
	}
	return text
}

func TestJoinTransaction(t *testing.T) {
	for _, c := range []struct{ body, call, want string }{
		{`defer tx.Rollback(); s.db.Exec("q")`, "s.db.Exec", `tx.Exec("q")`},
		{`if late { tx.Rollback(); return nil }; s.db.Exec("q")`, "s.db.Exec", `tx.Exec("q")`},
		{`if _, err := s.db.Exec("q"); err != nil { return err }`, "s.db.Exec", `err := tx.Exec("q")`},
		{`s.db.QueryRow("q").Scan(&late)`, "s.db.QueryRow", `tx.QueryRow("q").Scan`},
		{`record(s.db)`, "record(", `record(tx)`},
		{`onPool(s.db)`, "onPool(", ""},
		{`s.other.Exec("q")`, "s.other.Exec", ""},
		{`s.db.Ping()`, "s.db.Ping", ""},
		{`s.db.Query("q")`, "s.db.Query", ""},
		{`tx.Commit(); s.db.Exec("q")`, "s.db.Exec", ""},
		{`if late { tx.Rollback() }; s.db.Exec("q")`, "s.db.Exec", ""},
		{`if late { s.db.Exec("q"); return nil }`, "s.db.Exec", ""},
		{`defer s.db.Exec("q")`, "s.db.Exec", ""},
		{`go func() { s.db.Exec("q") }()`, "s.db.Exec", ""},
		{`if tx := 1; tx > 0 { s.db.Exec("q") }`, "s.db.Exec", ""},
		{`tx, _ = s.other.Begin(); s.db.Exec("q")`, "s.db.Exec", ""},
	} {
		t.Run(c.body, func(t *testing.T) {
			p, at := checked(t, fmt.Sprintf(sqlProgram, c.body))
			expect(t, p, c.want, &writepath.Fix{Call: at(c.call), Begin: at("s.db.Begin")})
		})
	}
}

func keyFix(call source.Position, id string) *writepath.Fix {
	return &writepath.Fix{Call: call, Holder: "example.com/app.Event", ID: strings.Split(id, "."), Purpose: "charge"}
}

func TestStableKey(t *testing.T) {
	for _, c := range []struct{ body, id, want string }{
		{`send(rand.Text())`, "ID", `send(evt.ID + ":charge")`},
		{`key := "k-" + rand.Text(); send(key)`, "Inner.ID", `"k-" + evt.Inner.ID + ":charge"`},
		{`send(rand.Text())`, "Ref", `string(evt.Ref) + ":charge"`},
		{`send(rand.Text())`, "Number", `fmt.Sprintf("%d", evt.Number) + ":charge"`},
		{`send(rand.Text())`, "UUID", `evt.UUID.String() + ":charge"`},
		{`send(rand.Reader); send(rand.Text())`, "ID", `"crypto/rand"`},
		{`send(rand.Text())`, "Amount", ""},
		{`send(rand.Text())`, "Parent.ID", ""},
		{`send(rand.Text())`, "Absent", ""},
		{`send(rand.Text()[:8])`, "ID", ""},
		{`key := rand.Text(); send(key); send(key)`, "ID", ""},
		{`key := rand.Text(); send(key[:8])`, "ID", ""},
		{`other := *evt; send(other, rand.Text())`, "ID", ""},
		{`key := rand.Text(); evt.ID = "later"; send(key)`, "ID", ""},
		{`{ var evt Event; key := rand.Text(); send(&evt); send(key) }`, "ID", ""},
		{`{ evt := new(Event); key := rand.Text(); send(evt); send(key) }`, "ID", ""},
		{`fmt := 1; send(fmt, rand.Text())`, "Number", ""},
	} {
		t.Run(c.body+c.id, func(t *testing.T) {
			p, at := checked(t, fmt.Sprintf(keyProgram, c.body))
			expect(t, p, c.want, keyFix(at("rand.Text"), c.id))
		})
	}
}

func TestImportsAndLayout(t *testing.T) {
	program := fmt.Sprintf(keyProgram, "send(1, rand.Text())\n\tsend(rand.Text(), 2)")
	for name, text := range map[string]string{
		"a group":             program,
		"a single import":     strings.Replace(program, "(\n\t\"crypto/rand\"\n)", `"crypto/rand"`, 1),
		"a group on one line": strings.Replace(program, "(\n\t\"crypto/rand\"\n)", `("crypto/rand")`, 1),
		"CRLF and a mark":     "\ufeff" + strings.ReplaceAll(program, "\n", "\r\n"),
	} {
		t.Run(name, func(t *testing.T) {
			p, at := checked(t, text)
			fixed := expect(t, p, `"fmt"`, keyFix(at("rand.Text())"), "Number"), keyFix(at("rand.Text(), 2"), "ID"))
			if strings.Contains(text, "\r") && (strings.Count(fixed, "\r\n") != strings.Count(fixed, "\n") || !strings.HasPrefix(fixed, "\ufeff")) {
				t.Errorf("the file's line ends or mark changed: %q", fixed)
			}
		})
	}
}

func TestGeneratedFilesAreLeftAlone(t *testing.T) {
	p, at := checked(t, "// Code generated by a tool. DO NOT EDIT.\n\n"+fmt.Sprintf(keyProgram, "send(rand.Text())"))
	expect(t, p, "", keyFix(at("rand.Text"), "ID"))
}
