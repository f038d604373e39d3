package gateway

import (
	"context"

	"github.com/stripe/stripe-go/v82"

	"github.com/idemlint/idemlint/conformance/wiring/claims-payout-2/insurance"
)

type stripePayer struct{ sc *stripe.Client }

func New(secret string) insurance.Payer { return &stripePayer{sc: stripe.NewClient(secret)} }

func (s *stripePayer) Pay(ctx context.Context, p insurance.Payout) error {
	params := &stripe.TransferCreateParams{
		Amount:      stripe.Int64(p.Cents),
		Currency:    stripe.String("eur"),
		Destination: stripe.String(p.Account),
	}
	params.SetIdempotencyKey(p.Reference)
	_, err := s.sc.V1Transfers.Create(ctx, params)
	return err
}
