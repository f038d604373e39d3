// Package load is the standalone driver: it turns package patterns into an analysis.
//
// It compiles nothing. The go command supplies the import graph. Each first-party package is
// type-checked in full against only those declarations of its imports that it can reach, so
// packages wait for no one's function bodies, and an edit elsewhere leaves their summaries valid.
package load

import (
	"bytes"
	"context"
	"encoding/gob"
	"runtime"

	"github.com/idemlint/idemlint/internal/cache"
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
func HeapFloor() []byte { return make([]byte, 96<<20) }

// Analyze links the whole module or workspace and returns what concerns the requested packages.
// Code that is unrelated to them and does not load is a Gap; any other such code is an error.
func Analyze(ctx context.Context, req Request) (*writepath.Analysis, error) {
	defer runtime.KeepAlive(HeapFloor())
	p, err := open(ctx, req)
	if err != nil {
		return nil, err
	}
	key := p.analysisKey()
	analysis := &writepath.Analysis{}
	if !p.recall(key, analysis) {
		if p, err = p.summarize(ctx); err != nil {
			return nil, err
		}
		opts, err := p.req.Config.Options()
		if err != nil {
			return nil, err
		}
		p.report(Progress{Stage: Walking})
		analysis = writepath.Analyze(p.summaries(), opts)
		if p.isWhole() && len(analysis.Failures) == 0 && p.schemaKey == DataKey(p.moduleDirs()) {
			p.remember(key, analysis)
		}
		p.cache.Trim()
	}
	p.narrow(analysis)
	analysis.Gaps = append(analysis.Gaps, p.gaps()...)
	return analysis, nil
}

// Summaries returns the summaries that Analyze links, dependencies before their importers.
func Summaries(ctx context.Context, req Request) ([]*summary.Package, error) {
	defer runtime.KeepAlive(HeapFloor())
	p, err := open(ctx, req)
	if err != nil {
		return nil, err
	}
	if p, err = p.summarize(ctx); err != nil {
		return nil, err
	}
	return p.summaries(), nil
}

// recall reads a cached value of plain data into value, which is undefined if it returns false.
func (p *program) recall(key cache.Key, value any) bool {
	data, ok := p.cache.Get(key)
	return ok && gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}

func (p *program) remember(key cache.Key, value any) {
	var data bytes.Buffer
	if p.cache != nil && gob.NewEncoder(&data).Encode(value) == nil {
		p.cache.Put(key, data.Bytes())
	}
}
