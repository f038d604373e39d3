// Package outline reduces Go source to its declarations without parsing it, and picks out those
// that some importer needs. Only what is picked goes to the parser and the type checker.
package outline

import (
	"go/token"
	"strconv"
	"strings"
)

// File is what one source file declares.
type File struct {
	Name    string
	Imports []Import
	Decls   []Decl
}

// Import is one import of a file. Name is the name that it has there.
type Import struct{ Name, Path string }

// Decl is one function, method, type or variable, or constants that cannot be taken apart.
type Decl struct {
	Kind  token.Token // FUNC, TYPE, VAR or CONST
	Names []string
	// Receiver is the name of a method's type.
	Receiver string
	// Text is valid Go with no comments, in which function bodies and composite literals are empty.
	Text string
	Line int
}

// Ref is a name in the package that is imported as Path.
type Ref struct{ Path, Name string }

// The Name of a Ref can also stand for many.
const (
	Everything = "." // all of a package's exported names
	Constants  = "=" // all its exported constants
)

// A Namer gives the name that the package at an import path declares.
type Namer func(path string) string

// Skim outlines a file. The result shares no memory with src.
func Skim(name, src string, namer Namer) File {
	s := newSkimmer(name, src, namer)
	for s.next() {
		switch s.tok {
		case "import":
			s.specs(s.importSpec)
		case "func":
			s.function()
		case "type":
			s.specs(func() { s.add(s.spec(token.TYPE)) })
		case "var":
			s.specs(func() { s.add(s.spec(token.VAR)) })
		case "const":
			s.constants()
		}
	}
	return s.file
}

// Uses returns the names that a file takes from its imports, in bodies too, each once.
// Constants always count, since a summary calls a value by the name of any constant that has it.
func Uses(src string, imports []Import) []Ref {
	var uses []Ref
	paths := make(map[string]string, len(imports))
	for _, imp := range imports {
		paths[imp.Name] = imp.Path
		if imp.Name == "." {
			uses = append(uses, Ref{imp.Path, Everything})
		} else {
			uses = append(uses, Ref{imp.Path, Constants})
		}
	}
	seen := map[Ref]bool{}
	for l := (lexer{src: src}); l.next(); {
		if !l.selected() || !token.IsExported(l.tok) {
			continue
		}
		if path, ok := paths[l.beforePrev]; ok && !seen[Ref{path, l.tok}] {
			use := Ref{path, strings.Clone(l.tok)}
			seen[use] = true
			uses = append(uses, use)
		}
	}
	return uses
}

type skimmer struct {
	lexer
	namer Namer
	file  File
	text  []byte
	// line is the number of the line that holds src[counted].
	line, counted int
}

func newSkimmer(name, src string, namer Namer) *skimmer {
	src = strings.TrimPrefix(src, "\ufeff")
	return &skimmer{src: src, namer: namer, file: File{Name: name}, line: 1}
}

func (s *skimmer) add(d Decl) { s.file.Decls = append(s.file.Decls, d) }

// specs calls read at the first token of each spec of the declaration whose keyword is current.
func (s *skimmer) specs(read func()) {
	if s.next(); s.tok != "(" {
		read()
		return
	}
	for s.tok != ")" && s.next() && s.tok != ")" {
		read()
	}
}

func (s *skimmer) importSpec() {
	var name string
	if s.tok == "." || isName(s.tok) {
		name = strings.Clone(s.tok)
		s.next()
	}
	if path, err := strconv.Unquote(s.tok); err == nil {
		path = strings.Clone(path)
		if name == "" {
			name = s.namer(path)
		}
		s.file.Imports = append(s.file.Imports, Import{name, path})
	}
	s.next()
}

func (s *skimmer) function() {
	d := s.clause(token.FUNC, "")
	l := lexer{src: d.Text}
	l.next()
	if l.next(); l.tok == "(" {
		for l.next() && l.tok != ")" && l.tok != "[" {
			if isName(l.tok) {
				d.Receiver = l.tok
			}
		}
		for l.next() && !(l.prev == ")" && isName(l.tok)) {
		}
	}
	d.Names = []string{l.tok}
	s.add(d)
}

func (s *skimmer) spec(kind token.Token) Decl {
	keyword := kind.String() + " "
	d := s.clause(kind, keyword)
	for l := (lexer{src: d.Text, pos: len(keyword)}); l.next(); {
		d.Names = append(d.Names, l.tok)
		if l.next(); l.tok != "," {
			break
		}
	}
	return d
}

// constants keeps a group whole where a value depends on its place in it.
func (s *skimmer) constants() {
	var specs []Decl
	positional := false
	s.specs(func() {
		d := s.spec(token.CONST)
		positional = positional || !strings.Contains(d.Text, "=") || strings.Contains(d.Text, "iota")
		specs = append(specs, d)
	})
	if !positional {
		s.file.Decls = append(s.file.Decls, specs...)
		return
	}
	group := Decl{Kind: token.CONST, Line: specs[0].Line}
	texts := make([]string, len(specs))
	for i, d := range specs {
		group.Names = append(group.Names, d.Names...)
		texts[i] = strings.TrimPrefix(d.Text, "const ")
	}
	group.Text = "const (" + strings.Join(texts, ";") + ")"
	s.add(group)
}

// clause copies tokens up to the semicolon or parenthesis that ends a declaration.
func (s *skimmer) clause(kind token.Token, prefix string) Decl {
	s.line += strings.Count(s.src[s.counted:s.pos], "\n")
	s.counted = s.pos
	s.text = append(s.text[:0], prefix...)
	s.spaced = false
	depth := 0
	sizedByElements := false // a [...]T literal is to come
	for ; s.tok != "" && (depth > 0 || s.tok != ";" && s.tok != ")"); s.next() {
		if s.spaced {
			s.text = append(s.text, ' ')
		}
		switch s.tok {
		case "(", "[":
			depth++
		case ")", "]", "}":
			depth--
			sizedByElements = sizedByElements || s.tok == "]" && s.prev == "..."
		case "{":
			switch {
			case s.prev == "struct" || s.prev == "interface":
				depth++
			case sizedByElements:
				sizedByElements = false
				depth++
			default:
				s.text = append(s.text, '{')
				s.skipBlock()
			}
		}
		s.text = append(s.text, s.tok...)
	}
	return Decl{Kind: kind, Text: string(s.text), Line: s.line}
}
