package replayflag

import (
	"net/smtp"

	"github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v82"
	"github.com/stripe/stripe-go/v82/refund"
)

type Returned struct {
	ChargeID, Email string
	IsReplay, Gift  bool
}

//idemlint:entry consumer
func Field(evt Returned) error {
	if evt.IsReplay { // want "only the flag IsReplay holds back the email"
		return nil
	}
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}

//idemlint:entry consumer
func Parameter(evt Returned, live bool) error { // want "only the flag live"
	if live {
		return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
	}
	return nil
}

func Redelivered(ch *amqp091.Channel) {
	deliveries, _ := ch.Consume("returns", "", false, false, false, false, nil)
	for d := range deliveries {
		if !d.Redelivered { // want "only the flag Redelivered"
			smtp.SendMail("mail:25", nil, "", []string{string(d.Body)}, nil)
		}
		d.Ack(false)
	}
}

//idemlint:entry consumer
func NoReplayFlag(evt Returned) error {
	if evt.Gift {
		return nil
	}
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}

//idemlint:entry consumer
func BesideAKey(evt Returned) error {
	if evt.IsReplay {
		return nil
	}
	_, err := refund.New(keyed(evt.ChargeID, "refund:"+evt.ChargeID))
	return err
}

func keyed(chargeID, key string) *stripe.RefundParams {
	params := &stripe.RefundParams{Charge: stripe.String(chargeID)}
	params.SetIdempotencyKey(key)
	return params
}
