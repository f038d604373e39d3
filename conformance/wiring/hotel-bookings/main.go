package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"

	"github.com/idemlint/idemlint/conformance/wiring/hotel-bookings/booking"
	"github.com/idemlint/idemlint/conformance/wiring/hotel-bookings/postgres"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	svc := booking.Service{
		Stays:  postgres.Stays{DB: pool},
		Guests: postgres.Guests{DB: pool},
	}
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: strings.Split(os.Getenv("KAFKA_BROKERS"), ","), GroupID: "stays", Topic: "booking-confirmed"})
	log.Fatal(run(ctx, r, svc))
}

func run(ctx context.Context, r *kafka.Reader, svc booking.Service) error {
	for {
		m, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		var e booking.Confirmed
		if err := json.Unmarshal(m.Value, &e); err != nil {
			return err
		}
		if err := svc.OnConfirmed(ctx, e); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}
