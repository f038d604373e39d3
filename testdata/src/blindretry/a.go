package blindretry

import (
	"errors"
	"syscall"
	"time"

	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/refund"
)

func AnyError(chargeID string) (err error) {
	for range 3 {
		if _, err = refund.New(&stripe.RefundParams{Charge: &chargeID}); err == nil { // want "takes a timeout of the Stripe refund"
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func WithKey(chargeID string) (err error) {
	for range 3 {
		params := &stripe.RefundParams{Charge: &chargeID}
		params.SetIdempotencyKey("refund:" + chargeID)
		if _, err = refund.New(params); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func OnlyRefusals(chargeID string) (err error) {
	for range 3 {
		if _, err = refund.New(&stripe.RefundParams{Charge: &chargeID}); !errors.Is(err, syscall.ECONNREFUSED) {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

// The queue's own retry is for unguarded to report.
//
//idemlint:entry job
func Redelivered(chargeID string) error {
	_, err := refund.New(&stripe.RefundParams{Charge: &chargeID})
	return err
}
