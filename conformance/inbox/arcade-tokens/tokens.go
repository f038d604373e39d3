package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"
	"os"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/lib/pq"
)

type purchase struct {
	ID, PlayerID string
	Tokens       int
}

type repo struct{ *sql.DB }

func (r repo) remember(ctx context.Context, id string) error {
	_, err := r.ExecContext(ctx, `INSERT INTO purchases (id) VALUES ($1)`, id)
	return ignoreDuplicate(err)
}

func (r repo) credit(ctx context.Context, p purchase) error {
	_, err := r.ExecContext(ctx, `UPDATE players SET tokens = tokens + $1 WHERE id = $2`, p.Tokens, p.PlayerID)
	return err
}

func ignoreDuplicate(err error) error {
	if e, ok := err.(*pq.Error); ok && e.Code == "23505" {
		return nil
	}
	return err
}

func (r repo) handle(ctx context.Context, event events.SNSEvent) error {
	for i := range event.Records {
		var p purchase
		if err := json.Unmarshal([]byte(event.Records[i].SNS.Message), &p); err != nil {
			return err
		}
		if err := r.remember(ctx, p.ID); err != nil {
			return err
		}
		if err := r.credit(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	db, err := sql.Open("postgres", os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	lambda.Start(repo{db}.handle)
}
