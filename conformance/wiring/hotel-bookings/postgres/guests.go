package postgres

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idemlint/idemlint/conformance/wiring/hotel-bookings/booking"
)

type Guests struct{ DB *pgxpool.Pool }

func (g Guests) Tell(ctx context.Context, e booking.Confirmed) error {
	_, err := g.DB.Exec(ctx, `INSERT INTO outbox (message_key, recipient) VALUES ($1, $2)
		ON CONFLICT (message_key) DO NOTHING`, "confirmation:"+e.BookingID, e.Email)
	return err
}
