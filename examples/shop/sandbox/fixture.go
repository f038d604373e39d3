package sandbox

import (
	"context"
	"time"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// The fixture's orders, named after what happens to them.
var (
	NeverMailed = NewOrder("never-mailed", 1000, 0)
	Confirmed   = NewOrder("confirmed", 2000, 0)
	Ambiguous   = NewOrder("ambiguous", 3000, 0)
	Duplicated  = NewOrder("duplicated", 4000, 0)
	Late        = NewOrder("late", 5000, 72*time.Hour)

	Fixture = []order.Paid{NeverMailed, Confirmed, Ambiguous, Duplicated, Late}
)

// NewOrder returns the order of a new customer, paid age ago.
func NewOrder(name string, cents int64, age time.Duration) order.Paid {
	return order.Paid{
		EventID:    "evt-" + name,
		OrderID:    name,
		PaymentID:  "pay-" + name,
		CustomerID: "cus-" + name,
		Email:      name + "@example.com",
		TotalCents: cents,
		PaidAt:     time.Now().Add(-age),
	}
}

// PlayFixture puts the fixture's history on the stream. It calls openShop
// after the first order, which no consumer therefore sees.
func (s *Sandbox) PlayFixture(ctx context.Context, openShop func() error) error {
	if err := s.Checkout(ctx, NeverMailed); err != nil {
		return err
	}
	if err := openShop(); err != nil {
		return err
	}
	if err := s.Checkout(ctx, Confirmed); err != nil {
		return err
	}
	s.Payments.FailOnce(LoseResponse)
	for _, event := range []order.Paid{Ambiguous, Duplicated, Duplicated, Late} {
		if err := s.Checkout(ctx, event); err != nil {
			return err
		}
	}
	return nil
}
