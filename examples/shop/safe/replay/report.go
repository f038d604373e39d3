package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/examples/shop/safe/effects"
)

// A Report counts a replay's effects: those performed, and those suppressed by reason.
type Report map[Line]int

// A Line is one outcome of one effector.
type Line struct {
	Effector effects.Name
	Outcome  effects.Outcome
}

func (r Report) String() string {
	var lines []string
	for line, count := range r {
		lines = append(lines, fmt.Sprintf("  %s: %d %s\n", line.Effector, count, line.Outcome))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}
