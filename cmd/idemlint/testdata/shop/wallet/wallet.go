// Package wallet credits a wallet once for each event.
package wallet

import (
	"database/sql"
	"encoding/json"
	"net/http"
)

type Event struct {
	ID, Wallet string
	Cents      int64
}

type Handler struct{ DB *sql.DB }

func (h *Handler) TopUp(w http.ResponseWriter, r *http.Request) {
	var evt Event
	if err := json.NewDecoder(r.Body).Decode(&evt); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if err := h.credit(evt); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func (h *Handler) credit(evt Event) error {
	tx, err := h.DB.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	marked, err := tx.Exec("INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING", evt.ID)
	if err != nil {
		return err
	}
	if n, err := marked.RowsAffected(); err != nil || n == 0 {
		return err
	}
	if _, err := tx.Exec("UPDATE wallets SET balance = balance + $1 WHERE id = $2", evt.Cents, evt.Wallet); err != nil {
		return err
	}
	return tx.Commit()
}
