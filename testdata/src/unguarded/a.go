package unguarded

import (
	"database/sql"
	"net/smtp"
	"time"
)

type Rented struct{ EventID, BikeID, Email string }

//idemlint:entry consumer
func Count(db *sql.DB, evt Rented) {
	db.Exec(`UPDATE bikes SET rides = rides + 1 WHERE id = $1`, evt.BikeID) // want "nothing guards the increment of bikes.rides"
}

//idemlint:entry consumer
func CountOnce(db *sql.DB, evt Rented) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	claim, err := tx.Exec(`INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING`, evt.EventID)
	if err != nil {
		return err
	}
	if added, err := claim.RowsAffected(); err != nil || added == 0 {
		return err
	}
	if _, err := tx.Exec(`UPDATE bikes SET rides = rides + 1 WHERE id = $1`, evt.BikeID); err != nil {
		return err
	}
	return tx.Commit()
}

// A claim whose answer nobody reads stops nothing.
//
//idemlint:entry consumer
func CountRegardless(db *sql.DB, evt Rented) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec(`INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING`, evt.EventID); err != nil {
		return err
	}
	if _, err := tx.Exec(`UPDATE bikes SET rides = rides + 1 WHERE id = $1`, evt.BikeID); err != nil { // want "nothing guards"
		return err
	}
	return tx.Commit()
}

//idemlint:entry consumer
func Converge(db *sql.DB, evt Rented) {
	db.Exec(`UPDATE bikes SET rented = true WHERE id = $1`, evt.BikeID)
}

//idemlint:entry job
func Confirm(evt Rented) error {
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil) // want "nothing guards the email"
}

//idemlint:entry request
func ConfirmOnRequest(evt Rented) error {
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}

func Heartbeat() {
	for range time.Tick(time.Hour) {
		smtp.SendMail("mail:25", nil, "", []string{"ops@example.com"}, nil)
	}
}
