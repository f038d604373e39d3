package cli

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/output"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/writepath"
)

var checkCommand = &command{
	args: "[packages]",
	about: `idemlint finds what goes wrong when a message, webhook or job is delivered twice:
a second charge, a second email, a lost event. It follows each handler to its
effects and checks the guard in between. Packages are ./... by default.`,
	define: func(flags *flag.FlagSet) action {
		c := &check{}
		flags.StringVar(&c.format, "format", "", "print findings as `form`: text (default), json, sarif, github or gitlab")
		flags.BoolVar(&c.json, "json", false, "print the JSON of go/analysis drivers, and exit with 0 despite findings")
		flags.BoolVar(&c.verbose, "v", false, "show each finding's routes, and the calls that were not followed")
		flags.BoolVar(&c.strict, "strict", false, "also report the paths whose verdict is unknown")
		flags.StringVar(&c.since, "new-from-rev", "", "report only the findings brought in since the git revision `rev`")
		flags.BoolVar(&c.fix, "fix", false, "apply the fixes that are certain")
		flags.BoolVar(&c.diff, "diff", false, "with -fix, print the fixes as a patch and change nothing")
		flags.BoolVar(&c.version, "version", false, "print the version")
		return c.run
	},
}

// check is the command without a name, which reports findings.
type check struct {
	format, since                             string
	json, verbose, strict, fix, diff, version bool
}

// selection is the findings to print, and an account of those held back.
type selection struct {
	findings       []rule.Finding
	known, earlier int
	stale          []baseline.Entry
}

func (c *check) validate() error {
	if c.json {
		if c.format = cmp.Or(c.format, "json"); c.format != "json" {
			return misuse("-json and -format=%s exclude each other", c.format)
		}
	}
	c.format = cmp.Or(c.format, "text")
	switch {
	case output.Formats[c.format] == nil:
		return misuse("unknown format %q; the formats are %s", c.format, strings.Join(slices.Sorted(maps.Keys(output.Formats)), ", "))
	case c.diff && !c.fix:
		return misuse("-diff needs -fix")
	case c.diff && c.format != "text":
		return misuse("-diff prints a patch, not %s", c.format)
	}
	return nil
}

func (c *check) run(s *session, patterns []string) error {
	if c.version {
		_, err := fmt.Fprintln(s.stdout, versionLine())
		return err
	}
	if err := c.validate(); err != nil {
		return err
	}
	st, err := s.study(patterns...)
	if err != nil {
		if len(patterns) > 0 && !strings.ContainsAny(patterns[0], `./\`) && strings.Contains(err.Error(), patterns[0]) {
			err = fmt.Errorf("%w\n%q is not a command either; a folder is written ./%[2]s", err, patterns[0])
		}
		return err
	}
	chosen, err := c.choose(s, st)
	if err != nil {
		return err
	}
	printed, w := chosen.findings, s.stdout
	if c.diff {
		if printed, err = s.printFixes(chosen.findings); err != nil {
			return err
		}
		w = s.stderr
	} else if c.fix {
		if changed, err := s.applyFixes(chosen.findings); err != nil {
			return err
		} else if changed {
			// Lines have moved, and a mended key can bring the next fault to light.
			c.fix = false
			return c.run(s, patterns)
		}
	}
	err = output.Formats[c.format](w, output.Run{
		Findings: printed, Failures: st.asFindings("", st.analysis.Failures), Rules: documented(), Version: version(),
		Dir: s.dir, Repository: cmp.Or(config.Above(s.dir, ".git"), st.cfg.Root), Routes: c.verbose, Colour: wantsColour(w),
	})
	if err != nil {
		return err
	}
	s.printCoverage(st, chosen, c.verbose)
	if err := s.failures(st); err != nil {
		return err
	}
	if len(chosen.findings) > 0 && !c.json {
		return errFindings
	}
	return nil
}

// choose applies the baseline and -new-from-rev.
func (c *check) choose(s *session, st *study) (selection, error) {
	known, err := baseline.Load(st.cfg.Root)
	if err != nil {
		return selection{}, err
	}
	all := st.reportable(c.strict)
	var chosen selection
	chosen.findings, chosen.stale = known.Filter(all)
	chosen.known = len(all) - len(chosen.findings)
	// An entry is known to be stale only if this run would have come upon its finding.
	chosen.stale = slices.DeleteFunc(chosen.stale, func(e baseline.Entry) bool {
		return !st.whole || e.Rule == unknownRule.Name && !c.strict
	})
	if c.since != "" && len(chosen.findings) > 0 {
		before, err := s.findingsAt(c.since, st.cfg, c.strict)
		if err != nil {
			return selection{}, fmt.Errorf("-new-from-rev: %w", err)
		}
		// Both filters see all findings, so that one old finding cannot excuse two.
		added, _ := before.Filter(all)
		fresh := len(chosen.findings)
		chosen.findings = slices.DeleteFunc(slices.Clone(chosen.findings), func(f rule.Finding) bool {
			return !slices.ContainsFunc(added, func(g rule.Finding) bool { return f.Pos == g.Pos && f.Rule == g.Rule })
		})
		chosen.earlier = fresh - len(chosen.findings)
	}
	return chosen, nil
}

// reportable returns all that fails a run which has no baseline.
func (st *study) reportable(strict bool) []rule.Finding {
	all := slices.Concat(st.result.Findings, st.asFindings(findings.Directive, slices.Concat(st.result.Mistakes, st.result.Unmatched)))
	if strict {
		all = append(all, st.unknowns()...)
	}
	findings.Sort(all)
	return all
}

// unknowns returns a finding for each effect that has a path whose verdict is unknown.
func (st *study) unknowns() []rule.Finding {
	var all []rule.Finding
	index := map[writepath.Effect]int{}
	for _, path := range st.analysis.Paths {
		if path.Verdict != writepath.Unknown || st.cfg.Excludes(path.Effect.Pos.File) {
			continue
		}
		if i, seen := index[path.Effect]; seen {
			all[i].Paths = append(all[i].Paths, path)
			continue
		}
		index[path.Effect] = len(all)
		f := rule.Finding{Rule: unknownRule.Name, Pos: path.Effect.Pos, Paths: []*writepath.Path{path}}
		f.Message = fmt.Sprintf("what a second delivery to %s does to the %s is unknown; idemlint explain %s says why", path.Entry.Name, path.Effect.What, path.ID)
		if len(path.Route) > 0 {
			last := path.Route[len(path.Route)-1]
			f.Func, f.Package = last.Func, last.Package
		}
		all = append(all, f)
	}
	return all
}
