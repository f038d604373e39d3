package effects

import (
	"context"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// Payment charges the card, once for each payment.
type Payment struct {
	Ledger Ledger
	URL    string
}

type charge struct {
	OrderID     string `json:"order_id"`
	AmountCents int64  `json:"amount_cents"`
}

func (Payment) Name() Name { return PaymentName }

func (p Payment) Handle(ctx context.Context, d order.Delivery) (Outcome, error) {
	key := d.Event.PaymentID + ":capture-v1"
	return p.Ledger.perform(ctx, PaymentName, key, d, call[charge]{
		url:  p.URL + "/v1/charges",
		body: charge{OrderID: d.Event.OrderID, AmountCents: d.Event.TotalCents},
	})
}
