package plots

import (
	"context"
	"database/sql"
	"errors"

	gomail "github.com/wneessen/go-mail"
)

type Assigned struct{ Plot, Holder string }

type Subscriber func(context.Context, Assigned) error

func All(db *sql.DB, mailer *gomail.Client) map[string]Subscriber {
	return map[string]Subscriber{
		"holders": func(ctx context.Context, e Assigned) error {
			_, err := db.ExecContext(ctx, `INSERT INTO plot_holders_v2 (plot, holder) VALUES ($1, $2) ON CONFLICT (plot) DO UPDATE SET holder = excluded.holder`, e.Plot, e.Holder)
			return err
		},
		"welcome": func(ctx context.Context, e Assigned) error {
			m := gomail.NewMsg()
			if err := errors.Join(m.From("plots@example.com"), m.To(e.Holder)); err != nil {
				return err
			}
			m.Subject("Plot " + e.Plot + " is yours")
			return mailer.DialAndSendWithContext(ctx, m)
		},
	}
}
