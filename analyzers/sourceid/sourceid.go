// Package sourceid reports a replay that makes an old event look new.
package sourceid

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
	Rule     = rule.New("sourceid", doc, wording)
	Analyzer = vet.Analyzer(Rule)
)

func wording(p *writepath.Path, f writepath.Fault) (problem, remedy string) {
	switch f.Cause {
	case writepath.NewEventID:
		return fmt.Sprintf("the %s is sent again with its %s from %s (%s), so no consumer recognises it and its effects repeat", p.Effect.What, f.Subject, f.Input.Name, f.Input.Pos.Short()),
			"keep the event's id, and put the replay's own in another field"
	case writepath.MarkerDeleted:
		return fmt.Sprintf("the event's marker is deleted from %s before it is sent again, so effects that have happened repeat", f.Subject),
			"leave the marker: an event that failed has none"
	}
	return "", ""
}
