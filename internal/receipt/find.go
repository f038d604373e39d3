package receipt

import (
	"fmt"
	"strings"

	"github.com/idemlint/idemlint/report"
)

// Find returns the path that has the id, or the only one whose id starts with it.
func Find(r *report.Receipt, id string) (*report.Path, error) {
	var matches []*report.Path
	for i := range r.Paths {
		switch p := &r.Paths[i]; {
		case strings.EqualFold(p.ID, id):
			return p, nil
		case id != "" && strings.HasPrefix(strings.ToLower(p.ID), strings.ToLower(id)):
			matches = append(matches, p)
		}
	}
	switch len(matches) {
	case 0:
		return nil, fmt.Errorf("no write path has the id %q; idemlint receipt lists the ids", id)
	case 1:
		return matches[0], nil
	}
	return nil, fmt.Errorf("%d write paths have an id that starts with %q, such as %s and %s", len(matches), id, matches[0].ID, matches[1].ID)
}
