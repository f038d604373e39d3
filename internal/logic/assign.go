package logic

import "math/bits"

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
	if index == 0 {
		return c
	}
	if s.seen[index] != s.traversal {
		if s.work++; s.work > workBudget {
			panic(ErrTooComplex)
		}
		n := s.nodes[index]
		var result Cond
		switch value, assigned := values(n.variable); {
		case !assigned:
			result = s.node(n.variable, s.rewrite(n.low, values), s.rewrite(n.high, values))
		case value:
			result = s.rewrite(n.high, values)
		default:
			result = s.rewrite(n.low, values)
		}
		s.seen[index], s.rewritten[index] = s.traversal, result
	}
	return s.rewritten[index] ^ c&1
}

// Given returns what is left of c once the variables have their values. The assignment must not use the space.
func (s *Space) Given(c Cond, values Assignment) Cond {
	s.beginTraversal()
	return s.rewrite(c, values)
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
