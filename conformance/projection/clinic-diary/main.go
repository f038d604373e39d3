package main

import (
	"context"
	"encoding/json"
	"time"

	"github.com/nats-io/nats.go"
	"go.uber.org/fx"
)

type Booked struct {
	AppointmentID, Doctor, Phone string
	StartsAt                     time.Time
}

type Diary interface {
	Put(context.Context, Booked) error
}

type Patients interface {
	Confirm(Booked) error
}

type params struct {
	fx.In
	Lifecycle fx.Lifecycle
	Stream    nats.JetStreamContext
	Diary     Diary
	Patients  Patients
}

func subscribe(p params) {
	p.Lifecycle.Append(fx.Hook{OnStart: func(context.Context) error {
		_, err := p.Stream.Subscribe("appointments.booked", func(m *nats.Msg) {
			var b Booked
			if json.Unmarshal(m.Data, &b) != nil || p.Diary.Put(context.Background(), b) != nil || p.Patients.Confirm(b) != nil {
				m.Nak()
				return
			}
			m.Ack()
		}, nats.ManualAck())
		return err
	}})
}

func main() {
	fx.New(
		fx.Provide(openDB, openStream, newDiary, fx.Annotate(newTexter, fx.As(new(Patients)))),
		fx.Invoke(subscribe),
	).Run()
}
