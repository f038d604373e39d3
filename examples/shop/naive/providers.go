package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"github.com/idemlint/idemlint/examples/shop/order"
)

type charge struct {
	OrderID     string `json:"order_id"`
	AmountCents int64  `json:"amount_cents"`
}

type mail struct {
	OrderID  string `json:"order_id"`
	To       string `json:"to"`
	Template string `json:"template"`
}

// charge sends a key, but a new one for each delivery.
func (s *shop) charge(ctx context.Context, event order.Paid) error {
	req, err := newPost(ctx, s.paymentsURL+"/v1/charges", charge{event.OrderID, event.TotalCents})
	if err != nil {
		return err
	}
	req.Header.Set("Idempotency-Key", uuid.NewString())
	return check(http.DefaultClient.Do(req))
}

func (s *shop) sendMail(ctx context.Context, event order.Paid, template string) error {
	req, err := newPost(ctx, s.mailURL+"/v1/emails", mail{event.OrderID, event.Email, template})
	if err != nil {
		return err
	}
	return check(http.DefaultClient.Do(req))
}

func newPost[Body charge | mail](ctx context.Context, url string, body Body) (*http.Request, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	return http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(data))
}

func check(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", resp.Request.URL.Path, resp.Status)
	}
	return nil
}
