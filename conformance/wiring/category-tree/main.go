package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"

	"github.com/idemlint/idemlint/conformance/wiring/category-tree/catalog"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: strings.Split(os.Getenv("KAFKA_BROKERS"), ","), GroupID: "categories", Topic: "taxonomy-published"})
	log.Fatal(run(ctx, r, catalog.Tree{DB: pool}))
}

func run(ctx context.Context, r *kafka.Reader, tree catalog.Tree) error {
	for {
		m, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		var e catalog.Node
		if err := json.Unmarshal(m.Value, &e); err != nil {
			return err
		}
		if err := tree.Save(ctx, "", e); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}
