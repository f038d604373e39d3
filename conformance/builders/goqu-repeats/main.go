package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"os"

	"github.com/doug-martin/goqu/v9"
	"github.com/google/uuid"
	"github.com/hibiken/asynq"
)

// Event is a task's payload.
type Event struct {
	ID      string
	Account string
	Amount  int
	Urgent  bool
}

type store struct {
	pool *sql.DB
	db   *goqu.Database
}

type skipping struct {
	ID    string `db:"id"`
	Event string `db:"event_id" goqu:"skipinsert"`
}

func (s *store) skippedKey(ctx context.Context, e Event) error {
	_, err := s.db.Insert("entries").Rows(skipping{uuid.NewString(), e.ID}).Executor().Exec()
	return err
}

func (s *store) addingUpsert(ctx context.Context, e Event) error {
	_, err := s.db.Insert("totals").Rows(goqu.Record{"account": e.Account, "sum": e.Amount}).
		OnConflict(goqu.DoUpdate("account", goqu.Record{"sum": goqu.L("totals.sum + excluded.sum")})).Executor().Exec()
	return err
}

func (s *store) optionalGuard(ctx context.Context, e Event) error {
	update := s.db.Update("orders").Set(goqu.Record{"status": "paid", "total": goqu.L("total + ?", e.Amount)}).Where(goqu.Ex{"id": e.ID})
	if !e.Urgent {
		update = update.Where(goqu.C("status").Neq("paid"))
	}
	_, err := update.Executor().Exec()
	return err
}

func (s *store) alternatives(ctx context.Context, e Event) error {
	_, err := s.db.Update("bills").Set(goqu.Record{"status": "paid", "total": goqu.L("total + 1")}).Where(goqu.ExOr{"status": "paid", "kind": "open"}).Executor().Exec()
	return err
}

func (s *store) outerHandle(ctx context.Context, e Event) error {
	return s.db.WithTx(func(tx *goqu.TxDatabase) error {
		if _, err := tx.Insert("inbox").Rows(goqu.Record{"event_id": e.ID}).Executor().Exec(); err != nil {
			return err
		}
		_, err := s.db.Update("wallets").Set(goqu.Record{"balance": goqu.L("balance + ?", e.Amount)}).Where(goqu.Ex{"account": e.Account}).Executor().Exec()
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
	pool, err := sql.Open("postgres", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := pool.Exec(`CREATE TABLE IF NOT EXISTS entries (id uuid PRIMARY KEY, event_id text UNIQUE, amount int); CREATE TABLE IF NOT EXISTS inbox (event_id text PRIMARY KEY)`); err != nil {
		log.Fatal(err)
	}
	s := &store{pool, goqu.New("postgres", pool)}
	mux := asynq.NewServeMux()
	mux.HandleFunc("skipped-key", handle(s.skippedKey))
	mux.HandleFunc("adding-upsert", handle(s.addingUpsert))
	mux.HandleFunc("optional-guard", handle(s.optionalGuard))
	mux.HandleFunc("alternatives", handle(s.alternatives))
	mux.HandleFunc("outer-handle", handle(s.outerHandle))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
