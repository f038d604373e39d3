package logic

import (
	"math"
	"math/bits"
)

// Assignment gives some variables a value.
type Assignment func(Var) (value, assigned bool)

// Values is an Assignment written out.
type Values map[Var]bool

// Of is the Assignment.
func (v Values) Of(variable Var) (value, assigned bool) {
	value, assigned = v[variable]
	return value, assigned
}

func (s *Space) beginTraversal() {
	s.traversal++
	if missing := len(s.nodes) - len(s.seen); missing > 0 {
		s.seen = append(s.seen, make([]uint32, missing)...)
		s.rewritten = append(s.rewritten, make([]Cond, missing)...)
	}
}

func (s *Space) rewrite(c Cond, values Assignment) Cond {
	index := c >> 1
	if index == 0 || s.levels[s.Top(c)] < s.floor {
		return c
	}
	if s.seen[index] != s.traversal {
		result := s.assign(index, values, func(part Cond) Cond { return s.rewrite(part, values) })
		s.seen[index], s.rewritten[index] = s.traversal, result
	}
	return s.rewritten[index] ^ c&1
}

// assign returns what is left of a node, given what is left of its parts.
func (s *Space) assign(index Cond, values Assignment, left func(Cond) Cond) Cond {
	s.spend()
	n := s.nodes[index]
	switch value, assigned := values(n.variable); {
	case !assigned:
		return s.node(n.variable, left(n.low), left(n.high))
	case value:
		return left(n.high)
	}
	return left(n.low)
}

// Given returns what is left of c once the variables have their values. The assignment must not use the space.
func (s *Space) Given(c Cond, values Assignment) Cond {
	s.beginTraversal()
	s.floor = 0
	return s.rewrite(c, values)
}

// With is Given for values that are written out, and does not look below the lowest of them.
func (s *Space) With(c Cond, values Values) Cond {
	s.beginTraversal()
	s.floor = math.MaxUint64
	for v := range values {
		s.floor = min(s.floor, s.levels[v])
	}
	return s.rewrite(c, values.Of)
}

// Support returns the variables that c depends on, earliest first.
func (s *Space) Support(c Cond) []Var {
	s.beginTraversal()
	present := make([]uint64, len(s.levels)/64+1)
	for work := []Cond{c}; len(work) > 0; {
		index := work[len(work)-1] >> 1
		work = work[:len(work)-1]
		if index != 0 && s.seen[index] != s.traversal {
			s.seen[index] = s.traversal
			n := s.nodes[index]
			present[n.variable/64] |= 1 << (n.variable % 64)
			work = append(work, n.low, n.high)
		}
	}
	var found []Var
	for i, word := range present {
		for ; word != 0; word &= word - 1 {
			found = append(found, Var(64*i+bits.TrailingZeros64(word)))
		}
	}
	return found
}

// Forget returns the condition under which some values of the chosen variables make c hold.
func (s *Space) Forget(c Cond, chosen func(Var) bool) Cond {
	done := map[Cond]Cond{False: False, True: True}
	var forget func(Cond) Cond
	forget = func(c Cond) Cond {
		result, ok := done[c]
		if !ok {
			v := s.Top(c)
			low, high := s.split(c, v)
			if low, high = forget(low), forget(high); chosen(v) {
				result = s.Or(low, high)
			} else {
				result = s.node(v, low, high)
			}
			done[c] = result
		}
		return result
	}
	return forget(c)
}

// Restriction is Given for many conditions under one assignment, and shares the work between them.
// Its assignment may use the space, and is asked only about the variables that still matter.
type Restriction struct {
	space  *Space
	values Assignment
	done   map[Cond]Cond
	// base answers for the nodes before fresh, on which it agrees.
	base  *Restriction
	fresh uint32
}

// Restrict returns a restriction, which holds until the next Rewind.
func (s *Space) Restrict(values Assignment) *Restriction {
	return &Restriction{space: s, values: values, done: map[Cond]Cond{}}
}

// Except returns a restriction whose assignment differs from r's only from the earliest of some variables on.
func (r *Restriction) Except(changed Values, values Assignment) *Restriction {
	out := r.space.Restrict(values)
	out.base, out.fresh = r, math.MaxUint32
	for v := range changed {
		out.fresh = min(out.fresh, r.space.literals[v])
	}
	return out
}

// Of returns what is left of c.
func (r *Restriction) Of(c Cond) Cond {
	if c>>1 == 0 {
		return c
	}
	if uint32(c>>1) < r.fresh {
		return r.base.Of(c)
	}
	result, ok := r.done[c&^1]
	if !ok {
		result = r.space.assign(c>>1, r.values, r.Of)
		r.done[c&^1] = result
	}
	return result ^ c&1
}
