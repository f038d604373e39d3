package writepath

import (
	"slices"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
)

// A large trace is blurred, so a guard may not show on the route. A claim that an effect repeats
// then holds only if the delivery writes nothing else in time that could stop the second one.

// stoppedOtherwise reports whether a write other than the given ones commits before or with the effect, and may hold the duplicate back.
func (j *judge) stoppedOtherwise(effect *machine.Op, besides []*machine.Op) bool {
	return j.sizeable && slices.ContainsFunc(j.writes, func(write *machine.Op) bool {
		together := effect.Access != nil && effect.Tx != nil && write.Tx == effect.Tx
		if write == effect || write.Access.Store.Kind > machine.Documents || slices.Contains(besides, write) || !together && write.Index > effect.Index || !j.scene.allows(write.When) {
			return false
		}
		inTime := together || j.committing(write).Index < effect.Index
		switch a := write.Access; {
		case a.Verb == machine.Insert:
			return inTime && j.scene.ensures(write.When) && (j.refusesDuplicate(write) || j.large() && !effect.IsIrreversible() && j.fillsLookUp(write))
		case a.Verb != machine.Update || a.Store == storeOf(effect):
			return false
		case together:
			return j.changesFilter(write, effect) || j.marksPolledRow(write)
		}
		return j.large() && !effect.IsIrreversible() && (inTime && j.givesKey(write) || besides == nil && j.marksPolledRow(write))
	})
}

// claimBefore returns the claim of a marker that a large trace may make before an effect, although its outcome is lost on the way, or nil.
func (j *judge) claimBefore(effect *machine.Op) *machine.Op {
	if !j.large() {
		return nil
	}
	for _, write := range slices.Backward(j.writes) {
		a := write.Access
		if write.Index < effect.Index && a.Store.Kind == machine.KeyValue && a.Verb == machine.Insert && (a.Conflict == nil || a.Conflict.Ignore) &&
			keyNames(write, catalog.Words().Keys) && j.scene.allows(write.When) {
			return write
		}
	}
	return nil
}

// fillsLookUp reports whether an insert goes into a table, other than a log, in which the delivery has looked first.
func (j *judge) fillsLookUp(insert *machine.Op) bool {
	store := insert.Access.Store
	return !catalog.Words().LogTables.In(store.Name) && slices.ContainsFunc(j.readsBefore(insert, store), func(read *machine.Op) bool { return j.scene.allows(read.When) })
}

// givesKey reports whether an update gives a row the value by which the route has looked for one, and found none.
func (j *judge) givesKey(update *machine.Op) bool {
	return slices.ContainsFunc(j.readsBefore(update, update.Access.Store), func(read *machine.Op) bool {
		return j.scene.ensures(j.Logic.Holds(read.Access.Found).Not()) && slices.ContainsFunc(read.Access.Equalities(), func(key machine.Set) bool {
			value := valueOf(update.Access.Sets, key.Column)
			return value != nil && !isFixed(value) && j.shapes.Of(value) == j.shapes.Of(key.Value)
		})
	})
}

// refusesDuplicate reports whether an insert fails on the row of an earlier delivery, under a unique key that the schema declares.
func (j *judge) refusesDuplicate(insert *machine.Op) bool {
	if insert.Access == nil || insert.Access.Verb != machine.Insert || insert.Access.Conflict != nil {
		return false
	}
	id := j.identityOf(insert)
	return id.columns != nil && (id.quality == effectkeys.Stable || id.quality == effectkeys.Unproven)
}

// marksPolledRow reports whether a write marks a row of a table that the schedule has chosen rows from by that column.
func (j *judge) marksPolledRow(write *machine.Op) bool {
	return j.Delivery.Kind == catalog.Cron && slices.ContainsFunc(j.readsBefore(write, write.Access.Store), func(read *machine.Op) bool {
		return slices.ContainsFunc(read.Access.Equalities(), func(test machine.Set) bool {
			return test.Value.Unboxed().Constant() && valueOf(write.Access.Sets, test.Column) != nil
		})
	})
}
