package writepath

import (
	"slices"
	"strings"
	"testing"
)

// webhook wraps the body of a handler that gets a decoded event e and returns an error, which is answered with 500.
func webhook(body, rest string) string {
	return `package main

import (
	"database/sql"
	"encoding/json"
	"net/http"
	"strconv"
	"sync/atomic"
)

type Event struct {
	ID, Account string
	LiveMode    bool
}

var (
	db     *sql.DB
	serial atomic.Int64
	_      = strconv.Itoa
)

func main() {
	http.HandleFunc("POST /webhooks/events", func(w http.ResponseWriter, r *http.Request) {
		var e Event
		if json.NewDecoder(r.Body).Decode(&e) != nil || handle(e) != nil {
			http.Error(w, "try again", 500)
		}
	})
}

func changed(res sql.Result) bool { n, _ := res.RowsAffected(); return n > 0 }

func handle(e Event) error {` + body + "\n}\n" + rest
}

const (
	claimInbox = `res, err := db.Exec("INSERT INTO inbox (id) VALUES ($1) ON CONFLICT (id) DO NOTHING", key)`
	setTotal   = `
		_, err = db.Exec("UPDATE invoices SET total = 1 WHERE account = $1", e.Account)
		return err`
	payUnderLedger = `
		res, err := db.Exec("INSERT INTO effect_ledger (id, status) VALUES ($1, 'requested') ON CONFLICT (id) DO NOTHING", e.ID)
		if err != nil { return err }
		if !changed(res) {
			var status string
			if err := db.QueryRow("SELECT status FROM effect_ledger WHERE id = $1", e.ID).Scan(&status); err != nil || status == "confirmed" { return err }
			answer, err := http.Get("https://bank.example/payouts/" + e.ID)
			if err != nil || answer.StatusCode != http.StatusNotFound { return err }
		}
		req, _ := http.NewRequest("POST", "https://bank.example/payouts", nil)
		KEY
		if _, err := http.DefaultClient.Do(req); err != nil { return err }
		_, err = db.Exec("UPDATE effect_ledger SET status = 'confirmed' WHERE id = $1", e.ID)
		return err`
)

// TestRestraint holds paths on which either a clean verdict or a finding would say more than the code shows.
func TestRestraint(t *testing.T) {
	for name, c := range map[string]struct {
		body, rest, effect string
		verdict            Verdict
		causes             []Cause
	}{
		"a store's error is answered like a duplicate": {
			body: `tx, err := db.Begin()
				if err != nil { return err }
				defer tx.Rollback()
				key := e.ID
				` + strings.Replace(claimInbox, "db.", "tx.", 1) + `
				if err != nil || !changed(res) { return nil }
				if _, err := tx.Exec("UPDATE wallets SET cents = cents + 1 WHERE id = $1", e.Account); err != nil { return err }
				return tx.Commit()`,
			effect: "wallets", verdict: IdempotentLooking,
		},
		"the claim follows a plain insert in its transaction": {
			body: `tx, err := db.Begin()
				if err != nil { return err }
				defer tx.Rollback()
				if _, err := tx.Exec("INSERT INTO credits (account) VALUES ($1)", e.Account); err != nil { return err }
				res, err := tx.Exec("UPDATE orders SET status = 'paid' WHERE id = $1 AND status = 'open'", e.ID)
				if err != nil || !changed(res) { return err }
				return tx.Commit()`,
			effect: "credits", verdict: Idempotent,
		},
		"an update that finds no row locks none": {
			body: `tx, err := db.Begin()
				if err != nil { return err }
				defer tx.Rollback()
				res, err := tx.Exec("UPDATE drafts SET note = $1 WHERE id = $1", e.ID)
				if err != nil || changed(res) { return err }
				var status string
				if err := tx.QueryRow("SELECT status FROM orders WHERE id = $1", e.ID).Scan(&status); err != nil || status == "paid" { return err }
				if _, err := tx.Exec("UPDATE wallets SET cents = cents + 1 WHERE id = $1", e.Account); err != nil { return err }
				if _, err := tx.Exec("UPDATE orders SET status = 'paid' WHERE id = $1", e.ID); err != nil { return err }
				return tx.Commit()`,
			effect: "wallets", verdict: IdempotentLooking, causes: []Cause{CheckThenWrite},
		},
		"an insert where an update finds no row": {
			body: `tx, err := db.Begin()
				if err != nil { return err }
				defer tx.Rollback()
				res, err := tx.Exec("UPDATE refunds SET ref = $1 WHERE ref = $1", e.ID)
				if err != nil || changed(res) { return err }
				if _, err := tx.Exec("INSERT INTO refunds (ref) VALUES ($1)", e.ID); err != nil { return err }
				return tx.Commit()`,
			effect: "insert into refunds", verdict: IdempotentLooking, causes: []Cause{CheckThenWrite},
		},
		"a counter keys the marker before a converging write": {
			body:   "key := strconv.FormatInt(serial.Add(1), 10)\n" + claimInbox + "\nif err != nil || !changed(res) { return err }" + setTotal,
			effect: "invoices", verdict: IdempotentLooking,
		},
		"a transition is tested the wrong way round": {
			body: `res, err := db.Exec("UPDATE orders SET status = 'paid' WHERE id = $1 AND status = 'open'", e.ID)
				if err != nil || changed(res) { return err }
				_, err = db.Exec("UPDATE wallets SET cents = cents + 1 WHERE id = $1", e.Account)
				return err`,
			effect: "wallets", verdict: IdempotentLooking, causes: []Cause{Inverted},
		},
		"a look-up cannot see an overlapping call": {
			body: strings.Replace(payUnderLedger, "KEY", "", 1), effect: "payout", verdict: IdempotentLooking,
		},
		"a look-up and a provider's key": {
			body: strings.Replace(payUnderLedger, "KEY", `req.Header.Set("Idempotency-Key", e.ID)`, 1), effect: "payout", verdict: Idempotent,
		},
		"an error report": {
			body:   `if e.Account == "" { notifyError("no account") }; return nil`,
			rest:   `func notifyError(text string) { http.Post("https://hooks.slack.com/services/x", text, nil) }`,
			effect: "chat message", verdict: Unguarded,
		},
		"a provider's live mode is no replay flag": {
			body:   `if !e.LiveMode { return nil }; _, err := http.Post("https://bank.example/payouts", "", nil); return err`,
			effect: "payout", verdict: Unguarded, causes: []Cause{NoGuard},
		},
	} {
		t.Run(name, func(t *testing.T) {
			paths := Analyze(summarise(t, webhook(c.body, c.rest)), Options{}).Paths
			at := slices.IndexFunc(paths, func(p *Path) bool { return strings.Contains(p.Effect.What, c.effect) })
			if at < 0 {
				t.Fatalf("no path to %s among %d", c.effect, len(paths))
			}
			var causes []Cause
			for _, path := range paths {
				for _, fault := range path.Faults {
					causes = append(causes, fault.Cause)
				}
			}
			if got := paths[at]; got.Verdict != c.verdict || !slices.Equal(causes, c.causes) {
				t.Errorf("%s with faults %v (%s), want %s with %v", got.Verdict, causes, got.SecondDelivery, c.verdict, c.causes)
			}
		})
	}
}

func TestAClaimAboutAnotherFunctionIsNone(t *testing.T) {
	for doc, claims := range map[string]bool{
		"handleFailure is idempotent.":                              true,
		"handleFailure undoes the hold. It is idempotent.":          true,
		"handleFailure may run twice. RevertStock is idempotent.":   false,
		"handleFailure relies on this: revertStock() is idempotent": false,
	} {
		if got := claimIn("queue.handleFailure", doc) != ""; got != claims {
			t.Errorf("%q: claim %v, want %v", doc, got, claims)
		}
	}
}

func TestARetryAfterAnUnreadableAnswerIsNotClean(t *testing.T) {
	paths := Analyze(summarise(t, webhook(`for range 3 {
			answer, err := http.Post("https://crm.example/notes", "", nil)
			if err != nil || json.NewDecoder(answer.Body).Decode(&e) == nil { return err }
		}
		return nil`, "")), Options{}).Paths
	at := slices.IndexFunc(paths, func(p *Path) bool { return p.Entry.Kind == "retry" })
	if at < 0 || paths[at].Verdict == Idempotent {
		t.Errorf("the retry is path %d of %d, want one that is not idempotent", at, len(paths))
	}
}

func TestAConvergingCallBehindAnEarlyMarkIsNotClean(t *testing.T) {
	const mark = `db.Exec("UPDATE grants SET status = 'revoked' WHERE id = $1", id)`
	const revoke = `req, _ := http.NewRequest("DELETE", "https://sites.example/members/"+id, nil); http.DefaultClient.Do(req)`
	for body, want := range map[string]Verdict{mark + "\n" + revoke: IdempotentLooking, revoke: Idempotent} {
		paths := Analyze(summarise(t, consumer("return nil", `
//idemlint:entry cron
func Revoke() {
	rows, _ := db.Query("SELECT id FROM grants WHERE expires_at < now()")
	for rows.Next() {
		var id string
		rows.Scan(&id)
		`+body+`
	}
}`)), Options{}).Paths
		if at := slices.IndexFunc(paths, func(p *Path) bool { return p.Effect.Kind == "call" }); at < 0 || paths[at].Verdict != want {
			t.Errorf("after %q the call is path %d of %d, want one that is %s", body, at, len(paths), want)
		}
	}
}
