package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idemlint/idemlint/conformance/replay/price-list/prices"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	if err := rebuild(ctx, pool, prices.Projector{DB: pool, Table: prices.NextTable}); err != nil {
		log.Fatal(err)
	}
}

func rebuild(ctx context.Context, pool *pgxpool.Pool, target prices.Projector) error {
	rows, err := pool.Query(ctx, `SELECT payload FROM events WHERE type = 'PriceChanged' ORDER BY position`)
	if err != nil {
		return err
	}
	history, err := pgx.CollectRows(rows, pgx.RowTo[prices.Changed])
	if err != nil {
		return err
	}
	for _, e := range history {
		if err := target.Apply(ctx, e); err != nil {
			return err
		}
	}
	return nil
}
