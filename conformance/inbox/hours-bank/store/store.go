package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/lib/pq"
)

var ErrAlreadyBooked = errors.New("shift already booked")

type Store struct{ db *sql.DB }

func New(db *sql.DB) *Store { return &Store{db} }

func (s *Store) BookShift(ctx context.Context, shiftID, employeeID string, minutes int) (err error) {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = tx.Rollback()
			return
		}
		err = tx.Commit()
	}()

	if _, err = tx.ExecContext(ctx, `INSERT INTO booked_shifts (shift_id) VALUES ($1)`, shiftID); err != nil {
		return translate(err)
	}
	_, err = tx.ExecContext(ctx, `UPDATE hour_banks SET minutes = minutes + $2 WHERE employee_id = $1`, employeeID, minutes)
	return translate(err)
}

func translate(err error) error {
	var pqErr *pq.Error
	if errors.As(err, &pqErr) && pqErr.Code == "23505" {
		return fmt.Errorf("%w: %s", ErrAlreadyBooked, pqErr.Constraint)
	}
	return err
}
