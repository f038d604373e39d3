package projection

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/idemlint/idemlint/examples/shop/order"
)

// ErrMismatch says that a generation does not hold what the events say.
var ErrMismatch = errors.New("the generation does not match the event log")

type row struct {
	orderID, customerID string
	totalCents          int64
}

// A digest does not depend on the order in which rows are added.
type digest struct{ rows, checksum uint32 }

func (d *digest) add(r row) {
	d.rows++
	d.checksum += crc32.ChecksumIEEE(fmt.Appendf(nil, "%q %q %d", r.orderID, r.customerID, r.totalCents))
}

// Validate compares the row count and checksum of g with those of the history,
// which runs from the start of the stream through the given position.
func (p PaidOrders) Validate(ctx context.Context, g Generation, history []order.Delivery, through uint64) error {
	expected := map[string]row{}
	for _, d := range history {
		expected[d.Event.OrderID] = row{d.Event.OrderID, d.Event.CustomerID, d.Event.TotalCents}
	}
	var want digest
	for _, r := range expected {
		want.add(r)
	}
	got, err := p.digest(ctx, g, through)
	if err != nil {
		return err
	}
	if got != want {
		return fmt.Errorf("%w: %s has %+v, the log %+v", ErrMismatch, g, got, want)
	}
	return nil
}

func (p PaidOrders) digest(ctx context.Context, g Generation, through uint64) (digest, error) {
	rows, err := p.DB.QueryContext(ctx,
		`SELECT order_id, customer_id, total_cents FROM `+string(g)+` WHERE source_position <= ?`, through)
	if err != nil {
		return digest{}, err
	}
	defer rows.Close()
	var d digest
	for rows.Next() {
		var r row
		if err := rows.Scan(&r.orderID, &r.customerID, &r.totalCents); err != nil {
			return digest{}, err
		}
		d.add(r)
	}
	return d, rows.Err()
}
