// Tickets sells seats, and keeps them in PostgreSQL through go-pg.
package main

import (
	"context"
	"errors"
	"net/smtp"

	"github.com/go-pg/pg/v10"
	"github.com/google/uuid"
	"github.com/nsqio/go-nsq"
)

var (
	ctx = context.Background()
	db  = pg.Connect(&pg.Options{})
)

type Seen struct {
	tableName struct{} `pg:"seen_events,alias:s"`
	EventID   string   `pg:"event_id,pk"`
}

type Show struct {
	ID     string
	Sold   int
	Status string `pg:"state"`
}

type Ticket struct {
	ID   int64
	Seat string
}

type Pass struct {
	ID     string
	Holder string
}

func (p *Pass) BeforeInsert(ctx context.Context) (context.Context, error) {
	p.ID = uuid.NewString()
	return ctx, nil
}

func consume(topic string, handle func(id string) error) {
	consumer, _ := nsq.NewConsumer(topic, "tickets", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error { return handle(string(m.Body)) }))
}

func main() {
	consume("raw increment", func(id string) error {
		_, err := db.ExecContext(ctx, "UPDATE shows SET sold = sold + ? WHERE id = ?", 1, id) // want consumer write unguarded unguarded
		return err
	})
	consume("raw set", func(id string) error {
		_, err := db.Exec("UPDATE shows SET state = ?1 WHERE id = ?0", id, "open") // want consumer write idempotent
		return err
	})
	consume("serial key", func(id string) error {
		_, err := db.Model(&Ticket{Seat: id}).Insert() // want consumer write unguarded
		return err
	})
	consume("key from a hook", func(id string) error {
		_, err := db.Model(&Pass{ID: id, Holder: id}).OnConflict("(id) DO NOTHING").Insert() // want consumer write idempotent-looking randomkey
		return err
	})
	consume("upsert", func(id string) error {
		_, err := db.Model(&Show{ID: id, Status: "open"}).OnConflict("(id) DO UPDATE").Insert() // want consumer write idempotent
		return err
	})
	consume("upsert that adds", func(id string) error {
		_, err := db.Model(&Show{ID: id, Sold: 1}).OnConflict("(id) DO UPDATE").Set("sold = show.sold + 1").Insert() // want consumer write unguarded unguarded
		return err
	})
	consume("sum in Go", func(id string) error {
		show := &Show{ID: id}
		if err := db.Model(show).WherePK().Select(); err != nil {
			return err
		}
		show.Sold++
		_, err := db.Model(show).Column("sold").WherePK().Update() // want consumer write unguarded unguarded
		return err
	})
	consume("delete", func(id string) error {
		_, err := db.Model((*Show)(nil)).Where("id = ?", id).Delete() // want consumer write idempotent
		return err
	})
	consume("status in a group", func(id string) error {
		open := func(q *pg.Query) (*pg.Query, error) { return q.Where("state = ?", "open"), nil }
		_, err := db.Model(&Show{ID: id}).Set("sold = sold + 1").Set("state = ?", "full").WherePK().WhereGroup(open).Update() // want consumer write idempotent
		return err
	})
	consume("marker in the transaction", func(id string) error {
		tx, err := db.BeginContext(ctx)
		if err != nil {
			return err
		}
		defer tx.Close()
		result, err := tx.ModelContext(ctx, &Seen{EventID: "a" + id}).OnConflict("DO NOTHING").Insert()
		if err != nil || result.RowsAffected() == 0 {
			return err
		}
		if _, err := tx.Model(&Show{ID: id}).Set("sold = sold + 1").WherePK().Update(); err != nil { // want consumer write idempotent
			return err
		}
		return tx.CommitContext(ctx)
	})
	consume("work outside the transaction", func(id string) error {
		return db.RunInTransaction(ctx, func(tx *pg.Tx) error {
			result, err := tx.Model(&Seen{EventID: "b" + id}).OnConflict("DO NOTHING").Insert()
			if err != nil || result.RowsAffected() == 0 {
				return err
			}
			_, err = tx.Model(&Show{ID: id}).DB(db).Set("sold = sold + 1").WherePK().Update() // want consumer write idempotent-looking guardtx
			return err
		})
	})
	consume("refused marker", func(id string) error {
		return db.RunInTransaction(ctx, func(tx *pg.Tx) error {
			_, err := tx.Model(&Seen{EventID: "c" + id}).Insert()
			if refusal, ok := err.(pg.Error); ok && refusal.IntegrityViolation() {
				return nil
			} else if err != nil {
				return err
			}
			_, err = tx.Exec("UPDATE shows SET sold = sold + 1 WHERE id = ?", id) // want consumer write idempotent
			return err
		})
	})
	consume("marker that returns no row", func(id string) error {
		return db.RunInTransaction(ctx, func(tx *pg.Tx) error {
			_, err := tx.Model(&Seen{EventID: "d" + id}).OnConflict("DO NOTHING").Returning("*").Insert()
			if errors.Is(err, pg.ErrNoRows) {
				return nil
			} else if err != nil {
				return err
			}
			_, err = tx.Exec("UPDATE shows SET sold = sold + 1 WHERE id = ?", id) // want consumer write idempotent
			return err
		})
	})
	consume("marker whose outcome is dropped", func(id string) error {
		return db.RunInTransaction(ctx, func(tx *pg.Tx) error {
			if _, err := tx.Model(&Seen{EventID: "e" + id}).OnConflict("DO NOTHING").Insert(); err != nil {
				return err
			}
			_, err := tx.Exec("UPDATE shows SET sold = sold + 1 WHERE id = ?", id) // want consumer write unguarded unguarded
			return err
		})
	})
	consume("inner commit", func(id string) error {
		outer, err := db.Begin()
		if err != nil {
			return err
		}
		result, err := outer.Model(&Seen{EventID: "f" + id}).OnConflict("DO NOTHING").Insert()
		if err != nil || result.RowsAffected() == 0 {
			return errors.Join(err, outer.Rollback())
		}
		return outer.RunInTransaction(ctx, func(tx *pg.Tx) error {
			_, err := tx.Exec("UPDATE shows SET sold = sold + 1 WHERE id = ?", id) // want consumer write idempotent
			return err
		})
	})
	consume("mark after the email", func(id string) error {
		var state string
		if _, err := db.QueryOne(pg.Scan(&state), "SELECT state FROM shows WHERE id = ?", id); err != nil || state == "announced" {
			return err
		}
		if err := smtp.SendMail("", nil, "", []string{id}, nil); err != nil { // want consumer notification idempotent-looking guardtx
			return err
		}
		_, err := db.Model(&Show{ID: id, Status: "announced"}).WherePK().UpdateNotZero() // want consumer write idempotent
		return err
	})
}
