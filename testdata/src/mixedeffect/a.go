package mixedeffect

import (
	"database/sql"
	"net/smtp"
)

type Rented struct{ Type, EventID, BikeID, Email string }

const project = `UPDATE bikes SET rented = true WHERE id = $1`

//idemlint:entry consumer
func Both(db *sql.DB, evt Rented) error {
	if _, err := db.Exec(project, evt.BikeID); err != nil {
		return err
	}
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil) // want "builds a projection .* also makes the email"
}

//idemlint:entry job
func BothInAJob(db *sql.DB, evt Rented) error {
	if _, err := db.Exec(project, evt.BikeID); err != nil {
		return err
	}
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}

//idemlint:entry consumer
func ForDifferentEvents(db *sql.DB, evt Rented) (err error) {
	switch evt.Type {
	case "rented":
		_, err = db.Exec(project, evt.BikeID)
	case "overdue":
		err = smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
	}
	return err
}

//idemlint:entry consumer
func OnlyAGuardRow(db *sql.DB, evt Rented) error {
	claim, err := db.Exec(`INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING`, evt.EventID)
	if err != nil {
		return err
	}
	if added, err := claim.RowsAffected(); err != nil || added == 0 {
		return err
	}
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}

//idemlint:entry consumer
func OnlyALog(db *sql.DB, evt Rented) error {
	if _, err := db.Exec(`INSERT INTO audit_log (event_id) VALUES ($1)`, evt.EventID); err != nil {
		return err
	}
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}
