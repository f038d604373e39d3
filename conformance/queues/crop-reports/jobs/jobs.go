package jobs

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log/slog"
	"time"
)

type Worker struct {
	db    *sql.DB
	kinds map[string]func(context.Context, []byte) error
}

func NewWorker(db *sql.DB) *Worker {
	return &Worker{db: db, kinds: map[string]func(context.Context, []byte) error{}}
}

func Register[Args any](w *Worker, kind string, fn func(context.Context, Args) error) {
	w.kinds[kind] = func(ctx context.Context, payload []byte) error {
		var args Args
		if err := json.Unmarshal(payload, &args); err != nil {
			return err
		}
		return fn(ctx, args)
	}
}

func (w *Worker) Run(ctx context.Context) error {
	for {
		var (
			id      int64
			kind    string
			payload []byte
		)
		err := w.db.QueryRowContext(ctx, `UPDATE jobs SET run_at = now() + interval '5 minutes', attempts = attempts + 1
			WHERE id = (SELECT id FROM jobs WHERE run_at <= now() ORDER BY run_at LIMIT 1 FOR UPDATE SKIP LOCKED)
			RETURNING id, kind, payload`).Scan(&id, &kind, &payload)
		if errors.Is(err, sql.ErrNoRows) {
			time.Sleep(time.Second)
			continue
		}
		if err != nil {
			return err
		}
		if err := w.kinds[kind](ctx, payload); err != nil {
			slog.Warn("job failed", "id", id, "err", err)
			continue
		}
		if _, err := w.db.ExecContext(ctx, `DELETE FROM jobs WHERE id = $1`, id); err != nil {
			return err
		}
	}
}
