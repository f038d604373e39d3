package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/idemlint/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/internal/changes"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/rule"
)

var baselineCommand = &command{
	name:    "baseline",
	summary: "record today's findings, so that only new ones fail",
	about: `Records the findings of the whole module or workspace in ` + baseline.FileName + `.
Commit that file: later runs, under go vet too, report new findings only. The
receipt still shows them all.`,
	define: func(flags *flag.FlagSet) action {
		strict := flags.Bool("strict", false, "also record the paths whose verdict is unknown")
		return func(s *session, args []string) error {
			if len(args) > 0 {
				return misuse("baseline takes no packages: it records the whole module or workspace")
			}
			return s.recordBaseline(*strict)
		}
	},
}

func (s *session) recordBaseline(strict bool) error {
	st, err := s.study(wholeProject)
	if err != nil {
		return err
	}
	if err := s.failures(st); err != nil {
		return err
	}
	recorded := slices.DeleteFunc(st.reportable(strict), func(f rule.Finding) bool { return f.Rule == findings.Directive })
	if err := baseline.New(recorded).Save(st.cfg.Root); err != nil {
		return err
	}
	for _, note := range slices.Concat(st.result.Mistakes, st.result.Unmatched) {
		note.Text += " (not recorded)"
		s.note(note)
	}
	s.say("idemlint: recorded %s in %s", count(len(recorded), "finding"), s.relative(filepath.Join(st.cfg.Root, baseline.FileName)))
	return nil
}

// findingsAt analyses the project as it was before the change, under today's configuration.
func (s session) findingsAt(rev string, cfg *config.Config, strict bool) (_ *baseline.Baseline, err error) {
	// A first interrupt lets the scratch folder be removed; a second ends the process at once.
	var stop context.CancelFunc
	s.ctx, stop = signal.NotifyContext(s.ctx, os.Interrupt)
	defer stop()
	context.AfterFunc(s.ctx, stop)

	scratch, err := os.MkdirTemp("", "idemlint-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	then := *cfg
	if then.Root, err = changes.Export(s.ctx, cfg.Root, rev, scratch); err != nil {
		return nil, err
	}
	if config.Above(then.Root, "go.mod") != then.Root && config.Above(then.Root, "go.work") != then.Root {
		return &baseline.Baseline{}, nil // the change made the module
	}
	st, err := s.studyIn(then.Root, &then, []string{wholeProject})
	if err != nil {
		return nil, fmt.Errorf("the code at %s: %w", rev, err)
	}
	return baseline.New(st.reportable(strict)), s.ctx.Err()
}
