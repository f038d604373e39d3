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

// maxBehind is how many of the variables behind a stand-in are kept track of: the latest, which are its own.
const maxBehind = 12

// behind returns the variables that a stand-in's condition turns on, through other stand-ins.
func (j *judge) behind(v logic.Var) []logic.Var {
	vars, ok := j.hidden[v]
	if ok {
		return vars
	}
	all := j.support(j.Atoms[v].For)
	for _, inner := range all[max(len(all)-maxBehind, 0):] {
		if j.Atoms[inner].Kind == machine.StandIn {
			vars = append(vars, j.behind(inner)...)
		} else if j.Atoms[inner].Kind == machine.Fails || len(j.subjectsOf(inner)) > 0 {
			vars = append(vars, inner)
		}
	}
	slices.Sort(vars)
	vars = slices.Compact(vars)
	j.hidden[v] = vars[max(len(vars)-maxBehind, 0):]
	return j.hidden[v]
}

// decide returns the value that a stand-in's condition has on its route, if that settles it.
func (j *judge) decide(route, meant logic.Cond) answer {
	if can, must := j.Logic.Meets(route, meant), j.Logic.Implies(route, meant); can == must {
		return answerOf(must)
	}
	return unchanged
}

// calmValue settles a stand-in for a delivery in which nothing fails.
func (j *judge) calmValue(v logic.Var) (value, assigned bool) {
	a, known := j.calm[v]
	if !known {
		a = j.decide(j.calmly.Of(j.Atoms[v].On), j.calmly.Of(j.Atoms[v].For))
		j.calm[v] = a
	}
	return a == yes, a != unchanged
}

// extend adds to some values those of the stand-ins in c that they settle.
func (j *judge) extend(values logic.Values, c logic.Cond, tried map[logic.Var]bool) {
	for _, v := range j.support(c) {
		if j.Atoms[v].Kind != machine.StandIn || tried[v] || len(tried) > maxBehind || !j.turnsOn(v, values) {
			continue
		}
		tried[v] = true
		j.extend(values, j.Atoms[v].For, tried)
		if a := j.decide(j.calmly.Of(j.Atoms[v].On), j.Logic.With(j.calmly.Of(j.Atoms[v].For), values)); a != unchanged {
			values[v] = a == yes
		}
	}
}

func (j *judge) turnsOn(standIn logic.Var, values logic.Values) bool {
	return len(values) > 0 && slices.ContainsFunc(j.behind(standIn), func(v logic.Var) bool {
		_, assigned := values[v]
		return assigned
	})
}

// deepSupport is support with the variables behind the stand-ins.
func (j *judge) deepSupport(c logic.Cond) []logic.Var {
	vars, ok := j.supports[c|1]
	if ok {
		return vars
	}
	for _, v := range j.support(c) {
		if vars = append(vars, v); j.Atoms[v].Kind == machine.StandIn {
			vars = append(vars, j.behind(v)...)
		}
	}
	slices.Sort(vars)
	j.supports[c|1] = slices.Compact(vars)
	return j.supports[c|1]
}
