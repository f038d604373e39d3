package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"os"

	"cloud.google.com/go/pubsub/v2"
	_ "github.com/lib/pq"

	"github.com/idemlint/idemlint/conformance/inbox/print-quota/app"
	"github.com/idemlint/idemlint/conformance/inbox/print-quota/postgres"
)

func main() {
	ctx := context.Background()
	db, err := sql.Open("postgres", os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	client, err := pubsub.NewClient(ctx, os.Getenv("PROJECT"))
	if err != nil {
		log.Fatal(err)
	}
	svc := app.Service{UoW: postgres.UnitOfWork{DB: db}}
	log.Fatal(client.Subscriber("printed").Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		var e app.JobPrinted
		if json.Unmarshal(m.Data, &e) != nil || svc.OnJobPrinted(ctx, e) != nil {
			m.Nack()
			return
		}
		m.Ack()
	}))
}
