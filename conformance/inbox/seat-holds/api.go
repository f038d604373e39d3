package holds

import (
	"database/sql"
	"net/http"

	"github.com/gorilla/mux"

	"github.com/idemlint/idemlint/conformance/inbox/seat-holds/once"
)

func Handler(db *sql.DB) http.Handler {
	r := mux.NewRouter()
	writes := r.Methods(http.MethodPost).Subrouter()
	writes.Use(once.Middleware(db))
	writes.HandleFunc("/shows/{show}/holds", hold)
	return r
}

func hold(w http.ResponseWriter, r *http.Request) {
	if _, err := once.Tx(r.Context()).Exec(`UPDATE shows SET held = held + 1 WHERE id = $1`, mux.Vars(r)["show"]); err != nil {
		w.WriteHeader(http.StatusInternalServerError)
	}
}
