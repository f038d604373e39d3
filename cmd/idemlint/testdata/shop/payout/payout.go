// Package payout pays out under a key that is new on each delivery.
package payout

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
)

type Event struct{ ID, Account string }

func Handle(w http.ResponseWriter, r *http.Request) {
	var evt Event
	if err := json.NewDecoder(r.Body).Decode(&evt); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if err := pay(evt); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func pay(evt Event) error {
	req, err := http.NewRequest(http.MethodPost, "https://bank.example.com/payouts", strings.NewReader(evt.Account))
	if err != nil {
		return err
	}
	req.Header.Set("Idempotency-Key", rand.Text())
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
