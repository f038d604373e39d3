// Columns sends batches to ClickHouse, where a table's engine decides what a second row does.
package main

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"github.com/google/uuid"
	"github.com/nsqio/go-nsq"
)

type Reading struct {
	ID, Mast string
	Day      time.Time
	Knots    uint16
}

var (
	conn driver.Conn
	ctx  = context.Background()
)

func batchOf(statement string, row ...any) driver.Batch {
	batch, _ := conn.PrepareBatch(ctx, statement)
	batch.Append(row...)
	return batch
}

func record(m *nsq.Message) error {
	var r Reading
	json.Unmarshal(m.Body, &r)
	batchOf("INSERT INTO gusts (mast, knots)", r.Mast, r.Knots).Send()                   // want consumer write unguarded
	batchOf("INSERT INTO gusts", r.Mast, r.Knots).Flush()                                // want consumer write unguarded
	batchOf("INSERT INTO readings", r.ID, r.Day, r.Knots).Send()                         // want consumer write idempotent-looking
	batchOf("INSERT INTO readings (day, id) VALUES", r.Day, uuid.NewString()).Send()     // want consumer write unguarded
	batchOf("INSERT INTO readings (id, day)", r.ID, time.Now()).Send()                   // want consumer write unguarded
	batchOf("INSERT INTO totals", r.Mast, r.Knots).Send()                                // want consumer write unknown
	batchOf("INSERT INTO masts (id)", r.Mast).Send()                                     // want consumer write unknown
	batchOf("INSERT INTO gusts SETTINGS insert_deduplicate = 1", r.Mast, r.Knots).Send() // want consumer unknown unknown

	whole, _ := conn.PrepareBatch(ctx, "INSERT INTO readings")
	whole.AppendStruct(&r)
	return whole.Send() // want consumer unknown unknown
}

func main() {
	consumer, _ := nsq.NewConsumer("wind", "archive", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(record))
	select {}
}
