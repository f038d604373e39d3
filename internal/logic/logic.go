// Package logic holds conditions over yes-or-no variables as binary decision diagrams,
// so that routes can be merged at every join and still be told apart afterwards.
package logic

import (
	"errors"
	"math"
	"slices"
)

// Cond is a condition. Equal conditions of one Space are equal values.
type Cond uint32

// The low bit of a Cond negates the node that the other bits index.
const (
	False Cond = 0
	True  Cond = 1
)

// Not negates c.
func (c Cond) Not() Cond { return c ^ 1 }

// Of returns True or False.
func Of(b bool) Cond {
	if b {
		return True
	}
	return False
}

// Var numbers a variable, from 1.
type Var int32

// ErrTooComplex is what a Space panics with when it outgrows its budget.
var ErrTooComplex = errors.New("its conditions are too complex")

const (
	nodeBudget = 1 << 20
	workBudget = 12_000_000
)

// node is a test of one variable. It is listed under the newest of its parts, its anchor, so that
// looking for it touches memory that has just been used.
type node struct {
	variable  Var
	low, high Cond
	// anchored starts the list of the nodes whose anchor this is, and next goes on with the list that it is in.
	anchored, next uint32
}

// memoBits sizes the table of recent results to fit a processor's cache. A space of few nodes, as most are, uses a small one.
const memoBits, smallMemoBits = 15, 10

type memo struct {
	a, b, result Cond
	epoch        uint32
}

// Space is a set of variables and the conditions over them. It is not safe for concurrent use.
type Space struct {
	nodes []node
	// literals holds, for each variable, the node that tests it alone.
	literals   []uint32
	memos      *[1 << memoBits]memo
	smallMemos *[1 << smallMemoBits]memo
	epoch      uint32
	order
	work int
	// capacity is the number of nodes at which the space gives up.
	capacity int
	// limit is the number of nodes at which an attempt is given up; overrun is set once it has been.
	limit   int
	overrun bool

	// seen and rewritten are scratch space for one traversal.
	seen      []uint32
	rewritten []Cond
	traversal uint32
	// floor is the level below which the traversal changes nothing.
	floor uint64
}

// NewSpace returns a space with no variables.
func NewSpace() *Space {
	return &Space{nodes: make([]node, 1, 256), literals: make([]uint32, 1), smallMemos: new([1 << smallMemoBits]memo), epoch: 1, order: newOrder(), limit: math.MaxInt, capacity: nodeBudget}
}

// NewVar returns a new variable, to be tested where route holds, and the condition that it is true.
func (s *Space) NewVar(route Cond) (Var, Cond) {
	below := s.Top(route)
	if route == s.lastRoute && len(s.levels) > 1 {
		below = Var(len(s.levels) - 1)
	}
	s.lastRoute = route
	v := s.insertAbove(below)
	s.literals = append(s.literals, s.add(node{variable: v, low: False, high: True}))
	return v, s.Holds(v)
}

// Holds returns the condition that v is true.
func (s *Space) Holds(v Var) Cond { return Cond(s.literals[v] << 1) }

// Top returns the variable at the root of c, or zero.
func (s *Space) Top(c Cond) Var { return s.nodes[c>>1].variable }

func (s *Space) spend() {
	if s.work++; s.work > workBudget {
		panic(ErrTooComplex)
	}
}

func (s *Space) memoOf(a, b Cond) *memo {
	hash := (uint64(a)<<32 | uint64(b)) * 0x9E3779B97F4A7C15
	if len(s.nodes) < 1<<smallMemoBits {
		return &s.smallMemos[hash>>(64-smallMemoBits)]
	}
	if s.memos == nil {
		s.memos = new([1 << memoBits]memo)
	}
	return &s.memos[hash>>(64-memoBits)]
}

func (s *Space) anchor(v Var, low, high Cond) uint32 {
	return max(s.literals[v], uint32(low>>1), uint32(high>>1))
}

func (s *Space) node(v Var, low, high Cond) Cond {
	if low == high {
		return low
	}
	negated := low & 1
	if low, high = low^negated, high^negated; low == False && high == True {
		return s.Holds(v) | negated
	}
	anchor := s.anchor(v, low, high)
	first := s.nodes[anchor].anchored
	for i := first; i != 0; i = s.nodes[i].next {
		if n := &s.nodes[i]; n.variable == v && n.low == low && n.high == high {
			return Cond(i<<1) | negated
		}
	}
	index := s.add(node{variable: v, low: low, high: high, next: first})
	s.nodes[anchor].anchored = index
	return Cond(index<<1) | negated
}

func (s *Space) add(n node) uint32 {
	if len(s.nodes) >= s.capacity {
		panic(ErrTooComplex)
	}
	if len(s.nodes) == cap(s.nodes) {
		s.nodes = slices.Grow(s.nodes, 3*len(s.nodes))
	}
	s.overrun = len(s.nodes) >= s.limit
	s.nodes = append(s.nodes, n)
	return uint32(len(s.nodes) - 1)
}

func (s *Space) split(c Cond, v Var) (low, high Cond) {
	n := &s.nodes[c>>1]
	if n.variable != v {
		return c, c
	}
	return n.low ^ c&1, n.high ^ c&1
}

// And returns the condition that both hold.
func (s *Space) And(a, b Cond) Cond {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	known := s.memoOf(a, b)
	if known.a == a && known.b == b && known.epoch == s.epoch {
		return known.result
	}
	s.spend()
	v := s.higher(s.Top(a), s.Top(b))
	aLow, aHigh := s.split(a, v)
	bLow, bHigh := s.split(b, v)
	low := s.And(aLow, bLow)
	if s.overrun {
		return False
	}
	high := s.And(aHigh, bHigh)
	if s.overrun {
		return False
	}
	result := s.node(v, low, high)
	*known = memo{a, b, result, s.epoch}
	return result
}

// AndWithin is And, unless that takes more than so many new nodes.
func (s *Space) AndWithin(a, b Cond, nodes int) (both Cond, ok bool) {
	s.limit = len(s.nodes) + nodes
	both = s.And(a, b)
	ok, s.limit, s.overrun = !s.overrun, math.MaxInt, false
	return both, ok
}

// Within returns a condition that agrees with c wherever care holds, and leaves out the tests that care has settled.
func (s *Space) Within(c, care Cond) Cond {
	switch {
	case c>>1 == 0 || care>>1 == 0:
		return c
	case c>>1 == care>>1:
		return Of(c == care)
	}
	// The answer is kept under the negated epoch, apart from the others.
	known := s.memoOf(c, care.Not())
	if known.a == c && known.b == care && known.epoch == -s.epoch {
		return known.result
	}
	s.spend()
	v := s.higher(s.Top(c), s.Top(care))
	low, high := s.split(c, v)
	result := c
	switch careLow, careHigh := s.split(care, v); {
	case careLow == False:
		result = s.Within(high, careHigh)
	case careHigh == False:
		result = s.Within(low, careLow)
	case low != high:
		result = s.node(v, s.Within(low, careLow), s.Within(high, careHigh))
	}
	*known = memo{c, care, result, -s.epoch}
	return result
}

// Above reports whether the root of a stands above that of b.
func (s *Space) Above(a, b Cond) bool { return s.levels[s.Top(a)] > s.levels[s.Top(b)] }

// Or returns the condition that either holds.
func (s *Space) Or(a, b Cond) Cond { return s.And(a.Not(), b.Not()).Not() }

// If returns then where test holds, and otherwise elsewhere.
func (s *Space) If(test, then, otherwise Cond) Cond {
	return s.Or(s.And(test, then), s.And(test.Not(), otherwise))
}

// Meets reports whether both can hold at once.
func (s *Space) Meets(a, b Cond) bool {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return false
	case a == True || a == b:
		return true
	}
	// The answer is kept under the pair in the other order, apart from And's.
	known := s.memoOf(b, a)
	if known.a == b && known.b == a && known.epoch == s.epoch {
		return known.result == True
	}
	s.spend()
	v := s.higher(s.Top(a), s.Top(b))
	aLow, aHigh := s.split(a, v)
	bLow, bHigh := s.split(b, v)
	meets := s.Meets(aLow, bLow) || s.Meets(aHigh, bHigh)
	*known = memo{b, a, Of(meets), s.epoch}
	return meets
}

// Implies reports whether b holds wherever a does.
func (s *Space) Implies(a, b Cond) bool { return !s.Meets(a, b.Not()) }

// Mark is a state of a Space to return to.
type Mark struct {
	nodes, variables int
}

// Mark returns the present state.
func (s *Space) Mark() Mark { return Mark{len(s.nodes), len(s.levels)} }

// Rewind forgets every variable and condition made since the mark, and renews the budget.
func (s *Space) Rewind(to Mark) {
	for i := len(s.nodes) - 1; i >= to.nodes; i-- {
		if n := &s.nodes[i]; s.literals[n.variable] != uint32(i) {
			s.nodes[s.anchor(n.variable, n.low, n.high)].anchored = n.next
		}
	}
	s.nodes, s.work, s.limit, s.overrun = s.nodes[:to.nodes], 0, math.MaxInt, false
	s.capacity, s.literals = to.nodes+nodeBudget, s.literals[:to.variables]
	s.truncate(to.variables)
	s.epoch++
}

// Since returns how many nodes have been made since the mark.
func (s *Space) Since(mark Mark) int { return len(s.nodes) - mark.nodes }

// Cost is a running total of what has been used of both budgets, counted in nodes.
func (s *Space) Cost() int { return len(s.nodes) + s.work/(workBudget/nodeBudget) }

// Allow limits the work that is left, and renews what has been used up. Until the next Rewind it also
// adds room, so that conditions which have filled the space can still be looked at.
func (s *Space) Allow(work int) { s.work, s.capacity = workBudget-work, len(s.nodes)+nodeBudget }

// Cap leaves room for so many more nodes, until the next Rewind.
func (s *Space) Cap(nodes int) { s.capacity = len(s.nodes) + nodes }
