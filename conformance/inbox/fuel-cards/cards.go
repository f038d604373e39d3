package fuelcards

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"cloud.google.com/go/pubsub/v2"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect/pgdialect"
)

type Fill struct {
	EventID string  `json:"event_id"`
	CardID  string  `json:"card_id"`
	Litres  float64 `json:"litres"`
}

type seenEvent struct {
	bun.BaseModel `bun:"table:seen_events"`
	EventID       string    `bun:"event_id,pk"`
	SeenAt        time.Time `bun:"seen_at,notnull"`
}

type Card struct {
	bun.BaseModel `bun:"table:cards"`
	ID            string  `bun:"id,pk"`
	Litres        float64 `bun:"litres"`
}

type Tracker struct{ db *bun.DB }

func NewTracker(pool *sql.DB) *Tracker { return &Tracker{db: bun.NewDB(pool, pgdialect.New())} }

func (t *Tracker) Listen(ctx context.Context, client *pubsub.Client) error {
	return client.Subscriber("fuel-fills").Receive(ctx, t.receive)
}

func (t *Tracker) receive(ctx context.Context, m *pubsub.Message) {
	var fill Fill
	if err := json.Unmarshal(m.Data, &fill); err != nil {
		slog.Error("bad fill", "err", err)
		m.Ack()
		return
	}
	if err := t.record(ctx, fill); err != nil {
		m.Nack()
		return
	}
	m.Ack()
}

func (t *Tracker) record(ctx context.Context, fill Fill) error {
	return t.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		res, err := tx.NewInsert().Model(&seenEvent{EventID: fill.EventID, SeenAt: time.Now()}).Ignore().Exec(ctx)
		if err != nil {
			return fmt.Errorf("mark seen: %w", err)
		}
		if n, _ := res.RowsAffected(); n < 1 {
			return nil
		}
		_, err = tx.NewUpdate().Model((*Card)(nil)).Set("litres = litres + ?", fill.Litres).Where("id = ?", fill.CardID).Exec(ctx)
		return err
	})
}
