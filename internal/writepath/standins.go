package writepath

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
)

// In a large trace, a variable may stand in for a condition that was too costly to join to its route.
// The judge gives it the value that the condition has in each case that it looks at.

// support is Logic.Support, remembered.
func (j *judge) support(c logic.Cond) []logic.Var {
	vars, ok := j.supports[c&^1]
	if !ok {
		vars = j.Logic.Support(c)
		j.supports[c&^1] = vars
	}
	return vars
}

// behind returns the variables that a stand-in's condition turns on, through other stand-ins, beyond those of its route.
func (j *judge) behind(v logic.Var) []logic.Var {
	vars, ok := j.hidden[v]
	if ok {
		return vars
	}
	atom := j.Atoms[v]
	for _, inner := range j.support(atom.For) {
		holds := j.Logic.Holds(inner)
		if _, onRoute := slices.BinarySearch(j.support(atom.On), inner); onRoute && !(j.Logic.Meets(atom.On, holds) && j.Logic.Meets(atom.On, holds.Not())) {
			continue
		}
		if vars = append(vars, inner); j.Atoms[inner].Kind == machine.StandIn && len(vars) < 400 {
			vars = append(vars, j.behind(inner)...)
		}
	}
	slices.Sort(vars)
	vars = slices.Compact(vars)
	j.hidden[v] = vars
	return vars
}

// decide gives a stand-in the value that its condition has under an assignment, if that settles it.
func (j *judge) decide(v logic.Var, reduce func(logic.Cond) logic.Cond, into logic.Values) {
	route, meant := reduce(j.Atoms[v].On), reduce(j.Atoms[v].For)
	if can, must := j.Logic.Meets(route, meant), j.Logic.Implies(route, meant); can == must {
		into[v] = must
	}
}

// decideCalm settles the stand-ins of c for a delivery in which nothing fails.
func (j *judge) decideCalm(c logic.Cond) {
	for _, v := range j.support(c) {
		if j.Atoms[v].Kind == machine.StandIn && !j.considered[v] {
			j.considered[v] = true
			j.decide(v, (&scene{judge: j}).reduce, j.calm)
		}
	}
}

// extend adds to some values those of the stand-ins in c that they settle.
func (j *judge) extend(values logic.Values, c logic.Cond, tried map[logic.Var]bool) {
	for _, v := range j.support(c) {
		if j.Atoms[v].Kind != machine.StandIn || tried[v] || !j.turnsOn(v, values) {
			continue
		}
		tried[v] = true
		j.extend(values, j.Atoms[v].For, tried)
		j.decide(v, func(c logic.Cond) logic.Cond {
			if c = j.scene.reduce(c); c == j.scene.reduce(j.Atoms[v].On) {
				return c
			}
			return j.Logic.Given(c, values.Of)
		}, values)
	}
}

func (j *judge) turnsOn(standIn logic.Var, values logic.Values) bool {
	for v := range values {
		if _, found := slices.BinarySearch(j.behind(standIn), v); found {
			return true
		}
	}
	return false
}
