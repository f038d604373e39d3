// Command redrive sends dead-lettered crossings back to their topic.
package main

import (
	"context"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"

	"github.com/idemlint/idemlint/conformance/replay/toll-crossings/tolls"
)

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	w := &kafka.Writer{Addr: kafka.TCP(os.Getenv("KAFKA_BROKER")), Topic: tolls.Topic}
	defer w.Close()
	if err := redrive(ctx, pool, w); err != nil {
		log.Fatal(err)
	}
}

func redrive(ctx context.Context, pool *pgxpool.Pool, w *kafka.Writer) error {
	rows, err := pool.Query(ctx, `SELECT event_id, payload FROM dead_letters ORDER BY failed_at`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var eventID string
		var payload []byte
		if err := rows.Scan(&eventID, &payload); err != nil {
			return err
		}
		if _, err := pool.Exec(ctx, `DELETE FROM processed_events WHERE event_id = $1`, eventID); err != nil {
			return err
		}
		if err := w.WriteMessages(ctx, kafka.Message{Value: payload}); err != nil {
			return err
		}
	}
	return rows.Err()
}
