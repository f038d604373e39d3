package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"os"

	"github.com/georgysavva/scany/v2/sqlscan"
	"github.com/google/uuid"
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

func (s *store) skippedMarker(ctx context.Context, e Event) error {
	batch := &pgx.Batch{}
	batch.Queue("INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING", e.ID)
	batch.Queue("UPDATE wallets SET balance = balance + $1 WHERE account = $2", e.Amount, e.Account)
	return s.pool.SendBatch(ctx, batch).Close()
}

func (s *store) queuedInLoop(ctx context.Context, e Event) error {
	var accounts []string
	if err := json.Unmarshal([]byte(e.Account), &accounts); err != nil {
		return err
	}
	batch := &pgx.Batch{}
	for _, account := range accounts {
		batch.Queue("UPDATE points SET sum = sum + 1 WHERE account = $1", account)
	}
	results := s.pool.SendBatch(ctx, batch)
	defer results.Close()
	for range accounts {
		if _, err := results.Exec(); err != nil {
			return err
		}
	}
	return nil
}

func (s *store) copySlice(ctx context.Context, e Event) error {
	_, err := s.pool.CopyFrom(ctx, pgx.Identifier{"readings"}, []string{"event_id", "amount"}, pgx.CopyFromSlice(1, func(int) ([]any, error) {
		return []any{uuid.NewString(), e.Amount}, nil
	}))
	return err
}

func (s *store) scannedIncrement(ctx context.Context, e Event) error {
	db, err := sql.Open("pgx", os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	var counts []int
	return sqlscan.Select(ctx, db, &counts, "UPDATE stamps SET count = count + 1 WHERE account = $1 RETURNING count", e.Account)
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
	mux.HandleFunc("skipped-marker", handle(s.skippedMarker))
	mux.HandleFunc("queued-in-loop", handle(s.queuedInLoop))
	mux.HandleFunc("copy-slice", handle(s.copySlice))
	mux.HandleFunc("scanned-increment", handle(s.scannedIncrement))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
