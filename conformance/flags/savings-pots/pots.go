package pots

import (
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"cloud.google.com/go/pubsub/v2"
	"github.com/uptrace/bun"
)

type Pot struct {
	bun.BaseModel `bun:"table:pots"`
	ID            string `bun:",pk"`
	Cents         int64
	Version       int64
}

type Deposited struct {
	PotID   string
	Cents   int64
	Version int64
	Replay  bool
}

func Follow(ctx context.Context, sub *pubsub.Subscriber, db *bun.DB) error {
	return sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		var e Deposited
		if json.Unmarshal(m.Data, &e) != nil {
			m.Ack()
			return
		}
		if !e.Replay && time.Since(m.PublishTime) > time.Hour {
			slog.Warn("consumer is lagging", "pot", e.PotID)
		}
		_, err := db.NewUpdate().Model((*Pot)(nil)).Set("cents = cents + ?", e.Cents).Set("version = ?", e.Version).Where("id = ?", e.PotID).Where("version < ?", e.Version).Exec(ctx)
		if err != nil {
			m.Nack()
			return
		}
		m.Ack()
	})
}
