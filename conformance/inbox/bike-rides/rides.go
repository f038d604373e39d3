package rides

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"
)

type Ride struct {
	ID   string
	Legs []struct {
		BikeID string
		Metres int64
	}
}

func Pull(ctx context.Context, js nats.JetStreamContext, db *sql.DB) error {
	sub, err := js.PullSubscribe("rides.done", "odometer")
	if err != nil {
		return err
	}
	for ctx.Err() == nil {
		batch, err := sub.Fetch(100, nats.MaxWait(2*time.Second))
		if errors.Is(err, nats.ErrTimeout) {
			continue
		} else if err != nil {
			return err
		}
		if err := countBatch(ctx, db, batch); err != nil {
			slog.Warn("batch left for redelivery", "err", err)
			continue
		}
		for _, m := range batch {
			m.Ack()
		}
	}
	return nil
}

func countBatch(ctx context.Context, db *sql.DB, batch []*nats.Msg) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
rides:
	for _, m := range batch {
		var ride Ride
		if json.Unmarshal(m.Data, &ride) != nil {
			continue
		}
		var id string
		switch err := tx.QueryRowContext(ctx, `INSERT INTO counted_rides (ride_id) VALUES ($1) ON CONFLICT (ride_id) DO NOTHING RETURNING ride_id`, ride.ID).Scan(&id); err {
		case nil:
		case sql.ErrNoRows:
			continue rides
		default:
			return err
		}
		for _, leg := range ride.Legs {
			if leg.Metres < 0 {
				continue rides
			}
			if _, err := tx.ExecContext(ctx, `UPDATE bikes SET metres = metres + $1 WHERE id = $2`, leg.Metres, leg.BikeID); err != nil {
				return err
			}
		}
	}
	return tx.Commit()
}
