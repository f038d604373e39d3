package effects

import (
	"context"
	"database/sql"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// Loyalty awards points, once for each order. They live in the ledger's own
// database, so both commit together and no outcome is ever in doubt.
type Loyalty struct{ DB *sql.DB }

func (Loyalty) Name() Name { return LoyaltyName }

func (l Loyalty) Handle(ctx context.Context, d order.Delivery) (Outcome, error) {
	tx, err := l.DB.BeginTx(ctx, nil)
	if err != nil {
		return "", err
	}
	defer tx.Rollback()

	claim, err := tx.ExecContext(ctx, `
		INSERT INTO effect_ledger (effector, effect_key, source_event_id, source_position, replay_id, status, confirmed_at)
		VALUES (?, ?, ?, ?, ?, 'confirmed', CURRENT_TIMESTAMP)
		ON CONFLICT (effector, effect_key) DO NOTHING`,
		LoyaltyName, d.Event.OrderID+":points", d.Event.EventID, d.Position, d.ReplayID)
	if err != nil {
		return "", err
	}
	claimed, err := claim.RowsAffected()
	if err != nil {
		return "", err
	}
	if claimed == 0 {
		return AlreadyConfirmed, nil
	}

	_, err = tx.ExecContext(ctx, `
		INSERT INTO loyalty_accounts (customer_id, points) VALUES (?, ?)
		ON CONFLICT (customer_id) DO UPDATE SET points = points + excluded.points`,
		d.Event.CustomerID, d.Event.Points())
	if err != nil {
		return "", err
	}
	return Performed, tx.Commit()
}
