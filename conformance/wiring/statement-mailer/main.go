package main

import (
	"context"
	"log"
	"os"

	"github.com/aws/aws-sdk-go-v2/service/sesv2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/idemlint/idemlint/conformance/wiring/statement-mailer/statements"
	"github.com/idemlint/idemlint/conformance/wiring/statement-mailer/workpool"
)

func main() {
	log.Fatal(run(context.Background()))
}

func run(ctx context.Context) error {
	nc, err := nats.Connect(os.Getenv("NATS_URL"))
	if err != nil {
		return err
	}
	js, err := jetstream.New(nc)
	if err != nil {
		return err
	}
	cons, err := js.Consumer(ctx, "STATEMENTS", "mailer")
	if err != nil {
		return err
	}
	inbound, err := cons.Messages()
	if err != nil {
		return err
	}
	mailer := &statements.Mailer{SES: sesv2.New(sesv2.Options{Region: os.Getenv("AWS_REGION")})}
	workers := workpool.Start(ctx, 8, mailer.Handle)
	for {
		msg, err := inbound.Next()
		if err != nil {
			return err
		}
		workers.Submit(msg)
	}
}
