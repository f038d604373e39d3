package catalog

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

//go:embed libraries/*.yaml
var embedded embed.FS

// index finds built-in libraries by import path. It decodes a file only when one of its libraries is
// asked for: go vet starts a process for each package, and most import few libraries.
type index struct {
	all    []func() *shelf
	byRoot map[string][]func() *shelf
}

var builtinIndex = sync.OnceValue(newIndex)

func newIndex() *index {
	x := &index{byRoot: map[string][]func() *shelf{}}
	names, _ := fs.Glob(embedded, "libraries/*.yaml")
	for _, name := range names {
		libraries := sync.OnceValue(func() (libraries []Library) {
			mustDecode(name, embedded, &libraries)
			return libraries
		})
		text, _ := embedded.ReadFile(name)
		for i, entry := range strings.Split("\n"+string(text), "\n- name: ")[1:] {
			library := sync.OnceValue(func() *shelf { return shelve(&libraries()[i]) })
			x.all = append(x.all, library)
			for _, root := range rootsIn(entry) {
				x.byRoot[Unversioned(root)] = append(x.byRoot[Unversioned(root)], library)
			}
		}
	}
	return x
}

// rootsIn picks the path and the aliases out of one library's text.
func rootsIn(entry string) []string {
	_, path, _ := strings.Cut(entry, "\n  path: ")
	path, _, _ = strings.Cut(path, "\n")
	_, aliases, _ := strings.Cut(entry, "\n  aliases: [")
	aliases, _, _ = strings.Cut(aliases, "]")
	return strings.Fields(path + " " + strings.ReplaceAll(aliases, ",", " "))
}

// Builtin returns all the libraries that idemlint knows by itself.
func Builtin() []Library {
	var all []Library
	for _, library := range builtinIndex().all {
		all = append(all, *library().Library)
	}
	return all
}
