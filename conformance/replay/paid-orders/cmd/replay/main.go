package main

import (
	"context"
	"log"
	"os"

	"github.com/aws/aws-sdk-go-v2/service/sesv2"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idemlint/idemlint/conformance/replay/paid-orders/orders"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	consumers := []orders.Consumer{
		orders.Projection{DB: pool},
		orders.Receipts{DB: pool, SES: sesv2.New(sesv2.Options{Region: os.Getenv("AWS_REGION")})},
	}
	if err := replay(ctx, pool, consumers); err != nil {
		log.Fatal(err)
	}
}

func replay(ctx context.Context, pool *pgxpool.Pool, consumers []orders.Consumer) error {
	rows, err := pool.Query(ctx, `SELECT payload FROM events WHERE type = 'OrderPaid' ORDER BY position`)
	if err != nil {
		return err
	}
	history, err := pgx.CollectRows(rows, pgx.RowTo[orders.Paid])
	if err != nil {
		return err
	}
	for _, e := range history {
		for _, c := range consumers {
			if err := c.Handle(ctx, e); err != nil {
				return err
			}
		}
	}
	return nil
}
