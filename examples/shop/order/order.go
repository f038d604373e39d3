// Package order holds the one event that both shops consume.
package order

import "time"

// Where the events are kept in JetStream.
const (
	Stream  = "ORDERS"
	Subject = "orders.paid"
)

// Paid says that a customer has checked out and the card can be charged.
type Paid struct {
	EventID    string    `json:"event_id"`
	OrderID    string    `json:"order_id"`
	PaymentID  string    `json:"payment_id"`
	CustomerID string    `json:"customer_id"`
	Email      string    `json:"email"`
	TotalCents int64     `json:"total_cents"`
	PaidAt     time.Time `json:"paid_at"`
}

// Points is what the order earns in the loyalty scheme.
func (p Paid) Points() int64 { return p.TotalCents / 100 }

// A Delivery is one arrival of an event. The event names the fact and never
// changes; the other fields say how it got here.
type Delivery struct {
	Event    Paid
	Position uint64 // in the stream
	ReplayID string // for the audit trail only; empty on a live delivery
}
