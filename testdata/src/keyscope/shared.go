package keyscope

import (
	"context"
	"net/smtp"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/refund"
)

//idemlint:entry consumer
func Shared(ctx context.Context, rdb *redis.Client, evt Returned) {
	if first, _ := rdb.SetNX(ctx, "done:"+evt.ChargeID, 1, 0).Result(); first { // want "share one key"
		refund.New(&stripe.RefundParams{Charge: stripe.String(evt.ChargeID)})
	}
	if first, _ := rdb.SetNX(ctx, "done:"+evt.ChargeID, 1, 0).Result(); first {
		smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
	}
}

//idemlint:entry consumer
func WithPurposes(ctx context.Context, rdb *redis.Client, evt Returned) {
	if first, _ := rdb.SetNX(ctx, "refund:"+evt.ChargeID, 1, 0).Result(); first {
		refund.New(&stripe.RefundParams{Charge: stripe.String(evt.ChargeID)})
	}
	if first, _ := rdb.SetNX(ctx, "mail:"+evt.ChargeID, 1, 0).Result(); first {
		smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
	}
}
