package stars

import (
	"context"
	"database/sql"
	"errors"

	"github.com/lib/pq"
)

var ErrDuplicate = errors.New("duplicate")

type Work struct{ tx *sql.Tx }

func Begin(ctx context.Context, db *sql.DB) (*Work, error) {
	tx, err := db.BeginTx(ctx, nil)
	return &Work{tx}, err
}

func (w *Work) Deliveries() Deliveries { return Deliveries{w.tx} }
func (w *Work) Totals() Totals         { return Totals{w.tx} }
func (w *Work) Complete() error        { return w.tx.Commit() }
func (w *Work) Close()                 { _ = w.tx.Rollback() }

type Deliveries struct{ tx *sql.Tx }

func (d Deliveries) Add(guid string) error {
	_, err := d.tx.Exec(`INSERT INTO deliveries (guid) VALUES ($1)`, guid)
	if e, ok := errors.AsType[*pq.Error](err); ok && e.Code.Name() == "unique_violation" {
		return ErrDuplicate
	}
	return err
}

type Totals struct{ tx *sql.Tx }

func (t Totals) Bump(repo string) error {
	_, err := t.tx.Exec(`INSERT INTO star_events AS s (repo, total) VALUES ($1, 1) ON CONFLICT (repo) DO UPDATE SET total = s.total + 1`, repo)
	return err
}
