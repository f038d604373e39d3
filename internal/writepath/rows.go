package writepath

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// row is what some writes have left in one row of a store.
type row struct {
	inserted, deleted bool
	// written holds the columns that each write set, latest last.
	written [][]machine.Set
	// vague is set where a write set columns that are not known.
	vague bool
}

func (r *row) apply(a *machine.Access) {
	sets := a.Sets
	switch a.Verb {
	case machine.Delete:
		*r = row{deleted: true}
		return
	case machine.Insert:
		if r.inserted && a.Conflict != nil {
			sets = a.Conflict.Sets
		}
		r.inserted, r.deleted = true, false
	}
	r.written, r.vague = append(r.written, sets), r.vague || a.Vague
}

// value returns what was written to a column, which a joined table's name may qualify, or nil.
func (r *row) value(column string) *term.Term {
	for _, name := range []string{column, column[strings.LastIndexByte(column, '.')+1:]} {
		for _, sets := range slices.Backward(r.written) {
			if value := valueOf(sets, name); value != nil {
				return value
			}
		}
	}
	return nil
}

// conjuncts counts the tests of a filter, but for the one that leaves out soft-deleted rows.
func conjuncts(filter *term.Term) int {
	switch {
	case filter == nil, filter.Kind == term.Apply && filter.Text == sqlfacts.OpIsNull && strings.HasPrefix(filter.Args[0].Text, "deleted"):
		return 0
	case filter.Kind == term.Apply && filter.Text == sqlfacts.OpAnd:
		return conjuncts(filter.Args[0]) + conjuncts(filter.Args[len(filter.Args)-1])
	}
	return 1
}

// locator returns the columns by which an access finds its row.
func locator(a *machine.Access) []machine.Set {
	if a.Verb == machine.Insert {
		return a.Sets
	}
	return a.Equalities()
}

// writesTo returns the writes that change the row which test looks at, in order.
func (j *judge) writesTo(test *machine.Op) []*machine.Op {
	if found, ok := j.rowWrites[test]; ok {
		return found
	}
	a := test.Access
	known := slices.Clone(locator(a))
	if a.Verb == machine.Insert {
		known = slices.Clone(j.identityOf(test).columns)
	}
	var found []*machine.Op
	for _, write := range j.writes {
		w := write.Access
		if w.Store != a.Store && !(w.Store.Kind == machine.Table && slices.Contains(a.Joined, w.Store.Name)) {
			continue
		}
		if write == test || j.sameRow(test, write, known, found) {
			found, known = append(found, write), append(known, w.Sets...)
		}
	}
	j.rowWrites[test] = found
	return found
}

// sameRow reports whether a write goes to the row that has the known values, which earlier writes have added to.
func (j *judge) sameRow(test, write *machine.Op, known []machine.Set, earlier []*machine.Op) bool {
	if (write.Access.Verb != machine.Insert || write.Access.Store != test.Access.Store) && slices.ContainsFunc(j.locatedBy(write), func(op *machine.Op) bool {
		return op == test || slices.Contains(earlier, op)
	}) {
		return true // it is found by what the test returned
	}
	agree, anchored := 0, false
	where := locator(write.Access)
	for _, set := range where {
		at := slices.IndexFunc(known, func(have machine.Set) bool {
			return term.SameName(have.Column[strings.LastIndexByte(have.Column, '.')+1:], set.Column)
		})
		switch {
		case at < 0:
		case j.shapes.Of(known[at].Value) == j.shapes.Of(set.Value):
			agree++
			anchored = anchored || !set.Value.Unboxed().Constant()
		case !j.changes(write.Access.Store, set.Column) && at < len(locator(test.Access)) && (test.Access.Verb != machine.Insert || at < len(j.identityOf(test).columns)):
			return false
		}
	}
	if anchored {
		return true
	}
	keyless := !slices.ContainsFunc(locator(test.Access), func(set machine.Set) bool { return !set.Value.Unboxed().Constant() })
	if write.Access.Verb == machine.Insert {
		return keyless && (agree > 0 && test.Access.Store.Kind >= machine.KeyValue || agree > 0 && test.Access.Verb == machine.Insert || test.Access.Where == nil)
	}
	// A row that has just been inserted is found again by the id that the database gave it.
	justMade := len(where) == 1 && strings.HasSuffix(where[0].Column, "id") && valueOf(known, where[0].Column) == nil &&
		slices.ContainsFunc(earlier, func(op *machine.Op) bool { return op.Access.Verb == machine.Insert })
	return justMade || keyless && (agree > 0 || test.Access.Verb == machine.Read && test.Access.Store.Kind < machine.KeyValue && len(where) == 0)
}

// locatedBy returns the operations whose answers say which row a write goes to.
func (j *judge) locatedBy(write *machine.Op) []*machine.Op {
	ops, known := j.foundBy[write]
	if known {
		return ops
	}
	for _, set := range locator(write.Access) {
		term.FindTelling(set.Value, func(t *term.Term) bool {
			if op := j.OpOf(t); op != nil && !slices.Contains(ops, op) {
				ops = append(ops, op)
			}
			return false
		})
	}
	j.foundBy[write] = ops
	return ops
}

// changes reports whether some update in the trace sets the column, which makes it state and no key.
func (j *judge) changes(store machine.Store, column string) bool {
	return term.SameName(column, "status") || slices.ContainsFunc(j.updated[store], func(have string) bool { return term.SameName(have, column) })
}

// dropWriteBacks leaves out the columns that a write of a whole row sets to what was read from them.
func (j *judge) dropWriteBacks(a *machine.Access) {
	changed := func(sets []machine.Set) []machine.Set {
		return slices.DeleteFunc(slices.Clone(sets), func(set machine.Set) bool {
			value := set.Value.Unboxed()
			read := j.OpOf(value)
			return value.Kind == term.Column && read != nil && read.Access != nil && read.Access.Store == a.Store && term.SameName(value.Text, set.Column)
		})
	}
	switch {
	case a.Store.Kind >= machine.KeyValue:
	case a.Verb == machine.Update:
		a.Sets = changed(a.Sets)
	case a.Conflict != nil:
		a.Conflict.Sets = changed(a.Conflict.Sets)
	}
}

// readsBefore returns the reads of a store that come before an operation.
func (j *judge) readsBefore(op *machine.Op, store machine.Store) (reads []*machine.Op) {
	for _, read := range j.Ops[:op.Index] {
		if a := read.Access; a != nil && a.Verb == machine.Read && a.Store == store {
			reads = append(reads, read)
		}
	}
	return reads
}
