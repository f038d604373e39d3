package falseclaim

import (
	"database/sql"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/refund"
)

type Rented struct{ EventID, BikeID, ChargeID string }

const count = `UPDATE bikes SET rides = rides + 1 WHERE id = $1`

//idemlint:entry consumer
//idemlint:idempotent
func Directive(db *sql.DB, evt Rented) { db.Exec(count, evt.BikeID) } // want "Directive claims to be idempotent, but .* has no guard"

// Sentence counts a ride. It is idempotent.
//
//idemlint:entry consumer
func Sentence(db *sql.DB, evt Rented) { db.Exec(count, evt.BikeID) } // want "Sentence claims to be idempotent"

// Denied is not idempotent.
//
//idemlint:entry consumer
func Denied(db *sql.DB, evt Rented) { db.Exec(count, evt.BikeID) }

// Hedged is idempotent only if its caller deduplicates.
//
//idemlint:entry consumer
func Hedged(db *sql.DB, evt Rented) { db.Exec(count, evt.BikeID) }

//idemlint:entry consumer
//idemlint:idempotent
func RandomKey(evt Rented) error { // want "the key of the guard .* fails"
	_, err := refund.New(keyed(evt.ChargeID, uuid.NewString()))
	return err
}

//idemlint:entry consumer
//idemlint:idempotent key=EventID storage=inbox lifetime=forever
func Shown(db *sql.DB, evt Rented) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	claim, err := tx.Exec(`INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING`, evt.EventID)
	if err != nil {
		return err
	}
	if added, err := claim.RowsAffected(); err != nil || added == 0 {
		return err
	}
	if _, err := tx.Exec(count, evt.BikeID); err != nil {
		return err
	}
	return tx.Commit()
}

//idemlint:entry consumer
//idemlint:idempotent
func NotShown(db *sql.DB, statement string, evt Rented) { db.Exec(statement, evt.BikeID) }

//idemlint:entry consumer
func Caller(db *sql.DB, evt Rented) { helper(db, evt.BikeID) }

// helper is idempotent.
func helper(db *sql.DB, bikeID string) { db.Exec(count, bikeID) } // want "helper claims to be idempotent"

func keyed(chargeID, key string) *stripe.RefundParams {
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	params.SetIdempotencyKey(key)
	return params
}
