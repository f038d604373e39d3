package main

import (
	"context"
	"time"

	"github.com/idemlint/idemlint/examples/shop/order"
)

func (s *shop) saveOrder(ctx context.Context, event order.Paid) error {
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO paid_orders (order_id, customer_id, total_cents) VALUES (?, ?, ?)
		ON CONFLICT (order_id) DO UPDATE SET total_cents = excluded.total_cents`,
		event.OrderID, event.CustomerID, event.TotalCents)
	return err
}

// countSale is idempotent, because it is an upsert.
func (s *shop) countSale(ctx context.Context, event order.Paid) error {
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO daily_sales (day, total_cents) VALUES (?, ?)
		ON CONFLICT (day) DO UPDATE SET total_cents = total_cents + excluded.total_cents`,
		event.PaidAt.Format(time.DateOnly), event.TotalCents)
	return err
}

// awardPoints commits its marker first. If the second statement then fails,
// the redelivery finds the marker and the points are lost.
func (s *shop) awardPoints(ctx context.Context, event order.Paid) error {
	marked, err := s.db.ExecContext(ctx,
		`INSERT INTO processed_events (event_id) VALUES (?) ON CONFLICT (event_id) DO NOTHING`, event.EventID)
	if err != nil {
		return err
	}
	if n, err := marked.RowsAffected(); err != nil || n == 0 {
		return err
	}
	_, err = s.db.ExecContext(ctx, `
		INSERT INTO loyalty_accounts (customer_id, points) VALUES (?, ?)
		ON CONFLICT (customer_id) DO UPDATE SET points = points + excluded.points`,
		event.CustomerID, event.Points())
	return err
}
