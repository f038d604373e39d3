package writepath

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// switches returns the variables of one sort that can, between them, turn the route off. Sort says
// whether a variable is of the sort and, if only one value of it would count, which.
func (j *judge) switches(route logic.Cond, sort func(logic.Var) (is bool, only *bool)) []logic.Var {
	var chosen []logic.Var
	forced := logic.Values{}
	for _, v := range j.support(route) {
		// What decides whether the entry exists at all is no guard of it.
		if is, only := sort(v); is && j.Logic.Meets(j.Start, j.Logic.Holds(v)) && j.Logic.Meets(j.Start, j.Logic.Holds(v).Not()) {
			if chosen = append(chosen, v); only != nil {
				forced[v] = *only
			}
		}
	}
	if len(chosen) == 0 || j.Logic.Forget(j.Logic.With(route, forced), func(v logic.Var) bool { return !slices.Contains(chosen, v) }) == logic.True {
		return nil
	}
	// The last one tested is nearest to the effect; one that does it alone comes first.
	slices.Reverse(chosen)
	if at := slices.IndexFunc(chosen, func(v logic.Var) bool {
		holds := j.Logic.Holds(v)
		return !j.Logic.Meets(route, holds) || !j.Logic.Meets(route, holds.Not())
	}); at > 0 {
		chosen[0], chosen[at] = chosen[at], chosen[0]
	}
	return chosen
}

var turnedRound = catalog.Phrases{"not", "no", "non", "skip*", "allow*", "send*", "enable*", "disable*", "suppress*", "ignore*", "on", "during", "done", "finished", "complete*"}

// flagIn returns the name of the replay boolean that a variable tests, and the value that means "replay" if that is plain.
func (j *judge) flagIn(v logic.Var, route logic.Cond) (name string, replaying *bool) {
	atom, words := j.Atoms[v], catalog.Words()
	if atom.Kind < machine.Truth || atom.Kind > machine.Less {
		return "", nil
	}
	both := term.New(term.Tuple, "", atom.A, atom.B)
	if flag := term.Find(both, func(t *term.Term) bool { return t.Kind == term.Flag }); flag != nil {
		// In a provider's event, live mode is the opposite of its test mode.
		if j.Delivery.Kind == catalog.Webhook && term.SameName(flag.Text, "livemode") {
			return "", nil
		}
		if atom.Kind == machine.Truth && atom.A == flag && !turnedRound.In(flag.Text) && !strings.Contains(flag.Text, "Mode") && flag.Text != strings.ToUpper(flag.Text) {
			return flag.Text, new(words.Replay.In(flag.Text))
		}
		return flag.Text, nil
	}
	if len(j.subjectsOf(v)) > 0 || clockIn(both) != nil {
		return "", nil
	}
	if named := term.Find(atom.A, func(t *term.Term) bool {
		return t.Opaque() && (t.Type == nil || !t.Type.IsError() && (t.Kind != term.Call || t.Type.Kind != summary.Pointer)) && t.Origin != effectkeys.Unknown && (words.Replay.In(t.Label()) || t.Kind == term.Source && words.Live.In(t.Text))
	}); named != nil {
		if atom.Kind == machine.Equal && atom.B.Empty() {
			return named.Label(), new(false)
		}
		return named.Label(), nil
	}
	value := atom.B.Text + " " + atom.B.Name
	if atom.Kind != machine.Equal || !words.Replay.In(value) && !words.Live.In(atom.B.Text) && !words.Live.In(atom.B.Name) {
		return "", nil
	}
	// In a switch on the kind of event, the arm for replays is no guard of the other arms.
	unmatched := func(other logic.Var) (value, assigned bool) {
		return false, j.Atoms[other].Kind == machine.Equal && j.Atoms[other].A.Hash == atom.A.Hash
	}
	if words.Replay.In(value) && j.Logic.Given(route, unmatched) == logic.False {
		return "", nil
	}
	return atom.A.Label() + " " + term.Sketch(atom.B), new(words.Replay.In(value))
}

// testsAge reports whether a variable compares the event's own time with the clock.
func (j *judge) testsAge(v logic.Var) bool {
	atom := j.Atoms[v]
	if atom.Kind != machine.Less || len(j.subjectsOf(v)) > 0 {
		return false
	}
	key := j.keyOf(term.New(term.Tuple, "", atom.A, atom.B), logic.True, nil)
	event, dated := key.Find(effectkeys.Intent)
	_, timed := key.Find(effectkeys.Clock, effectkeys.Period)
	// A signature's timestamp is new with each retry, and a deadline says when something is due.
	return dated && timed && !catalog.Words().Deadlines.In(event.Name) && !catalog.Words().DeliveryHeaders.In(event.Name)
}

// anyRouteAlong is the condition under which an effect is made by its calls, on any receiver. A flag that picks the receiver holds nothing back.
func (j *judge) anyRouteAlong(effect *machine.Op) logic.Cond {
	route := j.scene.route
	for _, other := range j.Ops {
		if other != effect && other.Site.Pos() == effect.Site.Pos() && courseOf(other.Site.Route()) == courseOf(effect.Site.Route()) {
			route = j.Logic.Or(route, j.scene.reduce(other.When))
		}
	}
	return route
}

// excuse returns the replay flag or the age check that is all there is between a duplicate and the effect, or nil.
func (j *judge) excuse(route logic.Cond) *protection {
	flags := j.switches(route, func(v logic.Var) (bool, *bool) {
		name, replaying := j.flagIn(v, route)
		return name != "", replaying
	})
	ages := j.switches(route, func(v logic.Var) (bool, *bool) { return j.testsAge(v), nil })
	p := &protection{}
	switch {
	case len(flags) > 0:
		name, _ := j.flagIn(flags[0], route)
		p.at, p.What = stepOf(&j.Atoms[flags[0]].At), "the replay flag "+name
		p.Key = Fact{Standing: Refuted, Text: "none: a flag says how an event came, not whether it has been handled"}
		p.fault(OnlyFlag, source.Position{}).Subject = name
	case len(ages) > 0:
		p.at, p.What = stepOf(&j.Atoms[ages[0]].At), "a check of the event's age"
		p.Key = Fact{Standing: Refuted, Text: "none: an event's age does not say whether it has been handled"}
		p.fault(OnlyAge, source.Position{})
	default:
		return nil
	}
	p.Pos, p.Key.Evidence = p.at.Pos, []Note{{p.at.Pos, "it is tested here"}}
	nothing := Fact{Standing: Refuted, Text: "nothing is recorded"}
	p.Storage, p.Lifetime, p.Atomic = nothing, nothing, nothing
	return p
}

const onlySometimes = "it is only tested where a setting is on or a key is not empty"

// optionalGuards returns the cells that stop the second delivery wherever they are not left out, each for those routes alone.
func optionalGuards(cells []*cell) (guards []*cell) {
	for _, c := range cells {
		if c.tests[0].Access.Store.Kind == machine.Memory || !c.optional() {
			continue
		}
		inUse := *c
		inUse.route = c.Logic.And(c.route, c.scene.reduce(c.tests[0].When))
		if writes, _ := c.marks(); inUse.route != logic.False && inUse.stops(inUse.after(writes, c.tests)) {
			guards = append(guards, &inUse)
		}
	}
	return guards
}

// optional reports whether the cell covers only some routes, and is left out by a setting alone.
func (c *cell) optional() bool {
	writes, _ := c.marks()
	open := c.Logic.With(c.route, c.after(writes, c.tests).values)
	settings := func(v logic.Var) bool {
		atom := c.Atoms[v]
		return atom.Kind >= machine.Truth && atom.Kind <= machine.Less && !c.Delivered(atom.A) && !c.Delivered(atom.B) ||
			atom.Kind == machine.Equal && atom.B.Empty() && slices.ContainsFunc(c.tests, func(test *machine.Op) bool {
				return slices.ContainsFunc(locator(test.Access), func(set machine.Set) bool {
					return term.Find(set.Value, func(t *term.Term) bool { return t.Hash == atom.A.Hash }) != nil
				})
			})
	}
	rest := func(v logic.Var) bool { return !settings(v) }
	return !c.isLock() && open != c.route && c.Logic.Meets(c.Logic.Forget(c.route, rest), c.Logic.Forget(open, rest).Not())
}

// hiddenGuard says what on the route may be a guard that could not be read, or returns "".
func (j *judge) hiddenGuard(op *machine.Op, route logic.Cond) string {
	for _, test := range j.tested(route) {
		if test.Kind == machine.Unfollowed {
			return "the route depends on " + test.Reason
		}
		if test.Kind == machine.Asks && op.Action != nil && j.asksAbout(test, op, route) {
			return "the provider is asked first, and its answer may hold a duplicate back"
		}
		if test.Kind == machine.Asks && test.Subject != "" && slices.ContainsFunc(j.Ops[test.Index:], func(write *machine.Op) bool {
			return write != op && write.Action != nil && write.Action.Settles && write.Subject == test.Subject
		}) {
			return "the route reads a store that the delivery writes too, which may hold a marker"
		}
	}
	if op.TxUnknown {
		return "it runs in a transaction that begins out of sight, and may hold a guard"
	}
	return ""
}

// asksAbout reports whether a look-up goes to the same place as the effect, and the effect waits for it to find nothing.
func (j *judge) asksAbout(ask, effect *machine.Op, route logic.Cond) bool {
	return ask.Subject != "" && ask.Subject == effect.Subject && slices.ContainsFunc(j.variablesOn(ask), func(v logic.Var) bool {
		return j.Atoms[v].A.Kind != term.Status && slices.Contains(j.support(route), v)
	})
}
