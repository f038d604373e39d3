package effectkeys

import (
	"slices"
	"testing"
)

func keyOf(origins ...Origin) Key {
	var key Key
	for i, origin := range origins {
		key.Inputs = append(key.Inputs, Input{Origin: origin, Pos: Position{Line: i + 1}})
	}
	return key
}

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		name    string
		origins []Origin
		quality Quality
		decides Origin
	}{
		{"empty", nil, Fixed, ""},
		{"a literal", []Origin{Constant}, Fixed, Constant},
		{"an id and a purpose", []Origin{Constant, Intent}, Stable, Intent},
		{"an id under a configured prefix", []Origin{Setting, Intent}, Stable, Intent},
		{"a setting alone", []Origin{Constant, Setting}, Unproven, Setting},
		{"an id and a random suffix", []Origin{Intent, Random}, Fresh, Random},
		{"an id and the time", []Origin{Intent, Clock}, Fresh, Clock},
		{"an id and a counter", []Origin{Intent, Counter}, Fresh, Counter},
		{"an id and the day", []Origin{Intent, Period}, Unproven, Period},
		{"an id and something untraced", []Origin{Intent, Unknown}, Unproven, Unknown},
		{"an id and the attempt", []Origin{Intent, Delivery}, Misscoped, Delivery},
		{"an id and the replay", []Origin{Intent, Replay}, Misscoped, Replay},
		{"random outweighs a wrong scope", []Origin{Replay, Random}, Fresh, Random},
		{"a wrong scope outweighs doubt", []Origin{Unknown, Delivery}, Misscoped, Delivery},
	} {
		t.Run(c.name, func(t *testing.T) {
			for range 2 {
				if quality, input := keyOf(c.origins...).Judge(); quality != c.quality || input.Origin != c.decides {
					t.Errorf("%v has quality %d by %q, want %d by %q", c.origins, quality, input.Origin, c.quality, c.decides)
				}
				slices.Reverse(c.origins)
			}
		})
	}
}

func TestFind(t *testing.T) {
	key := keyOf(Constant, Clock, Random, Clock)
	if input, ok := key.Find(Random, Clock); !ok || input != key.Inputs[1] {
		t.Errorf("Find(Random, Clock) = %v, %v, want the key's first such input", input, ok)
	}
	if input, ok := key.Find(Intent); ok {
		t.Errorf("Find(Intent) = %v in a key that has none", input)
	}
}
