package term

import (
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
)

var (
	event     = New(Source, "event")
	id        = FieldOf(event, "ID")
	email     = FieldOf(event, "Email")
	someType  = &program.Type{Hash: 1}
	otherType = &program.Type{Hash: 2}
)

func exact(n int64) *Term { return Number(n, Exact) }

func with(base *Term, name string, value *Term) *Term {
	return WithFields(base, []string{name}, []*Term{value})
}

func choice(when logic.Cond, then, otherwise *Term) *Term {
	return Seal(&Term{Kind: Choice, Args: []*Term{then, otherwise}, Extra: &Extra{Conds: []logic.Cond{when, when.Not()}}})
}

func pointer(c *Cell) *Term { return Seal(&Term{Kind: Pointer, Cell: c}) }

func same(t *testing.T, what string, got, want *Term) {
	t.Helper()
	if got == nil || got.Hash != want.Hash {
		t.Errorf("%s is %+v, want %s", what, got, Sketch(want))
	}
}

func TestHashTellsValuesApart(t *testing.T) {
	build := func() []*Term {
		return []*Term{
			Nil, True, False, When(2), When(3), exact(0), exact(1), Text(""), Text("1"), Text("event"), New(Source, "event"),
			FieldOf(event, "ID"), FieldOf(event, "Id"), FieldOf(id, "ID"), Join(id, email), Join(email, id),
			Of(Result, 1, ""), Of(Result, 2, ""), Of(Handle, 1, ""), Boxed(someType, id), Boxed(otherType, id),
			with(Nil, "A", id), with(Nil, "B", id), choice(2, id, email), choice(4, id, email), pointer(&Cell{ID: 1}), pointer(&Cell{ID: 2}),
		}
	}
	again := build()
	for i, a := range build() {
		for j, b := range again {
			if (a.Hash == b.Hash) != (i == j) {
				t.Errorf("terms %d and %d have the hashes %x and %x", i, j, a.Hash, b.Hash)
			}
		}
	}
}

func TestBornIsTheLatestBirthWithin(t *testing.T) {
	if got := New(Tuple, "", pointer(&Cell{Born: 7}), pointer(&Cell{Born: 3})).Born; got != 7 {
		t.Errorf("born at %d, want 7", got)
	}
}

func TestFields(t *testing.T) {
	changed := with(with(with(event, "ID", Text("old")), "Total", exact(3)), "ID", Text("new"))
	same(t, "a field set twice", FieldOf(changed, "ID"), Text("new"))
	same(t, "a field set earlier", FieldOf(changed, "Total"), exact(3))
	same(t, "an untouched field", FieldOf(changed, "Email"), email)
	same(t, "a field through an interface", FieldOf(Boxed(someType, changed), "Total"), exact(3))
	same(t, "a field of the zero value", FieldOf(Nil, "ID"), Nil)
	same(t, "a struct with no change", WithFields(event, nil, nil), event)
	same(t, "the root of a field", FieldOf(Decode(id), "Inner").Root(), event)

	cell := &Cell{Value: event, Fields: []*Cell{{Name: "Payer", Value: Nil, Fields: []*Cell{{Name: "ID", Value: id}}}}}
	same(t, "a cell's nested field", FieldOf(FieldOf(Content(cell), "Payer"), "ID"), id)
}

func TestDecode(t *testing.T) {
	same(t, "what was encoded", Decode(New(Encoded, "", Boxed(someType, id))), id)
	same(t, "unknown bytes", Decode(id), New(Decoded, "", id))
}

func TestJoin(t *testing.T) {
	same(t, "nothing", Join(), Text(""))
	same(t, "constants", Join(Text("v"), exact(2), Nil, Boxed(someType, Text("!"))), Text("v2!"))
	same(t, "one value among empty ones", Join(Text(""), id, Nil), id)
	same(t, "nested joins", Join(Join(id, Text("a")), Join(Text("b"), email)), New(Concat, "", id, Text("ab"), email))
}

func TestJoinIsBoundedUnderDoubling(t *testing.T) {
	doubled := Text("x")
	for range 100 {
		doubled = Join(doubled, doubled)
	}
	Walk(doubled, func(part *Term) bool {
		if len(part.Text) > 2*maxText || len(part.Args) > 512 {
			t.Fatalf("a part has %d bytes and %d arguments", len(part.Text), len(part.Args))
		}
		return true
	})
}

func TestArithmetic(t *testing.T) {
	for op, want := range map[token.Token]int64{
		token.ADD: 19, token.SUB: 7, token.MUL: 78, token.QUO: 2, token.REM: 1, token.AND: 4, token.OR: 15, token.AND_NOT: 9, token.SHL: 832,
	} {
		same(t, "13 "+op.String()+" 6", Arithmetic(op, exact(13), exact(6)), exact(want))
	}
	for _, got := range []*Term{
		Arithmetic(token.QUO, exact(1), Nil), Arithmetic(token.REM, exact(1), exact(0)),
		Arithmetic(token.SHL, exact(1), exact(-1)), Arithmetic(token.ADD, id, exact(1)),
	} {
		if got.Kind != Apply {
			t.Errorf("an operation with no known result gave %s", Sketch(got))
		}
	}
	if sum := Arithmetic(token.ADD, exact(1), Number(1, Sample)); sum.Constant() {
		t.Error("a sum with a loop's sample passes for a constant")
	}
}

func TestPredicates(t *testing.T) {
	for i, c := range []struct {
		term                    *Term
		constant, empty, opaque bool
	}{
		{Nil, true, true, false}, {When(logic.False), true, true, false}, {When(logic.True), true, false, false}, {When(2), false, false, false},
		{Text(""), true, true, false}, {Text("a"), true, false, false}, {exact(0), true, true, false}, {Number(0, Sample), false, false, false},
		{event, false, false, true}, {id, false, false, true},
	} {
		if c.term.Constant() != c.constant || c.term.Empty() != c.empty || c.term.Opaque() != c.opaque {
			t.Errorf("case %d: constant %v, empty %v, opaque %v", i, c.term.Constant(), c.term.Empty(), c.term.Opaque())
		}
	}
}

func TestWalkVisitsSharedTermsOnce(t *testing.T) {
	diamond := event
	for range 60 {
		diamond = New(Apply, "+", diamond, diamond)
	}
	visits := 0
	Walk(diamond, func(*Term) bool { visits++; return true })
	if visits != 62 { // a leaf is not marked, so each of its two parents visits it
		t.Errorf("%d visits to 60 sums and their leaf", visits)
	}
	same(t, "the leaf", Find(diamond, func(t *Term) bool { return t.Kind == Source }), event)
	if found := Find(diamond, (*Term).Constant); found != nil {
		t.Errorf("found the constant %s where there is none", Sketch(found))
	}
}

func TestPartNamed(t *testing.T) {
	entry := Seal(&Term{Kind: Entry, Cond: logic.True, Args: []*Term{Nil, Text("Idempotency-Key"), id}})
	option := &Extra{Callee: &program.Callee{}}
	for name, holder := range map[string]*Term{
		"a field":          with(Nil, "IdempotencyKey", id),
		"a nested pointer": with(Nil, "Params", pointer(&Cell{Value: with(Nil, "IdempotencyKey", id)})),
		"a pair":           with(with(Nil, "Key", Text("idempotency_key")), "Value", id),
		"a map":            Seal(&Term{Kind: Map, Cell: &Cell{Value: entry}}),
		"an option":        Seal(&Term{Kind: Call, Args: []*Term{Text("Idempotency-Key"), id}, Extra: option}),
		"JSON text":        Join(Text(`{"to": "`), email, Text(`", "idempotency_key": "`), id, Text(`"}`)),
		"a query":          Join(Text("/pay?a=1&idempotencyKey="), id),
	} {
		same(t, "the key in "+name, PartNamed(holder, "Idempotency-Key"), id)
		if part := PartNamed(holder, "ClientToken"); part != nil {
			t.Errorf("%s has the client token %s", name, Sketch(part))
		}
	}
}

func TestPartsCarryTheirConditions(t *testing.T) {
	parts := Parts(choice(2, with(Nil, "Token", id), with(Nil, "Token", email)), func(name string) bool { return name == "Token" })
	if len(parts) != 2 || !slices.Equal(parts[0].Under, []logic.Cond{2}) || !slices.Equal(parts[1].Under, []logic.Cond{3}) {
		t.Errorf("got %v, want one part under each condition", parts)
	}
}

func TestShape(t *testing.T) {
	if Shape(choice(2, id, email)) != Shape(choice(4, Boxed(someType, id), email)) {
		t.Error("conditions or interfaces change a shape")
	}
	if Shape(Join(Text("mail:"), id)) == Shape(Join(Text("refund:"), id)) || Shape(id) == Shape(email) {
		t.Error("different keys have one shape")
	}
}

func TestSketch(t *testing.T) {
	var got []string
	for _, term := range []*Term{Join(Text("capture:"), id), choice(2, id, email), Arithmetic(token.MUL, id, exact(2)), Boxed(someType, id)} {
		got = append(got, Sketch(term))
	}
	if got, want := strings.Join(got, "; "), `"capture:" + ID; ID or Email; ID * 2; ID`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
