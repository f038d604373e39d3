// Package logic holds conditions over yes-or-no variables as binary decision diagrams,
// so that routes can be merged at every join and still be told apart afterwards.
package logic

import "errors"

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
	nodeBudget = 1 << 21
	workBudget = 40_000_000
)

// Later variables stand nearer the root, so that narrowing a route by a new test costs one node.
type node struct {
	variable  Var
	low, high Cond
	next      uint32
}

type memo struct {
	a, b, result Cond
	epoch        uint32
}

// Space is a set of variables and the conditions over them. It is not safe for concurrent use.
type Space struct {
	nodes     []node
	buckets   []uint32
	memos     []memo
	epoch     uint32
	variables Var
	work      int

	// seen and rewritten are scratch space for one traversal.
	seen      []uint32
	rewritten []Cond
	traversal uint32
}

// NewSpace returns a space with no variables.
func NewSpace() *Space {
	return &Space{nodes: make([]node, 1, 256), buckets: make([]uint32, 256), memos: make([]memo, 256), epoch: 1}
}

// NewVar returns a new variable and the condition that it is true.
func (s *Space) NewVar() (Var, Cond) {
	s.variables++
	return s.variables, s.node(s.variables, False, True)
}

// Holds returns the condition that v is true.
func (s *Space) Holds(v Var) Cond { return s.node(v, False, True) }

// Top returns the latest variable that c depends on, or zero.
func (s *Space) Top(c Cond) Var { return s.nodes[c>>1].variable }

func mix(a, b, c uint32) uint32 {
	h := (uint64(a)*0x9E3779B97F4A7C15 ^ uint64(b)*0xC2B2AE3D27D4EB4F ^ uint64(c)*0x165667B19E3779F9)
	return uint32(h >> 32)
}

func (s *Space) bucket(v Var, low, high Cond) *uint32 {
	return &s.buckets[mix(uint32(v), uint32(low), uint32(high))&uint32(len(s.buckets)-1)]
}

func (s *Space) node(v Var, low, high Cond) Cond {
	if low == high {
		return low
	}
	negated := low & 1
	low, high = low^negated, high^negated
	head := s.bucket(v, low, high)
	for i := *head; i != 0; i = s.nodes[i].next {
		if n := &s.nodes[i]; n.variable == v && n.low == low && n.high == high {
			return Cond(i<<1) | negated
		}
	}
	if len(s.nodes) >= nodeBudget {
		panic(ErrTooComplex)
	}
	index := uint32(len(s.nodes))
	s.nodes = append(s.nodes, node{v, low, high, *head})
	*head = index
	if len(s.nodes) > len(s.buckets) {
		s.grow()
	}
	return Cond(index<<1) | negated
}

func (s *Space) grow() {
	s.buckets = make([]uint32, 4*len(s.buckets))
	s.memos = make([]memo, min(len(s.buckets), 1<<18))
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		head := s.bucket(n.variable, n.low, n.high)
		n.next, *head = *head, uint32(i)
	}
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
	slot := mix(uint32(a), uint32(b), 0)
	if m := &s.memos[slot&uint32(len(s.memos)-1)]; m.a == a && m.b == b && m.epoch == s.epoch {
		return m.result
	}
	if s.work++; s.work > workBudget {
		panic(ErrTooComplex)
	}
	v := max(s.Top(a), s.Top(b))
	aLow, aHigh := s.split(a, v)
	bLow, bHigh := s.split(b, v)
	result := s.node(v, s.And(aLow, bLow), s.And(aHigh, bHigh))
	s.memos[slot&uint32(len(s.memos)-1)] = memo{a, b, result, s.epoch}
	return result
}

// Or returns the condition that either holds.
func (s *Space) Or(a, b Cond) Cond { return s.And(a.Not(), b.Not()).Not() }

// If returns then where test holds, and otherwise elsewhere.
func (s *Space) If(test, then, otherwise Cond) Cond {
	return s.Or(s.And(test, then), s.And(test.Not(), otherwise))
}

// Meets reports whether both can hold at once.
func (s *Space) Meets(a, b Cond) bool { return s.And(a, b) != False }

// Implies reports whether b holds wherever a does.
func (s *Space) Implies(a, b Cond) bool { return !s.Meets(a, b.Not()) }

// Mark is a state of a Space to return to.
type Mark struct {
	nodes     int
	variables Var
}

// Mark returns the present state.
func (s *Space) Mark() Mark { return Mark{len(s.nodes), s.variables} }

// Rewind forgets every variable and condition made since the mark, and renews the budget.
func (s *Space) Rewind(to Mark) {
	for i := len(s.nodes) - 1; i >= to.nodes; i-- {
		n := &s.nodes[i]
		*s.bucket(n.variable, n.low, n.high) = n.next
	}
	s.nodes, s.variables, s.work = s.nodes[:to.nodes], to.variables, 0
	s.epoch++
}
