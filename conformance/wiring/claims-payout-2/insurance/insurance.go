package insurance

import (
	"context"
	"encoding/json"

	"github.com/hibiken/asynq"

	"github.com/idemlint/idemlint/conformance/wiring/claims-payout-2/refs"
)

type Approved struct {
	ClaimID string `json:"claim_id"`
	Account string `json:"account"`
	Cents   int64  `json:"cents"`
}

type Payout struct {
	Reference string
	Account   string
	Cents     int64
}

type Payer interface {
	Pay(context.Context, Payout) error
}

func Handler(payer Payer) asynq.HandlerFunc {
	return func(ctx context.Context, t *asynq.Task) error {
		var e Approved
		if err := json.Unmarshal(t.Payload(), &e); err != nil {
			return err
		}
		return payer.Pay(ctx, Payout{Reference: refs.Payout(e.ClaimID), Account: e.Account, Cents: e.Cents})
	}
}
