package writepath

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/term"
)

// On a source that does not keep order, a write that converges can still undo what a newer event has written.

// assignment is one value that a kind of event gives a column.
type assignment struct {
	column, row, value, occasion string
	// over says which of the column's values the write may replace. With none, it replaces any.
	over map[string]bool
	// loose is set on a time that is worked out from the clock. It may be meant to come close to the others, so it gets no finding.
	loose bool
}

// eventsOwn stands for any value that is no constant.
const eventsOwn = "the event's own"

func (a assignment) replaces(value string) bool {
	allowed, tested := a.over[value]
	return a.over == nil || allowed || !tested && a.over[eventsOwn]
}

// noteAssignments lists the values that a write leaves in a row which an older event could overwrite.
func (j *judge) noteAssignments(op *machine.Op, d *draft, ops []*machine.Op) {
	a, from := op.Access, j.Delivery.Source
	unordered := d.Entry.Kind == catalog.Webhook || from != nil && from.Unordered && !strings.Contains(j.Delivery.Topic, ".fifo")
	key := a.Equalities()
	if a.Verb == machine.Insert {
		key = j.identityOf(op).columns
	}
	checked := a.Conflict != nil && a.Conflict.Where != nil || conjuncts(a.Where) > len(key) && a.Verb == machine.Update ||
		slices.ContainsFunc(d.protections, func(p *protection) bool { return !p.converges && p.store.Kind != machine.Memory })
	if !unordered || checked || len(key) == 0 || a.Store.Kind == machine.KeyValue || j.markers[op] || j.scene.onlyAfterFailure() || j.decidesByNewer(op) || j.rotatesToken(op) {
		return
	}
	var row []string
	for _, set := range key {
		if set.Value.Unboxed().Constant() || valueOf(a.Sets, set.Column) != nil && a.Verb == machine.Update {
			return
		}
		row = append(row, set.Column)
	}
	for _, set := range overwrites(a) {
		if slices.ContainsFunc(ops, func(later *machine.Op) bool {
			return later.Index > op.Index && later.Access != nil && later.Access.Store == a.Store && valueOf(later.Access.Sets, set.Column) != nil && j.scene.allows(later.When)
		}) {
			continue
		}
		for when, value := range set.Value.Alts {
			value = value.Unboxed()
			fromClock, softDeletes := clockIn(value) != nil, strings.HasPrefix(set.Column, "deleted")
			if !j.scene.allows(when) || !value.Constant() && (d.Entry.Kind != catalog.Webhook || !j.Delivered(value) || value.Kind == term.Column || fromClock && machine.Offset(value) == 0 && !softDeletes) {
				continue
			}
			route := j.Logic.And(j.scene.route, j.scene.reduce(when))
			one := assignment{column: set.Column, row: strings.Join(row, ","), value: spellValue(value), occasion: d.Entry.Label + " " + j.occasion(route), over: j.replaceable(a.Store, set.Column, route)}
			if clockIn(set.Value) != nil && (fromClock || !softDeletes) {
				one.value, one.loose = "a time by the clock", !softDeletes
			}
			d.assignments = append(d.assignments, one)
		}
	}
}

func spellValue(value *term.Term) string {
	switch {
	case value == term.True:
		return "true"
	case value.Empty():
		return ""
	case value.Constant():
		return term.Sketch(value)
	}
	return eventsOwn
}

// orderings names the columns by which a row says how far it has come.
var orderings = catalog.Phrases{"version", "revision", "seq*", "at $", "time*", "date", "event id", "active", "deleted", "cancel*", "closed"}

// decidesByNewer reports whether a fresh fetch, or a check of the row, decides by something newer than the event.
// A plain test of a column that the write sets is left to replaceable.
func (j *judge) decidesByNewer(write *machine.Op) bool {
	a, handler := write.Access, j.handlerOn(write.Site.Route())
	return slices.ContainsFunc(j.support(j.scene.route), func(v logic.Var) bool {
		atom := j.Atoms[v]
		return slices.ContainsFunc(j.subjectsOf(v), func(test *machine.Op) bool {
			switch {
			case test.Kind == machine.Asks:
				return atom.A != nil && atom.A.Kind != term.Status && (atom.Kind != machine.Equal || !atom.B.Empty())
			case test.Access == nil || test.Access.Store != a.Store || atom.Kind == machine.Outcome || !test.Passes(handler):
				return false
			case atom.Kind == machine.StandIn:
				return slices.ContainsFunc(j.behind(v), func(inner logic.Var) bool {
					return j.Atoms[inner].A != nil && slices.Contains(j.subjectsOf(inner), test)
				})
			}
			column := j.testedColumn(v, a.Store)
			return column == "" || valueOf(overwrites(a), column) == nil && (catalog.Words().Marks.In(column) || orderings.In(column) || !atom.B.Constant())
		})
	})
}

// rotatesToken reports whether a write replaces the token that its event had to bring, so that an older event's no longer fits.
func (j *judge) rotatesToken(write *machine.Op) bool {
	column, _ := j.randomColumn(write)
	return (catalog.Phrases{"token $", "nonce $"}).In(column)
}

// testedColumn returns the store's column that a variable compares for equality or takes as a boolean, or "".
func (j *judge) testedColumn(v logic.Var, store machine.Store) string {
	atom := j.Atoms[v]
	if atom.Kind != machine.Equal && atom.Kind != machine.Truth {
		return ""
	}
	for _, side := range []*term.Term{atom.A, atom.B} {
		if read := j.OpOf(side); side.Kind == term.Column && read != nil && read.Access.Store == store {
			return side.Text
		}
	}
	return ""
}

// replaceable works out at which of a column's values a route is open. It returns nil if the route does not test the column.
func (j *judge) replaceable(store machine.Store, column string, route logic.Cond) map[string]bool {
	tested, found := map[logic.Var]string{}, logic.Values{}
	for _, v := range j.support(route) {
		if atom := j.Atoms[v]; term.SameName(j.testedColumn(v, store), column) && atom.A.Kind == term.Column && atom.B.Constant() {
			if tested[v] = spellValue(atom.B); atom.Kind == machine.Truth {
				tested[v] = "true"
			}
			found[j.OpOf(atom.A).Access.Found] = true
		}
	}
	if len(tested) == 0 {
		return nil
	}
	route = j.Logic.With(route, found) // a row that is not there has no value to lose
	openAt := func(value string) bool {
		return j.Logic.Given(route, func(v logic.Var) (holds, assigned bool) {
			compared, assigned := tested[v]
			return compared == value, assigned
		}) != logic.False
	}
	over := map[string]bool{eventsOwn: openAt(eventsOwn)}
	for _, value := range tested {
		over[value] = openAt(value)
	}
	return over
}

// refines reports whether one occasion is another, or a special case of a kind of event that the other names.
func refines(special, general string) bool {
	return special == general || strings.Contains(general, `"`) && !slices.ContainsFunc(strings.Fields(general), func(value string) bool {
		return !slices.Contains(strings.Fields(special), value)
	})
}

// clash returns a value that another kind of event gives the same column, such that each can replace the other.
func (d *draft) clash(mine assignment, other *draft) (assignment, bool) {
	for _, theirs := range other.assignments {
		differ := !refines(theirs.occasion, mine.occasion) && !refines(mine.occasion, theirs.occasion) || other.Entry.Pos != d.Entry.Pos
		// A field that one kind of event may set or clear is no clash between kinds.
		either := slices.ContainsFunc(d.assignments, func(own assignment) bool {
			return own.column == theirs.column && own.value == theirs.value && own.occasion == mine.occasion
		})
		if theirs.column == mine.column && theirs.row == mine.row && theirs.value != mine.value && differ && !either && mine.replaces(theirs.value) && theirs.replaces(mine.value) {
			return theirs, true
		}
	}
	return assignment{}, false
}

// reliesOnConverging reports whether a path has no fault so far, and no guard but that its write converges.
func (d *draft) reliesOnConverging() bool {
	return d.Verdict == Idempotent || len(d.Faults) == 0 && d.Effect.Converges && d.Outcome != Lost && slices.ContainsFunc(d.protections, func(p *protection) bool { return &p.Guard == d.Guard && p.converges })
}

// overwrite finds another kind of event that gives one of the path's columns a different value.
func (j *joins) overwrite(d *draft) {
	for _, mine := range d.assignments {
		for _, other := range j.byStore[d.store] {
			if other.Entry.Source != d.Entry.Source || other.Entry.Kind != d.Entry.Kind || !d.reliesOnConverging() {
				continue
			}
			theirs, found := d.clash(mine, other)
			if !found || !j.related(d, other) {
				continue
			}
			first, second := d.blame[0], other.blame[0]
			if first.Pos == second.Pos {
				second = partingOf(d, other)
			} else if second.Pos.Compare(first.Pos) < 0 {
				first, second = second, first
			}
			if !mine.loose && !theirs.loose {
				d.Faults = append(d.Faults, Fault{Cause: Overwrites, At: first, Subject: d.store.Name + "." + mine.column, Other: second.Pos})
			}
			d.Verdict, d.Outcome, d.SecondDelivery = IdempotentLooking, Lost, "undoes a newer event if it comes late"
			d.Guard.Atomic = Fact{Refuted, "nothing refuses an older event once a newer one has set " + mine.column, []Note{{other.blame[0].Pos, "another kind of event sets it here"}}}
		}
	}
}

// partingOf returns the last step that another route takes, in or below its handler, before it joins a path's own.
func partingOf(d, other *draft) Step {
	for _, step := range slices.Backward(other.Route) {
		if !slices.Contains(d.Route, step) {
			return step
		}
		if step.Func == other.Entry.Name {
			break
		}
	}
	return other.blame[0]
}
