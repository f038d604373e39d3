package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v82"

	"github.com/idemlint/idemlint/conformance/wiring/gym-members-2/bus"
	"github.com/idemlint/idemlint/conformance/wiring/gym-members-2/members"
)

func main() {
	stripe.Key = os.Getenv("STRIPE_KEY")
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	svc := members.Service{DB: pool}
	joined := &bus.Topic[members.Joined]{Name: "member-joined"}
	joined.Subscribe("roster", svc.List)
	joined.Subscribe("billing", svc.Bill)
	log.Fatal(joined.Run(ctx, os.Getenv("KAFKA_BROKER")))
}
