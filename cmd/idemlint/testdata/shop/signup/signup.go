// Package signup sends an email that nothing guards.
package signup

import (
	"encoding/json"
	"net/http"
	"net/smtp"
)

type Event struct{ ID, Email string }

func Handle(w http.ResponseWriter, r *http.Request) {
	var evt Event
	if err := json.NewDecoder(r.Body).Decode(&evt); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if err := smtp.SendMail("mail.example.com:25", nil, "shop@example.com", []string{evt.Email}, []byte("Welcome")); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}
