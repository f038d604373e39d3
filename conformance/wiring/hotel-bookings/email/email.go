package email

import (
	"context"

	"gopkg.in/gomail.v2"

	"github.com/idemlint/idemlint/conformance/wiring/hotel-bookings/booking"
)

type Guests struct{ SMTP *gomail.Dialer }

func (g Guests) Tell(_ context.Context, e booking.Confirmed) error {
	mail := gomail.NewMessage()
	mail.SetHeader("From", "shop@example.com")
	mail.SetHeader("To", e.Email)
	mail.SetHeader("Subject", "Booking confirmed")
	mail.SetBody("text/plain", "See you at "+e.Hotel)
	return g.SMTP.DialAndSend(mail)
}
