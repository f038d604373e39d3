// Named keeps its statements in files.
package main

import (
	"database/sql"
	"embed"

	"github.com/knadh/goyesql/v2"
	"github.com/nsqio/go-nsq"
	"github.com/qustavo/dotsql"
)

var (
	//go:embed redeem.sql
	redeem string
	//go:embed *.sql
	files embed.FS
)

type statements struct {
	AddStamp  *sql.Stmt `query:"add-stamp"`
	CloseCard string    `query:"close-card"`
	Absent    *sql.Stmt `query:"absent"`
}

func main() {
	db, _ := sql.Open("", "")
	parsed := goyesql.MustParseFile("cards.sql")
	var q statements
	goyesql.ScanToStruct(&q, parsed, db)
	dot, _ := dotsql.LoadFromFile("cards.sql")
	text, _ := files.ReadFile("redeem.sql")

	consumer, _ := nsq.NewConsumer("visits", "cards", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error {
		id := string(m.Body)
		q.AddStamp.Exec(id)                    // want consumer write unguarded unguarded
		db.Exec(q.CloseCard, id)               // want consumer write idempotent
		db.Exec(parsed["add-stamp"].Query, id) // want consumer write unguarded unguarded
		dot.Exec(db, "add-stamp", id)          // want consumer write unguarded unguarded
		db.Exec(redeem, id)                    // want consumer write unguarded unguarded
		db.Exec(string(text), id)              // want consumer write unguarded unguarded
		q.Absent.Exec(id)                      // want consumer unknown unknown
		return nil
	}))
	select {}
}
