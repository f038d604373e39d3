// Package projection keeps the paid_orders read model. It reaches nothing but
// its own tables, so it can be rebuilt at any time.
package projection

import (
	"context"
	"database/sql"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// PaidOrders is the read model, in all its generations.
type PaidOrders struct{ DB *sql.DB }

// ApplyLive writes to the live generation. The pointer is read in the same
// transaction, so a cut-over cannot slip in between.
func (p PaidOrders) ApplyLive(ctx context.Context, d order.Delivery) error {
	return p.inTx(ctx, func(tx *sql.Tx) error {
		pointer, err := readPointer(ctx, tx)
		if err != nil {
			return err
		}
		return apply(ctx, tx, pointer.Live, d)
	})
}

// Apply writes to a generation that is being built or caught up.
func (p PaidOrders) Apply(ctx context.Context, g Generation, d order.Delivery) error {
	return p.inTx(ctx, func(tx *sql.Tx) error { return apply(ctx, tx, g, d) })
}

func apply(ctx context.Context, tx *sql.Tx, g Generation, d order.Delivery) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO `+string(g)+` (order_id, customer_id, total_cents, source_position) VALUES (?, ?, ?, ?)
		ON CONFLICT (order_id) DO UPDATE SET customer_id = excluded.customer_id, total_cents = excluded.total_cents`,
		d.Event.OrderID, d.Event.CustomerID, d.Event.TotalCents, d.Position)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx,
		`UPDATE generations SET position = ? WHERE name = ? AND position < ?`, d.Position, g, d.Position)
	return err
}

func (p PaidOrders) inTx(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := p.DB.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}
