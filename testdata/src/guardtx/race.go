package guardtx

import "database/sql"

//idemlint:entry consumer
func CheckWithoutKey(db *sql.DB, evt Rented) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var done bool
	if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM seen WHERE event_id = $1)`, evt.EventID).Scan(&done); err != nil || done { // want "no lock or unique key"
		return err
	}
	if _, err := tx.Exec(`INSERT INTO seen (event_id) VALUES ($1)`, evt.EventID); err != nil {
		return err
	}
	if _, err := tx.Exec(count, evt.BikeID); err != nil {
		return err
	}
	return tx.Commit()
}

//idemlint:entry consumer
func CheckWithKey(db *sql.DB, evt Rented) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var done bool
	if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM inbox WHERE event_id = $1)`, evt.EventID).Scan(&done); err != nil || done {
		return err
	}
	if _, err := tx.Exec(`INSERT INTO inbox (event_id) VALUES ($1)`, evt.EventID); err != nil {
		return err
	}
	if _, err := tx.Exec(count, evt.BikeID); err != nil {
		return err
	}
	return tx.Commit()
}
