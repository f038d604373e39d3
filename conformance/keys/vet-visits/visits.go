package visits

import (
	"context"
	"encoding/json"
	"time"

	"cloud.google.com/go/pubsub/v2"
	gonanoid "github.com/matoous/go-nanoid/v2"
	"github.com/uptrace/bun"
)

type Visit struct {
	bun.BaseModel `bun:"table:visits,alias:v"`
	ID            string    `bun:",pk" json:"-"`
	ClinicID      string    `bun:",unique:clinic_ref" json:"clinic_id"`
	Reference     string    `bun:",unique:clinic_ref" json:"reference"`
	Notes         string    `json:"notes"`
	UpdatedAt     time.Time `json:"-"`
}

func Import(ctx context.Context, sub *pubsub.Subscriber, db *bun.DB) error {
	return sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		v := &Visit{}
		if json.Unmarshal(m.Data, v) != nil {
			m.Ack()
			return
		}
		v.ID, v.UpdatedAt = gonanoid.Must(), time.Now()
		_, err := db.NewInsert().Model(v).On("CONFLICT (clinic_id, reference) DO UPDATE").Set("notes = EXCLUDED.notes").Set("updated_at = EXCLUDED.updated_at").Exec(ctx)
		if err != nil {
			m.Nack()
			return
		}
		m.Ack()
	})
}
