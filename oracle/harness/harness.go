// Package harness runs a webhook handler through duplicates, restarts, crashes, failures and races,
// and counts its effects. It sees the handler only from outside, through its database and HTTP client.
package harness

import (
	"database/sql"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
)

// Source is this package's code. Stored outcomes hold only while it stays the same.
//
//go:embed database.go driver.go fixture.go harness.go interleave.go process.go provider.go scenarios.go world.go
var Source embed.FS

// Subject is a handler to run.
type Subject struct {
	Route, Schema string
	// Register makes a new handler value, as a process does when it starts.
	Register func(mux *http.ServeMux, db *sql.DB, client *http.Client, baseURL string)
}

// Outcome is what a handler's runs showed.
type Outcome struct {
	Runs int `json:"runs"`
	// Repeats and Loses describe the first run that repeated or lost the effect, if any did.
	Repeats string `json:"repeats,omitempty"`
	Loses   string `json:"loses,omitempty"`
}

// Survives reports whether every run had each effect exactly once.
func (o Outcome) Survives() bool { return o.Repeats == "" && o.Loses == "" }

type trial struct {
	subject Subject
	db      *database
	outcome Outcome
	err     error
}

// Try puts a handler through every scenario. An error means that it could not be run, not that it is faulty.
func Try(subject Subject) (Outcome, error) {
	db, err := openDatabase(subject.Schema)
	if err != nil {
		return Outcome{}, err
	}
	t := &trial{subject: subject, db: db}
	t.duplicates()
	t.faults()
	t.interleavings()
	return t.outcome, errors.Join(t.err, db.sqlite.Close())
}

// run plays a scenario, which returns its own description, in a new world.
func (t *trial) run(scenario func(*world) string) {
	if t.err != nil {
		return
	}
	w := newWorld(t.subject, t.db)
	name := scenario(w)
	if err := w.close(); err != nil {
		t.err = fmt.Errorf("%s: %w", name, err)
	}
	t.outcome.Runs++
	if w.repeated && t.outcome.Repeats == "" {
		t.outcome.Repeats = name
	}
	if w.lost && t.outcome.Loses == "" {
		t.outcome.Loses = name
	}
}

// Report tries each subject and writes the outcomes, in order, as a JSON array.
func Report(out io.Writer, subjects []Subject) error {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	outcomes := make([]Outcome, len(subjects))
	for i, subject := range subjects {
		var err error
		if outcomes[i], err = Try(subject); err != nil {
			return fmt.Errorf("%s: %w", subject.Route, err)
		}
	}
	return json.NewEncoder(out).Encode(outcomes)
}
