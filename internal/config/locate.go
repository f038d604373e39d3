package config

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/idemlint/idemlint/internal/source"
)

// Locate places a remark on the project as a whole: at the configured symbol, module, runner or
// window that it names, else at the top of the configuration, else at the top of go.mod.
func (c *Config) Locate(remark string) source.Position {
	if c.File == "" {
		return source.Position{File: filepath.Join(c.Root, "go.mod"), Line: 1, Column: 1}
	}
	pos := source.Position{File: c.File, Line: 1, Column: 1}
	var document yaml.Node
	if text, err := os.ReadFile(c.File); err != nil || yaml.Unmarshal(text, &document) != nil {
		return pos
	}
	words := strings.FieldsFunc(remark, func(r rune) bool { return strings.ContainsRune(` ,;"`, r) })
	var search func(node *yaml.Node, key string) bool
	search = func(node *yaml.Node, key string) bool {
		if (key == "symbols" || key == "first_party" || key == "runner") && slices.Contains(words, node.Value) ||
			key == "windows" && strings.Contains(remark, strconv.Quote(node.Value)) {
			pos.Line, pos.Column = node.Line, node.Column
			return true
		}
		for i, child := range node.Content {
			under := key
			if node.Kind == yaml.MappingNode && i%2 == 1 {
				under = node.Content[i-1].Value
			}
			if search(child, under) {
				return true
			}
		}
		return false
	}
	search(&document, "")
	return pos
}
