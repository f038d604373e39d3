package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/idemlint/idemlint/oracle/analyser"
	"github.com/idemlint/idemlint/oracle/compare"
	"github.com/idemlint/idemlint/oracle/corpus"
	"github.com/idemlint/idemlint/oracle/generate"
)

type oracle struct {
	seed          uint64
	cache, tool   string
	groups        uint
	out, progress io.Writer
}

// examine writes the handlers to a folder of the cache, runs them, and asks the analyser about them.
func (o *oracle) examine(folder string, handlers []generate.Handler) (cases []*compare.Case, dir string, err error) {
	c, err := corpus.Write(filepath.Join(o.cache, folder), handlers)
	if err != nil {
		return nil, "", err
	}
	outcomes, err := c.Run(filepath.Join(o.cache, "runs"), o.progress)
	if err != nil {
		return nil, "", err
	}
	answers, err := analyser.Ask(o.tool, c.Dir)
	if err != nil {
		return nil, "", err
	}
	cases, err = compare.Join(c.Programs, outcomes, answers)
	return cases, c.Dir, err
}

func (o *oracle) checkAll(handlers, families int) error {
	var rewritten, compared error
	if families > 0 {
		if rewritten = o.checkRewrites(families); rewritten != nil && !errors.Is(rewritten, errMissed) {
			return rewritten
		}
	}
	if handlers > 0 {
		compared = o.check(fmt.Sprintf("seed%d-n%d", o.seed, handlers), generate.Sample(o.seed, handlers))
	}
	return cmp.Or(compared, rewritten)
}

func (o *oracle) check(folder string, handlers []generate.Handler) error {
	cases, dir, err := o.examine(folder, handlers)
	if err != nil {
		return err
	}
	score := compare.Judge(cases)
	score.Print(o.out, dir, int(o.groups))
	if !score.Passes() {
		return errMissed
	}
	return nil
}

func (o *oracle) checkRewrites(families int) error {
	var handlers []generate.Handler
	for _, h := range generate.Sample(o.seed, families) {
		family, err := generate.Family(h, len(handlers))
		if err != nil {
			return err
		}
		handlers = append(handlers, family...)
	}
	cases, dir, err := o.examine(fmt.Sprintf("seed%d-rewrites%d", o.seed, families), handlers)
	if err != nil {
		return err
	}
	changed, err := compare.Rewrites(cases)
	if err != nil {
		return err
	}
	compare.PrintGroups(o.out, changed, cases, dir, int(o.groups))
	fmt.Fprintf(o.out, "%d rewrites of %d handlers, %d disagreements (target 0)\n\n", len(handlers)-families, families, len(changed))
	if len(changed) > 0 {
		return errMissed
	}
	return nil
}
