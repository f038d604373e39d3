package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"os"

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

func (s *store) inbox(ctx context.Context, e Event) error {
	return s.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		claim, err := tx.NewInsert().Model(&Marker{Topic: "deposits", EventID: e.ID}).Ignore().Exec(ctx)
		if err != nil {
			return err
		}
		if n, err := claim.RowsAffected(); err != nil || n == 0 {
			return err
		}
		_, err = s.db.NewUpdate().Conn(tx).Model(&Wallet{Account: e.Account}).Set("balance = ?TableAlias.balance + ?", e.Amount).WherePK().Exec(ctx)
		return err
	})
}

func (s *store) upsert(ctx context.Context, e Event) error {
	_, err := s.db.NewInsert().Model(&Wallet{Account: e.Account, Balance: e.Amount}).On("CONFLICT (account) DO UPDATE").Exec(ctx)
	return err
}

func (s *store) inPlace(ctx context.Context, e Event) error {
	update := s.db.NewUpdate().Table("orders").Set("total = total + ?", e.Amount).Set("? = ?", bun.Ident("status"), "paid")
	update.WhereGroup(" AND ", func(q *bun.UpdateQuery) *bun.UpdateQuery {
		return q.Where("id = ?", e.ID).Where("status IN (?)", bun.List([]string{"new", "open"}))
	})
	_, err := update.Exec(ctx)
	return err
}

func (s *store) lockedRead(ctx context.Context, e Event) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	wallet := &Wallet{Account: e.Account}
	if err := tx.NewSelect().Model(wallet).WherePK().For("UPDATE").Scan(ctx); err != nil || wallet.Status == "funded" {
		return err
	}
	wallet.Balance += e.Amount
	wallet.Status = "funded"
	if _, err := tx.NewUpdate().Model(wallet).Column("balance", "status").WherePK().Exec(ctx); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *store) merge(ctx context.Context, e Event) error {
	_, err := s.db.NewMerge().Table("wallets").Using("staged").On("true").WhenDelete("MATCHED").Exec(ctx)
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
	s := &store{bun.NewDB(pool, nil)}
	mux := asynq.NewServeMux()
	mux.HandleFunc("inbox", handle(s.inbox))
	mux.HandleFunc("upsert", handle(s.upsert))
	mux.HandleFunc("in-place", handle(s.inPlace))
	mux.HandleFunc("locked-read", handle(s.lockedRead))
	mux.HandleFunc("merge", handle(s.merge))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
