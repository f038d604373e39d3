// Package effectkeys says where an idempotency key comes from, and so whether
// the second delivery of an event presents the same key as the first.
package effectkeys

import (
	"slices"

	"github.com/idemlint/idemlint/internal/source"
)

// Position is a place in the analysed code.
type Position = source.Position

// Origin is one kind of input to a key.
type Origin string

const (
	Intent   Origin = "intent"   // the event, or a stored value that the event finds
	Constant Origin = "constant" // a literal
	Setting  Origin = "setting"  // the process's configuration
	Random   Origin = "random"   // a random id, or one that a provider or a sequence hands out
	Clock    Origin = "clock"
	Period   Origin = "period" // the clock, cut down to a day or another bucket
	Counter  Origin = "counter"
	Delivery Origin = "delivery" // an attempt count, a delivery tag or a receipt handle
	Replay   Origin = "replay"   // a replay's id or a projection's generation
	Unknown  Origin = "unknown"
)

// Input is one value that a key is computed from.
type Input struct {
	Origin Origin
	// Name is the value as the code spells it: "uuid.NewString", "InvoiceID".
	Name string
	// Pos is where the value is born, if that is known.
	Pos Position
}

// Key is a key's inputs, in the order in which they go into it.
type Key struct {
	// Text sketches the key: `"capture:" + InvoiceID`.
	Text   string
	Inputs []Input
}

// Quality is what a key's inputs make of it.
type Quality uint8

const (
	Stable    Quality = iota // the same on every delivery of one intent, and different for another
	Unproven                 // an input could not be traced, or holds for one period only
	Fresh                    // different on each delivery or attempt
	Misscoped                // tied to a delivery or a replay
	Fixed                    // constant or empty, so that every intent shares it
)

// Judge returns the key's quality and the input that decides it.
func (k Key) Judge() (Quality, Input) {
	for _, grade := range []struct {
		quality Quality
		origins []Origin
	}{
		{Fresh, []Origin{Random, Clock, Counter}},
		{Misscoped, []Origin{Delivery, Replay}},
		{Unproven, []Origin{Unknown, Period}},
		{Stable, []Origin{Intent}},
		{Unproven, []Origin{Setting}},
	} {
		if input, ok := k.Find(grade.origins...); ok {
			return grade.quality, input
		}
	}
	input, _ := k.Find(Constant)
	return Fixed, input
}

// Find returns the first input with one of the origins.
func (k Key) Find(origins ...Origin) (Input, bool) {
	for _, input := range k.Inputs {
		if slices.Contains(origins, input.Origin) {
			return input, true
		}
	}
	return Input{}, false
}
