// Command backfill takes in the checkouts of the stored Stripe events.
package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"net/http"
	"os"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/stripe/stripe-go/v82"

	checkout "github.com/idemlint/idemlint/conformance/projection/checkout-complete"
)

func main() {
	db, err := sql.Open("pgx", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	h := &checkout.Handler{DB: db, HTTP: http.DefaultClient}
	if err := backfill(context.Background(), db, h); err != nil {
		log.Fatal(err)
	}
}

func backfill(ctx context.Context, db *sql.DB, h *checkout.Handler) error {
	rows, err := db.QueryContext(ctx, `SELECT payload FROM stripe_events WHERE type = 'checkout.session.completed' ORDER BY created`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var payload []byte
		if err := rows.Scan(&payload); err != nil {
			return err
		}
		var event stripe.Event
		if err := json.Unmarshal(payload, &event); err != nil {
			return err
		}
		if err := h.Completed(ctx, event); err != nil {
			return err
		}
	}
	return rows.Err()
}
