package generate

import (
	"fmt"
	"maps"
	"reflect"
	"testing"
)

func code(h Handler) string { return fmt.Sprint(h.Files, h.Schema) }

func TestHandlersDifferInMoreThanTheirNumber(t *testing.T) {
	seen := map[string]Choices{}
	for _, h := range Sample(1, 5000) {
		renumbered, err := New(0, h.Choices)
		if err != nil {
			t.Fatal(err)
		}
		if !maps.Equal(renumbered.Choices, h.Choices) {
			t.Fatalf("%s came back as %s", h.Choices, renumbered.Choices)
		}
		if other, ok := seen[code(renumbered)]; ok {
			t.Errorf("the same code comes from\n%s and\n%s", h.Choices, other)
		}
		seen[code(renumbered)] = h.Choices
	}
}

func TestSeedDecidesTheSample(t *testing.T) {
	if !reflect.DeepEqual(Sample(7, 20), Sample(7, 50)[:20]) {
		t.Error("a smaller sample is not a prefix of a larger one")
	}
	if reflect.DeepEqual(Sample(7, 20), Sample(8, 20)) {
		t.Error("two seeds give one sample")
	}
}

func TestChoiceThatDoesNotFitIsRefused(t *testing.T) {
	for _, text := range []string{"guard=ledger effect=increment", "guard=none test=returning", "effect=teleport"} {
		if h, err := New(0, ParseChoices(text)); err == nil {
			t.Errorf("%s gave %s, want an error", text, h.Choices)
		}
	}
}

func TestEveryRewriteChangesTheCode(t *testing.T) {
	for _, h := range Sample(1, 200) {
		family, err := Family(h, 0)
		if err != nil {
			t.Fatal(err)
		}
		for i, r := range Rewrites {
			if after, _ := New(0, family[1+i].Choices); code(after) == code(family[0]) {
				t.Errorf("%q leaves %s as it is", r.Name, h.Choices)
			}
		}
	}
}
