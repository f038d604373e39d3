package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/idemlint/idemlint/examples/shop/order"
	"github.com/idemlint/idemlint/examples/shop/safe/effects"
	"github.com/idemlint/idemlint/examples/shop/safe/projection"
	"github.com/idemlint/idemlint/examples/shop/safe/replay"
	"github.com/idemlint/idemlint/examples/shop/sandbox"
)

const redeliveryDelay = 50 * time.Millisecond

type shop struct {
	db         *sql.DB
	orders     jetstream.Stream
	paidOrders projection.PaidOrders
	payment    effects.Payment
	receipt    effects.Receipt
	loyalty    effects.Loyalty
}

func newShop(box *sandbox.Sandbox) shop {
	ledger := effects.Ledger{DB: box.DB}
	return shop{
		db:         box.DB,
		orders:     box.Orders,
		paidOrders: projection.PaidOrders{DB: box.DB},
		payment:    effects.Payment{Ledger: ledger, URL: box.Payments.URL()},
		receipt:    effects.Receipt{Ledger: ledger, URL: box.Mail.URL()},
		loyalty:    effects.Loyalty{DB: box.DB},
	}
}

// start runs the normal runtime. Each responsibility has a consumer of its
// own, so one can fail or be rewound without the others.
func (s shop) start(ctx context.Context) error {
	return errors.Join(
		s.consume(ctx, "paid-orders", s.paidOrders.ApplyLive),
		s.runEffector(ctx, s.payment),
		s.runEffector(ctx, s.receipt),
		s.runEffector(ctx, s.loyalty),
	)
}

func (s shop) replayRunner() replay.Runner {
	return replay.Runner{
		DB:         s.db,
		Orders:     s.orders,
		PaidOrders: s.paidOrders,
		Effectors:  []effects.Effector{s.payment, s.receipt, s.loyalty},
	}
}

func (s shop) runEffector(ctx context.Context, effector effects.Effector) error {
	return s.consume(ctx, string(effector.Name()), func(ctx context.Context, d order.Delivery) error {
		outcome, err := effector.Handle(ctx, d)
		if outcome == effects.NeedsReview {
			log.Printf("the %s of order %s needs a person's review", effector.Name(), d.Event.OrderID)
		}
		return err
	})
}

func (s shop) consume(ctx context.Context, name string, handle func(context.Context, order.Delivery) error) error {
	consumer, err := s.orders.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable:       name,
		DeliverPolicy: jetstream.DeliverNewPolicy,
		MaxAckPending: 1, // in order, so a generation's position leaves no gap behind it
	})
	if err != nil {
		return err
	}
	_, err = consumer.Consume(func(msg jetstream.Msg) {
		d, err := decode(msg)
		if err != nil {
			log.Printf("%s: dropping a malformed event: %v", name, err)
			msg.Term()
			return
		}
		if err := handle(ctx, d); err != nil {
			log.Printf("%s: order %s will be delivered again: %v", name, d.Event.OrderID, err)
			msg.NakWithDelay(redeliveryDelay)
			return
		}
		msg.Ack()
	})
	return err
}

func decode(msg jetstream.Msg) (order.Delivery, error) {
	meta, err := msg.Metadata()
	if err != nil {
		return order.Delivery{}, err
	}
	d := order.Delivery{Position: meta.Sequence.Stream}
	err = json.Unmarshal(msg.Data(), &d.Event)
	return d, err
}
