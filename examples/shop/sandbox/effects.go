package sandbox

import (
	"context"
	"fmt"
	"io"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// Effects is what the customer of one order has been through.
type Effects struct {
	Charges, Receipts, Points int
}

// Mails counts the mails of one template that were sent for the order.
func (s *Sandbox) Mails(event order.Paid, template string) int {
	return s.Mail.count(work{OrderID: event.OrderID, Template: template})
}

// Effects asks the providers and the database, not the shop, what happened.
func (s *Sandbox) Effects(ctx context.Context, event order.Paid) (Effects, error) {
	e := Effects{Charges: s.Payments.count(work{OrderID: event.OrderID}), Receipts: s.Mails(event, "receipt")}
	err := s.DB.QueryRowContext(ctx,
		`SELECT coalesce(sum(points), 0) FROM loyalty_accounts WHERE customer_id = ?`, event.CustomerID).Scan(&e.Points)
	return e, err
}

// PrintEffects writes a table of the fixture's orders under a title.
func (s *Sandbox) PrintEffects(ctx context.Context, w io.Writer, title string) error {
	const row = "  %-12s %8v %9v %7v\n"
	fmt.Fprintf(w, "%s\n"+row, title, "order", "charges", "receipts", "points")
	for _, event := range Fixture {
		e, err := s.Effects(ctx, event)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, row, event.OrderID, e.Charges, e.Receipts, e.Points)
	}
	return nil
}
