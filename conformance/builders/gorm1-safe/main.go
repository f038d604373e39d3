package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/hibiken/asynq"
	"github.com/jinzhu/gorm"
)

// Event is a task's payload.
type Event struct {
	ID      string
	Account string
	Amount  int
	Urgent  bool
}

type store struct{ db *gorm.DB }

type Inbox struct {
	gorm.Model
	EventID string `gorm:"unique_index"`
}

type Wallet struct {
	Account string `gorm:"primary_key"`
	Balance int
}

func (s *store) insertOption(ctx context.Context, e Event) error {
	tx := s.db.Begin()
	defer tx.RollbackUnlessCommitted()
	claim := tx.Set("gorm:insert_modifier", "IGNORE").Create(&Inbox{EventID: e.ID})
	if claim.Error != nil || claim.RowsAffected == 0 {
		return claim.Error
	}
	if err := tx.Model(&Wallet{Account: e.Account}).Update("balance", gorm.Expr("balance + ?", e.Amount)).Error; err != nil {
		return err
	}
	return tx.Commit().Error
}

func (s *store) lookUp(ctx context.Context, e Event) error {
	return s.db.Transaction(func(tx *gorm.DB) error {
		if found := tx.Where("event_id = ?", e.ID).Find(&Inbox{}); !found.RecordNotFound() {
			return found.Error
		}
		if err := tx.Create(&Inbox{EventID: e.ID}).Error; err != nil {
			return err
		}
		return tx.Model(&Wallet{Account: e.Account}).UpdateColumn("balance", gorm.Expr("balance + 1")).Error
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
	db, err := gorm.Open("postgres", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	s := &store{db}
	mux := asynq.NewServeMux()
	mux.HandleFunc("insert-option", handle(s.insertOption))
	mux.HandleFunc("look-up", handle(s.lookUp))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
