package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A state is what the caches hold when a tool starts.
type state string

const (
	cold      state = "cold"      // nothing
	built     state = "built"     // compiled packages
	edit      state = "edit"      // all from a run before one function was added
	unchanged state = "unchanged" // all from the same run
)

var states = []state{cold, built, edit, unchanged}

// A sample is one run. Its memory is the peak of the largest process.
type sample struct {
	wall, cpu time.Duration
	bytes     int64
}

// A bench is a copy of a module and the caches that go with it.
type bench struct {
	module, tags string
	// caches is what tools use; prepared is the build cache that "built" starts from.
	caches, prepared string
	isCompiled       bool
	edited           editTarget
}

func newBench(ctx context.Context, folder, scratch, tags string) (*bench, error) {
	b := &bench{
		module: filepath.Join(scratch, "module"), tags: tags,
		caches: filepath.Join(scratch, "caches"), prepared: filepath.Join(scratch, "prepared"),
	}
	if err := os.CopyFS(b.module, os.DirFS(folder)); err != nil {
		return nil, fmt.Errorf("copying %s: %w", folder, err)
	}
	if err := os.Mkdir(b.prepared, 0o777); err != nil {
		return nil, err
	}
	var listing bytes.Buffer
	if _, err := b.run(ctx, b.prepared, &listing, "go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,Imports,DepOnly", "./..."); err != nil {
		return nil, err
	}
	var err error
	b.edited, err = mostImported(&listing)
	return b, err
}

// measure returns a row for each state, as far as the tool runs.
func (b *bench) measure(ctx context.Context, t tool, states []state, runs int) (rows []row, err error) {
	defer func() { err = errors.Join(err, b.edited.restore()) }()
	warm := false
	for _, s := range states {
		samples := make([]sample, runs)
		for i := range samples {
			if err := b.enter(ctx, t, s, warm); err != nil {
				return rows, err
			}
			if samples[i], err = b.run(ctx, b.caches, io.Discard, t.command...); err != nil {
				return rows, err
			}
			warm = true
		}
		slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.wall, b.wall) })
		rows = append(rows, row{s, t.name, samples[runs/2]})
	}
	return rows, nil
}

// enter sets up a state. The caches are warm if they are left from a run of the same tool.
func (b *bench) enter(ctx context.Context, t tool, s state, warm bool) error {
	switch {
	case s == cold:
		return os.RemoveAll(b.caches)
	case s == built:
		return b.startFromBuilt(ctx, t)
	case !warm:
		if err := b.startFromBuilt(ctx, t); err != nil {
			return err
		}
		if _, err := b.run(ctx, b.caches, io.Discard, t.command...); err != nil {
			return err
		}
	}
	if s == edit {
		return b.edited.addFunction()
	}
	return nil
}

func (b *bench) startFromBuilt(ctx context.Context, t tool) error {
	if !t.fromSource && !b.isCompiled {
		// With the tests, which go vet checks too.
		if _, err := b.run(ctx, b.prepared, io.Discard, "go", "list", "-e", "-export", "-deps", "-test", "./..."); err != nil {
			return err
		}
		b.isCompiled = true
	}
	if err := os.RemoveAll(b.caches); err != nil {
		return err
	}
	// go vet keeps its results in the build cache, so each run gets its own. Links make that cheap.
	return fs.WalkDir(os.DirFS(b.prepared), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(b.caches, name), 0o777)
		}
		return os.Link(filepath.Join(b.prepared, name), filepath.Join(b.caches, name))
	})
}

func (b *bench) run(ctx context.Context, caches string, stdout io.Writer, command ...string) (sample, error) {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir = b.module
	cmd.Env = append(cmd.Environ(),
		"GOCACHE="+filepath.Join(caches, "go"), "GOCACHEPROG=",
		"IDEMLINT_CACHE="+filepath.Join(caches, "idemlint"),
		"STATICCHECK_CACHE="+filepath.Join(caches, "staticcheck"),
		"GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false -tags="+b.tags)
	var messages bytes.Buffer
	cmd.Stdout, cmd.Stderr = stdout, &messages
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if err != nil && cmd.ProcessState.ExitCode() != findingsExit {
		return sample{}, fmt.Errorf("%s: %w\n%.2000s", strings.Join(command, " "), err, &messages)
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return sample{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak}, nil
}
