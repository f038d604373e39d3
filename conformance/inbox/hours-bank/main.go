package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log"
	"os"

	_ "github.com/lib/pq"
	"github.com/nats-io/nats.go"

	"github.com/idemlint/idemlint/conformance/inbox/hours-bank/store"
)

type shiftEnded struct {
	ShiftID, EmployeeID string
	Minutes             int
}

func main() {
	db, err := sql.Open("postgres", os.Getenv("DSN"))
	check(err)
	nc, err := nats.Connect(os.Getenv("NATS_URL"))
	check(err)
	js, err := nc.JetStream()
	check(err)
	hours := store.New(db)
	_, err = js.QueueSubscribe("shifts.ended", "hours", func(m *nats.Msg) {
		var e shiftEnded
		if json.Unmarshal(m.Data, &e) != nil {
			m.Term()
			return
		}
		switch err := hours.BookShift(context.Background(), e.ShiftID, e.EmployeeID, e.Minutes); {
		case err == nil, errors.Is(err, store.ErrAlreadyBooked):
			m.Ack()
		default:
			m.Nak()
		}
	}, nats.ManualAck(), nats.Durable("hours"))
	check(err)
	select {}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
