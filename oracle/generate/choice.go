package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// Axis is one respect in which handlers differ, and Option one way to go on it.
type (
	Axis   string
	Option string
)

// Choices holds the option taken on each axis that shaped a handler.
type Choices map[Axis]Option

// Pairs returns the choices as "axis=option", sorted.
func (c Choices) Pairs() []string {
	var pairs []string
	for _, axis := range slices.Sorted(maps.Keys(c)) {
		pairs = append(pairs, fmt.Sprintf("%s=%s", axis, c[axis]))
	}
	return pairs
}

func (c Choices) String() string { return strings.Join(c.Pairs(), " ") }

// ParseChoices reads what Choices.String writes.
func ParseChoices(text string) Choices {
	choices := Choices{}
	for pair := range strings.FieldsSeq(text) {
		axis, option, _ := strings.Cut(pair, "=")
		choices[Axis(axis)] = Option(option)
	}
	return choices
}

type option[T any] struct {
	name   Option
	weight int
	value  T
}

type axis[T any] struct {
	name    Axis
	options []option[T]
}

// only leaves out the options that would not compile or run in the code at hand.
func (a axis[T]) only(fits func(T) bool) axis[T] {
	a.options = slices.DeleteFunc(slices.Clone(a.options), func(o option[T]) bool { return !fits(o.value) })
	return a
}

// chooser settles an axis when the code first depends on it, so that no idle choice makes two handlers differ.
type chooser struct {
	given Choices
	// Without a source of randomness, an axis that is not given takes its first option.
	random *rand.Rand
	made   Choices
}

func (a axis[T]) pick(c *chooser) T {
	taken := a.options[0]
	if i := slices.IndexFunc(a.options, func(o option[T]) bool { return o.name == c.given[a.name] }); i >= 0 {
		taken = a.options[i]
	} else if c.random != nil {
		total := 0
		for _, o := range a.options {
			if total += o.weight; c.random.IntN(total) < o.weight {
				taken = o
			}
		}
	}
	c.made[a.name] = taken.name
	return taken.value
}
