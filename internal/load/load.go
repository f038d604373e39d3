// Package load is the standalone driver: it turns package patterns into an analysis.
//
// It compiles nothing. The go command supplies the import graph. Each first-party package is
// type-checked in full against only those declarations of its imports that it can reach, so
// packages wait for no one's function bodies, and an edit elsewhere leaves their summaries valid.
package load

import (
	"context"
	"runtime"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/writepath"
)

// Request says what to analyse.
type Request struct {
	// Dir is the working directory; empty means the process's own.
	Dir string
	// Patterns choose the packages to report on, "./..." if there are none.
	Patterns []string
	// Tags are build tags, separated by commas.
	Tags string
	// Config may be nil for the defaults.
	Config *config.Config
	// Progress, if set, is called as work advances, by one goroutine at a time.
	Progress func(Progress)
}

// Progress says how far a run is. Total is zero for a stage that cannot be counted.
type Progress struct {
	Stage       Stage
	Done, Total int
}

// Stage is a part of a run, worded for a status line.
type Stage string

const (
	Listing  Stage = "listing packages"
	Checking Stage = "reading packages"
	Walking  Stage = "following write paths"
)

// HeapFloor returns memory to keep alive and never touch. It takes up no RAM, but the collector
// counts it, and so runs seldom while the heap is small and at the usual pace once it is large.
func HeapFloor() []byte { return make([]byte, 64<<20) }

// analyze is the engine. Tests of this driver replace it.
var analyze = writepath.Analyze

// Analyze links the whole module or workspace and returns what concerns the requested packages.
// Code that is unrelated to them and does not load is a Gap; any other such code is an error.
func Analyze(ctx context.Context, req Request) (*writepath.Analysis, error) {
	defer runtime.KeepAlive(HeapFloor())
	var analysis *writepath.Analysis
	p, err := prepare(ctx, req, func(p *program) bool {
		if p.isWhole() {
			analysis = recall[writepath.Analysis](p.cache, p.analysisKey)
		}
		return analysis != nil
	})
	if err != nil {
		return nil, err
	}
	if analysis == nil {
		defer p.commit()
		if analysis, err = p.walk(); err != nil {
			return nil, err
		}
	}
	p.narrow(analysis)
	analysis.Gaps = append(analysis.Gaps, p.gaps()...)
	analysis.Mistakes = append(analysis.Mistakes, p.mistakes()...)
	return analysis, nil
}

// Summaries returns the summaries that Analyze links, dependencies before their importers.
func Summaries(ctx context.Context, req Request) ([]*summary.Package, error) {
	defer runtime.KeepAlive(HeapFloor())
	p, err := prepare(ctx, req, func(*program) bool { return false })
	if err != nil {
		return nil, err
	}
	p.commit()
	return p.summaries(), nil
}

// prepare lists the packages and, unless that is enough, gives each sound first-party one its summary.
func prepare(ctx context.Context, req Request, enough func(*program) bool) (*program, error) {
	p, err := open(ctx, req)
	if err != nil {
		return nil, err
	}
	for !enough(p) {
		if p.summarize(ctx); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		next := p.withMoreCgo(ctx)
		if next == nil {
			break
		}
		p = next
	}
	if err := p.failure(); err != nil {
		p.commit()
		return nil, err
	}
	return p, nil
}

// walk runs the engine. Its result takes the stored form even with no cache, so that all runs agree.
func (p *program) walk() (*writepath.Analysis, error) {
	opts, err := p.req.Config.Options()
	if err != nil {
		return nil, err
	}
	p.report(Progress{Stage: Walking})
	data, analysis := encode(analyze(p.summaries(), opts)), &writepath.Analysis{}
	if err := decode(data, analysis); err != nil {
		return nil, err
	}
	if p.isWhole() && len(analysis.Failures) == 0 {
		p.remember(p.analysisKey, data)
	}
	return analysis, nil
}
