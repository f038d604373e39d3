package writepath

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// An effect that has the form of one that converges may still leave something else the second time, or never get a second time.

// doubtConvergence withholds the fourth fact from such an effect.
func (j *judge) doubtConvergence(op *machine.Op, d *draft, cells []*cell) {
	if mark := cmp.Or(j.earlyRecord(op, cells), j.earlyMark(op), j.earlyExit(op), j.markBeforeGoroutine(op)); mark != nil {
		d.withhold(Fact{NotShown, "the row is marked or deleted first, so after a failure it may not be taken up again", []Note{{mark.Written.Pos(), "that happens here"}}})
	}
	if op.Access == nil || slices.ContainsFunc(d.protections, func(p *protection) bool { return !p.converges && p.store.Kind != machine.Memory }) {
		return
	}
	if column, from := j.randomColumn(op); column != "" && !op.Access.Derived {
		d.withhold(Fact{NotShown, "each delivery gives " + column + " another value", []Note{{from.Pos, from.Text + " comes in here"}}})
	}
	if op.Access.Member && j.popsSets() {
		d.withhold(Fact{Standing: NotShown, Text: "the program pops members from sets, after which a second delivery adds this one again"})
	}
}

// earlyRecord returns the insert of a row that a large trace looks for first, and commits before the effect, or nil.
func (j *judge) earlyRecord(effect *machine.Op, cells []*cell) *machine.Op {
	if !j.large() {
		return nil
	}
	for _, c := range cells {
		first := c.writes[0]
		if first.Access.Verb == machine.Insert && first.Access.Store.Kind < machine.KeyValue && first.Index < effect.Index && j.committing(first).Index < effect.Index &&
			c.tests[0] != first && j.scene.ensures(first.When) && c.mayHoldBack() {
			return first
		}
	}
	return nil
}

// earlyMark returns the write that changes the status of a schedule's item before an outside call is made for it, or nil.
func (j *judge) earlyMark(call *machine.Op) *machine.Op {
	for turn := call.Turn; turn != nil && call.Action != nil && call.Action.Kind != catalog.Derived && j.Delivery.Kind == catalog.Cron; turn = turn.Outer {
		for _, write := range j.writes {
			if turn.Feed != nil && turn.Feed.Access != nil && write.Access.Store == turn.Feed.Access.Store && write.Born > turn.Born && write.Index < call.Index &&
				j.committing(write).Index < call.Index && setsMark(write.Access) && j.scene.allows(write.When) {
				return write
			}
		}
	}
	return nil
}

// earlyExit returns a write that commits before the effect and takes a row out of what leads to it, or nil.
// It stands in for the cell that a large service's blurred routes may hide.
func (j *judge) earlyExit(effect *machine.Op) *machine.Op {
	if !j.sizeable {
		return nil
	}
	for _, read := range j.Ops[:effect.Index] {
		if read.Access == nil || read.Access.Verb != machine.Read {
			continue
		}
		for _, write := range j.writesTo(read) {
			a := write.Access
			if write.Index > read.Index && write.Index < effect.Index && a.Store.Kind < machine.KeyValue && j.scene.allows(write.When) && j.committing(write).Index < effect.Index &&
				(a.Verb == machine.Delete && j.leadsTo(read, effect) && clockIn(cmp.Or(a.Where, term.Nil)) == nil || (j.scene.ensures(write.When) || j.large() && a.Store != storeOf(effect) && write.Tx != nil) && j.turnsAway(read, write)) {
				return write
			}
		}
	}
	return nil
}

// markBeforeGoroutine returns an insert or delete that a handler commits, in a table that it has looked at, before it leaves the effect to a goroutine.
func (j *judge) markBeforeGoroutine(effect *machine.Op) *machine.Op {
	if !j.sizeable || j.Delivery.Kind == catalog.Cron || !j.inGoroutine(effect) {
		return nil
	}
	for _, write := range j.writes {
		a := write.Access
		if a.Verb != machine.Update && a.Store.Kind < machine.KeyValue && !j.inGoroutine(write) && j.committing(write).Index < effect.Index && j.scene.allows(write.When) &&
			len(j.readsBefore(write, a.Store)) > 0 {
			return write
		}
	}
	return nil
}

// inGoroutine reports whether an operation is in a goroutine that the handler has started.
func (j *judge) inGoroutine(op *machine.Op) bool {
	route := op.Site.Route()
	handler := j.handlerOn(route)
	at := slices.IndexFunc(route, func(site *machine.Site) bool { return site.Func == handler })
	return at >= 0 && slices.ContainsFunc(route[at:], func(site *machine.Site) bool { return site.Spawns })
}

// leadsTo reports whether a read is tested on an effect's route, feeds it, or says what it is done to.
func (j *judge) leadsTo(read, effect *machine.Op) bool {
	ops := j.tested(j.scene.route)
	for turn := effect.Turn; turn != nil; turn = turn.Outer {
		ops = append(ops, turn.Feed)
	}
	if effect.Access != nil {
		ops = append(ops, j.locatedBy(effect)...)
	} else if effect.Action.Target != nil {
		term.FindTelling(effect.Action.Target, func(t *term.Term) bool {
			ops = append(ops, j.OpOf(t))
			return false
		})
	}
	return slices.Contains(ops, read)
}

// turnsAway reports whether an update gives a fixed value to a status that a read looks at. One that is copied from elsewhere is set again by the retry.
func (j *judge) turnsAway(read, update *machine.Op) bool {
	return j.findsMark(read, func(column string) bool {
		value := valueOf(overwrites(update.Access), column)
		return value != nil && isFixed(value)
	})
}

func (j *judge) looksAtMark(read, update *machine.Op) bool {
	return read.Access.Vague && setsMark(update.Access) || j.findsMark(read, func(column string) bool { return valueOf(update.Access.Sets, column) != nil })
}

// findsMark reports whether a read's filter, or the code after it, looks at a wanted status column.
func (j *judge) findsMark(read *machine.Op, wanted func(column string) bool) bool {
	tests := []*term.Term{cmp.Or(read.Access.Where, term.Nil)}
	for _, v := range j.variablesOn(read) {
		tests = append(tests, j.Atoms[v].A)
	}
	return term.FindTelling(term.New(term.Tuple, "", tests...), func(t *term.Term) bool {
		return (t.Kind == term.Stored || t.Kind == term.Column) && catalog.Words().Marks.In(t.Text) && wanted(t.Text[strings.LastIndexByte(t.Text, '.')+1:])
	}) != nil
}

// isFixed reports whether a value is a constant, or one of several.
func isFixed(value *term.Term) bool {
	value = value.Unboxed()
	return value.Constant() || value.Kind == term.Choice && !slices.ContainsFunc(value.Args, func(alt *term.Term) bool { return !isFixed(alt) })
}

// randomColumn returns a column that a write overwrites with something random, and where that comes from.
func (j *judge) randomColumn(write *machine.Op) (string, *term.Term) {
	random := func(t *term.Term) bool {
		return t.Kind == term.Source && t.Origin == effectkeys.Random && j.Delivered(t)
	}
	for _, set := range overwrites(write.Access) {
		if from := term.Find(set.Value, random); from != nil {
			return set.Column, from
		}
	}
	return "", nil
}

// popsSets reports whether the program takes members out of a set in order to work on them.
func popsSets(prog *program.Program) bool {
	for symbol := range prog.Symbols() {
		if slices.Contains([]string{"SPop", "SPopN", "ZPopMin", "ZPopMax", "BZPopMin", "BZPopMax", "ZMPop", "BZMPop"}, symbol.Name) {
			return true
		}
	}
	return false
}
