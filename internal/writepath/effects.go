package writepath

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

var repeatedly = map[catalog.EffectKind]string{
	catalog.Payment: "moves the money again", catalog.Notification: "sends it again", catalog.Provisioning: "creates a second one",
	catalog.Call: "makes the call again", catalog.Publish: "publishes it again", catalog.Derived: "stores another entry", catalog.Write: "writes it again",
}

// describeEffect says what an operation does, and whether doing it twice differs from doing it once.
func (j *judge) describeEffect(op *machine.Op) Effect {
	e := Effect{Pos: op.Site.Pos()}
	switch {
	case op.Kind == machine.Unfollowed:
		e.Kind, e.What, e.Again = catalog.Unfollowed, strings.TrimPrefix(strings.TrimPrefix(strings.Split(op.Reason, ",")[0], "an "), "a "), "may repeat it"
		e.What, _, _ = strings.Cut(e.What, " whose")
	case op.Action != nil:
		a := op.Action
		e.Kind, e.What, e.Again, e.Converges = a.Kind, a.What, repeatedly[a.Kind], a.Converges
		if a.Converges {
			quality, _ := j.keyOf(a.Target, op.When, nil).Judge()
			e.Converges = quality != effectkeys.Fresh && quality != effectkeys.Misscoped
		}
		for word, again := range map[string]string{"charge": "charges again", "refund": "refunds again", "payout": "pays again", "transfer": "pays again"} {
			if a.Kind == catalog.Payment && strings.HasSuffix(a.What, word) {
				e.Again = again
			}
		}
	default:
		j.describeWrite(op, &e)
	}
	return e
}

func (j *judge) describeWrite(op *machine.Op, e *Effect) {
	a := op.Access
	name := strings.ReplaceAll(a.Store.Name, sqlfacts.Hole, "*")
	e.Kind, e.Again, e.Converges = catalog.Write, "writes the same again", true
	switch {
	case a.Verb == machine.Delete:
		e.What, e.Again = "delete from "+name, "finds nothing to delete"
	case a.Verb == machine.Update:
		e.What = "update of " + name
	case a.Store.Kind == machine.KeyValue:
		e.What = "entry in " + name
	case a.Conflict != nil && !a.Conflict.Ignore:
		e.What = "upsert into " + name
	default:
		e.What = "insert into " + name
	}
	if a.Derived {
		e.Kind = catalog.Derived
	}
	if a.Verb == machine.Insert {
		id := j.identityOf(op)
		_, input := id.key.Judge()
		// A projection that is keyed by its generation is as it should be.
		if id.quality == effectkeys.Fresh || id.quality == effectkeys.Misscoped && input.Origin == effectkeys.Delivery {
			e.Again, e.Converges = "adds a second row", false
		}
	}
	if column := j.incremented(op); column != "" {
		e.What, e.Again, e.Converges = "increment of "+name+"."+column, "adds to it again", false
		if a.Store.Kind == machine.KeyValue {
			e.What = "increment in " + name
		}
		e.Increment = !j.countsWork(op, column)
	}
}

// overwrites returns what a write sets in a row that is there already.
func overwrites(a *machine.Access) []machine.Set {
	switch {
	case a.Verb == machine.Update:
		return a.Sets
	case a.Conflict != nil:
		return a.Conflict.Sets
	}
	return nil
}

// incremented returns a column that the write adds to, one of the business's if there is one, or "".
func (j *judge) incremented(op *machine.Op) (column string) {
	inSQL := false
	for _, set := range overwrites(op.Access) {
		if j.addsTo(set.Value, op.Access.Store, set.Column) && j.readsOwnKey(op, set.Value) && (column == "" || catalog.Words().Bookkeeping.In(column) || mentionsRow(set.Value) && !inSQL && !catalog.Words().Bookkeeping.In(set.Column)) {
			column, inSQL = set.Column, mentionsRow(set.Value)
		}
	}
	return column
}

// readsOwnKey reports whether a value is made from the entry that it is stored in, rather than from another in the same key-value store.
func (j *judge) readsOwnKey(write *machine.Op, value *term.Term) bool {
	return write.Access.Store.Kind != machine.KeyValue || term.FindTelling(value, func(t *term.Term) bool {
		read := j.OpOf(t)
		return t.Kind == term.Stored || read != nil && read.Access != nil && read.Access.Store == write.Access.Store && keyPrefix(read) == keyPrefix(write)
	}) != nil
}

var additions = []string{"+", "-", "*", "/", "append", "array_append", "array_cat", "array_prepend", "concat", "json_array_append"}

var arithmetic = catalog.Phrases{"^ add $", "^ sub $", "^ subtract $", "^ mul $", "^ multiply $", "^ div $", "^ quo $", "^ plus $", "^ minus $", "^ neg $", "^ add date $"}

// calculates reports whether a term is a sum or the like: by an operator, by a method of a decimal, money or big number,
// or by a function of the program's own that was passed over and gives a number.
func calculates(t *term.Term) bool {
	if t.Kind == term.Call {
		return arithmetic.In(t.Callee.Name) || t.Callee.Own && t.Type != nil && (t.Type.Kind == summary.Int || t.Type.Symbol().Name == "Decimal")
	}
	if t.Kind == term.Apply && t.Text == sqlfacts.OpNot {
		return t.Args[0].Kind != term.Apply // it toggles a column, and is no test of one
	}
	return t.Kind == term.Apply && slices.Contains(additions, t.Text)
}

// addsTo reports whether a value is the column's own earlier value with something added, in SQL or in Go.
// With no column, any of the store's will do.
func (j *judge) addsTo(value *term.Term, store machine.Store, column string) bool {
	return term.FindTelling(value, func(sum *term.Term) bool {
		if !calculates(sum) || clockIn(sum) != nil {
			return false
		}
		return slices.ContainsFunc(sum.Args, func(operand *term.Term) bool {
			return term.FindTelling(operand, func(t *term.Term) bool {
				op := j.OpOf(t)
				own := t.Kind == term.Stored || t.Kind == term.Column && op != nil && op.Access.Store == store
				return own && (column == "" || t.Text == "" || term.SameName(t.Text, column))
			}) != nil
		})
	}) != nil
}

// unreadableWrite says why a write may or may not converge, or returns "".
func (j *judge) unreadableWrite(op *machine.Op) string {
	a := op.Access
	if a == nil {
		return ""
	}
	if a.Vague && a.Verb == machine.Update {
		return "a part of the statement is only known at run time"
	}
	for _, set := range overwrites(a) {
		// Two JSON objects merge; two texts or arrays grow.
		if term.Find(set.Value, func(t *term.Term) bool {
			return t.Kind == term.Apply && t.Text == "||" && mentionsRow(t.Args[0]) && term.Find(t.Args[1], func(part *term.Term) bool {
				return part.Kind == term.Encoded || part.Kind == term.Struct || strings.HasPrefix(part.Text, "{") || strings.Contains(part.Text, "build_object")
			}) == nil
		}) != nil {
			return "|| may merge into " + set.Column + " or append to it"
		}
	}
	if a.Verb == machine.Insert {
		if id := j.identityOf(op); strings.HasPrefix(id.unproven, "no unique key") || a.Vague && id.columns == nil {
			return cmp.Or(id.unproven, "the row's columns are only known at run time")
		}
	}
	return ""
}

// ownProtection is the guard that a converging effect is to itself.
func (j *judge) ownProtection(op *machine.Op) *protection {
	p := &protection{converges: true, at: stepOf(writtenAt(op))}
	p.What, p.Pos = "the write itself, which converges", p.at.Pos
	p.Lifetime, p.Atomic = shown("for as long as what it writes"), shown("guard and effect are one step")
	var values []*term.Term
	if op.Action != nil {
		p.What, values = "the call itself, which converges", []*term.Term{op.Action.Target}
		p.Storage = shown("the resource at the provider")
	} else {
		_, storage := describeStore(op.Access.Store)
		p.Storage = shown(storage)
		for _, set := range op.Access.Equalities() {
			values = append(values, set.Value)
		}
	}
	p.Inputs = j.keyOf(term.New(term.Tuple, "", values...), op.When, nil)
	p.Key = shown(cmp.Or(p.Inputs.Text, "the rows that match") + ", set to the same on every delivery")
	if op.Access == nil || op.Access.Verb != machine.Insert {
		return p
	}
	id := j.identityOf(op)
	p.Inputs, p.Key = id.key, shown(id.key.Text+", the same on every delivery")
	if _, input := id.key.Judge(); input.Origin == effectkeys.Unknown {
		p.Key, _, _ = keyFact(id.key)
	}
	if id.unproven != "" {
		p.Storage.Standing, p.Storage.Text = NotShown, p.Storage.Text+", but "+id.unproven
	}
	if id.declared.IsValid() {
		p.Storage.Evidence = []Note{{id.declared, "the key is made unique here"}}
	}
	return p
}
