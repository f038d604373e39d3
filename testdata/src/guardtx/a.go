package guardtx

import (
	"database/sql"
	"net/smtp"
)

type Rented struct{ EventID, BikeID, Email string }

const count = `UPDATE bikes SET rides = rides + 1 WHERE id = $1`

//idemlint:entry consumer
func Together(db *sql.DB, evt Rented) error {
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
	if _, err := tx.Exec(count, evt.BikeID); err != nil {
		return err
	}
	return tx.Commit()
}

//idemlint:entry consumer
func Before(db *sql.DB, evt Rented) error {
	claim, err := db.Exec(`INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING`, evt.EventID) // want "commits before .* the work is lost"
	if err != nil {
		return err
	}
	if added, err := claim.RowsAffected(); err != nil || added == 0 {
		return err
	}
	_, err = db.Exec(count, evt.BikeID)
	return err
}

//idemlint:entry consumer
func After(db *sql.DB, evt Rented) error {
	var done bool
	if err := db.QueryRow(`SELECT EXISTS (SELECT 1 FROM inbox WHERE event_id = $1)`, evt.EventID).Scan(&done); err != nil || done {
		return err
	}
	if err := smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil); err != nil {
		return err
	}
	_, err := db.Exec(`INSERT INTO inbox (event_id) VALUES ($1)`, evt.EventID) // want "is written after the email"
	return err
}

//idemlint:entry consumer
func OnThePool(db *sql.DB, evt Rented) error {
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
	if _, err := db.Exec(count, evt.BikeID); err != nil { // want "not part of the transaction"
		return err
	}
	return tx.Commit()
}

//idemlint:entry consumer
func MailInTransaction(db *sql.DB, evt Rented) error {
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
	if err := smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil); err != nil { // want "the email is not part of the transaction"
		return err
	}
	return tx.Commit()
}
