package main

import (
	"context"
	"database/sql"
	"log"
	"os"

	_ "github.com/lib/pq"
	gomail "github.com/wneessen/go-mail"
	"golang.org/x/sync/errgroup"

	"github.com/idemlint/idemlint/conformance/replay/allotment-lists/plots"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	db, err := sql.Open("postgres", os.Getenv("DSN"))
	if err != nil {
		return err
	}
	mailer, err := gomail.NewClient(os.Getenv("SMTP_HOST"))
	if err != nil {
		return err
	}
	subscribers := plots.All(db, mailer)
	rows, err := db.QueryContext(ctx, `SELECT plot, holder FROM event_log ORDER BY position`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var e plots.Assigned
		if err := rows.Scan(&e.Plot, &e.Holder); err != nil {
			return err
		}
		g, ctx := errgroup.WithContext(ctx)
		for _, subscriber := range subscribers {
			g.Go(func() error { return subscriber(ctx, e) })
		}
		if err := g.Wait(); err != nil {
			return err
		}
	}
	return rows.Err()
}
