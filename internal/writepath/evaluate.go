package writepath

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// answer is the result of a test on the second delivery.
type answer uint8

const (
	// unchanged: the test looks at nothing that the first delivery wrote.
	unchanged answer = iota
	yes
	no
	// unreadable: it does, but cannot be evaluated.
	unreadable
)

func answerOf(b bool) answer {
	if b {
		return yes
	}
	return no
}

func (a answer) not() answer {
	switch a {
	case yes:
		return no
	case no:
		return yes
	}
	return a
}

// evaluation puts the values that the first delivery wrote into a test that the second one makes.
type evaluation struct {
	*judge
	test *machine.Op
	row  *row
	// lapse is the time after which an answer that depends on the clock turns round.
	lapse time.Duration
	steps int
}

// substitute returns the value on the second delivery, or nil if that is as on the first.
func (e *evaluation) substitute(t *term.Term) *term.Term {
	if t.Kind == term.Stored || t.Kind == term.Column && e.OpOf(t) == e.test {
		value := e.row.value(t.Text)
		if value == nil && (e.row.vague || t.Text == "" && len(e.row.written) > 0) {
			return term.New(term.Apply, "unread")
		}
		if value != nil {
			return e.settled(value.Unboxed())
		}
		return nil
	}
	if len(t.Args) == 0 || t.Kind == term.Choice || !t.Telling || e.steps > 2000 {
		return nil
	}
	e.steps++
	args, changed := slices.Clone(t.Args), false
	for i, arg := range args {
		if value := e.substitute(arg); value != nil {
			args[i], changed = value, true
		}
	}
	if !changed {
		return nil
	}
	switch first := args[0]; {
	case t.Kind == term.Box, t.Kind == term.Apply && t.Text == "coalesce" && first.Kind != term.Zero:
		return first
	case first.Kind == term.Apply && first.Text == "||" && t.Kind == term.Decoded:
		return first
	case first.Kind == term.Apply && first.Text == "||" && t.Kind == term.Field && isObject(first.Args[1]):
		// A merge leaves alone the fields that it does not set.
		for _, object := range objectIn(first.Args[1]).Alts {
			if field := term.FieldOf(objectIn(object), t.Text).Unboxed(); field.Kind != term.Zero {
				return e.settled(field)
			}
		}
		return nil
	case t.Kind == term.Decoded:
		return e.unlessSame(t, term.Decode(first))
	case t.Kind == term.Field && t.Text == "Valid" && first.Kind != term.Struct:
		return term.When(logic.Of(first.Kind != term.Zero))
	case t.Kind == term.Field && first.Kind != term.Struct && first.Kind != term.Decoded && slices.Contains([]string{"String", "Time", "Int64", "Bool"}, t.Text):
		return first
	case t.Kind == term.Field:
		return e.unlessSame(t, e.settled(term.FieldOf(first, t.Text).Unboxed()))
	case t.Kind == term.Apply && t.Text == "+" && len(args) == 2 && clockIn(first) == nil:
		return term.Arithmetic(token.ADD, first, args[1])
	}
	out := *t
	out.Args, out.Hash = args, 0
	return term.Seal(&out)
}

// objectIn returns the Go value behind a JSON document that is sent to the database.
func objectIn(t *term.Term) *term.Term {
	for t = t.Unboxed(); t.Kind == term.Encoded; {
		t = t.Args[0].Unboxed()
	}
	return t
}

func isObject(t *term.Term) bool {
	t = objectIn(t)
	return t.Kind == term.Struct || t.Kind == term.Choice && slices.ContainsFunc(t.Args, isObject)
}

func (e *evaluation) unlessSame(old, value *term.Term) *term.Term {
	if old.Hash == value.Hash {
		return nil
	}
	return value
}

// settled narrows a written value to what the first delivery's route gives it, and unwraps a nullable one.
func (e *evaluation) settled(value *term.Term) *term.Term {
	if value.Kind == term.Choice {
		var possible []*term.Term
		for when, alt := range value.Alts {
			if e.scene.allows(when) {
				possible = append(possible, alt)
			}
		}
		if len(possible) == 1 {
			return e.settled(possible[0].Unboxed())
		}
	}
	if value.Kind == term.Struct && len(value.Names) == 2 && term.FieldOf(value, "Valid") == term.True {
		return value.Args[2-slices.Index(value.Names, "Valid")]
	}
	return value
}

// predicate evaluates a filter.
func (e *evaluation) predicate(t *term.Term) answer {
	if t == nil {
		return unchanged
	}
	if t.Kind != term.Apply {
		return e.truth(t)
	}
	switch args := t.Args; {
	case t.Text == sqlfacts.OpAnd || t.Text == sqlfacts.OpOr:
		return e.junction(t.Text == sqlfacts.OpAnd, args)
	case t.Text == sqlfacts.OpNot:
		return e.predicate(args[0]).not()
	case t.Text == sqlfacts.OpIsNull:
		return e.compare(sqlfacts.OpEqual, args[0], term.Nil)
	case t.Text == sqlfacts.OpIn:
		var alternatives []*term.Term
		for _, arg := range args[1:] {
			if arg = arg.Unboxed(); arg.Kind != term.List {
				alternatives = append(alternatives, term.New(term.Apply, sqlfacts.OpEqual, args[0], arg))
			}
			for _, slot := range arg.Slots {
				alternatives = append(alternatives, term.New(term.Apply, sqlfacts.OpEqual, args[0], slot.Cell.Value))
			}
		}
		return e.junction(false, alternatives)
	case len(args) == 2 && strings.Contains(" = <> < > <= >= ", " "+t.Text+" "):
		return e.compare(t.Text, args[0], args[1])
	}
	return e.truth(t)
}

// junction evaluates AND, or else OR. A part that has not changed is taken to be as the route needs it:
// true in a conjunction that held the first time, and false beside the alternative that did.
func (e *evaluation) junction(all bool, parts []*term.Term) answer {
	decisive, result := answerOf(!all), unchanged
	for _, part := range parts {
		switch a := e.predicate(part); {
		case a == decisive:
			return a
		case a == unreadable || a != unchanged && result == unchanged:
			result = a
		}
	}
	return result
}

func (e *evaluation) truth(t *term.Term) answer {
	switch value := e.substitute(t); {
	case value == nil:
		return unchanged
	case value.Constant():
		return answerOf(!value.Empty())
	}
	return unreadable
}

func (e *evaluation) compare(op string, a, b *term.Term) answer {
	newA, newB := e.substitute(a), e.substitute(b)
	if newA == nil && newB == nil {
		return unchanged
	}
	if newA != nil {
		a = newA
	}
	if newB != nil {
		b = newB
	}
	a, b = a.Unboxed(), b.Unboxed()
	if a.Kind == term.Choice && isFixed(a) && b.Constant() {
		return compareEach(op, a, b)
	}
	var order int
	switch {
	case a.Constant() && b.Constant():
		order = compareConstants(a, b)
	case e.shapes.Of(a) == e.shapes.Of(b):
	case clockIn(a) != nil && (clockIn(b) != nil || a.Kind == term.Apply && b.Kind == term.Int), clockIn(b) != nil && b.Kind == term.Apply && a.Kind == term.Int:
		return e.compareTimes(op, a, b, newA != nil)
	case b.Empty() && e.filled(a), a.Empty() && e.filled(b):
		order = 1
		if a.Empty() {
			order = -1
		}
	case isSuccessor(a, b):
		order = 1
	case isSuccessor(b, a):
		order = -1
	case op != sqlfacts.OpEqual && (countsAttempt(a) || countsAttempt(b)):
		return unchanged // one more attempt is as a rule still under the limit
	default:
		return unreadable
	}
	return holds(op, order)
}

// compareEach compares a choice of constants with another, where they all give the same answer.
func compareEach(op string, choice, other *term.Term) answer {
	result := unchanged
	for _, value := range choice.Args {
		one := holds(op, compareConstants(value.Unboxed(), other))
		if !value.Unboxed().Constant() || result != unchanged && one != result {
			return unreadable
		}
		result = one
	}
	return result
}

func holds(op string, order int) answer {
	return answerOf(order == 0 && strings.Contains(op, "=") || order < 0 && strings.Contains(op, "<") || order > 0 && strings.Contains(op, ">"))
}

func compareConstants(a, b *term.Term) int {
	// Redis gives a number back as text.
	if a.Kind == term.Int && b.Kind == term.String && b.Text == strconv.FormatInt(a.Num, 10) {
		return 0
	}
	number := func(t *term.Term) int64 {
		if t == term.True {
			return 1
		}
		return t.Num
	}
	switch {
	case number(a) < number(b) || a.Text < b.Text:
		return -1
	case number(a) > number(b) || a.Text > b.Text:
		return 1
	}
	return 0
}

// filled reports whether a written value is something rather than nothing.
func (e *evaluation) filled(value *term.Term) bool {
	if value.Kind == term.Choice {
		return !slices.ContainsFunc(value.Args, func(alt *term.Term) bool { return !e.filled(alt.Unboxed()) })
	}
	return !value.Empty() && value.Text != "unread" && value.Kind != term.Column && (value.Kind == term.Apply && slices.Contains([]string{"+", "-", "append"}, value.Text) || !mentionsRow(value))
}

// isSuccessor reports whether a is a counter that has been moved on from where b found it.
func isSuccessor(a, b *term.Term) bool {
	return a.Kind == term.Apply && a.Text == "+" && len(a.Args) == 2 && a.Args[1].Kind == term.Int && a.Args[1].Num > 0 &&
		(term.Shape(a.Args[0]) == term.Shape(b) || a.Args[0].Kind == term.Stored && !b.Constant() && b.Kind != term.Column)
}

func countsAttempt(sum *term.Term) bool {
	return sum.Kind == term.Apply && sum.Text == "+" && len(sum.Args) == 2 && catalog.Words().Attempts.In(sum.Args[0].Text)
}

// compareTimes compares a stored time with the clock just after it was written, and notes when the answer turns round.
func (e *evaluation) compareTimes(op string, a, b *term.Term, storedIsLeft bool) answer {
	gap := machine.Offset(a) - machine.Offset(b)
	switch {
	case b.Kind == term.Int: // time.Since(stored) against a duration
		gap, storedIsLeft = machine.Offset(a)-time.Duration(b.Num), false
	case a.Kind == term.Int:
		gap, storedIsLeft = time.Duration(a.Num)-machine.Offset(b), true
	}
	if unknownStep(a) || unknownStep(b) {
		// The wait is a setting: the test is taken to hold the second delivery back, for a time that is not known.
		e.lapse, gap = -1, time.Nanosecond
		if !storedIsLeft {
			gap = -gap
		}
	} else if gap != 0 && gap > 0 == storedIsLeft && e.lapse == 0 {
		e.lapse = gap.Abs()
	}
	if gap == 0 && op != sqlfacts.OpEqual && op != sqlfacts.OpNotEqual {
		if gap = 1; storedIsLeft {
			gap = -1
		}
	}
	return holds(op, int(max(min(gap, 1), -1)))
}

// unknownStep reports whether a time is moved by an amount that is no constant.
func unknownStep(t *term.Term) bool {
	return term.Find(t, func(sum *term.Term) bool {
		return sum.Kind == term.Apply && len(sum.Args) == 2 && (sum.Text == "+" || sum.Text == "-") && !sum.Args[1].Unboxed().Constant() &&
			sum.Args[1].Origin != effectkeys.Clock && clockIn(sum.Args[1]) == nil
	}) != nil
}

// atom evaluates a test that the Go code makes on what the read returned.
func (e *evaluation) atom(atom machine.Atom) answer {
	switch atom.Kind {
	case machine.Truth:
		return e.truth(atom.A)
	case machine.Equal:
		return e.compare(sqlfacts.OpEqual, atom.A, atom.B)
	case machine.Less:
		return e.compare("<", atom.A, atom.B)
	}
	return unchanged
}
