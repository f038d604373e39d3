package refunds

import (
	"context"
	"encoding/json"
	"log/slog"

	"cloud.google.com/go/pubsub/v2"
	"github.com/gofrs/uuid/v5"
	"github.com/plutov/paypal/v4"
)

type Cancelled struct {
	CancellationID string `json:"cancellation_id"`
	CaptureID      string `json:"capture_id"`
	Amount         string `json:"amount"`
}

type Refunder struct{ PayPal *paypal.Client }

func (r *Refunder) Serve(ctx context.Context, sub *pubsub.Subscriber) error {
	return sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		trace := uuid.Must(uuid.NewV4())
		var c Cancelled
		if err := json.Unmarshal(m.Data, &c); err != nil {
			m.Ack()
			return
		}
		if err := r.refund(ctx, c); err != nil {
			slog.Error("refund", "trace", trace, "attempt", m.DeliveryAttempt, "err", err)
			m.Nack()
			return
		}
		m.Ack()
	})
}

func (r *Refunder) refund(ctx context.Context, c Cancelled) error {
	requestID := uuid.NewV5(uuid.NamespaceURL, "refund/"+c.CancellationID)
	req := paypal.RefundCaptureRequest{Amount: &paypal.Money{Currency: "EUR", Value: c.Amount}}
	_, err := r.PayPal.RefundCaptureWithPaypalRequestId(ctx, c.CaptureID, req, requestID.String())
	return err
}
