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

func (s *store) inbox(ctx context.Context, e Event) error {
	tx, err := s.pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	claim, err := sq.ExecContextWith(ctx, tx, sq.Insert("inbox").SetMap(sq.Eq{"event_id": e.ID}).SuffixExpr(sq.Expr("ON CONFLICT (event_id) DO NOTHING")))
	if err != nil {
		return err
	}
	if n, err := claim.RowsAffected(); err != nil || n == 0 {
		return err
	}
	if _, err := s.sql.Update("wallets").Set("balance", sq.Expr("balance + ?", e.Amount)).Where(sq.Eq{"account": e.Account}).RunWith(tx).ExecContext(ctx); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *store) optionalParts(ctx context.Context, e Event) error {
	update := s.sql.Update("profiles").Where("account = ?", e.Account).Set("seen", true)
	if e.Urgent {
		update = update.Set("urgent", e.Urgent)
	}
	if e.Amount > 0 {
		update = update.Set("amount", e.Amount)
	}
	if e.ID != "" {
		update = update.Set("event", e.ID)
	}
	if e.Account != "" {
		update = update.Set("name", e.Account)
	}
	query, args, err := update.ToSql()
	if err != nil {
		return err
	}
	_, err = s.pool.ExecContext(ctx, query, args...)
	return err
}

func (s *store) insertSelect(ctx context.Context, e Event) error {
	_, err := s.sql.Insert("archive").Columns("id", "amount").Select(sq.Select().Column("?", e.ID).Column("amount").From("orders").Where(sq.Eq{"id": e.ID})).Suffix("ON CONFLICT (id) DO NOTHING").Exec()
	return err
}

func (s *store) unreadSuffix(ctx context.Context, e Event) error {
	_, err := s.sql.Insert("totals").Columns("id").Values(e.ID).Suffix(os.Getenv("ON_CONFLICT")).Exec()
	return err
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
	mux.HandleFunc("inbox", handle(s.inbox))
	mux.HandleFunc("optional-parts", handle(s.optionalParts))
	mux.HandleFunc("insert-select", handle(s.insertSelect))
	mux.HandleFunc("unread-suffix", handle(s.unreadSuffix))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
