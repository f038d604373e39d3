package certificates

import (
	"context"
	"encoding/json"
	"log/slog"
	"strconv"

	"cloud.google.com/go/pubsub/v2"
	"github.com/sendgrid/sendgrid-go"
	sgmail "github.com/sendgrid/sendgrid-go/helpers/mail"
)

type Handler func(context.Context, *pubsub.Message) error

type Middleware func(Handler) Handler

func chain(h Handler, middleware ...Middleware) Handler {
	for i := len(middleware) - 1; i >= 0; i-- {
		h = middleware[i](h)
	}
	return h
}

func logged(next Handler) Handler {
	return func(ctx context.Context, m *pubsub.Message) error {
		err := next(ctx, m)
		slog.Info("handled", "id", m.ID, "err", err)
		return err
	}
}

func liveOnly(next Handler) Handler {
	return func(ctx context.Context, m *pubsub.Message) error {
		if replayed, _ := strconv.ParseBool(m.Attributes["replayed"]); replayed {
			return nil
		}
		return next(ctx, m)
	}
}

func mailCertificate(client *sendgrid.Client) Handler {
	return func(_ context.Context, m *pubsub.Message) error {
		var done struct{ Name, Email, Course string }
		if err := json.Unmarshal(m.Data, &done); err != nil {
			return err
		}
		from, to := sgmail.NewEmail("School", "school@example.com"), sgmail.NewEmail(done.Name, done.Email)
		_, err := client.Send(sgmail.NewSingleEmailPlainText(from, "Your certificate", to, done.Course))
		return err
	}
}

func Run(ctx context.Context, sub *pubsub.Subscriber, apiKey string) error {
	handle := chain(mailCertificate(sendgrid.NewSendClient(apiKey)), logged, liveOnly)
	return sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		if handle(ctx, m) != nil {
			m.Nack()
			return
		}
		m.Ack()
	})
}
