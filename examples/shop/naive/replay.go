package main

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// replayHistory is the script from the last incident. It publishes every event
// again under a new id, so processed_events recognises none of them.
func replayHistory(ctx context.Context, js jetstream.JetStream, orders jetstream.Stream) error {
	info, err := orders.Info(ctx)
	if err != nil {
		return err
	}
	for position := info.State.FirstSeq; position <= info.State.LastSeq; position++ {
		stored, err := orders.GetMsg(ctx, position)
		if err != nil {
			return err
		}
		var event order.Paid
		if err := json.Unmarshal(stored.Data, &event); err != nil {
			return err
		}
		event.EventID = uuid.NewString()

		msg := nats.NewMsg(order.Subject)
		msg.Header.Set("X-Replay", "true")
		if msg.Data, err = json.Marshal(event); err != nil {
			return err
		}
		if _, err := js.PublishMsg(ctx, msg); err != nil {
			return err
		}
	}
	return nil
}
