// Billing calls Stripe, in each of its three shapes, from a Lambda function.
package main

import (
	"context"
	"encoding/json"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/rs/xid"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/client"
	"github.com/stripe/stripe-go/v85/invoice"
	"github.com/stripe/stripe-go/v85/subscription"
)

type order struct{ ID, Invoice, Subscription, Customer string }

var (
	current = stripe.NewClient("key")
	older   = client.New("key", nil)
)

func handle(ctx context.Context, event events.SNSEvent) error {
	for _, record := range event.Records {
		var o order
		if err := json.Unmarshal([]byte(record.SNS.Message), &o); err != nil {
			return err
		}
		refund := &stripe.RefundCreateParams{Charge: stripe.String(o.ID)}
		refund.SetIdempotencyKey("refund-" + o.ID)
		if _, err := current.V1Refunds.Create(ctx, refund); err != nil { // want consumer payment idempotent
			return err
		}
		transfer := &stripe.TransferParams{}
		transfer.SetIdempotencyKey(xid.New().String())
		if _, err := older.Transfers.New(transfer); err != nil { // want consumer payment idempotent-looking randomkey
			return err
		}
		if _, err := invoice.Pay(o.Invoice, nil); err != nil { // want consumer payment unguarded unguarded
			return err
		}
		if _, err := current.V1PaymentIntents.Confirm(ctx, o.ID, nil); err != nil { // want consumer payment idempotent-looking
			return err
		}
		if _, err := subscription.Cancel(o.Subscription, nil); err != nil { // want consumer call idempotent
			return err
		}
		if _, err := current.V1Customers.Update(ctx, o.Customer, &stripe.CustomerUpdateParams{}); err != nil { // want consumer call idempotent
			return err
		}
		if _, err := current.V1PaymentIntents.Create(ctx, &stripe.PaymentIntentCreateParams{Confirm: stripe.Bool(false)}); err != nil { // want consumer call unguarded
			return err
		}
	}
	return nil
}

func main() { lambda.Start(handle) }
