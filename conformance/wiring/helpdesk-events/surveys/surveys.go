package surveys

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sesv2"
	sestypes "github.com/aws/aws-sdk-go-v2/service/sesv2/types"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idemlint/idemlint/conformance/wiring/helpdesk-events/tickets"
)

func Send(ctx context.Context, db *pgxpool.Pool, ses *sesv2.Client, e tickets.Event) error {
	key := e.TicketID + ":survey"
	tag, err := db.Exec(ctx, `INSERT INTO effect_ledger (effector, effect_key, source_event_id, status)
		VALUES ('survey', $1, $2, 'requested') ON CONFLICT (effector, effect_key) DO NOTHING`, key, e.EventID)
	if err != nil {
		return err
	}
	if tag.RowsAffected() == 0 {
		_, err := db.Exec(ctx, `UPDATE effect_ledger SET status = 'needs_review'
			WHERE effector = 'survey' AND effect_key = $1 AND status = 'requested'`, key)
		return err
	}
	_, err = ses.SendEmail(ctx, &sesv2.SendEmailInput{
		FromEmailAddress: aws.String("hello@example.com"),
		Destination:      &sestypes.Destination{ToAddresses: []string{e.Email}},
		Content:          &sestypes.EmailContent{Template: &sestypes.Template{TemplateName: aws.String("survey")}},
	})
	if err != nil {
		return err
	}
	_, err = db.Exec(ctx, `UPDATE effect_ledger SET status = 'confirmed', confirmed_at = now()
		WHERE effector = 'survey' AND effect_key = $1`, key)
	return err
}
