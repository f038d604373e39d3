package main

import (
	"context"
	"time"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// onOrderPaid does everything that an order needs, so the read model cannot
// be rebuilt without doing all the rest again.
func (s *shop) onOrderPaid(ctx context.Context, event order.Paid, isReplay bool) error {
	if err := s.saveOrder(ctx, event); err != nil {
		return err
	}
	if err := s.countSale(ctx, event); err != nil {
		return err
	}
	if err := s.charge(ctx, event); err != nil {
		return err
	}
	if err := s.awardPoints(ctx, event); err != nil {
		return err
	}

	// A rewind or a duplicate does not carry the flag.
	if !isReplay {
		if err := s.sendMail(ctx, event, "receipt"); err != nil {
			return err
		}
	}

	// A recent duplicate passes this test, and a late first delivery fails it.
	if time.Since(event.PaidAt) < 24*time.Hour {
		if err := s.sendMail(ctx, event, "review-invite"); err != nil {
			return err
		}
	}

	// A restart empties the map, and a restart is when replays happen.
	if !s.welcomed[event.CustomerID] {
		if err := s.sendMail(ctx, event, "welcome"); err != nil {
			return err
		}
		s.welcomed[event.CustomerID] = true
	}
	return nil
}
