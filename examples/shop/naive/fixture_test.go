package main

import (
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/idemlint/idemlint/examples/shop/order"
	"github.com/idemlint/idemlint/examples/shop/sandbox"
	"github.com/idemlint/idemlint/examples/shop/sandbox/sandboxtest"
)

var must, expect = sandboxtest.Must, sandboxtest.Expect

func TestFixtureChargesAndMailsAgain(t *testing.T) {
	ctx, box := t.Context(), sandboxtest.Open(t, schema)
	expectMails := func(event order.Paid, template string, want int) {
		t.Helper()
		if got := box.Mails(event, template); got != want {
			t.Errorf("order %s got %d %s mails, want %d", event.OrderID, got, template, want)
		}
	}

	live := newShop(box)
	must(t, box.PlayFixture(ctx, func() error { return live.start(ctx, jetstream.DeliverNewPolicy) }))
	expect(t, box, sandbox.Confirmed, 1, 1, 20)
	expect(t, box, sandbox.Ambiguous, 2, 1, 30)  // randomkey
	expect(t, box, sandbox.Duplicated, 2, 2, 40) // replayflag
	expectMails(sandbox.Duplicated, "review-invite", 2)
	expectMails(sandbox.Late, "review-invite", 0) // eventtime, both ways
	expectMails(sandbox.Duplicated, "welcome", 1)

	must(t, live.stop(ctx))
	must(t, newShop(box).start(ctx, jetstream.DeliverAllPolicy))
	must(t, box.Settle(ctx))
	expect(t, box, sandbox.Confirmed, 2, 2, 20)   // mixedeffect
	expectMails(sandbox.Duplicated, "welcome", 2) // memoryguard

	must(t, replayHistory(ctx, box.JetStream, box.Orders))
	must(t, box.Settle(ctx))
	expect(t, box, sandbox.Confirmed, 3, 2, 40) // sourceid
}

func TestFailedAwardLosesThePoints(t *testing.T) {
	ctx, box := t.Context(), sandboxtest.Open(t, schema)
	_, err := box.DB.Exec(`CREATE TRIGGER outage BEFORE INSERT ON loyalty_accounts BEGIN SELECT raise(ABORT, 'outage'); END`)
	must(t, err)
	if newShop(box).awardPoints(ctx, sandbox.Confirmed) == nil {
		t.Fatal("the award succeeded during the outage")
	}
	_, err = box.DB.Exec(`DROP TRIGGER outage`)
	must(t, err)
	must(t, newShop(box).awardPoints(ctx, sandbox.Confirmed))
	expect(t, box, sandbox.Confirmed, 0, 0, 0) // guardtx
}

func TestSaleIsCountedTwice(t *testing.T) {
	ctx, box := t.Context(), sandboxtest.Open(t, schema)
	must(t, newShop(box).countSale(ctx, sandbox.Confirmed))
	must(t, newShop(box).countSale(ctx, sandbox.Confirmed))
	var total int64
	must(t, box.DB.QueryRow(`SELECT total_cents FROM daily_sales`).Scan(&total))
	if want := 2 * sandbox.Confirmed.TotalCents; total != want { // unguarded, falseclaim
		t.Errorf("sales are %d, want %d", total, want)
	}
}
