package frost

import (
	"context"
	"encoding/json"
	"time"

	"github.com/mailgun/mailgun-go/v5"
	"github.com/nats-io/nats.go"
)

type Warner struct {
	mail   *mailgun.Client
	now    func() time.Time
	maxAge time.Duration
}

func Start(js nats.JetStreamContext, apiKey string) error {
	w := &Warner{mail: mailgun.NewMailgun(apiKey), now: time.Now, maxAge: 30 * time.Minute}
	_, err := js.Subscribe("weather.frost", w.onFrost, nats.Durable("warner"))
	return err
}

func (w *Warner) stale(m *nats.Msg) bool {
	meta, err := m.Metadata()
	return err != nil || meta.Timestamp.Add(w.maxAge).Before(w.now())
}

func (w *Warner) onFrost(m *nats.Msg) {
	if w.stale(m) {
		return
	}
	var f struct{ Orchard, Grower string }
	if json.Unmarshal(m.Data, &f) != nil {
		return
	}
	message := mailgun.NewMessage("example.com", "frost@example.com", "Frost tonight", f.Orchard, f.Grower)
	if _, err := w.mail.Send(context.Background(), message); err != nil {
		m.Nak()
	}
}
