package writepath

import (
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/source"
)

// Cause is a way in which a path goes wrong.
type Cause uint8

const (
	NoGuard        Cause = iota + 1
	OnlyFlag             // Subject is the flag
	OnlyAge              // the event's age is the only guard
	FreshKey             // Subject is the key; Input spoils it
	MisscopedKey         // Subject is the key; Input spoils it
	FixedKey             // Subject is the key
	SharedKey            // Subject is the guard; Other is the other effect
	InMemory             // Subject is the store
	Expires              // Subject is the guard; Lifetime is how long it lasts
	RemovedOnDone        // Subject is the guard
	MarkedBefore         // Subject is the guard
	MarkedAfter          // Subject is the guard
	OutsideTx            // Subject is the guard, whose transaction the effect is not in
	Inverted             // Subject is the guard
	CheckThenWrite       // Subject is the guard
	RetriedBlindly       // Subject is what retries
	RerunRequested       // Subject is the ledger
	MixedWith            // Subject is the projection, written at Other
	Overwrites           // Subject is the column, also set at Other
	NewEventID           // Subject is the id's field; Input spoils it
	MarkerDeleted        // Subject is the inbox
	NotAllowed           // Subject is the runner
	Claimed              // Subject is the fact that fails the function's claim
	LiveTarget           // Subject is the live projection
)

// Fault is one thing that is wrong with a path.
type Fault struct {
	Cause Cause
	// At is the line that the reader must change.
	At       Step
	Subject  string
	Other    source.Position
	Input    effectkeys.Input
	Lifetime time.Duration
	// Instead names a stable value of the delivery that could serve as the key.
	Instead string
	Fix     *Fix
}

// Fix says which edit mends a fault. The syntax is left to whoever applies it.
type Fix struct {
	// Call is where the call to change starts: the statement on the pool, or the random call.
	Call source.Position
	// Begin is where the call that opens the transaction starts, in the same function as Call.
	// Where it is set, the fix is to run Call on that transaction.
	Begin source.Position
	// Otherwise the fix is to replace Call by the delivery's id plus Purpose. ID is the chain of
	// fields that leads to that id from a value of the named type Holder ("path/to/pkg.Type").
	Holder  string
	ID      []string
	Purpose string
}

// OnGuard reports whether the fault is in the path's guard, or is its lack of one.
func (f Fault) OnGuard() bool { return f.Cause < MixedWith || f.Cause == Overwrites }
