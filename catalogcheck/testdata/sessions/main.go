// Sessions keeps a library's loans with xorm.
package main

import (
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/nsqio/go-nsq"
	"xorm.io/builder"
	"xorm.io/xorm"
)

type Event struct {
	ID, Reader, Book string
	Fee, Revision    int
}

type Inbox struct {
	ID      int64
	Topic   string `xorm:"varchar(40) not null unique(event)"`
	EventID string `xorm:"'message_id' unique(event)"`
}

type Account struct {
	Reader   string `xorm:"pk"`
	Owed     int    `xorm:"default 0"`
	Status   string
	Reminded bool
	Updated  time.Time `xorm:"updated"`
}

func (Account) TableName() string { return "accounts" }

type Loan struct {
	ID   int64 `xorm:"pk autoincr"`
	Book string
}

type Slip struct {
	ID string `xorm:"pk"`
}

func (s *Slip) BeforeInsert() { s.ID = uuid.NewString() }

type Shelf struct {
	Book     string `xorm:"pk"`
	Copies   int
	Revision int `xorm:"version"`
}

var engine *xorm.Engine

func plain(e Event) error {
	engine.Insert(&Loan{Book: e.Book})                                    // want consumer write unguarded
	engine.Insert(&Slip{ID: e.ID})                                        // want consumer write unguarded
	engine.ID(e.Book).Incr("copies").Update(&Shelf{Revision: e.Revision}) // want consumer unknown unknown
	return nil
}

func converging(e Event) error {
	engine.ID(e.Reader).Update(&Account{Status: "closed"}) // want consumer write idempotent
	engine.Delete(&Loan{Book: e.Book})                     // want consumer write idempotent
	return nil
}

func adding(e Event) error {
	_, err := engine.ID(e.Reader).Incr("owed", e.Fee).Update(&Account{}) // want consumer write unguarded unguarded
	return err
}

func addingByText(e Event) error {
	_, err := engine.Exec("UPDATE accounts SET owed = owed + ? WHERE reader = ?", e.Fee, e.Reader) // want consumer write unguarded unguarded
	return err
}

func addingToRows(e Event) error {
	var accounts []*Account
	engine.In("reader", e.Reader).Find(&accounts)
	for _, account := range accounts {
		account.Owed += e.Fee
		engine.ID(account.Reader).Cols("owed").Update(account) // want consumer write unguarded unguarded
	}
	return nil
}

func addingOnce(e Event) error {
	open := builder.Eq{"reader": e.Reader}.And(builder.Eq{"status": "open"})
	_, err := engine.Where(open).SetExpr("owed", "owed + 5").Update(&Account{Status: "fined"}) // want consumer write idempotent
	return err
}

// A bool is only written where it is asked for.
func markingByBool(e Event) error {
	_, err := engine.ID(e.Reader).And("reminded = ?", false).Incr("owed").Update(&Account{Reminded: true}) // want consumer write unguarded unguarded
	return err
}

func markingByNamedBool(e Event) error {
	_, err := engine.ID(e.Reader).And("reminded = ?", false).Incr("owed").UseBool().Update(&Account{Reminded: true}) // want consumer write idempotent
	return err
}

// A session forgets a filter once it has run a statement.
func forgetting(e Event) error {
	s := engine.NewSession()
	s.Where("status = ?", "open").Count(&Account{})
	_, err := s.ID(e.Reader).Decr("owed").Update(&Account{Status: "eased"}) // want consumer write unguarded unguarded
	return err
}

func inOneTransaction(e Event) error {
	s := engine.NewSession()
	defer s.Close()
	if err := s.Begin(); err != nil {
		return err
	}
	if _, err := s.Insert(&Inbox{Topic: "fees", EventID: e.ID}); err != nil {
		return err
	}
	if _, err := s.ID(e.Reader).Incr("owed", e.Fee).Update(&Account{}); err != nil { // want consumer write idempotent
		return err
	}
	return s.Commit()
}

func withoutBegin(e Event) error {
	s := engine.NewSession()
	defer s.Close()
	if _, err := s.Insert(&Inbox{Topic: "fines", EventID: e.ID}); err != nil {
		return err
	}
	if _, err := s.ID(e.Reader).Incr("owed", e.Fee).Update(&Account{}); err != nil { // want consumer write idempotent-looking guardtx
		return err
	}
	return s.Commit()
}

func underLock(e Event) error {
	_, err := engine.Transaction(func(s *xorm.Session) (any, error) {
		account := Account{Reader: e.Reader}
		if found, err := s.ForUpdate().Get(&account); err != nil || !found || account.Status == "billed" {
			return nil, err
		}
		return s.ID(e.Reader).Update(&Account{Owed: account.Owed + e.Fee, Status: "billed"}) // want consumer write idempotent
	})
	return err
}

type Claim struct {
	ID string `xorm:"pk"`
}

// The hook runs once the transaction has committed, so a crash loses its work and cannot repeat it.
func (c *Claim) AfterInsert() {
	engine.ID(c.ID).Incr("owed").Update(&Account{}) // want consumer write idempotent-looking guardtx
}

func hooked(e Event) error {
	s := engine.NewSession()
	s.Begin()
	if _, err := s.Insert(&Claim{ID: e.ID}); err != nil { // want consumer write idempotent
		return err
	}
	return s.Commit()
}

type Waiver struct {
	ID string `xorm:"pk"`
}

func (w *Waiver) AfterInsert() {
	engine.ID(w.ID).Decr("owed").Update(&Account{}) // want consumer write idempotent-looking guardtx
}

func hookedInCallback(e Event) error {
	_, err := engine.Transaction(func(s *xorm.Session) (any, error) {
		return s.Insert(&Waiver{ID: e.ID}) // want consumer write idempotent
	})
	return err
}

type Draft struct{ Book string }

func (d *Draft) AfterInsert() { engine.ID(d.Book).Incr("owed").Update(&Account{}) }

// A transaction that is rolled back runs no hook.
func abandoned(e Event) error {
	s := engine.NewSession()
	s.Begin()
	s.Insert(&Draft{Book: e.Book}) // want consumer write unguarded
	return s.Rollback()
}

func main() {
	engine, _ = xorm.NewEngine("", "")
	for _, handle := range []func(Event) error{
		plain, converging, adding, addingByText, addingToRows, addingOnce, markingByBool, markingByNamedBool, forgetting, inOneTransaction, withoutBegin, underLock,
		hooked, hookedInCallback, abandoned,
	} {
		consumer, _ := nsq.NewConsumer("loans", "desk", nsq.NewConfig())
		consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error {
			var e Event
			json.Unmarshal(m.Body, &e)
			return handle(e)
		}))
	}
	select {}
}
