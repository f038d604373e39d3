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
		if write.Access.Verb == machine.Insert {
			return j.refusesDuplicate(write) && j.scene.ensures(write.When) && (together || j.committing(write).Index < effect.Index)
		}
		return together && write.Access.Verb == machine.Update && write.Access.Store != storeOf(effect) && (j.changesFilter(write, effect) || j.marksPolledRow(write))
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
