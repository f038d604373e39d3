package museum

import (
	"context"
	"database/sql"
	"encoding/json"
	"log/slog"
	"time"

	"cloud.google.com/go/pubsub/v2"
	"github.com/patrickmn/go-cache"
)

type Scan struct{ ScanID, MemberID string }

type Counter interface {
	Count(context.Context, Scan) error
}

const countScan = `
WITH fresh AS (
	INSERT INTO scans (scan_id, member_id) VALUES ($1, $2) ON CONFLICT (scan_id) DO NOTHING RETURNING member_id
)
UPDATE members SET visits = visits + 1 FROM fresh WHERE members.id = fresh.member_id`

type pgCounter struct{ db *sql.DB }

func (p pgCounter) Count(ctx context.Context, s Scan) error {
	_, err := p.db.ExecContext(ctx, countScan, s.ScanID, s.MemberID)
	return err
}

type cached struct {
	Counter
	recent *cache.Cache
}

func (c cached) Count(ctx context.Context, s Scan) error {
	if _, hit := c.recent.Get(s.ScanID); hit {
		return nil
	}
	if err := c.Counter.Count(ctx, s); err != nil {
		return err
	}
	c.recent.SetDefault(s.ScanID, true)
	return nil
}

type timed struct{ next Counter }

func (t timed) Count(ctx context.Context, s Scan) error {
	defer func(start time.Time) { slog.Debug("counted", "took", time.Since(start)) }(time.Now())
	return t.next.Count(ctx, s)
}

func Run(ctx context.Context, sub *pubsub.Subscriber, pool *sql.DB) error {
	var counter Counter = pgCounter{pool}
	counter = cached{counter, cache.New(time.Minute, time.Hour)}
	counter = timed{counter}
	return sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		var s Scan
		if json.Unmarshal(m.Data, &s) == nil && counter.Count(ctx, s) == nil {
			m.Ack()
			return
		}
		m.Nack()
	})
}
