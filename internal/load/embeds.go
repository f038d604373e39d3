package load

import (
	"go/ast"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Embeds returns the files that go:embed directives name, for where the go command is not asked.
// It is for that command to refuse patterns that are malformed or match nothing.
func Embeds(dir string, files ...*ast.File) []string {
	var names []string
	for _, file := range files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if d, ok := ast.ParseDirective(comment.Slash, comment.Text); ok && d.Tool == "go" && d.Name == "embed" {
					args, _ := d.ParseArgs()
					for _, arg := range args {
						names = append(names, embedded(dir, arg.Arg)...)
					}
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func embedded(dir, pattern string) []string {
	pattern, all := strings.CutPrefix(pattern, "all:")
	tree := os.DirFS(dir)
	matches, _ := fs.Glob(tree, pattern)
	var names []string
	for _, match := range matches {
		_ = fs.WalkDir(tree, match, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			hidden := name != match && !all && strings.ContainsAny(path.Base(name)[:1], "._")
			if hidden && entry.IsDir() {
				return fs.SkipDir
			}
			if !hidden && !entry.IsDir() {
				names = append(names, filepath.Join(dir, name))
			}
			return nil
		})
	}
	return names
}
