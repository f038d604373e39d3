package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"

	"github.com/georgysavva/scany/v2/pgxscan"
	"github.com/hibiken/asynq"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Event is a task's payload.
type Event struct {
	ID      string
	Account string
	Amount  int
	Urgent  bool
}

type store struct{ pool *pgxpool.Pool }

func (s *store) failingMarker(ctx context.Context, e Event) error {
	batch := &pgx.Batch{}
	batch.Queue("INSERT INTO inbox (event_id) VALUES ($1)", e.ID)
	batch.Queue("UPDATE wallets SET balance = balance + $1 WHERE account = $2", e.Amount, e.Account)
	return s.pool.SendBatch(ctx, batch).Close()
}

func (s *store) countedClaim(ctx context.Context, e Event) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		var batch pgx.Batch
		batch.Queue("DELETE FROM drafts WHERE id = $1", e.ID)
		batch.Queue("INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING", e.ID)
		results := tx.SendBatch(ctx, &batch)
		if _, err := results.Exec(); err != nil {
			return err
		}
		claim, err := results.Exec()
		if err := errors.Join(err, results.Close()); err != nil || claim.RowsAffected() == 0 {
			return err
		}
		_, err = tx.Exec(ctx, "UPDATE points SET sum = sum + 1 WHERE account = $1", e.Account)
		return err
	})
}

func (s *store) copyRows(ctx context.Context, e Event) error {
	_, err := s.pool.CopyFrom(ctx, pgx.Identifier{"readings"}, []string{"event_id", "amount"}, pgx.CopyFromRows([][]any{{e.ID, e.Amount}}))
	return err
}

func (s *store) scannedClaim(ctx context.Context, e Event) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		var row struct{ EventID string }
		err := pgxscan.Get(ctx, tx, &row, "INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING event_id", e.ID)
		if pgxscan.NotFound(err) {
			return nil
		} else if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, "UPDATE stamps SET count = count + 1 WHERE account = $1", e.Account)
		return err
	})
}

func handle(work func(context.Context, Event) error) func(context.Context, *asynq.Task) error {
	return func(ctx context.Context, task *asynq.Task) error {
		var e Event
		if err := json.Unmarshal(task.Payload(), &e); err != nil {
			return err
		}
		return work(ctx, e)
	}
}

func main() {
	pool, err := pgxpool.New(context.Background(), os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := pool.Exec(context.Background(), `CREATE TABLE IF NOT EXISTS inbox (event_id text PRIMARY KEY); CREATE TABLE IF NOT EXISTS readings (event_id text UNIQUE, amount int)`); err != nil {
		log.Fatal(err)
	}
	s := &store{pool}
	mux := asynq.NewServeMux()
	mux.HandleFunc("failing-marker", handle(s.failingMarker))
	mux.HandleFunc("counted-claim", handle(s.countedClaim))
	mux.HandleFunc("copy-rows", handle(s.copyRows))
	mux.HandleFunc("scanned-claim", handle(s.scannedClaim))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
