package load

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/moduletest"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/writepath"
)

const goMod = "-- go.mod --\nmodule shop\n\ngo 1.27\n"

// A project is a folder with a cache of its own, analysed by an engine that gives each package one entry.
type project struct {
	*testing.T
	dir string
	// These describe the last run: what the engine was given, if it ran, and how many packages were lowered.
	linked  []*summary.Package
	lowered int
}

func newProject(t *testing.T, archive string) *project {
	p := &project{T: t, dir: moduletest.New(t, archive)}
	t.Setenv(cache.Variable, t.TempDir())
	t.Cleanup(func() { analyze = writepath.Analyze })
	analyze = func(pkgs []*summary.Package, _ writepath.Options) *writepath.Analysis {
		p.linked = pkgs
		a := &writepath.Analysis{}
		for _, pkg := range pkgs {
			a.Entries = append(a.Entries, writepath.Entry{Name: pkg.Path, Packages: []string{pkg.Path}})
		}
		return a
	}
	return p
}

func (p *project) write(archive string) { moduletest.Write(p.T, p.dir, archive) }

func (p *project) run(req Request) (*writepath.Analysis, error) {
	p.linked, p.lowered = nil, 0
	req.Dir = absolute(p.dir, req.Dir)
	req.Progress = func(progress Progress) { p.lowered = max(p.lowered, progress.Total) }
	return Analyze(p.Context(), req)
}

// reports checks which packages a run reports on, by the last elements of their paths.
func (p *project) reports(req Request, want string) *writepath.Analysis {
	p.Helper()
	a, err := p.run(req)
	must(p.T, err)
	var got []string
	for _, entry := range a.Entries {
		got = append(got, path.Base(entry.Name))
	}
	if slices.Sort(got); strings.Join(got, " ") != want {
		p.Errorf("%v in %q reports on %v, want %s", req.Patterns, req.Dir, got, want)
	}
	return a
}

func (p *project) fails(req Request, want ...string) string {
	p.Helper()
	_, err := p.run(req)
	if err == nil {
		p.Fatalf("no error, want one with %q", want)
	}
	for _, part := range want {
		if !strings.Contains(err.Error(), part) {
			p.Errorf("the error lacks %q: %v", part, err)
		}
	}
	return err.Error()
}

func (p *project) summary(path string) *summary.Package {
	p.Helper()
	i := slices.IndexFunc(p.linked, func(pkg *summary.Package) bool { return pkg.Path == path })
	if i < 0 {
		p.Fatalf("%s was not linked", path)
	}
	return p.linked[i]
}

func patterns(list ...string) Request { return Request{Patterns: list} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
