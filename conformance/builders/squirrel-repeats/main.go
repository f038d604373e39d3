package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"os"

	sq "github.com/Masterminds/squirrel"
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
	sql  sq.StatementBuilderType
}

func (s *store) optionalConflict(ctx context.Context, e Event) error {
	insert := s.sql.Insert("notes").Columns("event_id").Values(e.ID)
	if e.Urgent {
		insert = insert.Suffix("ON CONFLICT (event_id) DO NOTHING")
	}
	_, err := insert.Exec()
	return err
}

func (s *store) nestedExpr(ctx context.Context, e Event) error {
	_, err := s.sql.Update("stock").Set("count", sq.Expr("GREATEST(0, ?)", sq.Expr("count - ?", e.Amount))).Where(sq.Eq{"id": e.Account}).Exec()
	return err
}

func (s *store) lastRunner(ctx context.Context, e Event) error {
	tx, err := s.pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	inTx := s.sql.RunWith(tx)
	var id string
	if err := inTx.Insert("inbox").Columns("event_id").Values(e.ID).Suffix("ON CONFLICT (event_id) DO NOTHING RETURNING event_id").Scan(&id); err != nil {
		return err
	}
	if _, err := inTx.Update("wallets").Set("balance", sq.Expr("balance + 1")).Where(sq.Eq{"account": e.Account}).RunWith(s.pool).Exec(); err != nil {
		return err
	}
	return tx.Commit()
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
	s := &store{pool, sq.StatementBuilder.PlaceholderFormat(sq.Dollar).RunWith(pool)}
	mux := asynq.NewServeMux()
	mux.HandleFunc("optional-conflict", handle(s.optionalConflict))
	mux.HandleFunc("nested-expr", handle(s.nestedExpr))
	mux.HandleFunc("last-runner", handle(s.lastRunner))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
