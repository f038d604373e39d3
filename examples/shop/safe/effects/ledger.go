package effects

import (
	"context"
	"database/sql"
	"errors"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// A Ledger records an outside call before and after it is made, since the
// call cannot join a transaction.
type Ledger struct{ DB *sql.DB }

// An operation is an outside call that its provider can find again by key.
type operation interface {
	execute(ctx context.Context, key string) (reference string, err error)
	find(ctx context.Context, key string) (reference string, err error)
}

func (l Ledger) perform(ctx context.Context, effector Name, key string, d order.Delivery, op operation) (Outcome, error) {
	first, err := l.request(ctx, effector, key, d)
	if err != nil {
		return "", err
	}
	if !first {
		status, err := l.status(ctx, effector, key)
		switch {
		case err != nil:
			return "", err
		case status == "confirmed":
			return AlreadyConfirmed, nil
		case status == "needs_review":
			return NeedsReview, nil
		}

		// An earlier attempt never learnt its outcome. Only the provider knows it.
		reference, err := op.find(ctx, key)
		switch {
		case err == nil:
			return FoundAtProvider, l.confirm(ctx, effector, key, reference)
		case !errors.Is(err, errNotFound):
			return NeedsReview, l.park(ctx, effector, key)
		}
	}

	// The key goes to the provider too, in case that attempt is still in flight.
	reference, err := op.execute(ctx, key)
	if err != nil {
		return "", err // unknown, not failed: the row stays at requested
	}
	return Performed, l.confirm(ctx, effector, key, reference)
}

// request reports whether this is the first time that the effect is asked for.
func (l Ledger) request(ctx context.Context, effector Name, key string, d order.Delivery) (bool, error) {
	result, err := l.DB.ExecContext(ctx, `
		INSERT INTO effect_ledger (effector, effect_key, source_event_id, source_position, replay_id, status)
		VALUES (?, ?, ?, ?, ?, 'requested')
		ON CONFLICT (effector, effect_key) DO NOTHING`,
		effector, key, d.Event.EventID, d.Position, d.ReplayID)
	if err != nil {
		return false, err
	}
	inserted, err := result.RowsAffected()
	return inserted == 1, err
}

func (l Ledger) status(ctx context.Context, effector Name, key string) (status string, err error) {
	err = l.DB.QueryRowContext(ctx,
		`SELECT status FROM effect_ledger WHERE effector = ? AND effect_key = ?`, effector, key).Scan(&status)
	return status, err
}

func (l Ledger) confirm(ctx context.Context, effector Name, key, reference string) error {
	_, err := l.DB.ExecContext(ctx, `
		UPDATE effect_ledger SET status = 'confirmed', external_reference = ?, confirmed_at = CURRENT_TIMESTAMP
		WHERE effector = ? AND effect_key = ?`, reference, effector, key)
	return err
}

// park leaves the decision to a person.
func (l Ledger) park(ctx context.Context, effector Name, key string) error {
	_, err := l.DB.ExecContext(ctx, `
		UPDATE effect_ledger SET status = 'needs_review'
		WHERE effector = ? AND effect_key = ? AND status = 'requested'`, effector, key)
	return err
}
