// Naive is an order service that assumes that each event arrives once. It
// plays the fixture, replays it twice and prints what the customers got.
package main

import (
	"context"
	_ "embed"
	"log"
	"os"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/idemlint/idemlint/examples/shop/sandbox"
)

//go:embed schema.sql
var schema string

func main() {
	if err := sandbox.Run(schema, story); err != nil {
		log.Fatal(err)
	}
}

func story(ctx context.Context, box *sandbox.Sandbox) error {
	show := func(title string) error {
		if err := box.Settle(ctx); err != nil {
			return err
		}
		return box.PrintEffects(ctx, os.Stdout, title)
	}

	live := newShop(box)
	if err := box.PlayFixture(ctx, func() error { return live.start(ctx, jetstream.DeliverNewPolicy) }); err != nil {
		return err
	}
	if err := show("After the live run"); err != nil {
		return err
	}

	if err := live.stop(ctx); err != nil {
		return err
	}
	if err := newShop(box).start(ctx, jetstream.DeliverAllPolicy); err != nil {
		return err
	}
	if err := show("After a restart with the consumer rewound"); err != nil {
		return err
	}

	if err := replayHistory(ctx, box.JetStream, box.Orders); err != nil {
		return err
	}
	return show("After the replay script, which sets the replay flag")
}
