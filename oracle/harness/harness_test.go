package harness

import (
	"database/sql"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
)

const (
	schema = `CREATE TABLE t_accounts (id TEXT PRIMARY KEY, balance INTEGER NOT NULL);
CREATE TABLE t_inbox (id TEXT PRIMARY KEY);`
	increment = "UPDATE t_accounts SET balance = balance + 500"
	claim     = "INSERT INTO t_inbox VALUES ('e') ON CONFLICT DO NOTHING"
)

func subject(handle func(*sql.DB)) Subject {
	return Subject{Route: "/hook", Schema: schema, Register: func(mux *http.ServeMux, db *sql.DB, _ *http.Client, _ string) {
		mux.HandleFunc("/hook", func(http.ResponseWriter, *http.Request) { handle(db) })
	}}
}

func trialOf(t *testing.T, handle func(*sql.DB)) *trial {
	t.Helper()
	db, err := openDatabase(schema)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.sqlite.Close() })
	return &trial{subject: subject(handle), db: db}
}

func TestMishaps(t *testing.T) {
	// Deferred code that writes and commits, whatever happened before it.
	stubborn := func(db *sql.DB) {
		defer db.Exec(increment)
		tx, _ := db.Begin()
		defer tx.Commit()
		tx.Exec(increment)
	}
	for _, test := range []struct {
		fault    fault
		effects  int
		accepted bool
	}{
		{fault{}, 2, true},
		{fault{crash, 1}, 0, false},
		{fault{crash, 2}, 0, false},
		{fault{crash, 3}, 1, false},
		{fault{crash, 4}, 2, false},
		{fault{failure, 1}, 1, true},
		{fault{failure, 2}, 1, true},
		{fault{lostReply, 2}, 2, true},
		{fault{lostReply, 4}, 2, false},
	} {
		tr := trialOf(t, stubborn)
		w := newWorld(tr.subject, tr.db)
		accepted := w.start().deliver(newEvent(1), test.fault)
		if effects := w.db.count(w.db.tables[0].effects); effects != test.effects || accepted != test.accepted {
			t.Errorf("%v: %d effects and accepted %t, want %d and %t", test.fault, effects, accepted, test.effects, test.accepted)
		}
		if err := w.close(); err != nil {
			t.Error(err)
		}
	}
}

func TestOthersSeeOnlyWhatIsCommitted(t *testing.T) {
	var seen []int
	tr := trialOf(t, func(db *sql.DB) {
		look := func(queryRow func(string, ...any) *sql.Row) {
			var n int
			if err := queryRow("SELECT count(*) FROM t_inbox").Scan(&n); err != nil {
				t.Error(err)
			}
			seen = append(seen, n)
		}
		tx, _ := db.Begin()
		tx.Exec(claim)
		look(tx.QueryRow)
		look(db.QueryRow)
		look(tx.QueryRow)
		tx.Commit()
		look(db.QueryRow)
	})
	tr.run(func(w *world) string {
		w.start().deliver(newEvent(1), fault{})
		return "one delivery"
	})
	if want := []int{1, 0, 1, 1}; tr.err != nil || !slices.Equal(seen, want) {
		t.Errorf("saw %v rows with error %v, want %v", seen, tr.err, want)
	}
}

func TestInterleavingsAreAllThatLocksAllow(t *testing.T) {
	for name, test := range map[string]struct {
		handle func(*sql.DB)
		orders int
	}{
		// Half of the 20 ways to merge two sequences of three start with A.
		"no locks": {func(db *sql.DB) { db.Exec(claim); db.Exec(claim); db.Exec(claim) }, 10},
		"a lock from the first step": {func(db *sql.DB) {
			tx, _ := db.Begin()
			tx.Exec(claim)
			tx.Exec(increment)
			tx.Commit()
		}, 1},
	} {
		tr := trialOf(t, test.handle)
		if tr.interleavings(); tr.err != nil || tr.outcome.Runs != test.orders {
			t.Errorf("%s: %d orders with error %v, want %d", name, tr.outcome.Runs, tr.err, test.orders)
		}
	}
}

func TestHandlerThatCannotRunIsAnError(t *testing.T) {
	for want, handle := range map[string]func(*sql.DB){
		"no such table": func(db *sql.DB) { db.Exec("DELETE FROM t_missing") },
		"waits for a lock that it holds": func(db *sql.DB) {
			tx, _ := db.Begin()
			defer tx.Rollback()
			tx.Exec(increment)
			db.Exec(increment)
		},
	} {
		if _, err := Try(subject(handle)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestSourceHoldsEveryFile(t *testing.T) {
	onDisk, _ := fs.Glob(os.DirFS("."), "*.go")
	onDisk = slices.DeleteFunc(onDisk, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	if embedded, _ := fs.Glob(Source, "*.go"); !slices.Equal(embedded, onDisk) {
		t.Errorf("Source holds %v, want %v", embedded, onDisk)
	}
}
