package writepath

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/term"
)

// countsWork reports whether an increment counts the program's own work, and nothing of the business.
func (j *judge) countsWork(op *machine.Op, column string) bool {
	words := catalog.Words()
	return words.Bookkeeping.In(column) || j.countsForAWhile(op) || j.countsAll(op) || j.countsInPassing(op) ||
		words.SettingTables.In(op.Access.Store.Name) || j.countsCalls(op, column)
}

// countsForAWhile reports whether a counter is given an expiry, as a rate limit or a statistic is.
func (j *judge) countsForAWhile(op *machine.Op) bool {
	return op.Access.Store.Kind == machine.KeyValue && slices.ContainsFunc(j.Ops[op.Index:], func(other *machine.Op) bool {
		a := other.Access
		return a != nil && (a.Verb == machine.Expire || a.Expires) && a.Store == op.Access.Store && a.TTL < 24*time.Hour && term.Shape(locator(a)[0].Value) == term.Shape(locator(op.Access)[0].Value)
	})
}

var statistics = catalog.Phrases{"metric*", "health*", "heartbeat*", "selfstate", "telemetry", "monitor*"}

// countsAll reports whether a counter in a key-value store measures the program: by its name, or by having one name for all events.
func (j *judge) countsAll(op *machine.Op) bool {
	if op.Access.Store.Kind != machine.KeyValue || len(locator(op.Access)) == 0 {
		return false
	}
	_, ofEvent := j.keyOf(tupleOf(locator(op.Access)), op.When, nil).Find(effectkeys.Intent)
	return (!ofEvent || keyNames(op, statistics)) && j.stepsByOne(op)
}

var holdings = catalog.Phrases{"balance*", "credit*", "point*", "stock*", "inventory", "wallet*", "coin*", "amount*", "total*", "like*", "vote*", "score*", "usage", "spent", "revenue", "sales", "order*"}

// countsInPassing reports whether a counter in a key-value store is kept by middleware or far below the handler, under a name that holds nothing of value.
func (j *judge) countsInPassing(op *machine.Op) bool {
	if op.Access.Store.Kind != machine.KeyValue {
		return false
	}
	route := op.Site.Route()
	handler := j.handlerOn(route)
	inHandler := slices.IndexFunc(route, func(site *machine.Site) bool { return site.Func == handler })
	passing := j.inMiddleware(op) || len(route)-inHandler > farCalls || j.crowded
	return passing && !keyNames(op, holdings)
}

// keyNames reports whether a constant part of a key-value operation's key has one of the phrases.
func keyNames(op *machine.Op, phrases catalog.Phrases) (named bool) {
	term.Walk(tupleOf(locator(op.Access)), func(t *term.Term) bool {
		named = named || t.Kind == term.String && phrases.In(t.Text)
		return !t.Opaque() || t.Kind == term.Concat
	})
	return named
}

var tallies = catalog.Phrases{"num", "count", "times"}

// countsCalls reports whether a column goes up by one after a plain call, whatever became of that.
func (j *judge) countsCalls(op *machine.Op, column string) bool {
	return tallies.In(column) && j.stepsByOne(op) && slices.ContainsFunc(j.Ops, func(call *machine.Op) bool {
		return call.Action != nil && call.Action.Kind == catalog.Call && slices.ContainsFunc(j.Ops[call.Index:], func(later *machine.Op) bool {
			return later.Site.Pos() == op.Site.Pos() && j.Logic.Meets(j.Logic.And(call.When, j.fails(call)), later.When)
		})
	})
}

func (j *judge) stepsByOne(op *machine.Op) bool {
	return term.Find(tupleOf(overwrites(op.Access)), func(t *term.Term) bool {
		return calculates(t) && slices.ContainsFunc(t.Args, func(step *term.Term) bool {
			return step == term.True || step.Unboxed().Kind == term.Int && max(step.Unboxed().Num, -step.Unboxed().Num) == 1
		})
	}) != nil
}

func tupleOf(sets []machine.Set) *term.Term {
	values := make([]*term.Term, len(sets))
	for i, set := range sets {
		values[i] = set.Value
	}
	return term.New(term.Tuple, "", values...)
}
