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

type Wallet struct {
	Account string `gorm:"primary_key"`
	Balance int
}

func (s *store) droppedFilter(ctx context.Context, e Event) error {
	update := s.db.Model(&Wallet{Account: e.Account})
	update.Where("status <> ?", "paid")
	return update.Updates(map[string]any{"status": "paid", "balance": gorm.Expr("balance + 1")}).Error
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
	mux.HandleFunc("dropped-filter", handle(s.droppedFilter))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
