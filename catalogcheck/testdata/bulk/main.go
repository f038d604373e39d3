// Bulk runs one statement for a slice of structs.
package main

import (
	"context"
	"encoding/json"

	"github.com/nsqio/go-nsq"
	"github.com/nyaruka/gocommon/dbutil"
	"github.com/nyaruka/gocommon/uuids"
)

type Scan struct {
	ID   int    `db:"id"`
	Code string `db:"code"`
	Gate string `db:"gate"`
}

var (
	db  dbutil.BulkQueryer
	ctx = context.Background()
)

const keepScans = "INSERT INTO scans (code, gate) VALUES(:code, :gate) ON CONFLICT DO NOTHING"

func keep(m *nsq.Message) error {
	var scans []Scan
	json.Unmarshal(m.Body, &scans)
	return dbutil.BulkQuery(ctx, db, keepScans, scans) // want consumer write idempotent
}

func keepUnderNewCode(m *nsq.Message) error {
	scans := []Scan{{Code: string(uuids.NewV4()), Gate: string(m.Body)}}
	return dbutil.BulkQuery(ctx, db, keepScans, scans) // want consumer write idempotent-looking randomkey
}

func issue(m *nsq.Message) error {
	passes := []*Scan{{Code: string(m.Body)}}
	if err := dbutil.BulkQuery(ctx, db, "INSERT INTO passes (code) VALUES(:code) RETURNING id", passes); err != nil { // want consumer write unguarded
		return err
	}
	return dbutil.BulkQuery(ctx, db, "INSERT INTO stubs (pass_id) VALUES(:id)", passes) // want consumer write unguarded
}

func issueUnderNewCode(m *nsq.Message) error {
	passes := []*Scan{{Code: string(uuids.NewV4())}}
	if err := dbutil.BulkQuery(ctx, db, "INSERT INTO passes (code) VALUES(:code) RETURNING id", passes); err != nil { // want consumer write unguarded
		return err
	}
	return dbutil.BulkQuery(ctx, db, "INSERT INTO scans (code) VALUES(:code)", passes) // want consumer write unguarded
}

func main() {
	for _, handle := range []nsq.HandlerFunc{keep, keepUnderNewCode, issue, issueUnderNewCode} {
		consumer, _ := nsq.NewConsumer("gates", "scans", nsq.NewConfig())
		consumer.AddHandler(handle)
	}
	select {}
}
