package machine

import (
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// The error that a harmless call returns is taken to be nil when nothing goes wrong. That must not hold
// for a library that makes errors: a handler's refusal would pass for its success.

var (
	errorPackages = catalog.Phrases{"errors", "errs", "errorx", "xerrors", "gerror", "terrors", "stacktrace", "tracerr", "oops", "eris", "merry", "fault", "multierr", "^ status $"}
	makingVerbs   = catalog.Phrases{"^ new*", "^ error $", "^ errorf $"}
	joiningVerbs  = catalog.Phrases{"^ append $", "^ combine*", "^ compose $", "^ join $"}
)

// errorMaker models the functions by which a library of errors makes, wraps or joins them.
func (m *Machine) errorMaker(c *call) *term.Term {
	if results := c.sig.Results(); len(results) != 1 || !results[0].IsError() || c.Standard() || !errorPackages.In(packageName(c.Package)) {
		return nil
	}
	causes := m.errorsGiven(c)
	switch {
	case joiningVerbs.In(c.Name):
		some := logic.False
		for _, cause := range causes {
			some = m.or(some, m.isNil(cause).Not())
		}
		return m.choose(some, m.newError(causes...), term.Nil)
	case makingVerbs.In(c.Name):
		return m.newError(causes...)
	case len(causes) > 0 && (c.recv == nil || strings.HasPrefix(c.Name, "Wrap")):
		return m.wrapError("", causes...)
	}
	return nil
}

func packageName(importPath string) string { return path.Base(catalog.Unversioned(importPath)) }

func (m *Machine) errorsGiven(c *call) (errs []*term.Term) {
	for i, t := range c.sig.Params() {
		if t.IsError() {
			errs = append(errs, c.arg(i))
		} else if t.Kind == summary.Slice && t.Elem().IsError() {
			errs = append(errs, m.elements(c.arg(i))...)
		}
	}
	return errs
}

// classifiesError reports whether a function says yes or no of an error. What it tests decides a retry.
func classifiesError(sig *program.Type) bool {
	return len(sig.Results()) == 1 && sig.Results()[0].Kind == summary.Bool && slices.ContainsFunc(sig.Params(), (*program.Type).IsError)
}
