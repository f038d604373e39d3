package generate

import (
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
)

// writer gathers the parts of one handler. In its templates § stands for the handler's number,
// and a word in angle quotes for text that is settled later.
type writer struct {
	*chooser
	layout layout
	shape  shape
	nested bool
	effect effect

	schema []string
	// fields, wiring and decoding are lines of the handler's struct, of its Register function and of ServeHTTP.
	fields, wiring, decoding []string
	eventFields              []string
	declarations             []string
	operations               []operation
	usesKey                  bool
	// keyIsOrder is set where the key must find a row that is already there.
	keyIsOrder bool
	// referenced is set where the provider is later asked for the work by its key.
	referenced bool
	performed  operation
	effectText string
}

var branchAxis = axis[bool]{"branch", []option[bool]{{"early-return", 2, false}, {"nested", 1, true}}}

var namesAxis = axis[map[string]string]{"names", []option[map[string]string]{
	{"telling", 3, nil},
	{"bare", 1, map[string]string{
		"first": "a", "duplicate": "b", "done": "c", "found": "d", "reopened": "f", "status": "s", "key": "k",
		"evt": "v", "tx": "t", "h": "x", "seen": "m", "work": "fn", "next": "fn", "affected": "z",
		"handle": "step1", "process": "step2", "around": "step3", "apply": "step4",
		"Claim": "OpA", "Check": "OpB", "Release": "OpC", "Perform": "OpD", "Confirm": "OpE", "Park": "OpF",
		"Lookup": "OpH", "Reopen": "OpI", "MarkFailed": "OpJ",
		"claim": "opA", "check": "opB", "release": "opC", "perform": "opD", "confirm": "opE", "park": "opF",
		"readStatus": "opG", "ReadStatus": "OpG", "lookup": "opH", "reopen": "opI", "markFailed": "opJ",
	}},
}}

func write(number int, c *chooser) Handler {
	w := &writer{
		chooser: c,
		layout:  layoutAxis.pick(c),
		shape:   shapeAxis.pick(c),
		nested:  branchAxis.pick(c),
		effect:  effectAxis.pick(c),
	}
	h := Handler{Number: number, Choices: c.made, Files: map[string]string{}}
	w.shape.surround(w, guardAxis.only(func(g guard) bool { return w.effect.outside() || !g.outsideOnly }).pick(c).flow(w))
	code, store := w.assemble()

	qualifier, keyParam, keyArg := "", "", ""
	if w.layout == inPackage {
		qualifier = "store."
	}
	if w.usesKey {
		keyParam, keyArg = ", key string", ", key"
	}
	settle := func(text, qualifier string) string {
		return strings.NewReplacer("§", h.suffix(), "‹pkg›", qualifier, "‹key string›", keyParam, "‹key›", keyArg).Replace(text)
	}
	names := namesAxis.pick(c)
	storePath := path.Join(Module, h.Package(), "store")
	h.Files[path.Join(h.Package(), h.Name()+".go")] = finish(h.Package(), settle(code, qualifier), names, storePath)
	if store != "" {
		h.Files[path.Join(h.Package(), "store", h.Name()+".go")] = finish("store", settle(store, ""), names, storePath)
	}
	h.Schema = settle(lines(w.schema...), "")
	h.EffectText = settle(w.effectText, "")
	return h
}

// lines joins the parts that are not empty.
func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), "\n")
}

func block(head string, body ...string) string { return lines(head+" {", lines(body...), "}") }

// condition is a Go expression beside its negation.
type condition struct{ holds, fails string }

func is(name string) condition     { return condition{name, "!" + name} }
func (c condition) not() condition { return condition{c.fails, c.holds} }

// branch runs exit where the condition holds, and rest otherwise. Both end in a return.
func (w *writer) branch(c condition, exit, rest string) string {
	if w.nested {
		return lines(block("if "+c.fails, rest), exit)
	}
	return lines(block("if "+c.holds, exit), rest)
}

var importPaths = map[string]string{
	"atomic": "sync/atomic", "bytes": "bytes", "context": "context", "errors": "errors", "fmt": "fmt",
	"hex": "encoding/hex", "http": "net/http", "json": "encoding/json", "log": "log", "mathrand": "math/rand/v2",
	"rand": "crypto/rand", "sha256": "crypto/sha256", "sql": "database/sql", "strconv": "strconv",
	"strings": "strings", "sync": "sync", "time": "time", "url": "net/url",
}

// finish renames identifiers, and heads the code with its package clause and the imports that it uses.
func finish(pkg, code string, names map[string]string, storePath string) string {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, 0)
	var out strings.Builder
	imports := map[string]bool{}
	copied := 0
	for pos, tok, word := s.Scan(); tok != token.EOF; pos, tok, word = s.Scan() {
		if tok != token.IDENT {
			continue
		}
		stem := strings.TrimRight(word, "0123456789")
		switch at := file.Offset(pos); {
		case word == "store":
			imports[fmt.Sprintf("%q", storePath)] = true
		case word == "mathrand":
			imports[fmt.Sprintf("%s %q", word, importPaths[word])] = true
		case importPaths[word] != "":
			imports[fmt.Sprintf("%q", importPaths[word])] = true
		case names[stem] != "":
			out.WriteString(code[copied:at] + names[stem])
			copied = at + len(stem)
		}
	}
	return fmt.Sprintf("package %s\n\nimport (\n%s\n)\n\n%s%s\n", pkg, lines(slices.Sorted(maps.Keys(imports))...), out.String(), code[copied:])
}
