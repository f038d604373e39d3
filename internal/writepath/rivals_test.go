package writepath

import (
	"slices"
	"strings"
	"testing"
)

// blurred is enough tests to make the trace of the handler that it starts large.
var blurred = repeat(smallTrace, "if e.Cents == %d { println(%d) }")

const (
	ifOpen = `
		var status string
		if err := db.QueryRow("SELECT status FROM tickets WHERE id = $1", e.ID).Scan(&status); err != nil || status == "done" { return err }`
	closes     = "\ndb.Exec(\"UPDATE tickets SET status = 'done' WHERE id = $1\", e.ID)\nreturn nil"
	mailsOwner = "\nmail(e.Account)"
	// keepsFirst records the event, unless it is known and of a kind that is checked.
	keepsFirst = `
		if e.Kind != "typing" && db.QueryRow("SELECT id FROM texts WHERE remote_id = $1", e.ID).Scan(new(string)) == nil { return nil }
		db.Exec("INSERT INTO texts (remote_id) VALUES ($1)", e.ID)`
)

func TestGuardsThatAreOnlyPartlySeen(t *testing.T) {
	for name, c := range map[string]struct {
		body, rest, effect string
		verdict            Verdict
		causes             []Cause
		guard              string
	}{
		"a guard that an empty key leaves out": {
			body: `if e.ID != "" && db.QueryRow("SELECT id FROM sent_mails WHERE id = $1", e.ID).Scan(new(string)) == nil { return nil }` + mailsOwner + `
				db.Exec("INSERT INTO sent_mails (id) VALUES ($1)", e.ID)
				return nil`,
			effect: "mail", verdict: IdempotentLooking, causes: []Cause{MarkedAfter},
		},
		"a first mark that stops nothing": {
			body: ifOpen + `
				db.Exec("UPDATE tickets SET status = 'running' WHERE id = $1", e.ID)` + mailsOwner + `
				end := "done"
				if e.Cents == 0 { end = "failed" }
				db.Exec("UPDATE tickets SET status = $2 WHERE id = $1", e.ID, end)
				return nil`,
			effect: "mail", verdict: IdempotentLooking, causes: []Cause{MarkedAfter},
		},
		"a lease that is cleared with the mark": {
			body: `if db.QueryRow("SELECT id FROM parcels WHERE id = $1 AND locked_by = 'me'", e.ID).Scan(new(string)) != nil { return nil }` + mailsOwner + `
				db.Exec("UPDATE parcels SET locked_by = NULL, done = true WHERE id = $1", e.ID)
				return nil`,
			effect: "mail", verdict: IdempotentLooking, causes: []Cause{MarkedAfter}, guard: "the column parcels.done",
		},
		"a count of attempts": {
			body: `var attempts, most int
				if db.QueryRow("SELECT attempts, most FROM parcels WHERE id = $1", e.ID).Scan(&attempts, &most); attempts >= most { return nil }
				db.Exec("UPDATE parcels SET attempts = $2 WHERE id = $1", e.ID, attempts+1)
				return publish(e.ID)`,
			effect: "publish", verdict: Unguarded,
		},
		"a rate limit in a table": {
			body: `var tokens float64
				if db.QueryRow("UPDATE rate_limits SET tokens = tokens - $2 WHERE id = $1 RETURNING tokens", e.Account, e.Cents).Scan(&tokens); tokens < 5 { return nil }
				return publish(e.ID)`,
			effect: "publish", verdict: Unguarded,
		},
		"a late mark in a large trace": {
			body: blurred + crowd() + ifOpen + mailsOwner + closes, effect: "mail", verdict: IdempotentLooking, causes: []Cause{MarkedAfter},
		},
		"the same behind an earlier record": {
			body: blurred + crowd() + keepsFirst + ifOpen + mailsOwner + closes, effect: "mail", verdict: IdempotentLooking,
		},
		"a write that converges behind an earlier record": {
			body: blurred + keepsFirst + "\ndb.Exec(\"UPDATE contacts SET idle = false WHERE id = $1\", e.Account)\nreturn nil", effect: "contacts", verdict: IdempotentLooking,
		},
		"a flag that only picks where to send": {
			body: `var to sender = queue("live")
				if isBackfill(e) { to = lateQueue("late") }
				return to.send(e.ID)`,
			rest: `type sender interface{ send(string) error }
				type queue string
				type lateQueue = queue
				func (q queue) send(id string) error { return publish(id) }
				func isBackfill(e Event) bool { return e.Kind == "old" }`,
			effect: "publish", verdict: Unguarded,
		},
	} {
		t.Run(name, func(t *testing.T) {
			paths := Analyze(summarise(t, consumer(c.body, c.rest)), Options{}).Paths
			at := slices.IndexFunc(paths, func(p *Path) bool { return strings.Contains(p.Effect.What, c.effect) })
			if at < 0 {
				t.Fatalf("none of the %d paths leads to %s", len(paths), c.effect)
			}
			var causes []Cause
			for _, fault := range paths[at].Faults {
				causes = append(causes, fault.Cause)
			}
			if got := paths[at]; got.Verdict != c.verdict || !slices.Equal(causes, c.causes) || c.guard != "" && got.Guard.What != c.guard {
				t.Errorf("%s with faults %v and guard %+v (%s), want %s with %v", got.Verdict, causes, got.Guard, got.SecondDelivery, c.verdict, c.causes)
			}
		})
	}
}

func TestARowThatOrdersWorkGuardsOnlyUntilItIsPruned(t *testing.T) {
	code := handles(`_, err := db.Exec("INSERT INTO deliveries (event) VALUES ($1) ON CONFLICT (event) DO NOTHING", e.ID); return err`)
	pruned := strings.Replace(code, "func start() {}", `func start() {
		for range time.Tick(time.Hour) { db.Exec("DELETE FROM deliveries WHERE created_at < now() - interval '30 days'") }
	}`, 1)
	kept, lost := pathsTo(t, service(0, code), "insert"), pathsTo(t, service(0, pruned), "insert")
	if !slices.Equal(kept, []string{"webhook main.receive idempotent"}) || !slices.Equal(lost, []string{"webhook main.receive idempotent-looking"}) {
		t.Errorf("rows that stay give %q, and pruned ones %q", kept, lost)
	}
}

func TestBranchesOfALargeServiceShareAFinding(t *testing.T) {
	code := `
		func start() {}
		func handle(Event) error { return nil }
		func reply(e Event) { mail(e.Account) }
		func comment(w http.ResponseWriter, r *http.Request) {
			e := Event{Account: r.FormValue("user")}
			switch r.Header.Get("X-Forge") {
			case "one":
				fromOne(e)
			case "other":
				fromOther(e)
			}
		}
		func fromOne(e Event)   { answer(e) }
		func fromOther(e Event) { answer(e) }
		func answer(e Event)    { reply(e); refuse(e) }
		func refuse(e Event)    { mail(e.Account) }
		func init() { http.HandleFunc("POST /webhooks/comments", comment) }`
	places := map[Step]bool{}
	for _, fault := range faultsIn(t, service(largeService, code)) {
		places[fault.At] = true
	}
	if len(places) != 1 {
		t.Errorf("the four paths have %d findings: %v", len(places), places)
	}
}
