package cli

import (
	"io"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"github.com/idemlint/idemlint/internal/fix"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/savefile"
)

// printFixes prints a patch that git apply takes, and returns the findings that it does not mend.
func (s *session) printFixes(found []rule.Finding) ([]rule.Finding, error) {
	rewrites, unfixed, err := fix.Rewrites(s.ctx, s.dir, s.tags, found)
	if err != nil {
		return nil, err
	}
	for _, r := range rewrites {
		name := filepath.ToSlash(s.relative(r.File))
		if _, err := io.WriteString(s.stdout, udiff.Unified("a/"+name, "b/"+name, string(r.Old), string(r.New))); err != nil {
			return nil, err
		}
	}
	return unfixed, nil
}

func (s *session) applyFixes(found []rule.Finding) (changed bool, err error) {
	rewrites, _, err := fix.Rewrites(s.ctx, s.dir, s.tags, found)
	if err != nil {
		return false, err
	}
	for _, r := range rewrites {
		if err := savefile.Write(r.File, r.New); err != nil {
			return false, err
		}
		s.say("idemlint: fixed %s", s.relative(r.File))
	}
	return len(rewrites) > 0, nil
}
