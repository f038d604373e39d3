package projection

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// A Generation is one table that holds the whole read model.
type Generation string

// A Pointer says which generation readers use, and which is kept for a roll-back.
type Pointer struct{ Live, Previous Generation }

// ErrBehind refuses a switch that would hide events that readers have seen.
var ErrBehind = errors.New("the generation is behind the live one")

type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// Pointer returns the current pointer.
func (p PaidOrders) Pointer(ctx context.Context) (Pointer, error) { return readPointer(ctx, p.DB) }

// Position returns the last stream position that g has applied.
func (p PaidOrders) Position(ctx context.Context, g Generation) (uint64, error) {
	return readPosition(ctx, p.DB, g)
}

// Switch makes g live, unless it is behind. The old table stays as it is.
func (p PaidOrders) Switch(ctx context.Context, g Generation) error {
	return p.inTx(ctx, func(tx *sql.Tx) error {
		pointer, err := readPointer(ctx, tx)
		if err != nil || pointer.Live == g {
			return err
		}
		livePosition, err := readPosition(ctx, tx, pointer.Live)
		if err != nil {
			return err
		}
		position, err := readPosition(ctx, tx, g)
		if err != nil {
			return err
		}
		if position < livePosition {
			return ErrBehind
		}
		_, err = tx.ExecContext(ctx,
			`UPDATE projections SET live = ?, previous = ? WHERE name = 'paid_orders'`, g, pointer.Live)
		return err
	})
}

func readPointer(ctx context.Context, db querier) (p Pointer, err error) {
	err = db.QueryRowContext(ctx,
		`SELECT live, coalesce(previous, '') FROM projections WHERE name = 'paid_orders'`).Scan(&p.Live, &p.Previous)
	return p, err
}

func readPosition(ctx context.Context, db querier, g Generation) (position uint64, err error) {
	err = db.QueryRowContext(ctx, `SELECT position FROM generations WHERE name = ?`, g).Scan(&position)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, fmt.Errorf("there is no generation %q", g)
	}
	return position, err
}
