// Texts puts its statements together at run time.
package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/jmoiron/sqlx"
	"github.com/nsqio/go-nsq"
)

type Harvest struct {
	Plot                       string
	Crops                      []string
	Weight                     int
	Beans, Kale, Leeks, Squash bool
}

var db *sqlx.DB

func trimmed(h Harvest) {
	marks := "WHERE crop IN ("
	var args []any
	for i, crop := range h.Crops {
		marks += fmt.Sprintf("$%d,", i+1)
		args = append(args, crop)
	}
	clear, count := "DELETE FROM seedlings "+marks, "UPDATE crops SET harvests = harvests + 1 "+marks
	db.Exec(clear[:len(clear)-1]+")", args...) // want consumer write idempotent
	db.Exec(count[:len(count)-1]+")", args...) // want consumer write unguarded unguarded
}

func named(h Harvest) {
	values := map[string]any{"plot": h.Plot, "weight": h.Weight, "open": "open", "weighed": "weighed"}
	text, args, _ := sqlx.Named("UPDATE plots SET yield = yield + :weight WHERE id = :plot", values)
	db.Exec(db.Rebind(text), args...) // want consumer write unguarded unguarded
	text, args, _ = sqlx.Named("UPDATE beds SET yield = yield + :weight, status = :weighed WHERE id = :plot AND status = :open", values)
	text, args, _ = sqlx.In(text, args...)
	db.Exec(db.Rebind(text), args...) // want consumer write idempotent
}

func listed(h Harvest) {
	crops := "'weeds',"
	if h.Beans {
		crops += "'beans',"
	}
	if h.Kale {
		crops += "'kale',"
	}
	if h.Leeks {
		crops += "'leeks',"
	}
	filter := " WHERE plot = $1 AND crop IN (" + strings.TrimSuffix(crops, ",") + ")"
	db.Exec("UPDATE rows SET picks = picks + 1"+filter, h.Plot)                                          // want consumer write unguarded unguarded
	db.Exec("UPDATE crates SET uses = uses + 1, status = 'full'"+filter+" AND status = 'empty'", h.Plot) // want consumer write idempotent-looking
}

func main() {
	db, _ = sqlx.Open("", "")
	consumer, _ := nsq.NewConsumer("harvests", "garden", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error {
		var h Harvest
		json.Unmarshal(m.Body, &h)
		db.Exec(";")
		trimmed(h)
		named(h)
		listed(h)
		return nil
	}))
	select {}
}
