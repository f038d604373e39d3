package budgets

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/idemlint/idemlint/conformance/wiring/campaign-spend-2/platform"
)

type Click struct {
	CampaignID string `json:"campaign_id"`
	CostCents  int64  `json:"cost_cents"`
}

type Repository struct{ DB *sql.DB }

func (r Repository) OnClick(msg *message.Message) error {
	var c Click
	if err := json.Unmarshal(msg.Payload, &c); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	conn := platform.Conn(ctx, r.DB)
	_, err := conn.ExecContext(ctx, `UPDATE campaigns SET spent_cents = spent_cents + $1 WHERE id = $2`, c.CostCents, c.CampaignID)
	return err
}
