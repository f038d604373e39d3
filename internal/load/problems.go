package load

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// maxProblems is how many errors are shown; the compiler shows as many.
const maxProblems = 10

// problem is a reason why a package cannot be analysed.
type problem struct {
	pos  source.Position
	text string
}

func (p problem) Error() string {
	if !p.pos.IsValid() {
		return p.text
	}
	return p.pos.String() + ": " + p.text
}

func problemAt(pos token.Position, text string) problem {
	return problem{source.Position{File: pos.Filename, Line: pos.Line, Column: pos.Column}, text}
}

func startOf(file string) source.Position { return source.Position{File: file, Line: 1, Column: 1} }

func problemsOf(err error) []problem {
	switch err := err.(type) {
	case nil:
		return nil
	case types.Error:
		return []problem{problemAt(err.Fset.Position(err.Pos), err.Msg)}
	case scanner.ErrorList:
		var problems []problem
		for _, e := range err {
			problems = append(problems, problemAt(e.Pos, e.Msg))
		}
		return problems
	}
	return []problem{{text: err.Error()}}
}

var listPosition = regexp.MustCompile(`^(.+):(\d+):(\d+)$`)

func (p *program) listProblem(pkg *listed) problem {
	text := strings.TrimSpace(pkg.Error.Err)
	if m := listPosition.FindStringSubmatch(pkg.Error.Pos); m != nil {
		line, _ := strconv.Atoi(m[2])
		column, _ := strconv.Atoi(m[3])
		return problem{source.Position{File: absolute(p.goCmd.dir, m[1]), Line: line, Column: column}, text}
	}
	if !strings.Contains(text, pkg.ImportPath) {
		text = pkg.ImportPath + ": " + text
	}
	if len(pkg.GoFiles) > 0 {
		return problem{startOf(absolute(pkg.Dir, pkg.GoFiles[0])), text}
	}
	return problem{text: text}
}

// lacksEmbeds reports whether all that is wrong with a package is a go:embed pattern, as where
// a web front end has not been built. Its code can be read all the same.
func (pkg *listed) lacksEmbeds() bool {
	return pkg.Error != nil && len(pkg.GoFiles)+len(pkg.CgoFiles) > 0 && strings.HasPrefix(pkg.Error.Err, "pattern ")
}

// spread returns the packages that satisfy is, and all that import them, directly or not.
func (p *program) spread(is func(*unit) bool) map[*unit]bool {
	set := map[*unit]bool{}
	for _, u := range p.units {
		if is(u) || slices.ContainsFunc(u.deps, func(dep *unit) bool { return set[dep] }) {
			set[u] = true
		}
	}
	return set
}

func (u *unit) isBroken() bool { return len(u.problems) > 0 }

func (p *program) unusable() map[*unit]bool { return p.spread((*unit).isBroken) }

func (p *program) isWhole() bool { return !slices.ContainsFunc(p.units, (*unit).isBroken) }

// failure returns the errors that bear on the request: those in the requested packages, in the
// packages that import them and so may wire them, and in all that any of these import.
func (p *program) failure() error {
	related := p.spread(func(u *unit) bool { return u.requested })
	for _, u := range slices.Backward(p.units) {
		related[u] = related[u] || slices.ContainsFunc(u.importers, func(v *unit) bool { return related[v] })
	}
	var errs []error
	for _, u := range p.units {
		if related[u] {
			for _, problem := range u.problems {
				errs = append(errs, problem)
			}
		}
	}
	if more := len(errs) - maxProblems; more > 0 {
		errs = append(errs[:maxProblems], fmt.Errorf("and %d more errors", more))
	}
	if len(errs) > 0 && isNewer(p.env.GOVERSION) {
		errs = append(errs, needsRebuild("these errors may be false, since the go command is", p.env.GOVERSION))
	}
	return errors.Join(errs...)
}

// gaps describes what was left out without failing the run.
func (p *program) gaps() []writepath.Gap {
	var gaps []writepath.Gap
	add := func(cause problem, format string, u *unit) {
		gaps = append(gaps, writepath.Gap{Pos: cause.pos, Text: fmt.Sprintf(format, u.ImportPath, cause.text)})
	}
	causes := map[*unit]problem{}
	for _, u := range p.units {
		if u.isBroken() {
			causes[u] = u.problems[0]
		} else if i := slices.IndexFunc(u.deps, func(dep *unit) bool { return causes[dep] != problem{} }); i >= 0 {
			causes[u] = causes[u.deps[i]]
		}
		if cause, ok := causes[u]; ok && u.firstParty {
			add(cause, "package %s was not analysed: %s", u)
		} else if u.firstParty && u.lacksEmbeds() {
			add(p.listProblem(u.listed), "the files that package %s embeds were not read: %s", u)
		}
	}
	return gaps
}

// mistakes names the configured first-party modules that the program does not import.
func (p *program) mistakes() []writepath.Note {
	var notes []writepath.Note
	for _, path := range p.req.Config.FirstParty {
		if !slices.ContainsFunc(p.own, func(u *unit) bool { return u.Module != nil && u.Module.Path == path }) {
			text := fmt.Sprintf("first_party names %s, which is not a module that the program imports", path)
			notes = append(notes, writepath.Note{Pos: startOf(p.req.Config.File), Text: text})
		}
	}
	return notes
}
