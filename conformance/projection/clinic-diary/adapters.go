package main

import (
	"context"
	"database/sql"
	"os"
	"time"

	_ "github.com/lib/pq"
	"github.com/nats-io/nats.go"
	"github.com/twilio/twilio-go/client"
	twilio "github.com/twilio/twilio-go/rest/api/v2010"
)

func openDB() (*sql.DB, error) { return sql.Open("postgres", os.Getenv("DSN")) }

func openStream() (nats.JetStreamContext, error) {
	nc, err := nats.Connect(os.Getenv("NATS_URL"))
	if err != nil {
		return nil, err
	}
	return nc.JetStream()
}

type pgDiary struct{ db *sql.DB }

func newDiary(db *sql.DB) Diary { return &pgDiary{db} }

func (d *pgDiary) Put(ctx context.Context, b Booked) error {
	_, err := d.db.ExecContext(ctx, `INSERT INTO diary (appointment_id, doctor, starts_at) VALUES ($1, $2, $3)
		ON CONFLICT (appointment_id) DO UPDATE SET doctor = $2, starts_at = $3`, b.AppointmentID, b.Doctor, b.StartsAt)
	return err
}

type texter struct{ api *twilio.ApiService }

func newTexter() *texter {
	return &texter{twilio.NewApiServiceWithClient(&client.Client{Credentials: client.NewCredentials(os.Getenv("TWILIO_SID"), os.Getenv("TWILIO_TOKEN"))})}
}

func (t *texter) Confirm(b Booked) error {
	var p twilio.CreateMessageParams
	p.SetTo(b.Phone)
	p.SetBody("See you at " + b.StartsAt.Format(time.Kitchen))
	_, err := t.api.CreateMessage(&p)
	return err
}
