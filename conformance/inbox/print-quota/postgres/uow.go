package postgres

import (
	"context"
	"database/sql"
	"errors"

	"github.com/idemlint/idemlint/conformance/inbox/print-quota/app"
)

type execer interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
}

type UnitOfWork struct{ DB *sql.DB }

func (u UnitOfWork) Do(ctx context.Context, fn func(app.Repos) error) error {
	tx, err := u.DB.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := fn(app.Repos{Inbox: inbox{tx}, Quotas: quotas{u.DB}}); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

type inbox struct{ execer }

func (i inbox) Add(ctx context.Context, id string) (bool, error) {
	res, err := i.ExecContext(ctx, "INSERT INTO inbox VALUES ($1) ON CONFLICT DO NOTHING", id)
	if err != nil {
		return false, err
	}
	n, err := res.RowsAffected()
	return n != 0, err
}

type quotas struct{ execer }

func (q quotas) Spend(ctx context.Context, student string, pages int) error {
	_, err := q.ExecContext(ctx, "UPDATE quotas SET pages_left = pages_left - $1 WHERE student = $2", pages, student)
	return err
}
