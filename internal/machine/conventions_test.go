package machine_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"slices"
	"testing"
)

// onRouter is a program whose webhook, on a router that the catalog does not list, has the body.
func onRouter(body string) string {
	return `package main
import ("database/sql"; "errors"; "example.net/clock"; "example.net/glue"; "example.net/shortid"; "example.net/stacktrace"; "github.com/gobuffalo/pop/v6")
var (db *sql.DB; wall clock.Clock; store *pop.Connection; _, _, _ = errors.Is, shortid.New, stacktrace.NewError)
func keep(key any) error { _, err := db.Exec("INSERT INTO notes (id) VALUES ($1) ON CONFLICT (id) DO NOTHING", key); return err }
func find(id string) error { return db.QueryRow("SELECT id FROM inbox WHERE id = $1", id).Scan(&id) }
func main() { glue.NewRouter().POST("/webhook", func(r *glue.Request) error { ` + body + ` }) }`
}

func TestWhatUnlistedLibrariesReturn(t *testing.T) {
	c := checker{token.NewFileSet(), importer.Default()}
	for _, test := range []struct{ name, body, want string }{
		{"a key from the request", `return keep(r.Body)`, "insert into notes: idempotent"},
		{"a key from a clock", `return keep(wall.Now())`, "insert into notes: idempotent-looking"},
		{"a key from a generator", `return keep(shortid.Generate())`, "insert into notes: idempotent-looking"},
		{"a key that a generator derives", `return keep(shortid.New(r.Body))`, "insert into notes: idempotent"},
		{"a key in decoded data", `var data struct{ ID string }; r.DataAs(&data); if data.ID == "" { return nil }; return keep(data.ID)`, "insert into notes: idempotent"},
		{"an error that is made", `if stacktrace.NewError("no") != nil { return nil }; return keep(r.Body)`, ""},
		{"an error that is wrapped", `err := stacktrace.Propagate(find(r.Body), "finding"); if !errors.Is(err, sql.ErrNoRows) { return err }; return keep(r.Body)`, "insert into notes: idempotent"},
		{"no error that is wrapped", `if stacktrace.Propagate(nil, "") == nil { return nil }; return keep(r.Body)`, ""},
		{"errors that are joined", `if stacktrace.Combine(nil, errors.New("no")) != nil { return nil }; return keep(r.Body)`, ""},
		{"a write that is not read", `return store.Create(r)`, "call of pop.Connection.Create: unknown"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, path := range c.analyse(t, onRouter(test.body)).Paths {
				got = append(got, fmt.Sprintf("%s: %s", path.Effect.What, path.Verdict))
			}
			if want := slices.DeleteFunc([]string{test.want}, func(s string) bool { return s == "" }); !slices.Equal(got, want) {
				t.Errorf("the paths are %q, want %q", got, want)
			}
		})
	}
}

func TestAnActivityWithOneAttemptHasNoFinding(t *testing.T) {
	c := checker{token.NewFileSet(), importer.Default()}
	run := func(attempts int, activity string) string {
		return fmt.Sprintf(`func(ctx workflow.Context) {
			ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{RetryPolicy: &workflow.RetryPolicy{MaximumAttempts: %d}})
			workflow.ExecuteActivity(ctx, %s)
		},`, attempts, activity)
	}
	for name, test := range map[string]struct {
		workflows string
		faults    int
	}{
		"one attempt":                 {run(1, "GreetMember"), 0},
		"one attempt, by name":        {run(1, `"GreetMember"`), 0},
		"several attempts":            {run(3, "GreetMember"), 1},
		"several in another workflow": {run(1, "GreetMember") + run(0, "GreetMember"), 1},
		"one for another activity":    {run(1, `"WaveGoodbye"`), 1},
	} {
		t.Run(name, func(t *testing.T) {
			paths := c.analyse(t, `package main
				import ("net/smtp"; "go.temporal.io/sdk/worker"; "go.temporal.io/sdk/workflow")
				var (w worker.Worker; workflows = []func(workflow.Context){`+test.workflows+`})
				func GreetMember(to string) error { return smtp.SendMail("relay:25", nil, "shop", []string{to}, nil) }
				func main() { w.RegisterActivity(GreetMember) }`).Paths
			if len(paths) != 1 || len(paths[0].Faults) != test.faults {
				t.Errorf("the paths are %+v, want one with %d faults", paths, test.faults)
			}
		})
	}
}
