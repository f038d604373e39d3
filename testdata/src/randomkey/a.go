package randomkey

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/refund"
)

type Returned struct{ ChargeID, Nonce string }

//idemlint:entry consumer
func Random(evt Returned) error {
	_, err := refund.New(keyed(evt.ChargeID, uuid.NewString())) // want "comes from uuid.NewString"
	return err
}

//idemlint:entry consumer
func HashedClock(evt Returned) error {
	_, err := refund.New(keyed(evt.ChargeID, fmt.Sprintf("%x", sha256.Sum256([]byte(evt.ChargeID+time.Now().String()))))) // want "comes from time.Now"
	return err
}

//idemlint:entry consumer
func FromTheMessage(evt Returned) error {
	_, err := refund.New(keyed(evt.ChargeID, evt.Nonce))
	return err
}

//idemlint:entry consumer
func ReadBack(db *sql.DB, evt Returned) error {
	var key string
	if err := db.QueryRow(`SELECT id FROM returns WHERE charge_id = $1`, evt.ChargeID).Scan(&key); err != nil {
		return err
	}
	_, err := refund.New(keyed(evt.ChargeID, key))
	return err
}

//idemlint:entry consumer
func RowIDAsTarget(db *sql.DB, evt Returned) {
	db.Exec(`INSERT INTO returns (id) VALUES ($1) ON CONFLICT (id) DO NOTHING`, uuid.NewString()) // want "comes from uuid.NewString"
}

//idemlint:entry consumer
func RowIDBesideTarget(db *sql.DB, evt Returned) {
	db.Exec(`INSERT INTO returns (id, charge_id) VALUES ($1, $2) ON CONFLICT (charge_id) DO NOTHING`, uuid.NewString(), evt.ChargeID)
}

func KeyPerAttempt(chargeID string) (err error) {
	for range 3 {
		if _, err = refund.New(keyed(chargeID, uuid.NewString())); err == nil { // want "make it once, before the first attempt"
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func KeyBeforeLoop(chargeID string) (err error) {
	params := keyed(chargeID, uuid.NewString())
	for range 3 {
		if _, err = refund.New(params); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func keyed(chargeID, key string) *stripe.RefundParams {
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	params.SetIdempotencyKey(key)
	return params
}
