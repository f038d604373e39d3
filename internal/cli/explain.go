package cli

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/idemlint/idemlint/analyzers"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/output"
	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/report"
)

var explainCommand = &command{
	name:    "explain",
	args:    "[RULE-OR-PATH-ID]",
	summary: "describe a rule, or show one path's evidence",
	about: `Prints a rule's documentation, or all the evidence for one write path. A path's id
is in the receipt and in the output of -v; its first letters are enough. With no
argument it lists the rules.`,
	define: func(*flag.FlagSet) action { return (*session).explain },
}

// These two are names that findings have, though no rule reports them.
var (
	directiveRule = &rule.Rule{Name: findings.Directive, Doc: `Reports a directive or a configured symbol that is malformed or matches nothing.

A comment such as ` + "`//idemlint:accept`" + ` that has no effect misleads its reader, and can hide a later fault.
Mend it or remove it. It cannot be switched off or recorded in a baseline.
`}
	unknownRule = &rule.Rule{Name: "unknown", Doc: `Reports, with -strict, a path on which the second delivery's effect is unknown.

A call on the path could not be followed, or a statement could not be read. ` + "`idemlint explain PATH-ID`" + ` says which.
` + "`idemlint -v`" + ` prints the lines of configuration that would say what such a call does.
`}
)

func documented() []*rule.Rule {
	return slices.Concat(analyzers.Rules(), []*rule.Rule{directiveRule, unknownRule})
}

var pathID = regexp.MustCompile(`^[0-9a-fA-F]+$`)

func (s *session) explain(args []string) error {
	if len(args) > 1 {
		return misuse("explain takes one rule or path id")
	}
	if len(args) == 0 {
		table := tabwriter.NewWriter(s.stdout, 0, 0, 2, ' ', 0)
		for _, r := range documented() {
			fmt.Fprintf(table, "%s\t%s\n", r.Name, output.Summary(r.Doc))
		}
		return table.Flush()
	}
	for _, r := range documented() {
		if r.Name == args[0] {
			_, err := fmt.Fprintf(s.stdout, "%s: %s\n", r.Name, strings.TrimSpace(r.Doc))
			return err
		}
	}
	if !pathID.MatchString(args[0]) {
		return misuse("%q is neither a path id nor a rule; the rules are %s", args[0], strings.Join(config.RuleNames, ", "))
	}
	st, current, err := s.receipt(wholeProject)
	if err != nil {
		return err
	}
	path, err := receipt.Find(current, args[0])
	if err != nil {
		return err
	}
	if err := report.WritePath(s.stdout, current, path); err != nil {
		return err
	}
	return s.failures(st)
}
