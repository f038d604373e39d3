package writepath

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// consumer wraps the body of a handler of a decoded event e.
func consumer(body, rest string) string {
	return `package app

import (
	"database/sql"
	"math/big"
	"net/http"
	"strings"
	"time"
)

type Event struct{ ID, Account, Kind string; Cents int64 }

var (
	db *sql.DB
	_  = []any{big.NewInt, http.Get, strings.Join, time.Now}
)

//idemlint:effect notification
func mail(to string) error { return nil }

//idemlint:effect publish
func publish(topic string) error { return nil }

func changed(res sql.Result) bool { n, _ := res.RowsAffected(); return n > 0 }

//idemlint:entry consumer
func Handle(e Event) error {` + body + "\n}\n" + rest
}

// crowd is enough other work to make a delivery crowded.
func crowd() (statements string) {
	for i := range fewEffects + 1 {
		statements += fmt.Sprintf("\ndb.Exec(\"DELETE FROM drafts%d WHERE account = $1\", e.Account)", i)
	}
	return statements + "\n"
}

const (
	settleOrder = `
		res, err := db.Exec("UPDATE orders SET status = 'paid' WHERE id = $1 AND status = 'open'", e.ID)
		if err != nil || !changed(res) { return err }`
	farPublish = `
		func announce(e Event) error { return enqueue(e) }
		func enqueue(e Event) error  { return encode(e) }
		func encode(e Event) error   { return publish(e.ID) }`
	postThrice = `
		func post(url, body string) (answer *http.Response, err error) {
			for range 3 {
				if answer, err = http.Post(url, "text/plain", strings.NewReader(body)); err == nil { break }
			}
			return answer, err
		}`
)

func TestFindingsNeedEvidence(t *testing.T) {
	for name, c := range map[string]struct {
		body, rest string
		// effect is part of the name of an effect that has the verdict; with no verdict, there is no such effect.
		effect  string
		verdict Verdict
		causes  []Cause
		guard   string
	}{
		"a status before a far publish": {
			body: settleOrder + "\nreturn announce(e)", rest: farPublish, effect: "publish", verdict: IdempotentLooking, causes: []Cause{MarkedBefore},
		},
		"the same amid much other work": {
			body: settleOrder + crowd() + "return announce(e)", rest: farPublish, effect: "publish", verdict: IdempotentLooking,
		},
		"an email amid much other work": {
			body: settleOrder + crowd() + "return mail(e.Account)", effect: "mail", verdict: IdempotentLooking, causes: []Cause{MarkedBefore},
		},
		"a sum by a number's own method": {
			body: `var total *big.Int
				if err := db.QueryRow("SELECT total FROM wallets WHERE id = $1", e.Account).Scan(&total); err != nil { return err }
				_, err := db.Exec("UPDATE wallets SET total = $1 WHERE id = $2", new(big.Int).Sub(total, big.NewInt(e.Cents)), e.Account)
				return err`,
			effect: "increment of wallets.total", verdict: Unguarded, causes: []Cause{NoGuard},
		},
		"a column that is written back as it was read": {
			body: `var state string
				if err := db.QueryRow("SELECT state FROM teams WHERE id = $1", e.Account).Scan(&state); err != nil || state == "banned" { return err }
				if err := mail(e.Account); err != nil { return err }
				_, err := db.Exec("UPDATE teams SET state = $1, plan = 'pro' WHERE id = $2", state, e.Account)
				return err`,
			effect: "mail", verdict: Unguarded, causes: []Cause{NoGuard},
		},
		"the mark beside a lease": {
			body: `var to string
				if err := db.QueryRow("SELECT address FROM letters WHERE id = $1 AND owner = '' AND sent_at IS NULL", e.ID).Scan(&to); err != nil { return err }
				if err := mail(to); err != nil { return err }
				_, err := db.Exec("UPDATE letters SET owner = '', sent_at = now() WHERE id = $1", e.ID)
				return err`,
			effect: "mail", verdict: IdempotentLooking, causes: []Cause{MarkedAfter}, guard: "the column letters.sent_at",
		},
		"a lease that runs out": {
			body: `res, err := db.Exec("UPDATE exports SET leased_until = now() + interval '5 minutes' WHERE id = $1 AND status <> 'done' AND leased_until < now()", e.ID)
				if err != nil || !changed(res) { return err }
				if _, err := db.Exec("UPDATE quotas SET used = used + 1 WHERE account = $1", e.Account); err != nil { return err }
				_, err = db.Exec("UPDATE exports SET status = 'done' WHERE id = $1", e.ID)
				return err`,
			effect: "increment of quotas", verdict: IdempotentLooking, causes: []Cause{MarkedAfter},
		},
		"a buffer that is flushed when it is full": {
			body: `if batch = append(batch, e.ID); len(batch) < 100 { return nil }
				if len(batch) == 0 { return nil }
				batch = batch[:0]
				return publish("batch")`,
			rest: "var batch []string", effect: "publish", verdict: Unguarded,
		},
		"a list of open work in memory": {
			body: `if _, ok := open[e.ID]; !ok { return nil }
				if err := mail(e.Account); err != nil { return err }
				delete(open, e.ID)
				return nil`,
			rest: "var open = map[string]int{}", effect: "mail", verdict: IdempotentLooking,
		},
		"a POST that fetches": {
			body: `_, err := fetchRates(e); return err`,
			rest: `func fetchRates(e Event) (*http.Response, error) { return post("https://fx.example/rates", e.Kind) }` + postThrice, effect: "HTTP POST",
		},
		"a POST that does something": {
			body:   `_, err := lockRate(e); return err`,
			rest:   `func lockRate(e Event) (*http.Response, error) { return post("https://fx.example/rates", e.Kind) }` + postThrice,
			effect: "HTTP POST", verdict: Unguarded, causes: []Cause{RetriedBlindly},
		},
		"a row of record beside an email": {
			body: `var plan string
				if err := db.QueryRow("SELECT plan FROM teams WHERE id = $1", e.Account).Scan(&plan); err != nil { return err }
				if _, err := db.Exec("UPDATE teams SET seats = $1 WHERE id = $2", e.Cents, e.Account); err != nil { return err }
				return mail(plan)`,
			effect: "mail", verdict: Unguarded, causes: []Cause{NoGuard},
		},
		"a batch of any number of rows": {
			body: `query := "INSERT INTO seen (id) VALUES ($1)"
				if e.Kind != "" { query += ", ($2)" }
				if e.Account != "" { query += ", ($3)" }
				if e.Cents > 0 { query += ", ($4)" }
				_, err := db.Exec(query+" ON CONFLICT (id) DO NOTHING", e.ID, e.Kind, e.Account, e.Cents)
				return err`,
			effect: "SQL statement",
		},
	} {
		t.Run(name, func(t *testing.T) {
			paths := Analyze(summarise(t, consumer(c.body, c.rest)), Options{}).Paths
			at := slices.IndexFunc(paths, func(p *Path) bool { return strings.Contains(p.Effect.What, c.effect) && p.Entry.Kind != "retry" })
			if at < 0 != (c.verdict == "") {
				t.Fatalf("the path to %s is number %d of %d", c.effect, at, len(paths))
			} else if at < 0 {
				return
			}
			got := paths[at]
			var causes []Cause
			for _, fault := range got.Faults {
				causes = append(causes, fault.Cause)
			}
			if got.Verdict != c.verdict || !slices.Equal(causes, c.causes) || c.guard != "" && got.Guard.What != c.guard {
				t.Errorf("%s with faults %v and guard %+v (%s), want %s with %v", got.Verdict, causes, got.Guard, got.SecondDelivery, c.verdict, c.causes)
			}
		})
	}
}

func TestAFlowThatManyBranchesStartIsBoundedAndListed(t *testing.T) {
	var body, flow strings.Builder
	for i := range 60 {
		fmt.Fprintf(&body, "if e.Cents == %d { undo(e) }\n", i)
	}
	for i := range 150 {
		fmt.Fprintf(&flow, "db.Exec(\"DELETE FROM holds%d WHERE account = $1\", e.Account)\n", i)
	}
	paths := Analyze(summarise(t, consumer(body.String()+"return nil", "func undo(e Event) {\n"+flow.String()+"}")), Options{}).Paths
	unknown := slices.DeleteFunc(slices.Clone(paths), func(p *Path) bool { return p.Verdict != Unknown })
	if len(paths) != 150*maxSafeRoutes+1 || len(unknown) != 1 || !strings.Contains(unknown[0].SecondDelivery, "app.undo") {
		t.Errorf("%d paths, of which %d are unknown; want each delete on %d routes, and one unknown that names the flow", len(paths), len(unknown), maxSafeRoutes)
	}
}
