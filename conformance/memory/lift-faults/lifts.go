package lifts

import (
	"encoding/json"
	"net/smtp"

	"github.com/nats-io/nats.go"

	"github.com/idemlint/idemlint/conformance/memory/lift-faults/set"
)

type fault struct {
	Lift   string
	Number int
}

var reported set.Set[fault]

func Watch(js nats.JetStreamContext, relay string) error {
	faults := make(chan *nats.Msg, 64)
	if _, err := js.ChanSubscribe("lift.fault", faults, nats.ManualAck()); err != nil {
		return err
	}
	for m := range faults {
		var f fault
		if json.Unmarshal(m.Data, &f) == nil && reported.Insert(f) {
			if err := smtp.SendMail(relay, nil, "lifts@example.com", []string{"engineer@example.com"}, m.Data); err != nil {
				reported.Remove(f)
				m.Nak()
				continue
			}
		}
		m.Ack()
	}
	return nil
}
