// Counts reads what the SQL drivers say of a duplicate.
package main

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jmoiron/sqlx"
	"github.com/nsqio/go-nsq"
)

var (
	conn *pgx.Conn
	db   *sqlx.DB
	ctx  = context.Background()
)

func byVerb(m *nsq.Message) error {
	tx, _ := conn.Begin(ctx)
	if tag, err := tx.Exec(ctx, "INSERT INTO ticks_inbox (id) VALUES ($1) ON CONFLICT DO NOTHING", m.Body); err != nil || !tag.Insert() {
		return err
	}
	tx.Exec(ctx, "UPDATE meters SET units = units + 1 WHERE id = $1", m.Body) // want consumer write unguarded unguarded
	return tx.Commit(ctx)
}

func byText(m *nsq.Message) error {
	tx, _ := conn.Begin(ctx)
	if tag, err := tx.Exec(ctx, "INSERT INTO ticks_inbox (id) VALUES ($1) ON CONFLICT DO NOTHING", m.Body); err != nil || tag.String() == "INSERT 0 0" {
		return err
	}
	tx.Exec(ctx, "UPDATE meters SET units = units + 1 WHERE id = $1", m.Body) // want consumer write idempotent
	return tx.Commit(ctx)
}

func byPanic(m *nsq.Message) error {
	tx := db.MustBegin()
	tx.MustExec("INSERT INTO ticks_inbox (id) VALUES ($1)", m.Body)
	tx.MustExec("UPDATE meters SET units = units + 1 WHERE id = $1", m.Body) // want consumer write idempotent
	return tx.Commit()
}

func byCount(m *nsq.Message) error {
	var n int
	if err := db.Get(&n, "SELECT count(*) FROM ticks_inbox WHERE id = $1", m.Body); err != nil || n == 1 {
		return err
	}
	db.MustExec("UPDATE meters SET units = units + 1 WHERE id = $1", m.Body) // want consumer write idempotent-looking guardtx
	db.MustExec("INSERT INTO ticks_inbox (id) VALUES ($1)", m.Body)
	return nil
}

func main() {
	for _, handle := range []nsq.HandlerFunc{byVerb, byText, byPanic, byCount} {
		consumer, _ := nsq.NewConsumer("ticks", "meters", nsq.NewConfig())
		consumer.AddHandler(handle)
	}
	select {}
}
