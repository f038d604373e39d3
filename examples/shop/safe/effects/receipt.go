package effects

import (
	"context"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// Receipt mails the receipt, once for each order.
type Receipt struct {
	Ledger Ledger
	URL    string
}

type mail struct {
	OrderID  string `json:"order_id"`
	To       string `json:"to"`
	Template string `json:"template"`
}

func (Receipt) Name() Name { return ReceiptName }

func (r Receipt) Handle(ctx context.Context, d order.Delivery) (Outcome, error) {
	key := d.Event.OrderID + ":initial-payment-receipt"
	return r.Ledger.perform(ctx, ReceiptName, key, d, call[mail]{
		url:  r.URL + "/v1/emails",
		body: mail{OrderID: d.Event.OrderID, To: d.Event.Email, Template: "receipt"},
	})
}
