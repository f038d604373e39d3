package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"

	"github.com/idemlint/idemlint/conformance/wiring/library-fines/fines"
	"github.com/idemlint/idemlint/conformance/wiring/library-fines/store"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: strings.Split(os.Getenv("KAFKA_BROKERS"), ","), GroupID: "fines", Topic: "loan-overdue"})
	log.Fatal(run(ctx, r, &fines.Service{Pool: pool, Queries: store.New(pool)}))
}

func run(ctx context.Context, r *kafka.Reader, svc *fines.Service) error {
	for {
		m, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		var e fines.Overdue
		if err := json.Unmarshal(m.Value, &e); err != nil {
			return err
		}
		if err := svc.Levy(ctx, e); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}
