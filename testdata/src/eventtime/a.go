package eventtime

import (
	"database/sql"
	"net/smtp"
	"time"
)

type Rented struct {
	EventID, BikeID, Email string
	Version                int
	OccurredAt             time.Time
}

//idemlint:entry consumer
func Since(evt Rented) error {
	if time.Since(evt.OccurredAt) > time.Hour { // want "only the event's age holds back the email"
		return nil
	}
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}

//idemlint:entry consumer
func AfterCutoff(evt Rented) error {
	if evt.OccurredAt.After(time.Now().Add(-time.Hour)) { // want "only the event's age"
		return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
	}
	return nil
}

//idemlint:entry consumer
func WithVersion(db *sql.DB, evt Rented) {
	if time.Since(evt.OccurredAt) < time.Hour {
		db.Exec(`UPDATE bikes SET rides = rides + 1, version = $2 WHERE id = $1 AND version < $2`, evt.BikeID, evt.Version)
	}
}

//idemlint:entry consumer
func Converges(db *sql.DB, evt Rented) {
	if time.Since(evt.OccurredAt) < time.Hour {
		db.Exec(`UPDATE bikes SET rented = true WHERE id = $1`, evt.BikeID)
	}
}
