package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/idemlint/idemlint/conformance/wiring/airline-miles-2/inbox"
	"github.com/idemlint/idemlint/conformance/wiring/airline-miles-2/miles"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	cl, err := kgo.NewClient(kgo.SeedBrokers(os.Getenv("KAFKA_BROKER")), kgo.ConsumerGroup("miles"), kgo.ConsumeTopics("flown"))
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(run(ctx, cl, &miles.Service{DB: pool, Inbox: &inbox.Postgres{}}))
}

func run(ctx context.Context, cl *kgo.Client, svc *miles.Service) error {
	for {
		fetches := cl.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			return err
		}
		for _, rec := range fetches.Records() {
			var e miles.Flown
			if err := json.Unmarshal(rec.Value, &e); err != nil {
				return err
			}
			if err := svc.Credit(ctx, e); err != nil {
				return err
			}
		}
		if err := cl.CommitUncommittedOffsets(ctx); err != nil {
			return err
		}
	}
}
