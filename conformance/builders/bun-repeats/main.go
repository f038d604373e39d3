package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"os"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/uptrace/bun"
)

// Event is a task's payload.
type Event struct {
	ID      string
	Account string
	Amount  int
	Urgent  bool
}

type store struct{ db *bun.DB }

type Marker struct {
	bun.BaseModel `bun:"table:inbox"`
	ID            int64  `bun:",pk,autoincrement"`
	Topic         string `bun:",unique:event"`
	EventID       string `bun:",unique:event"`
}

type Wallet struct {
	bun.BaseModel `bun:"table:wallets,alias:w"`
	Account       string `bun:",pk"`
	Balance       int
	Status        string
}

type Receipt struct {
	ID string `bun:",pk"`
}

func (r *Receipt) BeforeAppendModel(_ context.Context, query bun.Query) error {
	if _, inserts := query.(*bun.InsertQuery); inserts {
		r.ID = uuid.NewString()
	}
	return nil
}

func (s *store) addingConflict(ctx context.Context, e Event) error {
	_, err := s.db.NewInsert().Model(&Wallet{Account: e.Account, Balance: e.Amount}).On("CONFLICT (account) DO UPDATE").Set("balance = w.balance + EXCLUDED.balance").Exec(ctx)
	return err
}

func (s *store) hookedKey(ctx context.Context, e Event) error {
	_, err := s.db.NewInsert().Model(&Receipt{ID: e.ID}).Exec(ctx)
	return err
}

func (s *store) raw(ctx context.Context, e Event) error {
	_, err := s.db.NewRaw("UPDATE stock SET count = count - ?1 WHERE id = ?0", e.Account, e.Amount).Exec(ctx)
	return err
}

func (s *store) droppedMark(ctx context.Context, e Event) error {
	wallet := &Wallet{Account: e.Account}
	if err := s.db.NewSelect().Model(wallet).WherePK().Scan(ctx); err != nil || wallet.Status == "funded" {
		return err
	}
	wallet.Balance, wallet.Status = wallet.Balance+e.Amount, "funded"
	_, err := s.db.NewUpdate().Model(wallet).Column("balance").WherePK().Exec(ctx)
	return err
}

func (s *store) outerHandle(ctx context.Context, e Event) error {
	return s.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		if _, err := tx.NewInsert().Model(&Marker{Topic: "deposits", EventID: e.ID}).Exec(ctx); err != nil {
			return err
		}
		_, err := tx.NewUpdate().Conn(s.db).Table("points").Set("sum = sum + 1").Where("account = ?", e.Account).Exec(ctx)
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
	s := &store{bun.NewDB(pool, nil)}
	mux := asynq.NewServeMux()
	mux.HandleFunc("adding-conflict", handle(s.addingConflict))
	mux.HandleFunc("hooked-key", handle(s.hookedKey))
	mux.HandleFunc("raw", handle(s.raw))
	mux.HandleFunc("dropped-mark", handle(s.droppedMark))
	mux.HandleFunc("outer-handle", handle(s.outerHandle))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
