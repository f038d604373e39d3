package sourceid

import (
	"context"
	"database/sql"

	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"
)

type Parked struct {
	EventID string
	Payload []byte
}

//idemlint:entry consumer
func RedriveRenamed(ctx context.Context, w *kafka.Writer, evt Parked) error {
	return w.WriteMessages(ctx, kafka.Message{Value: evt.Payload, Headers: []kafka.Header{{Key: "event-id", Value: []byte(uuid.NewString())}}}) // want "its event-id from uuid.NewString"
}

//idemlint:entry consumer
func RedriveTagged(ctx context.Context, w *kafka.Writer, evt Parked) error {
	id := kafka.Header{Key: "event-id", Value: []byte(evt.EventID)}
	run := kafka.Header{Key: "redrive-run", Value: []byte(uuid.NewString())}
	return w.WriteMessages(ctx, kafka.Message{Value: evt.Payload, Headers: []kafka.Header{id, run}})
}

//idemlint:entry consumer
func RedriveUnmarked(ctx context.Context, db *sql.DB, w *kafka.Writer, evt Parked) error {
	if _, err := db.Exec(`DELETE FROM inbox WHERE event_id = $1`, evt.EventID); err != nil { // want "marker is deleted from inbox"
		return err
	}
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(evt.EventID), Value: evt.Payload})
}

//idemlint:entry request
func Announce(ctx context.Context, w *kafka.Writer, payload []byte) error {
	id := kafka.Header{Key: "event-id", Value: []byte(uuid.NewString())}
	return w.WriteMessages(ctx, kafka.Message{Value: payload, Headers: []kafka.Header{id}})
}
