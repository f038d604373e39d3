package writepath

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/term"
)

// Much that a route tests and a delivery writes is no guard, or is one only by chance.

var lockTables = catalog.Phrases{"lock", "locks", "lease*"}

// rateLimits names the tables that slow a caller down, and let a duplicate through like any other.
var rateLimits = catalog.Phrases{"rate limit*", "ratelimit*", "throttl*"}

// isCache reports whether all that is put in a store in memory is objects or looked-up values.
func (j *judge) isCache(test *machine.Op) bool {
	return j.large() && !slices.ContainsFunc(j.writesTo(test), func(write *machine.Op) bool { return !write.Access.Caches() })
}

// isGauge reports whether a variable is only measured, as a buffer's length or a throttle's time is, and never compared with the event.
func (j *judge) isGauge(test *machine.Op) bool {
	return strings.HasPrefix(test.Access.Store.Name, "the variable") && !slices.ContainsFunc(j.variablesOn(test), func(v logic.Var) bool {
		atom := j.Atoms[v]
		_, ofEvent := j.keyOf(term.New(term.Tuple, "", atom.A, atom.B), logic.True, nil).Find(effectkeys.Intent)
		return atom.A.Kind != term.Length && atom.B.Kind != term.Length && (ofEvent || atom.Kind != machine.Less && !j.holdsList(test))
	})
}

func (j *judge) holdsList(test *machine.Op) bool {
	return slices.ContainsFunc(j.writesTo(test), func(write *machine.Op) bool {
		return slices.ContainsFunc(write.Access.Sets, func(set machine.Set) bool {
			return term.Find(set.Value, func(t *term.Term) bool { return t.Kind == term.List || t.Kind == term.Apply && t.Text == "append" }) != nil
		})
	})
}

// looksAside reports whether a read is of a cache that is filled on a miss with what was looked up.
// An answer that is stored after the effect, under the event's own key, is a guard.
func (j *judge) looksAside(test, effect *machine.Op) bool {
	a := test.Access
	if a.Store.Kind != machine.KeyValue || a.Verb != machine.Read || len(locator(a)) == 0 || a.Found != 0 && j.Logic.Implies(j.scene.route, j.Logic.Holds(a.Found)) {
		return false
	}
	key := locator(a)[0].Value
	return !slices.ContainsFunc(j.writesTo(test), func(write *machine.Op) bool {
		w := write.Access
		if w.Verb == machine.Delete {
			return false
		}
		encoded := slices.ContainsFunc(w.Sets, func(set machine.Set) bool {
			return term.Find(set.Value, func(t *term.Term) bool { return t.Kind == term.Encoded }) != nil
		})
		early := write.Index < effect.Index && slices.ContainsFunc(j.Ops[:write.Index], func(op *machine.Op) bool {
			return op.Kind == machine.Asks || op.Access != nil && op.Access.Verb == machine.Read && op.Access.Store.Kind < machine.KeyValue
		})
		return !encoded || w.Conflict == nil || w.Conflict.Ignore || !early && !key.Unboxed().Constant()
	})
}

// marksLate reports whether the cell is written only once the effect has happened. A crash in between
// then repeats the effect, whatever a test that cannot be evaluated makes of the row afterwards.
func (c *cell) marksLate() bool {
	writes, _ := c.marks()
	if c.feed() == nil && !c.effect.IsIrreversible() && !c.polls() {
		return false
	}
	// A table that is only joined is not where the mark is, here or when the facts are worked out.
	writes = slices.DeleteFunc(slices.Clone(writes), func(w *machine.Op) bool { return w.Access.Store != c.tests[0].Access.Store })
	// Nor is a first write, such as of "running", that lets the next delivery through.
	if late := slices.IndexFunc(writes, func(w *machine.Op) bool { return w.Index > c.effect.Index }); late > 0 && c.effect.IsIrreversible() {
		if early := c.after(writes[:late], c.tests); !early.unreadable && !c.stops(early) && setsMark(writes[late].Access) {
			writes = writes[late:]
		}
	}
	c.usual = writes
	return len(writes) > 0 && !slices.ContainsFunc(writes, func(w *machine.Op) bool {
		return w.Index <= c.effect.Index || w.Access.Store.Kind == machine.Memory || c.effect.Access != nil && w.Tx != nil && w.Tx == c.effect.Tx
	})
}

// polls reports whether the cell is first read by a schedule, for the rows that are due.
func (c *cell) polls() bool {
	a := c.tests[0].Access
	return c.Delivery.Kind == catalog.Cron && a.Verb == machine.Read && a.Where != nil && clockIn(a.Where) != nil
}

// unreadStatement returns a statement that may keep a schedule from taking up the same item again, and that could not be read, or nil.
func (j *judge) unreadStatement(effect *machine.Op) *machine.Op {
	if !j.mayBeMarked(effect) {
		return nil
	}
	if at := slices.IndexFunc(j.Ops, func(op *machine.Op) bool { return op.Kind == machine.Unfollowed && strings.Contains(op.Reason, "SQL") }); at >= 0 {
		return j.Ops[at]
	}
	return nil
}

func (j *judge) mayBeMarked(effect *machine.Op) bool {
	return j.Delivery.Kind == catalog.Cron && (effect.Action != nil || j.large() && j.incremented(effect) != "")
}

// unlinkedMark returns a write that may keep the same item from being taken up again, although no route shows it, or nil.
func (j *judge) unlinkedMark(effect *machine.Op) *machine.Op {
	if mark := j.markTestedByName(effect); mark != nil || !j.mayBeMarked(effect) {
		return mark
	}
	reads := map[machine.Store][]*machine.Op{}
	for _, op := range j.Ops {
		switch a := op.Access; {
		case a == nil || a.Store.Kind == machine.Memory || j.queues[a.Store]:
		case a.Store.Kind == machine.KeyValue && a.Verb != machine.Read && !j.readsKeyLike(op, effect):
		case op.Index < effect.Index && a.Verb == machine.Read:
			reads[a.Store] = append(reads[a.Store], op)
			for _, table := range a.Joined {
				reads[machine.Store{Name: table}] = append(reads[machine.Store{Name: table}], op)
			}
		case op.Index < effect.Index || reads[a.Store] == nil:
		case !j.large() && (a.Verb != machine.Insert || !slices.ContainsFunc(j.tested(j.scene.route), func(test *machine.Op) bool { return test.Access != nil && test.Access.Store == a.Store })):
		case a.Verb == machine.Insert && j.scene.allows(op.When),
			a.Verb == machine.Update && slices.ContainsFunc(reads[a.Store], func(read *machine.Op) bool { return j.looksAtMark(read, op) }),
			op != effect && a.Store != storeOf(effect) && j.changesFilter(op, effect):
			return op
		}
	}
	return nil
}

// markTestedByName returns an update that fills a mark which the route needs to be empty, in a record that came with another row.
func (j *judge) markTestedByName(effect *machine.Op) *machine.Op {
	for _, v := range j.support(j.scene.route) {
		atom := j.Atoms[v]
		if atom.A == nil || atom.A.Kind != term.Field || !catalog.Words().Marks.In(atom.A.Text) || j.OpOf(atom.A.Root()) == nil {
			continue
		}
		for _, write := range j.writes {
			if write != effect && write.Access.Verb == machine.Update && valueOf(write.Access.Sets, atom.A.Text) != nil && j.scene.allows(write.When) {
				return write
			}
		}
	}
	return nil
}

// lateMark is the guard that an unlinked mark may be. If it commits after an irreversible effect, a crash in between repeats that.
func (j *judge) lateMark(mark, effect *machine.Op) *protection {
	p := unprovenBy(mark, Note{effect.Written.Pos(), "it is read before this"})
	p.Key.Text = "it is read and written around the effect, but not shown to make a duplicate skip that"
	commit := j.committing(mark)
	if !effect.IsIrreversible() || commit.Index < effect.Index || j.Delivery.Kind == catalog.Request {
		return p
	}
	if mark == j.markTestedByName(effect) || !j.large() && mark.Access.Verb == machine.Insert && !catalog.Words().LogTables.In(mark.Access.Store.Name) {
		p.fault(MarkedAfter, effect.Written.Pos())
		p.crash = &CrashWindow{effect.Written.Pos(), commit.Written.Pos(), Repeats}
	}
	return p
}

func storeOf(op *machine.Op) machine.Store {
	if op.Access == nil {
		return machine.Store{}
	}
	return op.Access.Store
}

// changesFilter reports whether a write sets a column by which rows were chosen before the effect.
func (j *judge) changesFilter(write, effect *machine.Op) bool {
	return slices.ContainsFunc(j.readsBefore(effect, write.Access.Store), func(read *machine.Op) bool {
		a := read.Access
		return a.Where != nil && term.Find(a.Where, func(t *term.Term) bool {
			return t.Kind == term.Stored && valueOf(a.Equalities(), t.Text) == nil && valueOf(overwrites(write.Access), t.Text) != nil
		}) != nil
	})
}

// readsKeyLike reports whether a key that starts as the write's does is read before the effect.
func (j *judge) readsKeyLike(write, effect *machine.Op) bool {
	return slices.ContainsFunc(j.readsBefore(effect, write.Access.Store), func(read *machine.Op) bool {
		return keyPrefix(read) == keyPrefix(write) && keyPrefix(read) != ""
	})
}

// keyPrefix returns the first constant text in a key-value operation's key.
func keyPrefix(op *machine.Op) string {
	if text := term.Find(tupleOf(locator(op.Access)), func(t *term.Term) bool { return t.Kind == term.String && t.Text != "" }); text != nil {
		return text.Text
	}
	return ""
}

func setsMark(a *machine.Access) bool {
	return slices.ContainsFunc(overwrites(a), func(set machine.Set) bool { return catalog.Words().Marks.In(set.Column) })
}
