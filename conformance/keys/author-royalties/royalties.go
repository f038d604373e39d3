package royalties

import (
	"context"
	"encoding/json"

	"cloud.google.com/go/pubsub/v2"
	"github.com/plutov/paypal/v4"
	"github.com/segmentio/ksuid"
)

type StatementClosed struct {
	StatementID, AuthorEmail, Amount string
}

type IDs interface{ Next() string }

type sortableIDs struct{ prefix string }

func (s sortableIDs) Next() string { return s.prefix + ksuid.New().String() }

type Payer struct {
	paypal *paypal.Client
	ids    IDs
}

func NewPayer(c *paypal.Client) *Payer { return &Payer{paypal: c, ids: sortableIDs{"roy_"}} }

func (p *Payer) pay(ctx context.Context, e StatementClosed) error {
	payout := paypal.Payout{
		SenderBatchHeader: &paypal.SenderBatchHeader{SenderBatchID: p.ids.Next(), EmailSubject: "Your royalties"},
		Items: []paypal.PayoutItem{{
			RecipientType: "EMAIL",
			Receiver:      e.AuthorEmail,
			Amount:        &paypal.AmountPayout{Currency: "USD", Value: e.Amount},
		}},
	}
	_, err := p.paypal.CreatePayout(ctx, payout)
	return err
}

func Run(ctx context.Context, sub *pubsub.Subscriber, client *paypal.Client) error {
	payer := NewPayer(client)
	return sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		var e StatementClosed
		if json.Unmarshal(m.Data, &e) != nil || payer.pay(ctx, e) != nil {
			m.Nack()
			return
		}
		m.Ack()
	})
}
