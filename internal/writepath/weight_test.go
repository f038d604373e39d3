package writepath

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// service is a program with a webhook. With enough routes beside it, it is a large service.
func service(routes int, code string) string {
	var wiring strings.Builder
	for i := range routes {
		fmt.Fprintf(&wiring, "\nhttp.HandleFunc(\"GET /page%d\", func(http.ResponseWriter, *http.Request) {})", i)
	}
	return `package main

import (
	"bytes"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"net/http"
	"net/smtp"
	"os"
	"strings"
	"time"
)

type Event struct{ ID, Account, Kind string; Cents int64; At time.Time }

var (
	db *sql.DB
	_  = []any{bytes.NewReader, rand.Text, errors.New, smtp.SendMail, os.Getenv, strings.Contains}
)

func mail(to string) error { return smtp.SendMail("relay:25", nil, "shop", []string{to}, nil) }

func changed(res sql.Result) bool { n, _ := res.RowsAffected(); return n > 0 }

func receive(w http.ResponseWriter, r *http.Request) {
	var e Event
	if json.NewDecoder(r.Body).Decode(&e) != nil || handle(e) != nil {
		http.Error(w, "try again", 500)
	}
}

func main() {
	http.HandleFunc("POST /webhooks/events", receive)` + wiring.String() + `
	start()
}
` + code
}

// handles is a service's code whose webhook has the body, and which starts nothing else.
func handles(body string) string {
	return "func start() {}\nfunc handle(e Event) error {" + body + "\n}\n"
}

func postsUnderNewRow(address string) string {
	return `
		id := rand.Text()
		db.Exec("INSERT INTO callbacks (id, account) VALUES ($1, $2)", id, e.Account)
		request, _ := http.NewRequest("POST", "` + address + `", nil)
		request.Header.Set("Idempotency-Key", id)
		_, err := http.DefaultClient.Do(request)
		return err`
}

func faultsIn(t *testing.T, code string) (faults []Fault) {
	t.Helper()
	paths := Analyze(summarise(t, code), Options{}).Paths
	if len(paths) == 0 {
		t.Fatal("no path was found")
	}
	for _, path := range paths {
		faults = append(faults, path.Faults...)
	}
	return faults
}

func causesIn(t *testing.T, code string) (causes []Cause) {
	t.Helper()
	for _, fault := range faultsIn(t, code) {
		causes = append(causes, fault.Cause)
	}
	return slices.Compact(causes)
}

const (
	notice = `
		type notice struct{ To, Text string; ContentAvailable bool }
		//idemlint:effect notification
		func tell(notice) error { return nil }`
	schema         = "\nfunc init() { db.Exec(\"CREATE TABLE members (id serial PRIMARY KEY, email text UNIQUE)\"); db.Exec(\"CREATE TABLE watchers (ticket text, account text, UNIQUE (ticket, account))\") }"
	closesAccounts = `
		func handle(Event) error { return nil }
		func start() {
			for range time.Tick(time.Minute) {
				rows, _ := db.Query("SELECT id FROM accounts WHERE status = 'lapsed'")
				for rows.Next() {
					var id string
					rows.Scan(&id)
					tx, _ := db.Begin()
					tx.Exec("UPDATE accounts SET status = 'closed' WHERE id = $1", id)
					INSIDE
					tx.Commit()
					mail(id)
				}
			}
		}`
	emptiesBins = `
		func handle(Event) error { return nil }
		func start() {
			for range time.Tick(time.Minute) {
				rows, _ := db.Query("SELECT id FROM requests WHERE done = false")
				for rows.Next() {
					var id string
					rows.Scan(&id)
					var size int
					db.QueryRow("SELECT sum(size) FROM files WHERE owner = $1 AND gone = false", id).Scan(&size)
					tx, _ := db.Begin()
					INSIDE
					tx.Exec("UPDATE quotas SET used = used - $1 WHERE owner = $2", size, id)
					tx.Commit()
					db.Exec("UPDATE requests SET done = true WHERE id = $1", id)
				}
			}
		}`
)

// TestALargeServiceIsToldOnlyWhatMatters gives each shape to a small program and to a large one.
func TestALargeServiceIsToldOnlyWhatMatters(t *testing.T) {
	for name, c := range map[string]struct {
		code string
		want Cause
		// always is set where the large service gets the finding too.
		always bool
	}{
		"a notice to the customer":  {handles(`return tell(notice{To: e.Account})`) + notice, NoGuard, true},
		"a notice to the operators": {handles(`return tell(notice{To: os.Getenv("ON_CALL"), Text: e.Account})`) + notice, NoGuard, false},
		"a push that only wakes":    {handles(`return tell(notice{To: e.Account, ContentAvailable: true})`) + notice, NoGuard, false},
		"a post to the team's chat": {handles(`_, err := http.Post("https://hooks.slack.com/"+os.Getenv("HOOK"), "", strings.NewReader(e.ID)); return err`), NoGuard, false},
		"a statistic":               {handles(`db.Exec("UPDATE bounce_stats SET n = n + 1 WHERE day = $1", e.Kind); return nil`), NoGuard, false},
		"takings among statistics":  {handles(`db.Exec("UPDATE shop_stats SET taken = taken + $2 WHERE day = $1", e.Kind, e.Cents); return nil`), NoGuard, true},
		"an age check before a row": {handles(`if time.Since(e.At) > time.Minute { return nil }; db.Exec("INSERT INTO syncs (account) VALUES ($1)", e.Account); return nil`), OnlyAge, false},
		"an age check before mail":  {handles(`if time.Since(e.At) > time.Minute { return nil }; return mail(e.Account)`), OnlyAge, true},
		"a note after joining a list": {handles(`
			if _, err := db.Exec("INSERT INTO watchers (ticket, account) VALUES ($1, $2)", e.ID, e.Account); err != nil { return nil }
			db.Exec("INSERT INTO notes (ticket) VALUES ($1)", e.ID)
			return nil`) + schema, MarkedBefore, false},
		"mail after a row whose error is lost on the way": {handles(`
			_, err := db.Exec("INSERT INTO members (email) VALUES ($1)", e.Account)
			if err != nil && os.IsExist(errors.New(err.Error())) { return nil }
			return mail(e.Account)`) + schema, NoGuard, false},
		"a count that commits with its own mark":           {strings.Replace(emptiesBins, "INSIDE", `tx.Exec("UPDATE files SET gone = true WHERE owner = $1", id)`, 1), MarkedAfter, false},
		"a count that commits alone":                       {strings.Replace(emptiesBins, "INSIDE", "", 1), MarkedAfter, true},
		"a notice to the root user":                        {handles(`return notifyRootUser(e)`) + "func notifyRootUser(e Event) error { return mail(e.Account) }", NoGuard, false},
		"a count of what was sent":                         {handles(`db.Exec("UPDATE mailings SET sent_count = sent_count + 1 WHERE id = $1", e.ID); return nil`), NoGuard, false},
		"a backup that is tried again":                     {handles(`for range 3 { if _, err := http.Post("https://vault.example/backups", "", nil); err == nil { break } }; return nil`), RetriedBlindly, false},
		"a courtesy after work that commits with its mark": {strings.Replace(closesAccounts, "INSIDE", `tx.Exec("DELETE FROM seats WHERE owner = $1", id)`, 1), MarkedBefore, false},
		"mail that is all the mark stands for":             {strings.Replace(closesAccounts, "INSIDE", "", 1), MarkedBefore, true},
		"a key that is the id of a new row":                {handles(postsUnderNewRow("https://relay.example/fanout")), FreshKey, false},
		"a charge under the id of a new row":               {handles(postsUnderNewRow("https://bank.example/charges")), FreshKey, true},
	} {
		t.Run(name, func(t *testing.T) {
			if got := causesIn(t, service(0, c.code)); !slices.Equal(got, []Cause{c.want}) {
				t.Errorf("the small program has the faults %v, want %v", got, c.want)
			}
			if got := causesIn(t, service(largeService, c.code)); slices.Equal(got, []Cause{c.want}) != c.always || !c.always && got != nil {
				t.Errorf("the large service has the faults %v", got)
			}
		})
	}
}

func TestAJobOfALargeService(t *testing.T) {
	const pending = `
		var status string
		if err := db.QueryRow("SELECT status FROM batches WHERE id = $1", e.ID).Scan(&status); err != nil || status == "done" { return err }`
	const credits = pending + `
		tx, _ := db.Begin()
		tx.Exec("UPDATE wallets SET cents = cents + $1 WHERE id = $2", e.Cents, e.Account)
		tx.Exec("UPDATE batches SET status = 'done' WHERE id = $1", e.ID)
		return tx.Commit()`
	const sends = `mail(e.Account); db.Exec("UPDATE batches SET status = 'done' WHERE id = $1", e.ID)`
	for name, c := range map[string]struct {
		kind, body string
		want       []Cause
	}{
		"has one worker at a time":       {"job", credits, nil},
		"is no webhook, which overlaps":  {"webhook", credits, []Cause{CheckThenWrite}},
		"is retried after a crash":       {"job", pending + "\n" + sends + "\nreturn nil", []Cause{MarkedAfter}},
		"is not once it has been let go": {"job", pending + "\ngo func() { " + sends + " }()\nreturn nil", nil},
	} {
		t.Run(name, func(t *testing.T) {
			code := strings.Replace(consumer(crowd()+c.body, ""), "entry consumer", "entry "+c.kind, 1)
			if got := causesIn(t, code); !slices.Equal(got, c.want) {
				t.Errorf("the faults are %v, want %v", got, c.want)
			}
		})
	}
}
