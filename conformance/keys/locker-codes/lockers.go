package lockers

import (
	"context"
	"encoding/json"

	"github.com/nats-io/nats.go"

	"github.com/idemlint/idemlint/conformance/keys/locker-codes/sms"
)

type Deposited struct{ DepositID, Phone, Code string }

func Listen(js nats.JetStreamContext, gateway string) error {
	texts := sms.New(gateway)
	_, err := js.Subscribe("locker.deposited", func(m *nats.Msg) {
		var d Deposited
		if json.Unmarshal(m.Data, &d) != nil {
			m.Term()
			return
		}
		if texts.Send(context.TODO(), d.Phone, "Your code is "+d.Code, sms.WithSender("LOCKER"), sms.WithKey("code-"+d.DepositID)) == nil {
			m.Ack()
		}
	}, nats.ManualAck())
	return err
}
