package fines

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idemlint/idemlint/conformance/wiring/library-fines/store"
)

type Overdue struct {
	EventID  string `json:"event_id"`
	PatronID string `json:"patron_id"`
	Cents    int64  `json:"cents"`
}

type Service struct {
	Pool    *pgxpool.Pool
	Queries *store.Queries
}

func (s *Service) withTx(ctx context.Context, fn func(*store.Queries) error) error {
	tx, err := s.Pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	if err := fn(s.Queries); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func (s *Service) Levy(ctx context.Context, e Overdue) error {
	return s.withTx(ctx, func(q *store.Queries) error {
		n, err := q.ClaimEvent(ctx, e.EventID)
		if err != nil || n == 0 {
			return err
		}
		return q.AddFine(ctx, store.AddFineParams{Cents: e.Cents, ID: e.PatronID})
	})
}
