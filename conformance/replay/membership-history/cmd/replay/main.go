package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v82"

	"github.com/idemlint/idemlint/conformance/replay/membership-history/dues"
)

func main() {
	stripe.Key = os.Getenv("STRIPE_KEY")
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	if err := replayHistory(ctx, pool); err != nil {
		log.Fatal(err)
	}
}

func replayHistory(ctx context.Context, pool *pgxpool.Pool) error {
	rows, err := pool.Query(ctx, `SELECT payload FROM events WHERE type = 'MembershipRenewed' ORDER BY position`)
	if err != nil {
		return err
	}
	history, err := pgx.CollectRows(rows, pgx.RowTo[dues.Renewed])
	if err != nil {
		return err
	}
	for _, e := range history {
		if err := dues.OnRenewed(e); err != nil {
			return err
		}
	}
	return nil
}
