package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"os"

	"github.com/hibiken/asynq"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// Event is a task's payload.
type Event struct {
	ID      string
	Account string
	Amount  int
	Urgent  bool
}

type store struct {
	db     *gorm.DB
	scopes map[string]func(*gorm.DB) *gorm.DB
}

type Inbox struct {
	gorm.Model
	EventID string `gorm:"uniqueIndex"`
}

type Wallet struct {
	Account string `gorm:"primaryKey"`
	Balance int
	Status  string
}

func (s *store) genericInbox(ctx context.Context, e Event) error {
	return s.db.Transaction(func(tx *gorm.DB) error {
		result := gorm.WithResult()
		if err := gorm.G[Inbox](tx, clause.OnConflict{DoNothing: true}, result).Create(ctx, &Inbox{EventID: e.ID}); err != nil || result.RowsAffected == 0 {
			return err
		}
		_, err := gorm.G[Wallet](tx).Where("account = ?", e.Account).Update(ctx, "balance", gorm.Expr("balance + ?", e.Amount))
		return err
	})
}

func (s *store) genericRead(ctx context.Context, e Event) error {
	return s.db.Transaction(func(tx *gorm.DB) error {
		wallet, err := gorm.G[Wallet](tx, clause.Locking{Strength: "UPDATE"}).Where("account = ?", e.Account).First(ctx)
		if err != nil || wallet.Status == "funded" {
			return err
		}
		_, err = gorm.G[Wallet](tx).Where("account = ?", e.Account).Updates(ctx, Wallet{Status: "funded", Balance: wallet.Balance + e.Amount})
		return err
	})
}

func (s *store) assignmentColumns(ctx context.Context, e Event) error {
	return s.db.Clauses(clause.OnConflict{Columns: []clause.Column{{Name: "account"}}, DoUpdates: clause.AssignmentColumns([]string{"balance"})}).Create(&Wallet{Account: e.Account, Balance: e.Amount}).Error
}

func (s *store) scoped(ctx context.Context, e Event) error {
	unpaid := func(db *gorm.DB) *gorm.DB { return db.Where("status <> @status", sql.Named("status", "paid")) }
	return s.db.WithContext(ctx).Model(&Wallet{Account: e.Account}).Scopes(unpaid).Updates(map[string]any{"Status": "paid", "balance": gorm.Expr("balance + 1")}).Error
}

func (s *store) inPlace(ctx context.Context, e Event) error {
	update := s.db.Model(&Wallet{}).Where("account IN ?", []string{e.Account})
	update.Not(map[string]any{"status": "closed"})
	return update.Updates(map[string]any{"status": "closed", "balance": gorm.Expr("balance - 1")}).Error
}

func (s *store) firstOrCreate(ctx context.Context, e Event) error {
	return s.db.Transaction(func(tx *gorm.DB) error {
		var marker Inbox
		claim := tx.Where(Inbox{EventID: e.ID}).FirstOrCreate(&marker)
		if claim.Error != nil || claim.RowsAffected == 0 {
			return claim.Error
		}
		return tx.Model(&Wallet{Account: e.Account}).UpdateColumn("balance", gorm.Expr("balance + 2")).Error
	})
}

func (s *store) softDelete(ctx context.Context, e Event) error {
	return s.db.Transaction(func(tx *gorm.DB) error {
		var gone []Inbox
		if err := tx.Clauses(clause.Returning{}).Where("event_id = ?", e.ID).Delete(&gone).Error; err != nil || len(gone) == 0 {
			return err
		}
		return tx.Exec("UPDATE wallets SET balance = balance - ? WHERE account = ?", e.Amount, e.Account).Error
	})
}

func (s *store) unreadScope(ctx context.Context, e Event) error {
	return s.db.Model(&Wallet{}).Scopes(s.scopes[e.Account]).Clauses(clause.Where{Exprs: []clause.Expression{clause.Not(clause.Eq{Column: "status", Value: "x"})}}).Update("balance", gorm.Expr("balance + 3")).Error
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
	db, err := gorm.Open(nil)
	if err != nil {
		log.Fatal(err)
	}
	s := &store{db: db}
	mux := asynq.NewServeMux()
	mux.HandleFunc("generic-inbox", handle(s.genericInbox))
	mux.HandleFunc("generic-read", handle(s.genericRead))
	mux.HandleFunc("assignment-columns", handle(s.assignmentColumns))
	mux.HandleFunc("scoped", handle(s.scoped))
	mux.HandleFunc("in-place", handle(s.inPlace))
	mux.HandleFunc("first-or-create", handle(s.firstOrCreate))
	mux.HandleFunc("soft-delete", handle(s.softDelete))
	mux.HandleFunc("unread-scope", handle(s.unreadScope))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
