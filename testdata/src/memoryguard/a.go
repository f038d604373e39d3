package memoryguard

import (
	"database/sql"
	"net/smtp"
	"sync"
)

type Rented struct{ EventID, BikeID, Email string }

const count = `UPDATE bikes SET rides = rides + 1 WHERE id = $1`

type Counter struct {
	db     *sql.DB
	mu     sync.Mutex
	seen   map[string]bool
	recent sync.Map
}

//idemlint:entry consumer
func (c *Counter) InMap(evt Rented) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.seen[evt.EventID] {
		return nil
	}
	c.seen[evt.EventID] = true // want "after a restart"
	_, err := c.db.Exec(count, evt.BikeID)
	return err
}

//idemlint:entry consumer
func (c *Counter) InSyncMap(evt Rented) error {
	if _, duplicate := c.recent.LoadOrStore(evt.EventID, true); duplicate { // want "guards the email"
		return nil
	}
	return smtp.SendMail("mail:25", nil, "", []string{evt.Email}, nil)
}

//idemlint:entry consumer
func (c *Counter) CacheBeforeInbox(evt Rented) error {
	if _, duplicate := c.recent.Load(evt.EventID); duplicate {
		return nil
	}
	db := c.db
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
	if err := tx.Commit(); err != nil {
		return err
	}
	c.recent.Store(evt.EventID, true)
	return nil
}
