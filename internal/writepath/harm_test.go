package writepath

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

// scheduled is a cron entry that claims the due rows with a statement, and then does something for each.
func scheduled(claim, each string) string {
	return `
//idemlint:entry cron
func Tick() {
	rows, _ := db.Query("` + claim + ` RETURNING id")
	for rows.Next() {
		var id string
		rows.Scan(&id)
		` + each + `
	}
}`
}

const (
	claimByStatus = "UPDATE parcels SET status = 'taken', taken_at = now() WHERE status = 'new'"
	giveBack      = `
//idemlint:entry cron
func Reclaim() { db.Exec("UPDATE parcels SET status = 'new' WHERE status = 'taken' AND taken_at < now() - interval '5 minutes'") }`
	ifMissing = `
		var id string
		if err := db.QueryRow("SELECT id FROM labels WHERE name = $1", e.Kind).Scan(&id); err != sql.ErrNoRows { return err }
		_, err := db.Exec("INSERT INTO labels (name) VALUES ($1)", e.Kind)
		return err`
	ifPresent = `
		var id string
		if err := db.QueryRow("SELECT id FROM devices WHERE account = $1", e.Account).Scan(&id); err != nil { return err }`
	dropDevice = `db.Exec("DELETE FROM devices WHERE account = $1", e.Account)`
	ifStale    = `
		var digest string
		if err := db.QueryRow("SELECT status FROM pages WHERE id = $1", e.ID).Scan(&digest); err != nil || digest == "indexed" { return err }
		BEFORE
		db.Exec("INSERT INTO words (page, word) VALUES ($1, $2)", e.ID, e.Kind)
		_, err := db.Exec("UPDATE pages SET status = 'indexed' WHERE id = $1", e.ID)
		return err`
	overridden = `
		if e.Kind != "again" && (isDone(e.ID, "yes") || isDone(e.ID, "no")) { return nil }
		done[e.ID+"_yes"] = true
		return mail(e.ID)`
	sendThrice = `
		type Fault struct{ Code int }
		func (*Fault) Error() string { return "" }
		func post(address string, body []byte) error {
			answer, err := http.Post(address, "", bytes.NewReader(body))
			if err != nil || answer.StatusCode == 200 { return err }
			fault := &Fault{}
			json.NewDecoder(answer.Body).Decode(fault)
			return fault
		}
		func thrice(address string, body []byte, again func(error) bool) (err error) {
			for range 3 { if err = post(address, body); err == nil || !again(err) { break } }
			return err
		}
		func always(error) bool { return true }`
)

func retryFor(text string) string {
	return `return thrice("https://crm.example/notes", nil, func(err error) bool { return strings.Contains(strings.ToLower(err.Error()), "` + text + `") })`
}

// TestOnlyHarmIsReported pairs each harmless shape with the nearest one that does harm.
func TestOnlyHarmIsReported(t *testing.T) {
	for name, c := range map[string]struct {
		body, rest string
		want       []Cause
	}{
		"a claim that nothing gives back":                                {rest: scheduled(claimByStatus, "publish(id)"), want: []Cause{MarkedBefore}},
		"a claim that a job gives back":                                  {rest: scheduled(claimByStatus, "publish(id)") + giveBack},
		"a time for the next check":                                      {rest: scheduled("UPDATE feeds SET check_at = now() + interval '1 minute' WHERE check_at < now()", "publish(id)")},
		"a row made where it is missing":                                 {body: ifMissing, want: []Cause{CheckThenWrite}},
		"a failed start of a replay":                                     {body: `if _, err := http.Get(e.Kind); newReplayer(e) != nil || err != nil { return err }; return mail(e.ID)`, rest: "//idemlint:harmless\nfunc newReplayer(Event) error { return nil }", want: []Cause{NoGuard}},
		"a mark in memory that a status overrides, amid much other work": {body: crowd() + overridden, rest: "var done = map[string]bool{}\nfunc isDone(id, act string) bool { return done[id+\"_\"+act] }"},
		"the same in a cache":                                            {body: strings.ReplaceAll(ifMissing, "labels", "label_cache")},
		"a retry of a heartbeat":                                         {body: `return thrice("https://crm.example/heartbeat", nil, always)`, rest: sendThrice},
		"a retry of a validation":                                        {body: `validateLicence(); return mail("")`, rest: sendThrice + "\n" + `func validateLicence() (bool, error) { for range 3 { if post("https://crm.example/licence", nil) == nil { break } }; return true, nil }`, want: []Cause{NoGuard}},
		"a retry for an expired token":                                   {body: retryFor("token expired"), rest: sendThrice},
		"a retry for a timeout":                                          {body: retryFor("i/o timeout"), rest: sendThrice, want: []Cause{RetriedBlindly}},
		"a delete after either way to fail":                              {body: ifPresent + "\nif mail(id) != nil { " + dropDevice + " } else if e.Cents == 0 { " + dropDevice + " }\nreturn nil"},
		"the same amid much other work":                                  {body: crowd() + ifMissing},
		"a delete once the mail has gone":                                {body: ifPresent + "\nmail(id)\n" + dropDevice + "\nreturn nil", want: []Cause{MarkedAfter}},
		"a delete where the mail fails":                                  {body: ifPresent + "\nif mail(id) != nil || e.Cents == 0 { " + dropDevice + " }\nreturn nil"},
		"a delete after an announcement":                                 {body: ifPresent + "\npublish(id)\n" + dropDevice + "\nreturn nil"},
		"rows that are added":                                            {body: strings.Replace(ifStale, "BEFORE", "", 1), want: []Cause{MarkedAfter}},
		"rows that replace others":                                       {body: strings.Replace(ifStale, "BEFORE", `db.Exec("DELETE FROM words WHERE page = $1", e.ID)`, 1)},
		"a count of orders":                                              {body: `db.Exec("UPDATE shops SET order_count = order_count + 1 WHERE id = $1", e.Account); return nil`, want: []Cause{NoGuard}},
		"a retry after any error":                                        {body: `return thrice("https://crm.example/notes", nil, always)`, rest: sendThrice, want: []Cause{RetriedBlindly}},
		"a retry of a delete":                                            {body: `return thrice("https://crm.example/notes/delete", nil, always)`, rest: sendThrice},
		"a retry of a transition":                                        {body: `return thrice("https://crm.example/notes/"+e.ID+"/commit", nil, always)`, rest: sendThrice},
		"a retry of an update at Stripe":                                 {body: `return thrice("https://api.stripe.com/v1/customers/"+e.Account, nil, always)`, rest: sendThrice},
		"a retry of a query that yields":                                 {body: `return fetchNotes(func(string) {})`, rest: sendThrice + "\n" + `func fetchNotes(yield func(string)) error { for range 3 { if post("https://crm.example/notes", nil) == nil { break } }; return mail("") }`, want: []Cause{NoGuard}},
		"a claim that is given back or confirmed": {
			body: `res, err := db.Exec("INSERT INTO inbox (id, status) VALUES ($1, 'busy') ON CONFLICT (id) DO NOTHING", e.ID)
				if err != nil || !changed(res) { return err }
				if _, err = db.Exec("UPDATE wallets SET cents = cents + $1 WHERE id = $2", e.Cents, e.Account); err != nil || e.Kind == "" {
					db.Exec("DELETE FROM inbox WHERE id = $1", e.ID)
					return sql.ErrNoRows
				}
				_, err = db.Exec("UPDATE inbox SET status = 'done' WHERE id = $1", e.ID)
				return err`,
			want: []Cause{MarkedBefore},
		},
		"a retry of a call for statistics": {body: `mail(""); return thrice("https://crm.example/v1/stats", nil, always)`, rest: sendThrice, want: []Cause{NoGuard}},
		"a schema's version":               {body: `db.Exec("UPDATE system SET value = value + 1 WHERE key = $1", e.Kind); return nil`},
		"old rows cleared before a mark": {
			rest: `
//idemlint:entry cron
func Warn() {
	db.Exec("DELETE FROM passes WHERE updated_at < now() - interval '9 days'")
	rows, _ := db.Query("SELECT id FROM passes WHERE warned_at IS NULL")
	for rows.Next() {
		var id string
		rows.Scan(&id)
		mail(id)
		db.Exec("UPDATE passes SET warned_at = now() WHERE id = $1", id)
	}
}`,
			want: []Cause{MarkedAfter},
		},
		"workers that are started in turn": {body: `for range e.Cents { go func() { for { http.Post("https://crm.example/notes", "", nil) } }() }; return nil`},
		"a count of calls": {
			body: `defer db.Exec("UPDATE orders SET callback_count = callback_count + 1 WHERE id = $1", e.ID)
				_, err := http.Post("https://shop.example/status", "", nil)
				return err`,
			want: []Cause{MixedWith},
		},
		"a retry after one error code": {
			body: `return thrice("https://crm.example/notes", nil, func(err error) bool { fault, ok := err.(*Fault); return ok && fault.Code == 16 })`, rest: sendThrice,
		},
		"a retry of an event with an id": {
			body: `return send(OrderEvent{ID: e.ID})`,
			rest: sendThrice + `
				type OrderEvent struct{ ID string }
				func send(event OrderEvent) error { body, _ := json.Marshal(event); return thrice("https://crm.example/notes", body, always) }`,
		},
		"a statement under a comment": {
			body: `credit(db, e); return nil`,
			rest: `type runner interface{ Exec(string, ...any) (sql.Result, error) }
				func credit(db runner, e Event) { ` + busywork + `; db.Exec("-- name: Credit :exec\nupdate wallets set cents = cents + $1", e.Cents) }`,
			want: []Cause{NoGuard},
		},
	} {
		t.Run(name, func(t *testing.T) {
			code := strings.Replace(consumer(cmp.Or(c.body, "return nil"), c.rest), `"time"`, `"time"; "bytes"; "encoding/json"`, 1) + "\nvar _, _ = bytes.NewReader, json.Marshal"
			if got := causesIn(t, code); !slices.Equal(got, c.want) {
				t.Errorf("the faults are %v, want %v", got, c.want)
			}
		})
	}
}
