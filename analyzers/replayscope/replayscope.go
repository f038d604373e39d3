// Package replayscope reports a replay that can reach more than it should.
package replayscope

import (
	_ "embed"
	"fmt"

	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/vet"
	"github.com/idemlint/idemlint/internal/writepath"
)

//go:embed doc.md
var doc string

// Rule is the check, and Analyzer the same for go/analysis drivers.
var (
	Rule     = rule.New("replayscope", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	switch f.Cause {
	case writepath.NotAllowed:
		return fmt.Sprintf("this replay reaches the %s (%s), which cannot be taken back and which no manifest allows", p.Effect.What, p.Effect.Pos.Short()),
			"leave that consumer out, or allow it under replays in .idemlint.yaml"
	case writepath.LiveTarget:
		return fmt.Sprintf("this replay writes %s, the projection that the live consumers write, so readers see it half rebuilt", f.Subject),
			"build a new generation and cut over"
	}
	return "", ""
}
