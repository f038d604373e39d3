package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/idemlint/idemlint/analyzers"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/load"
	"github.com/idemlint/idemlint/internal/output"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// session is one run of the command, with the flags that all subcommands have.
type session struct {
	ctx                   context.Context
	stdout, stderr        io.Writer
	dir, tags, configFile string
}

// study is an analysed project.
type study struct {
	cfg *config.Config
	// whole is set where the patterns leave out no package.
	whole    bool
	analysis *writepath.Analysis
	result   findings.Result
}

// wholeProject is the pattern for every package of the module or workspace, from any folder in it.
const wholeProject = "work"

// study analyses the packages, or all below the working directory if there are none.
func (s *session) study(patterns ...string) (*study, error) {
	cfg, err := config.Load(s.dir, s.configFile)
	if err != nil {
		return nil, err
	}
	return s.studyIn(s.dir, cfg, orBelow(patterns))
}

func orBelow(patterns []string) []string {
	if len(patterns) == 0 {
		return []string{"./..."}
	}
	return patterns
}

func (s *session) studyIn(dir string, cfg *config.Config, patterns []string) (*study, error) {
	progress := startProgress(s.stderr)
	defer progress.stop()
	analysis, err := load.Analyze(s.ctx, load.Request{Dir: dir, Patterns: patterns, Tags: s.tags, Config: cfg, Progress: progress.set})
	if err != nil {
		return nil, err
	}
	for i, failure := range analysis.Failures {
		if strings.EqualFold(filepath.Ext(failure.Pos.File), ".sql") {
			analysis.Failures[i].Pos = source.Position{} // its text names the file, which must not be read for an excerpt
		}
	}
	whole := slices.Contains(patterns, wholeProject) || dir == cfg.Root && slices.Contains(patterns, "./...")
	if whole {
		analysis.Mistakes = append(analysis.Mistakes, cfg.UnusedWindows(analysis.Entries)...)
	}
	return &study{cfg, whole, analysis, findings.Settle(analysis, analyzers.Rules(), cfg)}, nil
}

// failures prints where the analysis failed, and returns the error that must end the run.
func (s *session) failures(st *study) error {
	blame := "" // a file that cannot be read is a failure too
	for _, note := range st.analysis.Failures {
		if s.note(note); strings.HasPrefix(note.Text, "internal error") {
			blame = "; this is a fault of idemlint's"
		}
	}
	if n := len(st.analysis.Failures); n > 0 {
		return fmt.Errorf("the analysis failed in %s, so the result is incomplete%s", count(n, "place"), blame)
	}
	return nil
}

func (s *session) note(note writepath.Note) {
	if note.Pos.IsValid() {
		s.say("%s: %s", output.Relative(s.dir, note.Pos), note.Text)
	} else {
		s.say("%s", note.Text)
	}
}

// say prints one line on standard error.
func (s *session) say(format string, args ...any) {
	fmt.Fprintln(s.stderr, output.Printable(fmt.Sprintf(format, args...)))
}

// resolve makes a file name from the command line absolute.
func (s *session) resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

func (s *session) relative(file string) string {
	return output.Relative(s.dir, source.Position{File: file}).File
}

// asFindings gives notes the form of findings. A note with no place stands on the configuration.
func (st *study) asFindings(name string, notes []writepath.Note) []rule.Finding {
	var all []rule.Finding
	for _, note := range notes {
		if !note.Pos.IsValid() || note.Pos.File == st.cfg.File {
			note.Pos = st.cfg.Locate(note.Text)
		}
		all = append(all, rule.Finding{Rule: name, Pos: note.Pos, Package: importPath(filepath.Dir(note.Pos.File)), Message: note.Text})
	}
	return all
}

// importPath names a folder's package. Outside a module that is what the go command calls it.
func importPath(dir string) string {
	module := config.Above(dir, "go.mod")
	text, err := os.ReadFile(filepath.Join(module, "go.mod"))
	if module == "" || err != nil {
		return "command-line-arguments"
	}
	return path.Join(modfile.ModulePath(text), filepath.ToSlash(dir[len(module):]))
}
