package keyscope

import (
	"fmt"
	"log"

	"github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/refund"
)

type Returned struct{ ChargeID, ReplayID, Email string }

//idemlint:entry consumer
func Replay(evt Returned) error {
	_, err := refund.New(keyed(evt.ChargeID, evt.ReplayID+evt.ChargeID)) // want "holds ReplayID"
	return err
}

//idemlint:entry consumer
func Constant(evt Returned) error {
	_, err := refund.New(keyed(evt.ChargeID, "refund")) // want "constant or empty"
	return err
}

//idemlint:entry consumer
func Intent(evt Returned) error {
	log.Print(evt.ReplayID)
	_, err := refund.New(keyed(evt.ChargeID, "refund:"+evt.ChargeID))
	return err
}

func DeliveryTag(ch *amqp091.Channel) {
	deliveries, _ := ch.Consume("returns", "", false, false, false, false, nil)
	for d := range deliveries {
		refund.New(keyed(string(d.Body), fmt.Sprint(d.DeliveryTag))) // want "holds DeliveryTag"
	}
}

func keyed(chargeID, key string) *stripe.RefundParams {
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	params.SetIdempotencyKey(key)
	return params
}
