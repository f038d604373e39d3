package views

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idemlint/idemlint/conformance/wiring/helpdesk-events/tickets"
)

func SaveTicket(ctx context.Context, db *pgxpool.Pool, e tickets.Event) error {
	_, err := db.Exec(ctx, `INSERT INTO ticket_list (ticket_id, subject) VALUES ($1, $2)
		ON CONFLICT (ticket_id) DO UPDATE SET subject = EXCLUDED.subject`, e.TicketID, e.Subject)
	return err
}
