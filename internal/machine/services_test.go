package machine_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"maps"
	"slices"
	"strings"
	"testing"
)

func init() {
	maps.Copy(libraries, map[string]string{
		"github.com/spf13/cobra": `package cobra
type Command struct{ Use string; RunE func(*Command, []string) error }
func (*Command) AddCommand(...*Command)
func (*Command) Execute() error`,
		"github.com/go-co-op/gocron/v2": `package gocron
type Task func()
type Scheduler interface{ NewJob(every int, task Task) error }
func NewScheduler() Scheduler
func NewTask(function any, parameters ...any) Task`,
		"gopkg.in/telebot.v3": `package telebot
type Context interface{ Send(what any, options ...any) error }
type HandlerFunc func(Context) error
type Bot struct{}
func NewBot() *Bot
func (*Bot) Handle(endpoint any, handler HandlerFunc)`,
		"github.com/jackc/pgx/v5/pgxpool": `package pgxpool
import "context"
type Pool struct{}
func New() *Pool
func (*Pool) Exec(ctx context.Context, sql string, args ...any) (int, error)`,
		"github.com/mehdihadeli/go-mediatr": `package mediatr
import "context"
type RequestHandler[Q, A any] interface{ Handle(context.Context, Q) (A, error) }
func RegisterRequestHandler[Q, A any](handler RequestHandler[Q, A]) error { return nil }
func Send[Q, A any](ctx context.Context, request Q) (answer A, err error) { return }`,
		"go.uber.org/fx": "package fx\ntype Option interface{ String() string }\nfunc Invoke(...any) Option",
		"example.net/desk": `package desk
import ("context"; "net/http"; "go.uber.org/fx")
func Serve(...fx.Option) error
type Note struct{ fields map[string]string }
func NewNote() Note
func (*Note) SetType(string)
func (Note) Type() string
type Cache struct{}
func (*Cache) SetString(ctx context.Context, key, value string) error
type Validate struct{}
func (*Validate) StructCtx(context.Context, any) error
type Client struct{}
func (*Client) SendTransaction(context.Context, string) error
func (*Client) WithLabel(string) *Client
type RequestEditorFn func(context.Context, *http.Request) error
func (*Client) PutRefundsWithResponse(context.Context, Note, ...RequestEditorFn) (*Note, error)`,
	})
}

const service = `package main
import ("context"; "database/sql"; "net/http"; "example.net/desk"; "github.com/spf13/cobra"; "github.com/go-co-op/gocron/v2"; "gopkg.in/telebot.v3"; "github.com/jackc/pgx/v5/pgxpool"; "github.com/mehdihadeli/go-mediatr"; "go.uber.org/fx")
var (db *sql.DB; ctx context.Context; client *desk.Client; _ *cobra.Command; _ gocron.Task; _ *telebot.Bot; _ *pgxpool.Pool; _ fx.Option; _ mediatr.RequestHandler[int, int])
func credit(id string) { db.Exec("UPDATE wallets SET cents = cents + 5 WHERE id = $1", id) }
func onPaid(handle func(id string)) { on("POST /webhooks/paid", handle) }
func on(route string, handle func(id string)) { http.HandleFunc(route, func(_ http.ResponseWriter, r *http.Request) { handle(r.FormValue("id")) }) }
`

func TestShapesOfServices(t *testing.T) {
	c := checker{token.NewFileSet(), importer.Default()}
	const credited = "increment of wallets.cents, unguarded, 1 faults"
	for _, test := range []struct {
		name, code string
		want       []string
	}{
		{"a sub-command that walks rows", `func main() {
			root := &cobra.Command{}
			root.AddCommand(&cobra.Command{Use: "bonus", RunE: func(*cobra.Command, []string) error {
				rows, _ := db.Query("SELECT id FROM members")
				for rows.Next() { var id string; rows.Scan(&id); credit(id) }
				return nil
			}})
			root.Execute() }`, []string{"backfill: " + credited}},
		{"a task with arguments", `func main() { gocron.NewScheduler().NewJob(60, gocron.NewTask(func(table string) { db.Exec("DELETE FROM " + table) }, "drafts")) }`,
			[]string{"cron: delete from drafts, idempotent, 0 faults"}},
		{"a bot's answer", `func main() { telebot.NewBot().Handle("/help", func(c telebot.Context) error { return c.Send("hello") }) }`,
			[]string{"request: Telegram message, unguarded, 0 faults"}},
		{"a route named for a provider's events", `func main() { on("POST /paddle/event", credit) }`, []string{"webhook: " + credited}},
		{"a provider's sign-in", `func main() { on("GET /stripe/callback", credit) }`, nil},
		{"a bus that goes by an attribute", `
			var listeners = map[string]func(){}
			func publish(kind string) { note := desk.NewNote(); note.SetType(kind); deliver(note) }
			func deliver(note desk.Note) { listeners[note.Type()]() }
			func main() {
				listeners["paid"], listeners["closed"] = func() { credit("") }, func() { db.Exec("DELETE FROM wallets") }
				onPaid(func(string) { publish("paid") }) }`, []string{"webhook: " + credited}},
		{"a pool embedded behind an interface", `
			type pool struct{ *pgxpool.Pool }
			type runner interface{ Exec(context.Context, string, ...any) (int, error) }
			var statement string
			func run(r runner, id string) { ` + busywork + `; r.Exec(ctx, statement, id) }
			func main() {
				statement = "UPDATE wallets SET cents = cents + 5 WHERE id = $1"
				var r runner = pool{pgxpool.New()}
				onPaid(func(id string) { run(r, id) }) }`, []string{"webhook: " + credited}},
		{"a mediator", `
			type pay struct{ ID string }
			type payer struct{}
			func (payer) Handle(_ context.Context, p *pay) (int, error) { credit(p.ID); return 0, nil }
			func main() {
				mediatr.RegisterRequestHandler[*pay, int](payer{})
				onPaid(func(id string) { mediatr.Send[*pay, int](ctx, &pay{id}); mediatr.Send[string, int](ctx, id) }) }`,
			[]string{"webhook: call of mediatr.Send, unknown, 0 faults", "webhook: " + credited}},
		{"options that another library runs", `func main() { desk.Serve(fx.Invoke(func() { onPaid(credit) })) }`, []string{"webhook: " + credited}},
		{"a handle that cannot be nil", `func main() { onPaid(func(id string) { if client.WithLabel(id) == nil { credit(id) } }) }`, nil},
		{"an unlisted cache", `func main() { onPaid(func(id string) { new(desk.Cache).SetString(ctx, id, "paid") }) }`, []string{"webhook: cache entry, idempotent, 0 faults"}},
		{"a count in middleware", `func main() {
			count := func(next http.HandlerFunc) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) { credit(r.Host); next(w, r) } }
			http.HandleFunc("POST /webhooks/paid", count(func(http.ResponseWriter, *http.Request) { db.Exec("DELETE FROM holds") })) }`,
			[]string{"webhook: delete from holds, idempotent, 0 faults", "webhook: increment of wallets.cents, unguarded, 0 faults"}},
		{"a validator", `func main() { onPaid(func(id string) { new(desk.Validate).StructCtx(ctx, id) }) }`, nil},
		{"a signed transaction that is tried again", `func main() { onPaid(func(id string) {
			for range 3 { if client.SendTransaction(ctx, id) == nil { return } } }) }`,
			[]string{"retry: blockchain transaction, idempotent-looking, 0 faults", "webhook: blockchain transaction, idempotent-looking, 0 faults"}},
		{"a PUT to a collection", `func main() { onPaid(func(string) { client.PutRefundsWithResponse(ctx, desk.NewNote()) }) }`, []string{"webhook: refund, unguarded, 1 faults"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, p := range c.analyse(t, service+test.code).Paths {
				got = append(got, fmt.Sprintf("%s: %s, %s, %d faults", p.Entry.Kind, p.Effect.What, p.Verdict, len(p.Faults)))
			}
			if slices.Sort(got); !slices.Equal(got, test.want) {
				t.Errorf("the paths are %q, want %q", got, test.want)
			}
		})
	}
}

// busywork makes the function around it too large to follow for a value alone.
var busywork = strings.Repeat("println(id); ", 600) + "println()"
