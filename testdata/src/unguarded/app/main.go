// Only this wiring shows which notifier the consumer has.
package main

import (
	"context"
	"net/smtp"

	"github.com/segmentio/kafka-go"

	"unguarded/notify"
)

type notifier interface{ Notify(to string) error }

func consume(ctx context.Context, reader *kafka.Reader, n notifier) {
	for {
		msg, err := reader.FetchMessage(ctx)
		if err != nil {
			return
		}
		if n.Notify(string(msg.Key)) == nil {
			reader.CommitMessages(ctx, msg)
		}
	}
}

type mailer struct{}

func (mailer) Notify(to string) error {
	return smtp.SendMail("mail:25", nil, "", []string{to}, nil) // want "a redelivered Kafka message"
}

var _ notifier = notify.Unwired{}

func main() { consume(context.Background(), &kafka.Reader{}, mailer{}) }
