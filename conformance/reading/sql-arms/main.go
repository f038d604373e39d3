package main

import (
	"context"
	"database/sql"
	"log"
	"os"

	"github.com/hibiken/asynq"
)

var db *sql.DB

func locked(ctx context.Context, task *asynq.Task) error {
	_, err := db.ExecContext(ctx, `WITH old AS (SELECT id, stage FROM loans WHERE id = $1 FOR UPDATE),
		moved AS (UPDATE loans SET stage = 'back' FROM old WHERE loans.id = old.id AND old.stage = ANY($2) RETURNING loans.shelf)
		UPDATE shelves SET books = books + 1 FROM moved WHERE shelves.id = moved.shelf`, string(task.Payload()), []string{"out", "late"})
	return err
}

func counted(ctx context.Context, task *asynq.Task) error {
	id := string(task.Payload())
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	result, err := tx.ExecContext(ctx, `WITH old AS (SELECT id, stage FROM loans WHERE id = $1 FOR UPDATE),
		moved AS (UPDATE loans SET stage = 'late' FROM old WHERE loans.id = old.id AND old.stage = 'out' RETURNING loans.id, old.stage AS was)
		INSERT INTO loan_history (loan, was) SELECT id, was FROM moved`, id)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n != 1 {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE fines SET cents = cents + 50 WHERE loan = $1`, id); err != nil {
		return err
	}
	return tx.Commit()
}

func unlocked(ctx context.Context, task *asynq.Task) error {
	_, err := db.ExecContext(ctx, `WITH seen AS (SELECT id, stage FROM loans WHERE id = $1),
		moved AS (UPDATE loans SET stage = 'lost' FROM seen WHERE loans.id = seen.id AND seen.stage = 'late' RETURNING loans.shelf)
		UPDATE shelves SET gaps = gaps + 1 FROM moved WHERE shelves.id = moved.shelf`, string(task.Payload()))
	return err
}

func main() {
	var err error
	if db, err = sql.Open("pgx", os.Getenv("DATABASE_URL")); err != nil {
		log.Fatal(err)
	}
	mux := asynq.NewServeMux()
	mux.HandleFunc("locked", locked)
	mux.HandleFunc("counted", counted)
	mux.HandleFunc("unlocked", unlocked)
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
