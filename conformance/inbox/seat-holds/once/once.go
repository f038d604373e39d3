package once

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/gorilla/mux"
)

type txKey struct{}

func Tx(ctx context.Context) *sql.Tx { return ctx.Value(txKey{}).(*sql.Tx) }

type buffered struct {
	http.ResponseWriter
	status int
}

func (b *buffered) WriteHeader(status int) { b.status = status }

func Middleware(db *sql.DB) mux.MiddlewareFunc {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(serve(db, next, w, r))
		})
	}
}

func serve(db *sql.DB, next http.Handler, w http.ResponseWriter, r *http.Request) int {
	key := r.Header.Get("Idempotency-Key")
	if key == "" {
		return http.StatusBadRequest
	}
	tx, err := db.BeginTx(r.Context(), nil)
	if err != nil {
		return http.StatusServiceUnavailable
	}
	defer tx.Rollback()
	res, err := tx.Exec(`INSERT INTO request_keys (key) VALUES ($1) ON CONFLICT (key) DO NOTHING`, key)
	if err != nil {
		return http.StatusServiceUnavailable
	}
	if n, _ := res.RowsAffected(); n == 0 {
		return http.StatusNoContent
	}
	out := &buffered{w, http.StatusNoContent}
	next.ServeHTTP(out, r.WithContext(context.WithValue(r.Context(), txKey{}, tx)))
	if out.status < 400 && tx.Commit() != nil {
		return http.StatusServiceUnavailable
	}
	return out.status
}
