package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/idemlint/idemlint/examples/shop/order"
	"github.com/idemlint/idemlint/examples/shop/sandbox"
)

const consumerName = "shop"

type shop struct {
	db          *sql.DB
	orders      jetstream.Stream
	paymentsURL string
	mailURL     string

	running  jetstream.ConsumeContext
	welcomed map[string]bool // by customer
}

func newShop(box *sandbox.Sandbox) *shop {
	return &shop{
		db:          box.DB,
		orders:      box.Orders,
		paymentsURL: box.Payments.URL(),
		mailURL:     box.Mail.URL(),
		welcomed:    map[string]bool{},
	}
}

func (s *shop) start(ctx context.Context, from jetstream.DeliverPolicy) error {
	consumer, err := s.orders.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{Durable: consumerName, DeliverPolicy: from})
	if err != nil {
		return err
	}
	s.running, err = consumer.Consume(func(msg jetstream.Msg) {
		var event order.Paid
		if err := json.Unmarshal(msg.Data(), &event); err != nil {
			log.Printf("dropping a malformed event: %v", err)
			msg.Term()
			return
		}
		isReplay := msg.Headers().Get("X-Replay") == "true"
		if err := s.onOrderPaid(ctx, event, isReplay); err != nil {
			log.Printf("order %s will be delivered again: %v", event.OrderID, err)
			msg.Nak()
			return
		}
		msg.Ack()
	})
	return err
}

// stop ends the consumer and forgets how far it got.
func (s *shop) stop(ctx context.Context) error {
	s.running.Stop()
	<-s.running.Closed()
	return s.orders.DeleteConsumer(ctx, consumerName)
}
