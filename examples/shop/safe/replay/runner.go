// Package replay feeds past events to the consumers that a manifest allows.
package replay

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/idemlint/idemlint/examples/shop/order"
	"github.com/idemlint/idemlint/examples/shop/safe/effects"
	"github.com/idemlint/idemlint/examples/shop/safe/projection"
)

// A Runner reads the stream and publishes nothing, so the normal runtime's
// consumers never see a replay.
type Runner struct {
	DB         *sql.DB
	Orders     jetstream.Stream
	PaidOrders projection.PaidOrders
	Effectors  []effects.Effector // those that a manifest may choose from
}

// Run records the manifest, builds and validates its target, and then runs the
// effectors that it allows. The others are never handed an event.
func (r Runner) Run(ctx context.Context, m Manifest) (Report, error) {
	if err := r.check(ctx, m); err != nil {
		return nil, err
	}
	history, err := r.read(ctx, m.From, m.Through)
	if err != nil {
		return nil, err
	}
	if err := r.record(ctx, m); err != nil {
		return nil, err
	}
	if err := r.build(ctx, m.Target, history); err != nil {
		return nil, err
	}
	if err := r.validate(ctx, m.Target, m.Through); err != nil {
		return nil, err
	}

	report := Report{}
	var registered []effects.Effector
	for _, effector := range r.Effectors {
		if slices.Contains(m.Allow, effector.Name()) {
			registered = append(registered, effector)
		} else {
			report[Line{effector.Name(), effects.NotAllowed}] = len(history)
		}
	}
	for _, d := range history {
		d.ReplayID = m.ID // beside the event's own id, never in its place
		for _, effector := range registered {
			outcome, err := effector.Handle(ctx, d)
			if err != nil {
				return report, fmt.Errorf("%s of event %s: %w", effector.Name(), d.Event.EventID, err)
			}
			report[Line{effector.Name(), outcome}]++
		}
	}
	return report, nil
}

func (r Runner) build(ctx context.Context, target projection.Generation, history []order.Delivery) error {
	for _, d := range history {
		if err := r.PaidOrders.Apply(ctx, target, d); err != nil {
			return err
		}
	}
	return nil
}

func (r Runner) validate(ctx context.Context, target projection.Generation, through uint64) error {
	history, err := r.read(ctx, 1, through)
	if err != nil {
		return err
	}
	return r.PaidOrders.Validate(ctx, target, history, through)
}

func (r Runner) read(ctx context.Context, from, through uint64) ([]order.Delivery, error) {
	var history []order.Delivery
	for position := from; position <= through; position++ {
		stored, err := r.Orders.GetMsg(ctx, position)
		if err != nil {
			return nil, fmt.Errorf("reading position %d: %w", position, err)
		}
		d := order.Delivery{Position: position}
		if err := json.Unmarshal(stored.Data, &d.Event); err != nil {
			return nil, fmt.Errorf("decoding position %d: %w", position, err)
		}
		history = append(history, d)
	}
	return history, nil
}
