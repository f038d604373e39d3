package permits

import (
	"context"
	"database/sql"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/go-co-op/gocron/v2"
)

type Relay struct {
	DB    *sql.DB
	SNS   *sns.Client
	Topic string
}

type row struct{ id, permit, body string }

func (r *Relay) Schedule(s gocron.Scheduler) error {
	_, err := s.NewJob(gocron.DurationJob(5*time.Second), gocron.NewTask(r.flush), gocron.WithSingletonMode(gocron.LimitModeReschedule))
	return err
}

func (r *Relay) pending(ctx context.Context) (out []row, err error) {
	rows, err := r.DB.QueryContext(ctx, `SELECT id, permit_id, body FROM outbox WHERE published_at IS NULL LIMIT 50`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var next row
		if err = rows.Scan(&next.id, &next.permit, &next.body); err != nil {
			return
		}
		out = append(out, next)
	}
	return out, rows.Err()
}

func (r *Relay) flush(ctx context.Context) error {
	batch, err := r.pending(ctx)
	if err != nil {
		return err
	}
	for _, m := range batch {
		input := sns.PublishInput{TopicArn: &r.Topic, Message: &m.body, MessageGroupId: &m.permit, MessageDeduplicationId: aws.String(m.id)}
		if _, err := r.SNS.Publish(ctx, &input); err != nil {
			return err
		}
		if _, err := r.DB.ExecContext(ctx, `UPDATE outbox SET published_at = now() WHERE id = $1`, m.id); err != nil {
			return err
		}
	}
	return nil
}
