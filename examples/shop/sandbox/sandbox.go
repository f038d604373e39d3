// Package sandbox is the world around a shop, inside one process: a SQLite
// file, a NATS JetStream server and two fake providers on loopback.
package sandbox

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	_ "modernc.org/sqlite" // the "sqlite" driver

	"github.com/idemlint/idemlint/examples/shop/order"
)

// A Sandbox is everything that a shop connects to.
type Sandbox struct {
	DB        *sql.DB
	JetStream jetstream.JetStream
	Orders    jetstream.Stream
	Payments  *Provider
	Mail      *Provider

	broker *server.Server
}

// Open starts a sandbox that keeps its files in dir and applies the schema.
func Open(ctx context.Context, dir, schema string) (*Sandbox, error) {
	s := &Sandbox{Payments: newProvider("/v1/charges"), Mail: newProvider("/v1/emails")}
	if err := errors.Join(s.openDatabase(ctx, dir, schema), s.openBroker(ctx, dir)); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Sandbox) openDatabase(ctx context.Context, dir, schema string) (err error) {
	if s.DB, err = sql.Open("sqlite", filepath.Join(dir, "shop.db")); err != nil {
		return err
	}
	s.DB.SetMaxOpenConns(1) // SQLite has one writer at a time.
	_, err = s.DB.ExecContext(ctx, schema)
	return err
}

func (s *Sandbox) openBroker(ctx context.Context, dir string) (err error) {
	s.broker, err = server.NewServer(&server.Options{JetStream: true, StoreDir: dir, DontListen: true, NoSigs: true})
	if err != nil {
		return err
	}
	s.broker.Start()
	if !s.broker.ReadyForConnections(time.Minute) {
		return errors.New("the embedded NATS server did not start")
	}
	conn, err := nats.Connect("", nats.InProcessServer(s.broker))
	if err != nil {
		return err
	}
	if s.JetStream, err = jetstream.New(conn); err != nil {
		return err
	}
	s.Orders, err = s.JetStream.CreateStream(ctx, jetstream.StreamConfig{Name: order.Stream, Subjects: []string{order.Subject}})
	return err
}

// Close stops everything that Open started.
func (s *Sandbox) Close() {
	if s.JetStream != nil {
		s.JetStream.Conn().Close()
	}
	if s.broker != nil {
		s.broker.Shutdown()
		s.broker.WaitForShutdown()
	}
	if s.DB != nil {
		s.DB.Close()
	}
	s.Payments.server.Close()
	s.Mail.server.Close()
}

// Checkout publishes the event and waits until every consumer is done with it.
func (s *Sandbox) Checkout(ctx context.Context, event order.Paid) error {
	data, err := json.Marshal(event)
	if err != nil {
		return err
	}
	if _, err := s.JetStream.Publish(ctx, order.Subject, data); err != nil {
		return err
	}
	return s.Settle(ctx)
}

// Settle waits until every consumer has acknowledged the whole stream.
func (s *Sandbox) Settle(ctx context.Context) error {
	for {
		stream, err := s.Orders.Info(ctx)
		if err != nil {
			return fmt.Errorf("waiting for the consumers: %w", err)
		}
		busy := false
		consumers := s.Orders.ListConsumers(ctx)
		for c := range consumers.Info() {
			busy = busy || c.NumAckPending > 0 || c.Delivered.Stream < stream.State.LastSeq
		}
		if err := consumers.Err(); err != nil || !busy {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}
