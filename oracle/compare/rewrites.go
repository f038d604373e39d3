package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/oracle/generate"
)

// Rewrites takes the families of generate.Family, one after another, and returns each rewrite that changed
// an answer. It is an error for a rewrite to change what the runs show: the generator is then at fault.
func Rewrites(cases []*Case) ([]Disagreement, error) {
	var changed []Disagreement
	for family := range slices.Chunk(cases, 1+len(generate.Rewrites)) {
		before := family[0]
		if before.verdict() == noPath {
			changed = append(changed, Disagreement{Kind: "the receipt has no path to rewrite", Case: before, Pos: before.Effect})
		}
		for i, rewrite := range generate.Rewrites {
			after := family[1+i]
			if before.behaviour() != after.behaviour() {
				return nil, fmt.Errorf("%q changes behaviour: %s %s, but %s %s",
					rewrite.Name, before.Name(), describe(before.Outcome), after.Name(), describe(after.Outcome))
			}
			if before.gist() != after.gist() {
				detail := fmt.Sprintf("%s, but %s at %s", after.gist(), before.gist(), before.Effect)
				changed = append(changed, Disagreement{fmt.Sprintf("%q changes the answer", rewrite.Name), after, after.Effect, detail})
			}
		}
	}
	return changed, nil
}

// behaviour is the outcome without the handler's name, which shows in those of its tables.
func (c *Case) behaviour() string {
	return fmt.Sprint(c.Outcome.Runs, strings.ReplaceAll(describe(c.Outcome), c.Name(), ""))
}

// gist is the answers without their names and positions.
func (c *Case) gist() string {
	var paths, findings []string
	for _, p := range c.Paths {
		paths = append(paths, fmt.Sprintf("%s to %s is %s", p.Entry.Kind, p.Effect.Kind, p.Verdict))
	}
	for _, f := range c.Findings {
		findings = append(findings, fmt.Sprintf("%s (%s)", f.Rule, claimOf(f)))
	}
	slices.Sort(paths)
	slices.Sort(findings)
	return "[" + strings.Join(append(slices.Compact(paths), findings...), "; ") + "]"
}
