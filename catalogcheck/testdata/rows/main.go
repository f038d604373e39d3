// Rows has builders spell its statements: an insert that grows in a loop, and texts that are run later.
package main

import (
	"database/sql"
	"encoding/json"

	sq "github.com/Masterminds/squirrel"
	"github.com/nsqio/go-nsq"
	"xorm.io/builder"
)

type Order struct {
	ID                        string
	Toppings                  []string
	Cup, Cone, Spoon, Napkins bool
}

var db *sql.DB

func toppings(o Order) {
	insert := sq.Insert("toppings").Columns("order_id", "name").Suffix("ON CONFLICT (order_id, name) DO NOTHING")
	for _, name := range o.Toppings {
		insert = insert.Values(o.ID, name)
	}
	if text, args, err := insert.ToSql(); err == nil {
		db.Exec(text, args...) // want consumer write idempotent
	}
}

func extras(o Order) {
	insert := sq.Insert("extras").Columns("order_id", "name")
	for name, wanted := range map[string]bool{"cup": o.Cup, "cone": o.Cone, "spoon": o.Spoon, "napkins": o.Napkins} {
		if wanted {
			insert = insert.Values(o.ID, name)
		}
	}
	run(insert)
}

func run(statement sq.Sqlizer) {
	if text, args, err := statement.ToSql(); err == nil {
		db.Exec(text, args...) // want consumer write unguarded
	}
}

func copied(o Order) {
	text, args, _ := builder.Select("name").From("toppings").Where(builder.Eq{"order_id": o.ID}).ToSQL()
	db.Query(text, args...)
	text, args, _ = builder.Insert("name").Into("favourites").Select("name").From("toppings").ToSQL()
	db.Query(text, args...) // want consumer unknown unknown
}

func main() {
	db, _ = sql.Open("", "")
	for _, handle := range []func(Order){toppings, extras, copied} {
		consumer, _ := nsq.NewConsumer("orders", "kitchen", nsq.NewConfig())
		consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error {
			var o Order
			json.Unmarshal(m.Body, &o)
			handle(o)
			return nil
		}))
	}
	select {}
}
