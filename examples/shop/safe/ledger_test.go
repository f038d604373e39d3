package main

import (
	"sync"
	"testing"

	"github.com/idemlint/idemlint/examples/shop/order"
	"github.com/idemlint/idemlint/examples/shop/safe/effects"
	"github.com/idemlint/idemlint/examples/shop/safe/replay"
	"github.com/idemlint/idemlint/examples/shop/sandbox"
	"github.com/idemlint/idemlint/examples/shop/sandbox/sandboxtest"
)

func TestReplayReconcilesAnEarlierAttempt(t *testing.T) {
	for _, test := range []struct {
		name          string
		faults        []sandbox.Fault
		first, second effects.Outcome
	}{
		{"confirmed", nil, effects.AlreadyConfirmed, effects.AlreadyConfirmed},
		{"not found", []sandbox.Fault{sandbox.LoseRequest}, effects.Performed, effects.AlreadyConfirmed},
		{"found", []sandbox.Fault{sandbox.LoseResponse}, effects.FoundAtProvider, effects.AlreadyConfirmed},
		{"no answer", []sandbox.Fault{sandbox.LoseResponse, sandbox.FailLookup}, effects.NeedsReview, effects.NeedsReview},
	} {
		t.Run(test.name, func(t *testing.T) {
			ctx, box := t.Context(), sandboxtest.Open(t, schema)
			s := newShop(box)
			must(t, box.Checkout(ctx, sandbox.Ambiguous))
			for _, fault := range test.faults {
				box.Payments.FailOnce(fault)
			}
			_, err := s.payment.Handle(ctx, order.Delivery{Event: sandbox.Ambiguous, Position: 1})
			if (err != nil) != (test.faults != nil) {
				t.Fatalf("the first attempt returned %v", err)
			}

			m := repair
			m.Through, m.Allow = 1, []effects.Name{effects.PaymentName}
			for _, outcome := range []effects.Outcome{test.first, test.second} {
				expectReport(t, s, m, replay.Report{
					{Effector: effects.PaymentName, Outcome: outcome}:            1,
					{Effector: effects.ReceiptName, Outcome: effects.NotAllowed}: 1,
					{Effector: effects.LoyaltyName, Outcome: effects.NotAllowed}: 1,
				})
				expect(t, box, sandbox.Ambiguous, 1, 0, 0)
			}
		})
	}
}

func TestConcurrentDeliveriesActOnce(t *testing.T) {
	box := sandboxtest.Open(t, schema)
	var wg sync.WaitGroup
	for _, effector := range newShop(box).replayRunner().Effectors {
		for range 8 {
			wg.Go(func() {
				if _, err := effector.Handle(t.Context(), order.Delivery{Event: sandbox.Confirmed}); err != nil {
					t.Error(err)
				}
			})
		}
	}
	wg.Wait()
	expect(t, box, sandbox.Confirmed, 1, 1, 20)
}

func TestFailedAwardIsMadeOnRedelivery(t *testing.T) {
	ctx, box := t.Context(), sandboxtest.Open(t, schema)
	loyalty, d := newShop(box).loyalty, order.Delivery{Event: sandbox.Confirmed}
	_, err := box.DB.Exec(`CREATE TRIGGER outage BEFORE INSERT ON loyalty_accounts BEGIN SELECT raise(ABORT, 'outage'); END`)
	must(t, err)
	if _, err := loyalty.Handle(ctx, d); err == nil {
		t.Fatal("the award succeeded during the outage")
	}
	_, err = box.DB.Exec(`DROP TRIGGER outage`)
	must(t, err)
	_, err = loyalty.Handle(ctx, d)
	must(t, err)
	expect(t, box, sandbox.Confirmed, 0, 0, 20)
}
