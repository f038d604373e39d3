package postgres

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idemlint/idemlint/conformance/wiring/hotel-bookings-2/booking"
)

type Stays struct{ DB *pgxpool.Pool }

func (s Stays) Save(ctx context.Context, e booking.Confirmed) error {
	_, err := s.DB.Exec(ctx, `INSERT INTO guest_stays (booking_id, hotel, nights) VALUES ($1, $2, $3)
		ON CONFLICT (booking_id) DO UPDATE SET nights = EXCLUDED.nights`, e.BookingID, e.Hotel, e.Nights)
	return err
}
