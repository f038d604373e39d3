package stalewrite

import (
	"context"
	"database/sql"

	"github.com/segmentio/kafka-go"
)

type Change struct {
	Type, ID string
	Version  int
}

//idemlint:entry webhook
func Unordered(db *sql.DB, evt Change) {
	switch evt.Type {
	case "locked":
		db.Exec(`UPDATE bikes SET state = 'locked' WHERE id = $1`, evt.ID) // want "two kinds of event set bikes.state"
	case "unlocked":
		db.Exec(`UPDATE bikes SET state = 'open' WHERE id = $1`, evt.ID)
	}
}

//idemlint:entry webhook
func Versioned(db *sql.DB, evt Change) {
	switch evt.Type {
	case "locked":
		db.Exec(`UPDATE docks SET state = 'locked', version = $2 WHERE id = $1 AND version < $2`, evt.ID, evt.Version)
	case "unlocked":
		db.Exec(`UPDATE docks SET state = 'open', version = $2 WHERE id = $1 AND version < $2`, evt.ID, evt.Version)
	}
}

//idemlint:entry webhook
func DifferentColumns(db *sql.DB, evt Change) {
	switch evt.Type {
	case "locked":
		db.Exec(`UPDATE vans SET locked = true WHERE id = $1`, evt.ID)
	case "charged":
		db.Exec(`UPDATE vans SET charged = true WHERE id = $1`, evt.ID)
	}
}

func Ordered(ctx context.Context, db *sql.DB, reader *kafka.Reader) {
	for {
		msg, err := reader.FetchMessage(ctx)
		if err != nil {
			return
		}
		switch string(msg.Value) {
		case "locked":
			db.Exec(`UPDATE gates SET state = 'locked' WHERE id = $1`, msg.Key)
		case "unlocked":
			db.Exec(`UPDATE gates SET state = 'open' WHERE id = $1`, msg.Key)
		}
	}
}
