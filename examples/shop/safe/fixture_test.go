package main

import (
	"maps"
	"testing"

	"github.com/idemlint/idemlint/examples/shop/safe/effects"
	"github.com/idemlint/idemlint/examples/shop/safe/replay"
	"github.com/idemlint/idemlint/examples/shop/sandbox"
	"github.com/idemlint/idemlint/examples/shop/sandbox/sandboxtest"
)

var must, expect = sandboxtest.Must, sandboxtest.Expect

// playFixture returns a running shop that has lived through the fixture.
func playFixture(t *testing.T) (*sandbox.Sandbox, shop) {
	t.Helper()
	box := sandboxtest.Open(t, schema)
	s := newShop(box)
	must(t, box.PlayFixture(t.Context(), func() error { return s.start(t.Context()) }))
	return box, s
}

func expectLiveOrdersServedOnce(t *testing.T, box *sandbox.Sandbox) {
	t.Helper()
	expect(t, box, sandbox.Confirmed, 1, 1, 20)
	expect(t, box, sandbox.Ambiguous, 1, 1, 30)
	expect(t, box, sandbox.Duplicated, 1, 1, 40)
	expect(t, box, sandbox.Late, 1, 1, 50)
}

func expectReport(t *testing.T, s shop, m replay.Manifest, want replay.Report) {
	t.Helper()
	got, err := s.replayRunner().Run(t.Context(), m)
	must(t, err)
	if !maps.Equal(got, want) {
		t.Errorf("%s reported\n%vwant\n%v", m.ID, got, want)
	}
}

func expectValue(t *testing.T, box *sandbox.Sandbox, query, want string) {
	t.Helper()
	var got string
	must(t, box.DB.QueryRow(query).Scan(&got))
	if got != want {
		t.Errorf("%s\ngot  %s\nwant %s", query, got, want)
	}
}

func TestRebuildTwiceHasNoBusinessEffect(t *testing.T) {
	box, s := playFixture(t)
	for range 2 {
		expectReport(t, s, rebuild, replay.Report{
			{Effector: effects.PaymentName, Outcome: effects.NotAllowed}: 6,
			{Effector: effects.ReceiptName, Outcome: effects.NotAllowed}: 6,
			{Effector: effects.LoyaltyName, Outcome: effects.NotAllowed}: 6,
		})
		expectLiveOrdersServedOnce(t, box)
		expect(t, box, sandbox.NeverMailed, 0, 0, 0)
		expectValue(t, box, `SELECT group_concat(order_id || '=' || total_cents, ' ' ORDER BY source_position) FROM paid_orders_v42`,
			"never-mailed=1000 confirmed=2000 ambiguous=3000 duplicated=4000 late=5000")
		expectValue(t, box, `SELECT count(*) FROM paid_orders_v41`, "4")
	}
}

func TestRepairMakesOnlyTheMissingEffectsOnce(t *testing.T) {
	box, s := playFixture(t)
	expectReport(t, s, repair, replay.Report{
		{Effector: effects.PaymentName, Outcome: effects.Performed}:        1,
		{Effector: effects.PaymentName, Outcome: effects.AlreadyConfirmed}: 5,
		{Effector: effects.ReceiptName, Outcome: effects.Performed}:        1,
		{Effector: effects.ReceiptName, Outcome: effects.AlreadyConfirmed}: 5,
		{Effector: effects.LoyaltyName, Outcome: effects.NotAllowed}:       6,
	})
	expectReport(t, s, repair, replay.Report{
		{Effector: effects.PaymentName, Outcome: effects.AlreadyConfirmed}: 6,
		{Effector: effects.ReceiptName, Outcome: effects.AlreadyConfirmed}: 6,
		{Effector: effects.LoyaltyName, Outcome: effects.NotAllowed}:       6,
	})
	expectLiveOrdersServedOnce(t, box)
	expect(t, box, sandbox.NeverMailed, 1, 1, 0)

	expectValue(t, box, `SELECT source_event_id || ' ' || replay_id FROM effect_ledger WHERE effector = 'receipt' AND source_position = 1`,
		"evt-never-mailed repair-missed-orders")
	expectValue(t, box, `SELECT group_concat(manifest) FROM replay_manifests`,
		`{"replay_id":"repair-missed-orders","revision":"v1.4.0","approved_by":"finance","from":1,"through":6,`+
			`"target_generation":"paid_orders_v42","allow":["payment","receipt"]}`)
}
