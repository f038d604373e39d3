package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/examples/shop/safe/effects"
	"github.com/idemlint/idemlint/examples/shop/safe/projection"
	"github.com/idemlint/idemlint/examples/shop/safe/replay"
	"github.com/idemlint/idemlint/examples/shop/sandbox"
)

const (
	liveGeneration = `SELECT live FROM projections`
	rowCounts      = `SELECT (SELECT count(*) FROM paid_orders_v41) || ' ' || (SELECT count(*) FROM paid_orders_v42)`
)

func TestCutOverAndRollBackLoseNoOrder(t *testing.T) {
	ctx := t.Context()
	box, s := playFixture(t)
	runner := s.replayRunner()
	if runner.RollBack(ctx) == nil {
		t.Error("rolled back before any cut-over")
	}
	_, err := runner.Run(ctx, rebuild)
	must(t, err)

	must(t, box.Checkout(ctx, sandbox.NewOrder("during-rebuild", 600, 0)))
	if err := s.paidOrders.Switch(ctx, rebuild.Target); !errors.Is(err, projection.ErrBehind) {
		t.Errorf("a switch before the catch-up returned %v", err)
	}
	must(t, runner.CutOver(ctx, rebuild.Target))
	expectValue(t, box, liveGeneration, "paid_orders_v42")
	expectValue(t, box, rowCounts, "5 6")

	must(t, box.Checkout(ctx, sandbox.NewOrder("after-cut-over", 700, 0)))
	expectValue(t, box, rowCounts, "5 7")
	must(t, runner.RollBack(ctx))
	expectValue(t, box, liveGeneration, "paid_orders_v41")
	expectValue(t, box, rowCounts, "6 7")
	expectLiveOrdersServedOnce(t, box)
}

func TestDamagedGenerationDoesNotGoLive(t *testing.T) {
	box, s := playFixture(t)
	_, err := s.replayRunner().Run(t.Context(), rebuild)
	must(t, err)
	_, err = box.DB.Exec(`UPDATE paid_orders_v42 SET total_cents = 1 WHERE order_id = 'late'`)
	must(t, err)
	if err := s.replayRunner().CutOver(t.Context(), rebuild.Target); !errors.Is(err, projection.ErrMismatch) {
		t.Errorf("the cut-over returned %v", err)
	}
	expectValue(t, box, liveGeneration, "paid_orders_v41")
}

func TestBadManifestIsRefusedBeforeAnyWork(t *testing.T) {
	box, s := playFixture(t)
	for want, spoil := range map[string]func(*replay.Manifest){
		"the target is the live projection": func(m *replay.Manifest) { m.Target = "paid_orders_v41" },
		`no generation "paid_orders"`:       func(m *replay.Manifest) { m.Target = "paid_orders" },
		`no effector "refund"`:              func(m *replay.Manifest) { m.Allow = []effects.Name{"refund"} },
		"an approval":                       func(m *replay.Manifest) { m.ApprovedBy = "" },
		"no range":                          func(m *replay.Manifest) { m.From = 7 },
		"reading position 7":                func(m *replay.Manifest) { m.Through = 9 },
	} {
		m := repair
		spoil(&m)
		if _, err := s.replayRunner().Run(t.Context(), m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	expectValue(t, box, rowCounts, "4 0")
	expectValue(t, box, `SELECT count(*) FROM replay_manifests`, "0")
	expect(t, box, sandbox.NeverMailed, 0, 0, 0)
}
