package compare

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/idemlint/idemlint/oracle/analyser"
)

// Print writes up to limit groups for each kind of disagreement, then the figures. The handlers are in dir.
func (s *Score) Print(out io.Writer, dir string, limit int) {
	PrintGroups(out, s.Disagreements, s.cases, dir, limit)

	survive, fail, reported := map[analyser.Verdict]int{}, map[analyser.Verdict]int{}, map[analyser.Verdict]int{}
	for _, c := range s.cases {
		verdict := c.verdict()
		if c.Outcome.Survives() {
			survive[verdict]++
			continue
		}
		fail[verdict]++
		if len(c.Findings) > 0 {
			reported[verdict]++
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "verdict\tsurvive\tfail\tof those, with a finding")
	for _, verdict := range worstFirst {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\n", verdict, survive[verdict], fail[verdict], reported[verdict])
	}
	table.Flush()

	fmt.Fprintf(out, "\n%d handlers, %d runs, %d disagreements\n", s.Handlers, s.Runs, len(s.Disagreements))
	fmt.Fprintf(out, "wrongly idempotent:          %d (target 0)\n", s.WronglyIdempotent)
	fmt.Fprintf(out, "findings borne out:          %s (target %d%%)\n", share(s.BorneOut, s.Findings), findingsTarget)
	fmt.Fprintf(out, "survivors called idempotent: %s (target %d%%)\n", share(s.Recognised, s.Survivors), survivorsTarget)
	fmt.Fprintf(out, "effects not in the receipt:  %d (target 0)\n", s.Unlisted)
}

func share(part, whole int) string {
	if whole == 0 {
		return "0 of 0"
	}
	return fmt.Sprintf("%d of %d, %.2f%%", part, whole, 100*float64(part)/float64(whole))
}

// PrintGroups writes disagreements among the cases by kind and shared choices, with the shortest example of each group.
func PrintGroups(out io.Writer, disagreements []Disagreement, cases []*Case, dir string, limit int) {
	byKind := map[string][]Disagreement{}
	for _, d := range disagreements {
		byKind[d.Kind] = append(byKind[d.Kind], d)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		fmt.Fprintf(out, "%s: %d\n", kind, len(byKind[kind]))
		found, rest := groups(byKind[kind], cases, limit)
		for _, g := range found {
			example := slices.MinFunc(g.members, func(a, b Disagreement) int { return cmp.Compare(a.Case.size(), b.Case.size()) })
			pos := example.Pos
			if !filepath.IsAbs(pos) {
				pos = filepath.Join(dir, pos)
			}
			fmt.Fprintf(out, "  %d of %d with %s\n", len(g.members), len(g.members)+g.spared, cmp.Or(strings.Join(g.shared, " "), "any choices"))
			fmt.Fprintf(out, "    %s: %s\n", pos, cmp.Or(example.Detail, string(example.Case.verdict())))
			fmt.Fprintf(out, "    runs: %s\n    choices: %s\n", describe(example.Case.Outcome), example.Case.Choices)
		}
		if rest > 0 {
			fmt.Fprintf(out, "  and %d more\n", rest)
		}
		fmt.Fprintln(out)
	}
}

func (c *Case) size() (n int) {
	for _, code := range c.Files {
		n += len(code)
	}
	return n
}
