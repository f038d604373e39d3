package stars

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/google/go-github/v93/github"
	"github.com/gorilla/mux"
)

type fallible func(*http.Request) error

func (f fallible) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := f(r); err != nil && !errors.Is(err, ErrDuplicate) {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func Routes(r *mux.Router, db *sql.DB, secret []byte) {
	r.Handle("/stars", fallible(func(req *http.Request) error {
		payload, err := github.ValidatePayload(req, secret)
		if err != nil {
			return err
		}
		var e github.StarEvent
		if err := json.Unmarshal(payload, &e); err != nil {
			return err
		}
		work, err := Begin(req.Context(), db)
		if err != nil {
			return err
		}
		defer work.Close()
		if err := work.Deliveries().Add(github.DeliveryID(req)); err != nil {
			return fmt.Errorf("record delivery: %w", err)
		}
		if err := work.Totals().Bump(e.GetRepo().GetFullName()); err != nil {
			return err
		}
		return work.Complete()
	}))
}
