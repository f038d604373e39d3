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

type entry struct {
	ID     string `db:"id"`
	Event  string `db:"event_id"`
	Amount int    `db:"amount"`
}

func (s *store) structRow(ctx context.Context, e Event) error {
	_, err := s.db.Insert("entries").Rows(entry{uuid.NewString(), e.ID, e.Amount}).OnConflict(goqu.DoNothing()).Executor().ExecContext(ctx)
	return err
}

func (s *store) interpolated(ctx context.Context, e Event) error {
	query, _, err := goqu.Insert("profiles").Cols("account", "amount").Vals(goqu.Vals{e.Account, e.Amount}).
		OnConflict(goqu.DoUpdate("account", goqu.Record{"amount": goqu.I("excluded.amount")})).ToSQL()
	if err != nil {
		return err
	}
	_, err = s.pool.ExecContext(ctx, query)
	return err
}

func (s *store) inbox(ctx context.Context, e Event) error {
	return s.db.WithTx(func(tx *goqu.TxDatabase) error {
		var id string
		fresh, err := tx.Insert("inbox").Rows(goqu.Record{"event_id": e.ID}).OnConflict(goqu.DoNothing()).Returning("event_id").Executor().ScanValContext(ctx, &id)
		if err != nil || !fresh {
			return err
		}
		_, err = tx.Update("wallets").Set(goqu.Record{"balance": goqu.L("balance + ?", e.Amount)}).Where(goqu.Ex{"account": e.Account}).Executor().Exec()
		return err
	})
}

func (s *store) status(ctx context.Context, e Event) error {
	_, err := s.db.Update("orders").Set(goqu.Record{"status": "paid", "total": goqu.L("? + ?", goqu.C("total"), e.Amount)}).
		Where(goqu.And(goqu.C("id").Eq(e.ID), goqu.Ex{"status": goqu.Op{"neq": "paid"}})).Executor().Exec()
	return err
}

func (s *store) lockedRead(ctx context.Context, e Event) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	return tx.Wrap(func() error {
		var state string
		found, err := tx.From(goqu.T("refunds").As("r")).Select("r.state").Join(goqu.T("accounts"), goqu.On(goqu.I("accounts.id").Eq(goqu.I("r.account")))).Where(goqu.Ex{"r.id": e.ID}).ForUpdate(goqu.Wait).ScanVal(&state)
		if err != nil || !found || state == "done" {
			return err
		}
		if _, err := tx.Update("accounts").Set(goqu.C("credit").Set(goqu.L("credit + 1"))).Where(goqu.C("id").Eq(e.Account)).Executor().Exec(); err != nil {
			return err
		}
		_, err = tx.Update("refunds").Set(goqu.Record{"state": "done"}).Where(goqu.Ex{"id": e.ID}).Executor().Exec()
		return err
	})
}

func (s *store) unreadRecord(ctx context.Context, e Event) error {
	var changes goqu.Record
	if err := json.Unmarshal([]byte(e.Account), &changes); err != nil {
		return err
	}
	_, err := s.db.Update("settings").Set(changes).Executor().Exec()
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
	if _, err := pool.Exec(`CREATE TABLE IF NOT EXISTS entries (id uuid PRIMARY KEY, event_id text UNIQUE, amount int); CREATE TABLE IF NOT EXISTS inbox (event_id text PRIMARY KEY)`); err != nil {
		log.Fatal(err)
	}
	s := &store{pool, goqu.New("postgres", pool)}
	mux := asynq.NewServeMux()
	mux.HandleFunc("struct-row", handle(s.structRow))
	mux.HandleFunc("interpolated", handle(s.interpolated))
	mux.HandleFunc("inbox", handle(s.inbox))
	mux.HandleFunc("status", handle(s.status))
	mux.HandleFunc("locked-read", handle(s.lockedRead))
	mux.HandleFunc("unread-record", handle(s.unreadRecord))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
