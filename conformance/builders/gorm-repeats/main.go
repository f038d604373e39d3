package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/google/uuid"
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
	db *gorm.DB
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

type Receipt struct {
	ID     string
	Amount int
}

func (r *Receipt) BeforeCreate(tx *gorm.DB) error {
	tx.Statement.SetColumn("ID", uuid.NewString())
	return nil
}

type Basket struct {
	ID    string
	Lines []Line
}

type Line struct {
	ID       uint
	BasketID string
}

func (s *store) omittedKey(ctx context.Context, e Event) error {
	return s.db.Omit("EventID").Create(&Inbox{EventID: e.ID}).Error
}

func (s *store) hookedKey(ctx context.Context, e Event) error {
	return s.db.Create(&[]Receipt{{ID: e.ID, Amount: e.Amount}}).Error
}

func (s *store) droppedMark(ctx context.Context, e Event) error {
	return s.db.Model(&Wallet{Account: e.Account}).Where("status <> ?", "paid").Select("Balance").Updates(map[string]any{"status": "paid", "balance": gorm.Expr("balance + 1")}).Error
}

func (s *store) addingConflict(ctx context.Context, e Event) error {
	adds := clause.Set{{Column: clause.Column{Name: "balance"}, Value: clause.Expr{SQL: "wallets.balance + ?", Vars: []any{e.Amount}}}}
	return gorm.G[Wallet](s.db, clause.OnConflict{Columns: []clause.Column{{Name: "account"}}, DoUpdates: adds}).Create(ctx, &Wallet{Account: e.Account})
}

func (s *store) genericSet(ctx context.Context, e Event) error {
	_, err := gorm.G[Wallet](s.db).Where("account = ?", e.Account).Set(clause.Assignment{Column: clause.Column{Name: "balance"}, Value: gorm.Expr("balance + 1")}).Update(ctx)
	return err
}

func (s *store) newChildren(ctx context.Context, e Event) error {
	return s.db.Save(&Basket{ID: e.ID, Lines: []Line{{}}}).Error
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
	mux.HandleFunc("omitted-key", handle(s.omittedKey))
	mux.HandleFunc("hooked-key", handle(s.hookedKey))
	mux.HandleFunc("dropped-mark", handle(s.droppedMark))
	mux.HandleFunc("adding-conflict", handle(s.addingConflict))
	mux.HandleFunc("generic-set", handle(s.genericSet))
	mux.HandleFunc("new-children", handle(s.newChildren))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
