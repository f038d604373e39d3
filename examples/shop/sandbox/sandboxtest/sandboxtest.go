// Package sandboxtest runs tests in a sandbox.
package sandboxtest

import (
	"testing"

	"github.com/idemlint/idemlint/examples/shop/order"
	"github.com/idemlint/idemlint/examples/shop/sandbox"
)

// Open returns a sandbox that lasts as long as the test.
func Open(t *testing.T, schema string) *sandbox.Sandbox {
	t.Helper()
	box, err := sandbox.Open(t.Context(), t.TempDir(), schema)
	Must(t, err)
	t.Cleanup(box.Close)
	return box
}

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Expect checks what the customer of the order has been through.
func Expect(t *testing.T, box *sandbox.Sandbox, event order.Paid, charges, receipts, points int) {
	t.Helper()
	got, err := box.Effects(t.Context(), event)
	Must(t, err)
	if want := (sandbox.Effects{Charges: charges, Receipts: receipts, Points: points}); got != want {
		t.Errorf("order %s: got %+v, want %+v", event.OrderID, got, want)
	}
}
