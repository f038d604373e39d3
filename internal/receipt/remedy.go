package receipt

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/writepath"
)

// generalRemedy is for a path whose guard falls short with no finding on it. It follows from the first fact that is missing.
func generalRemedy(p *writepath.Path) string {
	guard, inDatabase := p.Guard, p.Effect.Kind == catalog.Write
	switch {
	case p.Verdict == writepath.Unknown:
		return "have a developer read this code and declare what it does, with a directive or in .idemlint.yaml"
	case guard == nil && p.Entry.Kind == catalog.Request:
		return "if callers retry this request, take an idempotency key from them and skip a key seen before"
	case guard == nil && inDatabase:
		return "if a repeat matters, write the row under a unique key taken from the delivery"
	case guard == nil:
		return "if a repeat matters, send a key taken from the delivery and have the receiver drop duplicates"
	case guard.Key.Standing != writepath.Shown:
		return "take the key from what is delivered, such as the event's or the order's id"
	case guard.Storage.Standing != writepath.Shown:
		return "keep the key in a store that survives a restart and that all instances share"
	case guard.Atomic.Standing != writepath.Shown && inDatabase:
		return "commit the guard and the write in one transaction"
	case guard.Atomic.Standing != writepath.Shown:
		return "make sure that the receiver drops duplicates by a stable key that the call passes"
	case guard.Lifetime.Standing != writepath.Shown:
		return "keep a record of the key for longer than a redelivery can take, or state a shorter retry window in .idemlint.yaml"
	}
	return "make the guard stop the duplicate on every route, also when its store fails"
}
