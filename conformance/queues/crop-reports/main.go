package main

import (
	"context"
	"database/sql"
	"log"
	"os"

	_ "github.com/lib/pq"
	"github.com/mailgun/mailgun-go/v5"

	"github.com/idemlint/idemlint/conformance/queues/crop-reports/jobs"
)

type mailReport struct{ Farmer, Summary string }

type dropUpload struct{ ID string }

func main() {
	db, err := sql.Open("postgres", os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	mg := mailgun.NewMailgun(os.Getenv("MAILGUN_KEY"))
	w := jobs.NewWorker(db)
	jobs.Register(w, "mail_report", func(ctx context.Context, a mailReport) error {
		_, err := mg.Send(ctx, mailgun.NewMessage("example.com", "reports@example.com", "Crop report", a.Summary, a.Farmer))
		return err
	})
	jobs.Register(w, "drop_upload", func(ctx context.Context, a dropUpload) error {
		_, err := db.ExecContext(ctx, `DELETE FROM uploads WHERE id = $1`, a.ID)
		return err
	})
	log.Fatal(w.Run(context.Background()))
}
