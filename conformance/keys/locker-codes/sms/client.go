package sms

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/rs/xid"
)

type Client struct {
	http *http.Client
	base string
}

func New(base string) *Client {
	return &Client{http: &http.Client{Timeout: 5 * time.Second}, base: base}
}

type sendOptions struct{ key, sender string }

type Option func(*sendOptions)

func WithKey(key string) Option { return func(o *sendOptions) { o.key = key } }

func WithSender(name string) Option { return func(o *sendOptions) { o.sender = name } }

func (c *Client) Send(ctx context.Context, to, text string, opts ...Option) error {
	o := sendOptions{key: xid.New().String(), sender: "INFO"}
	for _, opt := range opts {
		opt(&o)
	}
	form := url.Values{"to": {to}, "from": {o.sender}, "text": {text}}
	req, err := http.NewRequestWithContext(ctx, "POST", c.base+"/sms", strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	req.Header.Add("Idempotency-Key", o.key)
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return errors.New(resp.Status)
	}
	return nil
}
