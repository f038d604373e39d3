package cli

import (
	"io"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/renameio/v2/maybe"

	"github.com/idemlint/idemlint/internal/fix"
	"github.com/idemlint/idemlint/internal/rule"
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
		if err := replaceFile(r.File, r.New); err != nil {
			return false, err
		}
		s.say("idemlint: fixed %s", s.relative(r.File))
	}
	return len(rewrites) > 0, nil
}

// replaceFile writes the file in one step, so that a failure leaves its old content. A link stays
// a link, and a device such as /dev/stdout a device.
func replaceFile(name string, content []byte) error {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(name, content, 0o666)
	}
	return maybe.WriteFile(name, content, 0o666)
}
