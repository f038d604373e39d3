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

	"github.com/idemlint/idemlint/conformance/replay/paid-orders-2/orders"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: strings.Split(os.Getenv("KAFKA_BROKERS"), ","), GroupID: "receipts", Topic: "order-paid"})
	log.Fatal(run(ctx, r, orders.Receipts{DB: pool, SES: sesv2.New(sesv2.Options{Region: os.Getenv("AWS_REGION")})}))
}

func run(ctx context.Context, r *kafka.Reader, receipts orders.Receipts) error {
	for {
		m, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		var e orders.Paid
		if err := json.Unmarshal(m.Value, &e); err != nil {
			return err
		}
		if err := receipts.Handle(ctx, e); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}
