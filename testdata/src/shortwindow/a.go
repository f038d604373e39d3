package shortwindow

import (
	"context"
	"net/smtp"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/refund"
)

type Rented struct{ EventID, BikeID, ChargeID, Email string }

//idemlint:entry job
func Hour(ctx context.Context, rdb *redis.Client, evt Rented) {
	if first, _ := rdb.SetNX(ctx, "hour:"+evt.EventID, 1, time.Hour).Result(); first { // want "lasts 1 ?h.* but retries go on for 3 ?d"
		smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
	}
}

//idemlint:entry job
func Week(ctx context.Context, rdb *redis.Client, evt Rented) {
	if first, _ := rdb.SetNX(ctx, "week:"+evt.EventID, 1, 7*24*time.Hour).Result(); first {
		smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
	}
}

//idemlint:entry consumer
func UnknownWindow(ctx context.Context, rdb *redis.Client, evt Rented) {
	if first, _ := rdb.SetNX(ctx, "unknown:"+evt.EventID, 1, time.Hour).Result(); first {
		smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
	}
}

//idemlint:entry job
func ProviderKey(evt Rented) error {
	_, err := refund.New(keyed(evt.ChargeID, "refund:"+evt.ChargeID)) // want "but retries go on for"
	return err
}

//idemlint:entry consumer
func ProviderKeyInUnknownWindow(evt Rented) error {
	_, err := refund.New(keyed(evt.ChargeID, "deposit:"+evt.ChargeID))
	return err
}

func keyed(chargeID, key string) *stripe.RefundParams {
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	params.SetIdempotencyKey(key)
	return params
}
