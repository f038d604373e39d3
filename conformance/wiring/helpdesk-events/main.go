package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/sesv2"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"

	"github.com/idemlint/idemlint/conformance/wiring/helpdesk-events/surveys"
	"github.com/idemlint/idemlint/conformance/wiring/helpdesk-events/tickets"
	"github.com/idemlint/idemlint/conformance/wiring/helpdesk-events/views"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: strings.Split(os.Getenv("KAFKA_BROKERS"), ","), GroupID: "helpdesk", Topic: "tickets"})
	log.Fatal(run(ctx, r, pool, sesv2.New(sesv2.Options{Region: os.Getenv("AWS_REGION")})))
}

func run(ctx context.Context, r *kafka.Reader, db *pgxpool.Pool, ses *sesv2.Client) error {
	for {
		m, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		var e tickets.Event
		if err := json.Unmarshal(m.Value, &e); err != nil {
			return err
		}
		if err := dispatch(ctx, db, ses, e); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}

func dispatch(ctx context.Context, db *pgxpool.Pool, ses *sesv2.Client, e tickets.Event) error {
	switch e.Type {
	case "ticket.opened", "ticket.renamed":
		return views.SaveTicket(ctx, db, e)
	case "ticket.closed":
		return surveys.Send(ctx, db, ses, e)
	}
	return nil
}
