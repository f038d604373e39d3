package outline

import (
	"go/token"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Selection is a part of a package that type-checks by itself.
type Selection struct {
	Sources []Source
	// Needs are the names that it takes from other packages.
	Needs []Ref
	// Guessed is set where names from C were replaced by guesses.
	Guessed bool
}

// Source is the selected part of one file. Line directives keep each declaration on its own line.
type Source struct {
	Name string
	Text []byte
}

// Select returns the declarations of names, and all in the package that those depend on.
func (x *Index) Select(pkgName string, names iter.Seq[string]) Selection {
	var sel Selection
	picked := map[*node]bool{}
	needed := map[Ref]bool{}
	imported := map[*File][]string{}
	var queue []*node
	pick := func(n *node) {
		if !picked[n] {
			picked[n] = true
			queue = append(queue, n)
		}
	}
	for name := range names {
		for _, n := range x.lookup(name) {
			pick(n)
		}
	}
	for i := 0; i < len(queue); i++ {
		file := queue[i].file
		for local, foreign := range x.needs(queue[i]) {
			if local != nil {
				pick(local)
				continue
			}
			if !slices.Contains(imported[file], foreign.Path) {
				imported[file] = append(imported[file], foreign.Path)
			}
			if !needed[foreign] {
				needed[foreign] = true
				sel.Needs = append(sel.Needs, foreign)
			}
		}
	}

	var c cGuesser
	var src *Source
	for i := range x.nodes {
		n := &x.nodes[i]
		text := n.Text
		if strings.Contains(text, "C.") && slices.ContainsFunc(n.file.Imports, isC) {
			text = c.replace(n.Decl) // for all declarations, so that the guesses do not vary with the selection
		}
		if !picked[n] {
			continue
		}
		sel.Guessed = sel.Guessed || text != n.Text
		if src == nil || src.Name != n.file.Name {
			sel.Sources = append(sel.Sources, Source{n.file.Name, header(pkgName, n.file, imported[n.file])})
			src = &sel.Sources[len(sel.Sources)-1]
		}
		src.Text = append(src.Text, "\n//line :"...)
		src.Text = strconv.AppendInt(src.Text, int64(n.Line), 10)
		src.Text = append(append(src.Text, ":1\n"...), text...)
	}
	return sel
}

func isC(imp Import) bool { return imp.Path == "C" }

func header(pkgName string, f *File, paths []string) []byte {
	text := []byte("package " + pkgName)
	for _, imp := range f.Imports {
		if !isC(imp) && slices.Contains(paths, imp.Path) {
			text = strconv.AppendQuote(append(text, ";import "+imp.Name+" "...), imp.Path)
		}
	}
	return text
}

// A cGuesser stands in for cgo: it makes every C type an int, and every C constant a distinct number.
type cGuesser struct{ constants map[string]int }

func (c *cGuesser) replace(d *Decl) string {
	var out strings.Builder
	inValue := false
	for l := (lexer{src: d.Text}); l.next(); {
		if l.tok == "=" || l.tok == ";" {
			inValue = l.tok == "=" && d.Kind != token.TYPE
		}
		if l.spaced {
			out.WriteByte(' ')
		}
		if l.tok != "C" || l.selected() || l.peek() != "." {
			out.WriteString(l.tok)
			continue
		}
		isLength := l.prev == "[" && l.beforePrev != "map"
		isElement := d.Kind == token.VAR && (l.prev == "*" || l.prev == "]")
		l.next()
		l.next()
		if following := l.peek(); isLength || inValue && !isElement && following != "(" && following != "{" {
			out.WriteString(strconv.Itoa(c.number(l.tok)))
		} else {
			out.WriteString("int")
		}
	}
	return out.String()
}

func (c *cGuesser) number(name string) int {
	if c.constants == nil {
		c.constants = map[string]int{}
	}
	if c.constants[name] == 0 {
		c.constants[name] = len(c.constants) + 1
	}
	return c.constants[name]
}
