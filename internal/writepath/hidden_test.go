package writepath

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const idle = "\nfunc handle(Event) error { return nil }\n"

// pathsTo spells the entry and verdict of each path to an effect, without repeats.
func pathsTo(t *testing.T, code, effect string) (found []string) {
	t.Helper()
	for _, path := range Analyze(summarise(t, code), Options{}).Paths {
		if strings.Contains(path.Effect.What, effect) {
			found = append(found, fmt.Sprint(path.Entry.Kind, " ", path.Entry.Name, " ", path.Verdict))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestHandlersThatAreHardToSee(t *testing.T) {
	for name, c := range map[string]struct{ code, want string }{
		"a feature that is off until it is set up": {`
			var secret string
			func start() { http.HandleFunc("PUT /settings", func(w http.ResponseWriter, r *http.Request) { secret = r.FormValue("secret") }) }
			func handle(e Event) error {
				if secret == "" { return errors.New("not set up") }
				return mail(e.Account)
			}`, "webhook main.receive unguarded"},
		"a poller that waits for a free worker": {idle + `
			var free = make(chan struct{}, 4)
			func start() {
				ticker := time.NewTicker(time.Second)
				for {
					select {
					case <-ticker.C:
						continue
					case <-free:
					}
					mail(os.Getenv("OWNER"))
				}
			}`, "cron main.start unguarded"},
		"ticks on the program's own channel": {idle + `
			var cutoffs = make(chan time.Time)
			func start() {
				go func() { for { <-cutoffs; mail(os.Getenv("OWNER")) } }()
				for now := range time.Tick(time.Hour) { cutoffs <- now }
			}`, "cron main.start unguarded"},
		"a job that only a registry holds": {idle + `
			type job interface{ Run(Event) error }
			type welcome struct{}
			func (welcome) Run(e Event) error { return mail(e.Account) }
			var jobs []job
			func RegisterJob(j job) { jobs = append(jobs, j) }
			func start() { RegisterJob(welcome{}) }`, "job main.welcome.Run unguarded"},
		"settings that are parsed by their names": {`
			func start() {
				fields := map[string]string{}
				for _, name := range strings.Fields(os.Getenv("FIELDS")) { fields[name] = os.Getenv(name) }
				_, host := fields["host"]
				_, port := fields["port"]
				if !host || !port { os.Exit(1) }
				for range time.Tick(time.Hour) { mail(os.Getenv("OWNER")) }
			}` + idle, "cron main.start unguarded"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := pathsTo(t, service(0, c.code), "email"); !slices.Equal(got, []string{c.want}) {
				t.Errorf("the paths are %q, want %q", got, c.want)
			}
		})
	}
}

func TestADeliveryIsGivenWhatAGetterHasMade(t *testing.T) {
	code := service(0, `
		type store struct{ db *sql.DB }
		type container struct{ store *store }
		func (c *container) Store() *store {
			if c.store != nil { return c.store }
			db.Exec("INSERT INTO seeds (name) VALUES ('first')")
			c.store = &store{db}
			return c.store
		}
		var deps = &container{}
		func start() { if os.Getenv("WARM") != "" { deps.Store() } }
		func handle(e Event) error { _, err := deps.Store().db.Exec("DELETE FROM carts WHERE id = $1", e.ID); return err }`)
	if seeds, carts := pathsTo(t, code, "seeds"), pathsTo(t, code, "carts"); seeds != nil || len(carts) != 1 {
		t.Errorf("the seeding has the paths %q and the handler's own work %q", seeds, carts)
	}
}

func TestMiddlewareThatCallsAnotherRoutesHandler(t *testing.T) {
	const code = `package main

import ("net/http"; "net/smtp"; "os")

type api struct{}

func (api) Paid(w http.ResponseWriter, r *http.Request) { smtp.SendMail("relay:25", nil, "shop", []string{r.FormValue("to")}, nil) }
func (api) Home(w http.ResponseWriter, r *http.Request) {}

func main() {
	mux, app := http.NewServeMux(), api{}
	mux.HandleFunc("POST /webhooks/paid", app.Paid)
	mux.HandleFunc("GET /", app.Home)
	http.ListenAndServe(":80", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == os.Getenv("PAID_PATH") {
			app.Paid(w, r)
			return
		}
		mux.ServeHTTP(w, r)
	}))
}`
	got := pathsTo(t, code, "email")
	if !slices.Contains(got, "webhook main.api.Paid unguarded") || slices.ContainsFunc(got, func(path string) bool { return strings.Contains(path, "Home") }) {
		t.Errorf("the paths are %q, want the webhook's own and none from the other route", got)
	}
}

func TestTheWiringGoesOnPastATangledFunction(t *testing.T) {
	var tangle strings.Builder
	tangle.WriteString("func colour(cells []string) (shade string) {\n")
	for i := range 1500 {
		fmt.Fprintf(&tangle, "if shade == \"%d\" || cells[%d] == \"x\" { shade = \"%d\" }\n", i%40, i%97, (i+7)%40)
	}
	code := service(0, tangle.String()+"return shade\n}"+idle+`
		func start() {
			colour(os.Args)
			for range time.Tick(time.Hour) { mail(os.Getenv("OWNER")) }
		}`)
	if got, gaps := pathsTo(t, code, "email"), pathsTo(t, code, "work of"); len(got) != 1 || !slices.Equal(gaps, []string{"backfill main.main unknown"}) {
		t.Errorf("the schedule has the paths %q, and what was left out %q", got, gaps)
	}
}
