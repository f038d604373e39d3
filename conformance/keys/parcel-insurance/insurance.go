package insurance

import (
	"context"
	"encoding/json"
	"strconv"

	"cloud.google.com/go/pubsub/v2"
	"github.com/go-resty/resty/v2"
)

type envelope struct {
	ParcelID string `json:"parcel_id"`
	Value    int64  `json:"value"`
	try      int
}

func (e envelope) key() string { return e.ParcelID + "#" + strconv.Itoa(e.try) }

func open(m *pubsub.Message) (envelope, error) {
	var e envelope
	if err := json.Unmarshal(m.Data, &e); err != nil {
		return e, err
	}
	if m.DeliveryAttempt != nil {
		e.try = *m.DeliveryAttempt
	}
	return e, nil
}

func Run(ctx context.Context, sub *pubsub.Subscriber, token string) error {
	api := resty.New().SetBaseURL("https://api.insurer.example").SetAuthToken(token)
	return sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		e, err := open(m)
		if err != nil {
			m.Ack()
			return
		}
		resp, err := api.R().SetContext(ctx).SetHeader("Idempotency-Key", e.key()).SetBody(e).Post("/v2/charges")
		if err != nil || resp.IsError() {
			m.Nack()
			return
		}
		m.Ack()
	})
}
