package rides

import (
	"database/sql"
	"net/smtp"
)

type Rented struct{ BikeID, Email string }

type Consumer interface{ Handle(Rented) error }

type Board struct {
	DB    *sql.DB
	Table string
}

func (b Board) Handle(evt Rented) error {
	_, err := b.DB.Exec("UPDATE "+b.Table+" SET rented = true WHERE id = $1", evt.BikeID)
	return err
}

type Receipts struct{}

func (Receipts) Handle(evt Rented) error {
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}

func Feed(db *sql.DB, consumers ...Consumer) {
	rows, err := db.Query(`SELECT bike_id, email FROM events ORDER BY position`)
	if err != nil {
		return
	}
	defer rows.Close()
	for rows.Next() {
		var evt Rented
		rows.Scan(&evt.BikeID, &evt.Email)
		for _, c := range consumers {
			c.Handle(evt)
		}
	}
}
