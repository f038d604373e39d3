package outline

import (
	"go/token"
	"iter"
	"slices"
	"strings"
)

// Index is a package's declarations, by name.
type Index struct {
	// A type's name leads to its methods too.
	byName map[string][]*node
	nodes  []node
}

type node struct {
	*Decl
	file *File
}

// NewIndex indexes the files of one package.
func NewIndex(files []File) *Index {
	count := 0
	for _, f := range files {
		count += len(f.Decls)
	}
	x := &Index{byName: make(map[string][]*node, count/2), nodes: make([]node, 0, count)}
	for i := range files {
		for j := range files[i].Decls {
			x.nodes = append(x.nodes, node{&files[i].Decls[j], &files[i]})
		}
	}
	for i := range x.nodes {
		n := &x.nodes[i]
		for _, name := range n.Names {
			if n.Receiver == "" && name != "_" && name != "init" {
				x.byName[name] = append(x.byName[name], n)
			}
		}
	}
	for i := range x.nodes {
		if n := &x.nodes[i]; n.Receiver != "" {
			owner := x.unalias(n.Receiver)
			x.byName[owner] = append(x.byName[owner], n)
		}
	}
	return x
}

// unalias returns the type that a receiver's name stands for.
func (x *Index) unalias(name string) string {
	for range len(x.nodes) { // aliases in broken code can form a cycle
		nodes := x.byName[name]
		if len(nodes) == 0 {
			break
		}
		rest := strings.TrimPrefix(nodes[0].Text, "type "+name)
		target, isAlias := strings.CutPrefix(strings.TrimSpace(rest), "=")
		if !isAlias {
			break
		}
		name = strings.Trim(target, " *()")
	}
	return name
}

// lookup returns the declarations that an importer needs for a name.
func (x *Index) lookup(name string) []*node {
	if name != Everything && name != Constants {
		return x.byName[name]
	}
	var exported []*node
	for _, n := range x.nodes {
		if n.Receiver != "" || name == Constants && n.Kind != token.CONST {
			continue
		}
		if i := slices.IndexFunc(n.Names, token.IsExported); i >= 0 {
			exported = append(exported, x.byName[n.Names[i]]...)
		}
	}
	return exported
}

// needs yields what a declaration may refer to: a declaration of this package, or else a foreign name.
// Field and parameter names make it yield too much at times, which costs only time.
func (x *Index) needs(n *node) iter.Seq2[*node, Ref] {
	return func(yield func(*node, Ref) bool) {
		brackets := 0
		for l := (lexer{src: n.Text}); l.next(); {
			switch l.tok {
			case "[":
				brackets++
			case "]":
				brackets--
			}
			if !isName(l.tok) {
				continue
			}
			qualifier := "."
			if l.selected() {
				qualifier = l.beforePrev
			} else if local := x.byName[l.tok]; len(local) > 0 {
				// In a type or signature, only an array's length can name anything but a type.
				if local[0].Kind == token.TYPE || n.Kind == token.VAR || n.Kind == token.CONST || brackets > 0 {
					for _, m := range local {
						if !yield(m, Ref{}) {
							return
						}
					}
				}
				continue
			}
			for _, imp := range n.file.Imports {
				if imp.Name == qualifier && token.IsExported(l.tok) && !yield(nil, Ref{imp.Path, l.tok}) {
					return
				}
			}
		}
	}
}
