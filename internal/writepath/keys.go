package writepath

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

// tracer follows a key back to its inputs.
type tracer struct {
	*judge
	key  effectkeys.Key
	root *term.Term
	when logic.Cond
	// turn, if set, is the retry for whose attempts the key is judged.
	turn  *machine.Turn
	seen  map[uint64]bool
	steps *int
	// readBack holds what is written to the columns that the key is read from.
	readBack []*term.Term
}

// keySteps bounds the work of following one key, of which each choice takes choiceSteps.
const keySteps, choiceSteps = 2000, 25

// keyOf says where a key comes from on the routes where when holds.
func (j *judge) keyOf(value *term.Term, when logic.Cond, turn *machine.Turn) effectkeys.Key {
	steps := keySteps
	key := j.trace(value, when, turn, &steps)
	key.Text = term.Sketch(value)
	return key
}

func (j *judge) trace(value *term.Term, when logic.Cond, turn *machine.Turn, steps *int) effectkeys.Key {
	t := &tracer{judge: j, root: value, when: when, turn: turn, seen: map[uint64]bool{}, steps: steps}
	t.follow(value, "")
	return t.key
}

func (t *tracer) add(origin effectkeys.Origin, name string, value *term.Term) {
	if t.turn != nil && origin != effectkeys.Constant && origin != effectkeys.Unknown && value.Born <= t.turn.Born {
		origin = effectkeys.Intent // made before the loop, so every attempt has the same
	}
	if input := (effectkeys.Input{Origin: origin, Name: name, Pos: value.Pos}); !slices.Contains(t.key.Inputs, input) {
		t.key.Inputs = append(t.key.Inputs, input)
	}
}

// follow adds the inputs of a value. Name is the outermost field by which the code reached it.
func (t *tracer) follow(value *term.Term, name string) {
	visit := program.Mix(value.Hash, program.HashText(name))
	if t.seen[visit] {
		return
	}
	if *t.steps--; *t.steps < 0 {
		t.add(effectkeys.Unknown, "more values than are followed", t.root)
		return
	}
	t.seen[value.Hash], t.seen[visit] = true, true
	switch value.Kind {
	case term.Zero, term.Bool, term.Int, term.String:
		t.add(effectkeys.Constant, term.Sketch(value), value)
	case term.Choice:
		t.followChoice(value, name)
	case term.Source:
		t.followSource(value, name)
	case term.Field:
		t.followField(value, name)
	case term.Flag:
		t.add(effectkeys.Replay, value.Text, value)
	case term.Turn:
		if t.turn != nil && value.Born > t.turn.Born && value.Pos == t.turn.Site.Pos() {
			t.add(effectkeys.Counter, value.Text, value)
		}
	case term.Column, term.Result, term.Status, term.Failure:
		t.followOutcome(value, name)
	case term.Pointer, term.Func, term.Bound, term.Handle, term.Context:
		if value.Kind == term.Pointer && value.Cell.Type == nil {
			t.follow(value.Cell.Value, name)
		}
	case term.Apply:
		t.followApply(value)
	case term.Call:
		t.followCall(value, name)
	case term.Box, term.Elem, term.Decoded:
		t.follow(value.Args[0], name)
	default:
		for child := range value.Children {
			t.follow(child, "")
		}
	}
}

// followChoice allows for a fallback: a value that stands in only where the real one is empty proves nothing either way.
func (t *tracer) followChoice(choice *term.Term, name string) {
	*t.steps -= choiceSteps
	present := t.present(choice)
	// The blur may hide the test that makes one value stand in for the message's own.
	blurred := len(present) == 0 && t.large() && slices.ContainsFunc(choice.Args, func(alt *term.Term) bool { return alt.Kind == term.Field && alt.Root().Origin == effectkeys.Intent })
	for when, value := range choice.Alts {
		switch {
		case !t.Logic.Meets(when, t.when):
		case (!blurred || value.Kind == term.Field) && (len(present) == 0 || t.Logic.Meets(t.Logic.With(when, present), t.Logic.With(t.when, present))):
			t.follow(value, name)
		case !value.Constant():
			if quality, _ := t.trace(value, t.Logic.And(when, t.when), t.turn, t.steps).Judge(); quality != effectkeys.Stable && !t.storedOnce(value) {
				t.add(effectkeys.Unknown, "a fallback for an empty value", value)
			}
		}
	}
}

// present assigns "not empty" to the values that a choice is made of.
func (j *judge) present(choice *term.Term) logic.Values {
	values, known := j.presences[choice.Hash]
	if known {
		return values
	}
	values = logic.Values{}
	j.presences[choice.Hash] = values
	var parts map[uint64]bool
	for _, when := range choice.Conds {
		for _, v := range j.support(when) {
			atom := &j.Atoms[v]
			if atom.Kind != machine.Equal || !atom.B.Empty() {
				continue
			}
			if parts == nil {
				parts = map[uint64]bool{}
				term.Walk(choice, func(t *term.Term) bool { parts[t.Hash] = true; return len(parts) < keySteps/10 })
			}
			if parts[atom.A.Hash] {
				values[v] = false
			}
		}
	}
	return values
}

// storedOnce reports whether a fresh value is stored in a column that the key is otherwise read back from.
func (t *tracer) storedOnce(fresh *term.Term) bool {
	if t.readBack == nil {
		t.readBack = []*term.Term{}
		term.Walk(t.root, func(read *term.Term) bool {
			if op := t.OpOf(read); read.Kind == term.Column && op != nil && op.Access.Store.Kind != machine.Memory {
				t.readBack = append(t.readBack, t.valuesWritten(op.Access.Store, read.Text)...)
			}
			return true
		})
	}
	return len(t.readBack) > 0 && term.Find(term.New(term.Tuple, "", t.readBack...), func(part *term.Term) bool { return part.Hash == fresh.Hash }) != nil
}

// valuesWritten returns all that the delivery writes to a column.
func (j *judge) valuesWritten(store machine.Store, column string) (values []*term.Term) {
	for _, write := range j.writes {
		if write.Access.Store == store {
			if value := valueOf(write.Access.Sets, column); value != nil {
				values = append(values, value)
			}
		}
	}
	return values
}

func (t *tracer) followSource(value *term.Term, name string) {
	origin := value.Origin
	switch {
	case origin == effectkeys.Random && t.storedOnce(value):
		origin = effectkeys.Intent
	case origin == effectkeys.Setting && catalog.Words().ReplayScope.In(value.Text):
		origin = effectkeys.Replay
	case origin != effectkeys.Intent && origin != effectkeys.Setting:
		name = ""
	}
	if name == "" {
		name = value.Text
	}
	t.add(origin, name, value)
}

var carriers = catalog.Phrases{"header*", "attribute*", "metadata"}

func (t *tracer) followField(field *term.Term, name string) {
	words, root := catalog.Words(), field.Root()
	inHeaders := func() bool {
		return term.Find(field, func(part *term.Term) bool { return part != field && carriers.In(part.Label()) }) != nil
	}
	// An event's own "generation" is the version of the thing that it is about.
	ownVersion := root.Origin != effectkeys.Setting && strings.HasPrefix(catalog.Spaced(field.Text), "gen")
	switch {
	case words.ReplayScope.In(field.Text) && !ownVersion && root.Kind == term.Source:
		t.add(effectkeys.Replay, field.Text, field)
	case words.DeliveryHeaders.In(field.Text) && (strings.Contains(field.Text, "-") || inHeaders()):
		t.add(effectkeys.Delivery, field.Text, field)
	case name == "":
		t.follow(field.Args[0], field.Text)
	default:
		t.follow(field.Args[0], name)
	}
}

func (t *tracer) followApply(value *term.Term) {
	switch value.Text {
	case machine.Named:
		t.add(effectkeys.Replay, value.Args[1].Text, value)
		return
	case machine.Period:
		if clock := clockIn(value); clock != nil {
			t.add(effectkeys.Period, clock.Text, clock)
			return
		}
	}
	for _, arg := range value.Args {
		t.follow(arg, "")
	}
}

func clockIn(value *term.Term) *term.Term {
	return term.FindTelling(value, func(t *term.Term) bool { return t.Kind == term.Source && t.Origin == effectkeys.Clock })
}

var makers = catalog.Phrases{"^ new", "^ gen*", "^ next", "^ make", "^ rand*", "^ create", "^ must"}

var verifiers = catalog.Phrases{"^ verify*", "^ validate*", "^ construct*", "^ parse webhook*", "^ unwrap*"}

func (t *tracer) followCall(call *term.Term, name string) {
	if call.Callee.Name == "Value" && call.Callee.Package == "context" {
		t.add(effectkeys.Unknown, "a context value", call)
		return
	}
	if name == "" && call.Callee.Owner != "" && call.Args != nil && call.Args[0].Kind == term.Source {
		name = call.Label()
	}
	before := len(t.key.Inputs)
	for _, arg := range call.Args {
		t.follow(arg, name)
	}
	// That a call which was passed over is given a time, among much else, does not make its result depend on it.
	for i := before; i < len(t.key.Inputs) && t.large() && t.prog.Package(call.Callee.Package) != nil; i++ {
		if t.key.Inputs[i].Origin == effectkeys.Clock {
			t.key.Inputs[i].Origin = effectkeys.Unknown
		}
	}
	// What a verifier gives back is the event, whatever signature vouched for it.
	if verifiers.In(call.Callee.Name) && len(call.Args) > 1 {
		t.key.Inputs = append(t.key.Inputs[:before], slices.DeleteFunc(t.key.Inputs[before:], func(in effectkeys.Input) bool { return in.Origin == effectkeys.Delivery })...)
	}
	// A maker that the catalog does not know, and that is given nothing of the event, may well be random.
	given := effectkeys.Key{Inputs: t.key.Inputs[before:]}
	if quality, _ := given.Judge(); !call.Callee.Standard() && makers.In(call.Callee.Name) && len(call.Callee.Rows()) == 0 && quality != effectkeys.Stable && t.Delivered(call) {
		t.add(effectkeys.Unknown, call.Callee.String(), call)
	} else if len(call.Args) == 0 && !t.Delivered(call) {
		t.add(effectkeys.Setting, call.Callee.String(), call)
	}
}

// newRows starts the name of a value that the database gives a row which is new on every delivery.
const newRows = "the new row's "

func (t *tracer) followOutcome(value *term.Term, name string) {
	op := t.OpOf(value)
	if value.Kind == term.Column && value.Text != "" && (name == "" || op != nil && op.Access.Store.Kind <= machine.Documents && name != "String") {
		name = value.Text
	}
	origin := effectkeys.Intent
	switch {
	case op == nil:
		origin = effectkeys.Setting
	case op.Kind == machine.Unfollowed:
		origin = effectkeys.Unknown
	case op.Kind == machine.Acts && !op.Action.Converges && len(t.providerKeys(op)) == 0:
		origin, name = effectkeys.Random, "the answer to the "+op.Action.What
	case op.Access == nil:
	case op.Access.Store.Kind == machine.Memory:
		if origin = effectkeys.Unknown; strings.HasPrefix(op.Access.Store.Name, "the variable") && t.countsUp(op.Access.Store) {
			origin, name = effectkeys.Counter, op.Access.Store.Name
		}
	case catalog.Words().Attempts.In(value.Text):
		origin = effectkeys.Delivery
	case op.Access.Verb == machine.Insert && t.identityOf(op).quality == effectkeys.Fixed && op.Access.Conflict != nil:
		origin = effectkeys.Unknown // the one row that every run makes or finds
	case op.Access.Verb == machine.Insert && t.identityOf(op).quality != effectkeys.Stable:
		origin, name = effectkeys.Random, newRows+name
	default:
		if rewritten := t.rewrittenBy(op, value.Text); rewritten != nil && !t.seen[rewritten.Hash] {
			t.follow(rewritten, name)
			return
		}
	}
	if op != nil {
		placed := *value
		placed.Extra, placed.Born = &term.Extra{Pos: op.Written.Pos()}, op.Born
		value = &placed
	}
	t.add(origin, name, value)
}

// countsUp reports whether a delivery adds to a variable.
func (j *judge) countsUp(variable machine.Store) bool {
	return slices.ContainsFunc(j.writes, func(write *machine.Op) bool {
		return write.Access.Store == variable && slices.ContainsFunc(write.Access.Sets, func(set machine.Set) bool {
			return set.Value.Kind != term.List && set.Value.Text != "append" && j.addsTo(set.Value, variable, "")
		})
	})
}

// rewrittenBy returns the value that every delivery writes to a column before the read, or nil.
func (j *judge) rewrittenBy(read *machine.Op, column string) *term.Term {
	for _, write := range slices.Backward(j.Ops[:read.Index+1]) {
		if a := write.Access; a != nil && a.Store == read.Access.Store && j.Logic.Implies(read.When, write.When) {
			sets := a.Sets
			if a.Verb == machine.Insert && (a.Conflict == nil || a.Conflict.Where != nil) || a.Verb == machine.Update && len(a.Equalities()) != conjuncts(a.Where) {
				continue
			} else if a.Verb == machine.Insert {
				sets = a.Conflict.Sets
			}
			if value := valueOf(sets, column); value != nil && !mentionsRow(value) {
				return value
			}
		}
	}
	return nil
}

// valueOf returns the last value that a column is given. A document's "_id" is not its "id".
func valueOf(sets []machine.Set, column string) *term.Term {
	for _, set := range slices.Backward(sets) {
		if set.Column == column || column != "_id" && term.SameName(set.Column, column) {
			return set.Value
		}
	}
	return nil
}

func mentionsRow(value *term.Term) bool {
	return term.FindTelling(value, func(t *term.Term) bool { return t.Kind == term.Stored }) != nil
}

// keyFact turns a key into the first of the four facts, and returns what is wrong with it, if anything.
func keyFact(key effectkeys.Key) (Fact, Cause, effectkeys.Input) {
	quality, input := key.Judge()
	fact := Fact{Standing: Refuted}
	var cause Cause
	switch quality {
	case effectkeys.Stable:
		fact.Standing, fact.Text = Shown, key.Text+", the same on every delivery"
	case effectkeys.Unproven:
		fact.Standing, fact.Text = NotShown, "depends on "+input.Name+", which is not shown to be the same on every delivery"
	case effectkeys.Fresh:
		cause, fact.Text = FreshKey, "comes from "+input.Name+", so it is new on every delivery"
	case effectkeys.Misscoped:
		cause, fact.Text = MisscopedKey, "holds "+input.Name+", which belongs to one delivery or replay"
	case effectkeys.Fixed:
		cause, fact.Text = FixedKey, "is constant or empty, so all events share it"
	}
	if input.Pos.IsValid() {
		fact.Evidence = []Note{{input.Pos, input.Name + " comes in here"}}
	}
	return fact, cause, input
}
