package locks

import (
	"context"
	"database/sql"
	"encoding/json"
	"io"
	"net/http"

	"github.com/gorilla/mux"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

type event struct {
	Type string `json:"type"`
	Data struct {
		ScooterID string `json:"scooter_id"`
		Revision  int64  `json:"revision"`
	} `json:"data"`
}

func Routes(r *mux.Router, db *sql.DB, verifier *standardwebhooks.Webhook) {
	set := func(locked bool) func(context.Context, event) error {
		return func(ctx context.Context, e event) error {
			_, err := db.ExecContext(ctx, `UPDATE scooters SET locked = $2, revision = $3 WHERE id = $1 AND revision < $3`, e.Data.ScooterID, locked, e.Data.Revision)
			return err
		}
	}
	handlers := map[string]func(context.Context, event) error{"scooter.locked": set(true), "scooter.unlocked": set(false)}

	r.Path("/fleet/events").Methods("POST").HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, err := io.ReadAll(req.Body)
		var e event
		if err != nil || verifier.Verify(body, req.Header) != nil || json.Unmarshal(body, &e) != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		if handle, ok := handlers[e.Type]; ok && handle(req.Context(), e) != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
}
