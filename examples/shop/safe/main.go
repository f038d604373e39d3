// Safe is the same order service, built so that any event can arrive again.
// It plays the fixture, replays it and prints what the customers got.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"

	"github.com/idemlint/idemlint/examples/shop/safe/effects"
	"github.com/idemlint/idemlint/examples/shop/safe/projection"
	"github.com/idemlint/idemlint/examples/shop/safe/replay"
	"github.com/idemlint/idemlint/examples/shop/sandbox"
)

//go:embed schema.sql
var schema string

// rebuild makes the next generation and may touch nothing else.
var rebuild = replay.Manifest{
	ID:         "rebuild-v42",
	Revision:   "v1.4.0",
	ApprovedBy: "on-call",
	From:       1,
	Through:    6,
	Target:     "paid_orders_v42",
}

// repair also makes the charges and sends the receipts that are missing.
var repair = replay.Manifest{
	ID:         "repair-missed-orders",
	Revision:   "v1.4.0",
	ApprovedBy: "finance",
	From:       1,
	Through:    6,
	Target:     "paid_orders_v42",
	Allow:      []effects.Name{effects.PaymentName, effects.ReceiptName},
}

func main() {
	if err := sandbox.Run(schema, story); err != nil {
		log.Fatal(err)
	}
}

func story(ctx context.Context, box *sandbox.Sandbox) error {
	s := newShop(box)
	if err := box.PlayFixture(ctx, func() error { return s.start(ctx) }); err != nil {
		return err
	}
	if err := box.PrintEffects(ctx, os.Stdout, "After the live run"); err != nil {
		return err
	}

	runner := s.replayRunner()
	for _, manifest := range []replay.Manifest{rebuild, repair, repair} {
		report, err := runner.Run(ctx, manifest)
		if err != nil {
			return err
		}
		if err := box.PrintEffects(ctx, os.Stdout, "After "+manifest.ID); err != nil {
			return err
		}
		fmt.Print(report)
	}

	if err := runner.CutOver(ctx, rebuild.Target); err != nil {
		return err
	}
	if err := printLive(ctx, s.paidOrders, "After the cut-over"); err != nil {
		return err
	}
	if err := runner.RollBack(ctx); err != nil {
		return err
	}
	return printLive(ctx, s.paidOrders, "After the roll-back")
}

func printLive(ctx context.Context, paidOrders projection.PaidOrders, title string) error {
	pointer, err := paidOrders.Pointer(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("%s, %s is live\n", title, pointer.Live)
	return nil
}
