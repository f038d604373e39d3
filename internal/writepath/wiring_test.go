package writepath

import (
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/catalog"
)

// wired declares what every program below uses; credit is the write that each must reach.
const wired = `package main

import (
	"context"
	"database/sql"
	"net/http"
	"os"
	"reflect"
	"sync"
	"time"
)

var (
	db *sql.DB
	_  = []any{context.TODO, http.Error, os.Getenv, reflect.ValueOf, sync.OnceFunc, time.Now}
)

func credit(id string) { db.Exec("UPDATE wallets SET cents = cents + 1 WHERE id = $1", id) }

func onPaid(handler http.HandlerFunc) { http.HandleFunc("POST /webhooks/paid", handler) }
`

// busywork costs enough steps for the function around it to be thought not worth following.
var busywork = repeat(1500, "print(%[1]d, %[2]d)")

var wirings = []struct {
	name string
	kind catalog.EntryKind
	code string
}{
	{"a registry that is replaced on some routes", catalog.Webhook, `
var handlers sync.Map

func main() {
	handlers.Store("paid", func(string) {})
	var spare sync.Map
	spare.Store("void", func(string) {})
	if os.Getenv("SPARE") != "" {
		handlers = spare
	}
	handlers.Store("paid", credit)
	onPaid(func(_ http.ResponseWriter, r *http.Request) {
		handle, _ := handlers.Load("paid")
		handle.(func(string))(r.FormValue("id"))
	})
}`},
	{"rows mapped by reflection", catalog.Cron, `
type wallet struct{ ID string }

func all(into any, query string) error {
	rows, err := db.Query(query)
	if err != nil {
		return err
	}
	list := reflect.ValueOf(into).Elem()
	for rows.Next() {
		row := reflect.New(list.Type().Elem()).Elem()
		rows.Scan(row.Field(0).Addr().Interface())
		list.Set(reflect.Append(list, row))
	}
	return nil
}

func main() {
	for range time.Tick(time.Hour) {
		var wallets []wallet
		all(&wallets, "SELECT id FROM wallets")
		for _, w := range wallets {
			credit(w.ID)
		}
	}
}`},
	{"a bus that was idle for other messages", catalog.Webhook, `
type (
	seen struct{}
	paid struct{ id string }
)

func dispatch(message any) {
` + busywork + `
	if p, ok := message.(paid); ok {
		credit(p.id)
	}
}

func main() {
	onPaid(func(w http.ResponseWriter, r *http.Request) {
` + strings.Repeat("dispatch(seen{})\n", 5) + `
		dispatch(paid{r.FormValue("id")})
	})
}`},
	{"a container asked many times", catalog.Webhook, `
var parts = map[string]func() any{
	"name":   func() any { return "shop" },
	"credit": func() any { return credit },
}

func get(name string) any {
` + busywork + `
	return parts[name]()
}

func main() {
	onPaid(func(w http.ResponseWriter, r *http.Request) {
` + strings.Repeat("get(\"name\")\n", 5) + `
		get("credit").(func(string))(r.FormValue("id"))
	})
}`},
	{"a poll before the ticker", catalog.Cron, `
func main() {
	pauses, ticker := make(chan string), time.NewTicker(time.Hour)
	for {
		select {
		case reason := <-pauses:
			print(reason)
		default:
		}
		<-ticker.C
		credit("house")
	}
}`},
	{"a state kept in a channel", catalog.Webhook, `
func main() {
	state := make(chan int, 1)
	state <- 1
	if <-state != 1 {
		return
	}
	state <- 2
	if <-state == 2 {
		onPaid(func(w http.ResponseWriter, r *http.Request) { credit(r.FormValue("id")) })
	}
}`},
	{"a service in the context", catalog.Webhook, `
type (
	ledger  interface{ Credit(id string) }
	wallets struct{}
	service struct{ credit func(string); ledger ledger }
)

func (wallets) Credit(string) {}

func main() {
	print(&service{credit, wallets{}})
	onPaid(func(w http.ResponseWriter, r *http.Request) {
		r.Context().Value("service").(*service).credit(r.FormValue("id"))
	})
}`},
	{"a route for incoming calls", catalog.Webhook, `
func main() {
	http.HandleFunc("POST /alerts/incoming", func(w http.ResponseWriter, r *http.Request) { credit(r.FormValue("id")) })
}`},
}

func TestWiringsLeadToTheWrite(t *testing.T) {
	for _, w := range wirings {
		t.Run(w.name, func(t *testing.T) {
			a := Analyze(summarise(t, wired+w.code), Options{})
			if !slices.ContainsFunc(a.Paths, func(p *Path) bool { return p.Entry.Kind == w.kind && p.Effect.Increment && p.Verdict == Unguarded }) {
				t.Errorf("none of the %d paths is an unguarded increment from a %s", len(a.Paths), w.kind)
			}
		})
	}
}

func TestReadingsPastTheLimitAreUnknown(t *testing.T) {
	a := Analyze(summarise(t, wired+`
func main() {
	onPaid(func(w http.ResponseWriter, r *http.Request) {
		var query string
		switch r.FormValue("kind") {
`+repeat(4, `case "%[1]d": query = "UPDATE wallets SET flag%[2]d = true WHERE id = $1"`)+`
		default:
			query = "UPDATE wallets SET cents = cents + 1 WHERE id = $1"
		}
		db.Exec(query, r.FormValue("id"))
	})
}`), Options{})
	if !slices.ContainsFunc(a.Paths, func(p *Path) bool { return p.Verdict == Unknown || p.Verdict == Unguarded }) {
		t.Errorf("all %d paths pass, though the fifth statement adds again", len(a.Paths))
	}
}
