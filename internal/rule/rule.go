// Package rule is what the rules have in common.
package rule

import (
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// Rule is one check over a program's write paths.
type Rule struct {
	Name string
	// Doc is the rule's one text, in Markdown: a one-line summary, a blank line, then the rest.
	Doc   string
	Check func(*writepath.Analysis) []Finding
}

// Finding is one cause of trouble.
type Finding struct {
	Rule string
	// Pos is the line that the reader must change; Func and Package hold it.
	Pos           source.Position
	Func, Package string
	// Message is one lower-case line that ends with the remedy. It does not name the rule.
	Message string
	// Remedy is the end of Message.
	Remedy string
	// Paths are the paths that the cause spoils, gravest first.
	Paths []*writepath.Path
	// Fix is set only where the fix is certain.
	Fix *writepath.Fix
}
