package writepath

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/summary/summarytest"
)

func summarise(t testing.TB, code string) []*summary.Package {
	t.Helper()
	return []*summary.Package{summarytest.Lower(t, filepath.Join(t.TempDir(), "code.go"), code)}
}

const threeWebhooks = `package main

import "net/http"

//idemlint:effect payment
func pay(id string) {}

func first(w http.ResponseWriter, r *http.Request)  { pay(r.FormValue("id")) }
func second(w http.ResponseWriter, r *http.Request) { damaged(r.FormValue("id")) }
func third(w http.ResponseWriter, r *http.Request)  { pay(r.FormValue("id")) }

func damaged(id string) { pay(id + "!") }

func main() {
	http.HandleFunc("POST /webhooks/first", first)
	http.HandleFunc("POST /webhooks/second", second)
	http.HandleFunc("POST /webhooks/third", third)
}
`

func TestAPanicIsReportedAndSparesOtherEntries(t *testing.T) {
	pkgs := summarise(t, threeWebhooks)
	if a := Analyze(pkgs, Options{}); len(a.Paths) != 3 || len(a.Failures) != 0 {
		t.Fatalf("before the damage there are %d paths and the failures %v", len(a.Paths), a.Failures)
	}
	funcs := pkgs[0].Funcs
	// A body starts with its number of registers, and now has too few.
	funcs[slices.IndexFunc(funcs, func(f summary.Func) bool { return f.Symbol == "main.damaged" })].Code[0] = 0

	a := Analyze(pkgs, Options{})
	if len(a.Failures) != 1 || !strings.Contains(a.Failures[0].Text, "main.second") || !a.Failures[0].Pos.IsValid() {
		t.Errorf("the failures are %v, want one that names and places main.second", a.Failures)
	}
	var spared []string
	for _, path := range a.Paths {
		if path.Verdict != Unknown {
			spared = append(spared, path.Entry.Name+" "+string(path.Verdict))
		}
	}
	if want := []string{"main.first unguarded", "main.third unguarded"}; !slices.Equal(spared, want) {
		t.Errorf("the paths are %v, want %v", spared, want)
	}
}

func TestClaimsEndInOneOfThreeWays(t *testing.T) {
	a := Analyze(summarise(t, `package wallet

import "database/sql"

// Activate is idempotent.
//
//idemlint:entry consumer
func Activate(db *sql.DB, id string) { db.Exec("UPDATE wallets SET active = true WHERE id = $1", id) }

//idemlint:idempotent
func Credit(db *sql.DB, id string) { db.Exec("UPDATE wallets SET cents = cents + 1 WHERE id = $1", id) }

//idemlint:idempotent
func Run(db *sql.DB, statement string) { db.Exec(statement) }

// Unreached is idempotent.
func Unreached() {}

// Modest must be idempotent.
func Modest() {}
`), Options{})
	var got []string
	for _, claim := range a.Claims {
		got = append(got, claim.Func+" "+string(claim.Standing))
		if (claim.Reason == "") != (claim.Standing == Shown) {
			t.Errorf("%s is %s with the reason %q", claim.Func, claim.Standing, claim.Reason)
		}
	}
	if want := []string{"wallet.Activate shown", "wallet.Credit refuted", "wallet.Run not shown", "wallet.Unreached not shown"}; !slices.Equal(got, want) {
		t.Errorf("the claims are %q, want %q", got, want)
	}
}

func TestClaimsAreHeldToWhatTheyPromise(t *testing.T) {
	for promise, want := range map[string]Standing{
		"key=InvoiceID lifetime=7d": Shown,
		"lifetime=31d":              Refuted,
		"lifetime=forever":          Refuted,
		"key=OrderID":               NotShown,
		"storage=inbox":             NotShown,
	} {
		a := Analyze(summarise(t, `package billing

type Transfer struct{ Reference string }

//idemlint:effect payment key=Token key=Reference lifetime=30d
func pay(Transfer) {}

type Due struct{ InvoiceID string }

//idemlint:entry job
//idemlint:idempotent `+promise+`
func Charge(evt Due) { pay(Transfer{evt.InvoiceID}) }
`), Options{Windows: map[string]time.Duration{"job": time.Hour}})
		if len(a.Claims) != 1 || a.Claims[0].Standing != want {
			t.Errorf("%s gives %+v, want it %s", promise, a.Claims, want)
		}
	}
}
