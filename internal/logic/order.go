package logic

import "math"

// order ranks the variables; a higher one stands nearer the root. A new variable goes just above
// those of the route that makes it. Narrowing the route by it then costs one node, and the
// variables of one branch stay next to the test that chose it, which keeps a switch linear.
type order struct {
	levels []uint64
	// above links each variable to the next higher one; zero starts and ends the chain.
	above []Var
	// madeOn holds the variable that each was put above.
	madeOn []Var
	// lastRoute made the latest variable. One route's variables go above each other.
	lastRoute Cond
}

func newOrder() order {
	return order{levels: make([]uint64, 1), above: make([]Var, 1), madeOn: make([]Var, 1)}
}

func (o *order) higher(a, b Var) Var {
	if o.levels[a] > o.levels[b] {
		return a
	}
	return b
}

// ceiling returns the level of the variable above v.
func (o *order) ceiling(v Var) uint64 {
	if next := o.above[v]; next != 0 {
		return o.levels[next]
	}
	return math.MaxUint64
}

func (o *order) insertAbove(below Var) Var {
	if o.ceiling(below)-o.levels[below] < 2 {
		o.spread(below)
	}
	// Most of a gap is left free, since the next variable is likely to go above this one.
	step := min(max((o.ceiling(below)-o.levels[below])/16, 1), 1<<40)
	v := Var(len(o.levels))
	o.levels, o.above, o.madeOn = append(o.levels, o.levels[below]+step), append(o.above, o.above[below]), append(o.madeOn, below)
	o.above[below] = v
	return v
}

// spread makes room above a variable by spacing out as few of the next ones as gives each a wide gap.
func (o *order) spread(from Var) {
	last, count := from, uint64(1)
	for ; o.above[last] != 0 && o.ceiling(last)-o.levels[from] < count*count<<8; count++ {
		last = o.above[last]
	}
	step := min((o.ceiling(last)-o.levels[from])/count, 1<<40)
	for v := from; v != last; v = o.above[v] {
		o.levels[o.above[v]] = o.levels[v] + step
	}
}

// truncate keeps the first n variables, the constant's place among them.
func (o *order) truncate(n int) {
	for v := len(o.levels) - 1; v >= n; v-- {
		o.above[o.madeOn[v]] = o.above[v]
	}
	o.levels, o.above, o.madeOn, o.lastRoute = o.levels[:n], o.above[:n], o.madeOn[:n], False
}
