package plays

import (
	"context"
	"encoding/json"

	"cloud.google.com/go/pubsub/v2"
	"github.com/uptrace/bun"
)

type Episode struct {
	bun.BaseModel `bun:"table:episode_plays,alias:e"`
	ID            string `bun:",pk" json:"episode_id"`
	Plays         int64  `json:"plays"`
}

type Stats struct{ db *bun.DB }

// Record stores a batch of plays. It is idempotent, so the subscriber may nack freely.
func (s *Stats) Record(ctx context.Context, e *Episode) error {
	_, err := s.db.NewInsert().Model(e).On("CONFLICT (id) DO UPDATE").Set("plays = e.plays + EXCLUDED.plays").Exec(ctx)
	return err
}

func Listen(ctx context.Context, sub *pubsub.Subscriber, db *bun.DB) error {
	stats := &Stats{db: db}
	return sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		done := m.Nack
		defer func() { done() }()
		var e Episode
		if json.Unmarshal(m.Data, &e) == nil && stats.Record(ctx, &e) == nil {
			done = m.Ack
		}
	})
}
