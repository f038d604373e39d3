package logic

import "math"

// order ranks the variables; a higher one stands nearer the root. A new variable goes just above
// those of the route that makes it. Narrowing the route by it then costs one node, and the
// variables of one branch stay next to the test that chose it, which keeps a switch linear.
type order struct {
	levels []uint64
	// above links each variable to the next higher one; zero starts and ends the chain.
	above []Var
	// lastRoute made the latest variable. One route's variables go above each other.
	lastRoute Cond
}

func newOrder() order { return order{levels: make([]uint64, 1), above: make([]Var, 1)} }

func (o *order) higher(a, b Var) Var {
	if o.levels[a] > o.levels[b] {
		return a
	}
	return b
}

func (o *order) gap(below Var) uint64 {
	if next := o.above[below]; next != 0 {
		return o.levels[next] - o.levels[below]
	}
	return math.MaxUint64 - o.levels[below]
}

func (o *order) insertAbove(below Var) Var {
	// Most of a gap is left free, since the next variable is likely to go above this one.
	const share = 16
	if o.gap(below) < share {
		step, level := math.MaxUint64/uint64(len(o.levels)+1), uint64(0)
		for v := o.above[0]; v != 0; v = o.above[v] {
			level += step
			o.levels[v] = level
		}
	}
	v := Var(len(o.levels))
	o.levels, o.above = append(o.levels, o.levels[below]+o.gap(below)/share), append(o.above, o.above[below])
	o.above[below] = v
	return v
}

// truncate keeps the first n variables, the constant's place among them.
func (o *order) truncate(n int) {
	for v := range Var(n) {
		for int(o.above[v]) >= n {
			o.above[v] = o.above[o.above[v]]
		}
	}
	o.levels, o.above, o.lastRoute = o.levels[:n], o.above[:n], False
}
