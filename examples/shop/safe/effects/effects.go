// Package effects holds the consumers that act on the world. Each gives its
// effect a key that comes from the intent, and records it in the ledger.
package effects

import (
	"context"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// Name names an effector in the ledger and in a replay's manifest.
type Name string

const (
	PaymentName Name = "payment"
	ReceiptName Name = "receipt"
	LoyaltyName Name = "loyalty"
)

// Outcome says that an effect was performed, or why it was suppressed.
type Outcome string

const (
	Performed        Outcome = "performed"
	AlreadyConfirmed Outcome = "already confirmed"
	FoundAtProvider  Outcome = "found at the provider"
	NeedsReview      Outcome = "needs review"
	NotAllowed       Outcome = "not allowed by the manifest"
)

// An Effector owns one operation in the world.
type Effector interface {
	Name() Name
	Handle(context.Context, order.Delivery) (Outcome, error)
}
