package machine_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/writepath"
)

// libraries are known to the analysis by their types alone, as dependencies are.
var libraries = map[string]string{
	"google.golang.org/grpc": "package grpc\ntype CallOption interface{}",
	"github.com/lib/pq":      "package pq\nfunc CopyIn(table string, columns ...string) string",
	"gorm.io/gorm": `package gorm
type DB struct{ Error error }
func Open(string) *DB
func (*DB) Debug() *DB
func (*DB) Where(any, ...any) *DB
func (*DB) First(any, ...any) *DB
func (*DB) Save(any) *DB
func (*DB) Exec(string, ...any) *DB`,
	"github.com/go-chi/chi": `package chi
import "net/http"
type Mux struct{}
func NewRouter() *Mux
func (*Mux) Use(...func(http.Handler) http.Handler)
func (*Mux) Post(string, http.HandlerFunc)`,
	"example.net/stacktrace": "package stacktrace\nfunc Propagate(error, string) error\nfunc NewError(string) error\nfunc Combine(...error) error",
	"example.net/clock":      "package clock\nimport \"time\"\ntype Clock interface{ Now() time.Time }",
	"example.net/shortid":    "package shortid\nfunc Generate() string\nfunc New(from string) string",
	"example.net/glue": `package glue
type Request struct{ Body string }
type Router struct{}
func NewRouter() *Router
func (*Router) POST(string, func(*Request) error)
func (*Request) DataAs(any) error`,
	"github.com/gobuffalo/pop/v6": "package pop\ntype Connection struct{}\nfunc (*Connection) Create(any, ...string) error",
	"go.temporal.io/sdk/worker":   "package worker\ntype Worker interface{ RegisterActivity(any) }",
	"go.temporal.io/sdk/workflow": `package workflow
type Context interface{}
type RetryPolicy struct{ MaximumAttempts int32 }
type ActivityOptions struct{ RetryPolicy *RetryPolicy }
func WithActivityOptions(Context, ActivityOptions) Context
func ExecuteActivity(Context, any, ...any)`,
	"example.net/kit": `package kit
import ("context"; "net/http"; "google.golang.org/grpc")
type Message struct{ ID string }
type Taker interface{ Take(Message) error }
type Config struct{ Arrived func(Message) error }
type Option func(*Config)
type Route struct{ Method, Path string; Handler http.HandlerFunc }
type Hub struct{}
func New(Config, ...Option) *Hub
func Fallback(func(Message) error) Option
func (*Hub) Attach(topic string, handler func(Message) error)
func (*Hub) Mount(topic string, taker Taker)
func (*Hub) AddRoutes([]Route, ...Option)
func (*Hub) Hourly(func())
func (*Hub) WithLock(func(Message) error)
func (*Hub) SendText(string) error
func (*Hub) Format(string) error
func (*Hub) SimulateOrder(context.Context) error
func (*Hub) GetOrCreateCart(context.Context) error
func (*Hub) Checkout(context.Context) error
type KeyManager interface{ Name() string }
type Refund struct{}
func KeyManagerFor(context.Context, string) (KeyManager, error)
func WrapCache(context.Context, KeyManager) (KeyManager, error)
func RefundFor(context.Context, string) (*Refund, error)
func (*Hub) ChatByUsername(context.Context, string) (*Message, error)
func (*Hub) RefundByID(context.Context, string) (*Refund, error)
func (*Hub) Logout(context.Context) error
type RequestEditorFn func(context.Context, *http.Request) error
type ClientWithResponses struct{}
func (*ClientWithResponses) GetParcelsIdWithResponse(context.Context, string, ...RequestEditorFn) (*Message, error)
func (*ClientWithResponses) PutParcelsIdWithResponse(context.Context, string, Message, ...RequestEditorFn) (*Message, error)
func (*ClientWithResponses) PostRefundsWithResponse(context.Context, Message, ...RequestEditorFn) (*Message, error)
type Till_WatchClient interface{ Recv() (*Message, error) }
type TillClient interface {
	SendPaymentNow(context.Context, *Message, ...grpc.CallOption) (*Message, error)
	OrderDetail(context.Context, *Message, ...grpc.CallOption) (*Message, error)
	UpdateOrderInfo(context.Context, *Message, ...grpc.CallOption) (*Message, error)
}`,
}

type checker struct {
	fset     *token.FileSet
	standard types.Importer
}

func (c checker) Import(path string) (*types.Package, error) {
	if libraries[path] == "" {
		return c.standard.Import(path)
	}
	file, err := parser.ParseFile(c.fset, path, libraries[path], 0)
	if err != nil {
		return nil, err
	}
	return (&types.Config{Importer: c, IgnoreFuncBodies: true}).Check(path, c.fset, []*ast.File{file}, nil)
}

var preamble = `package main
import ("context"; "database/sql"; "net/http"; "example.net/kit"; "os"; "github.com/go-chi/chi"; "github.com/lib/pq")
var (api *kit.ClientWithResponses; db *sql.DB; hub *kit.Hub; till kit.TillClient; ctx context.Context; _ http.Handler; _, _, _ = pq.CopyIn, chi.NewRouter, os.Getenv)
func count(m kit.Message) error { _, err := db.Exec("UPDATE totals SET n = n + 1 WHERE id = $1", m.ID); return err }
type taker struct{}
func (taker) Take(m kit.Message) error { return count(m) }
type logging struct{ next http.Handler }
func (l logging) ServeHTTP(w http.ResponseWriter, r *http.Request) { l.next.ServeHTTP(w, r); ` + strings.Repeat("println(r.URL.Path); ", 400) + `}
`

// pathsOf describes the paths of a main function with the given body.
func (c checker) pathsOf(t *testing.T, body string) (paths []string) {
	t.Helper()
	for _, p := range c.analyse(t, preamble+"func main() { db, _ = sql.Open(``, ``); hub = kit.New(kit.Config{})\n"+body+"\n}").Paths {
		paths = append(paths, fmt.Sprintf("%s: %s, %s", p.Entry.Kind, p.Effect.What, p.Verdict))
	}
	return slices.Compact(paths)
}

func (c checker) analyse(t *testing.T, code string) *writepath.Analysis {
	t.Helper()
	dir := t.TempDir()
	file, err := parser.ParseFile(c.fset, filepath.Join(dir, "main.go"), code, 0)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}, Instances: map[*ast.Ident]types.Instance{},
	}
	pkg, err := (&types.Config{Importer: c}).Check("main", c.fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	lowered := summary.Lower(c.fset, pkg, []*ast.File{file}, info)
	lowered.ModuleDir = dir
	a := writepath.Analyze([]*summary.Package{lowered}, writepath.Options{})
	for _, failure := range a.Failures {
		t.Error(failure.Text)
	}
	return a
}

func TestUnlistedLibraries(t *testing.T) {
	c := checker{token.NewFileSet(), importer.Default()}
	const counted = "event: increment of totals.n, unguarded"
	handler := func(body string) string {
		return `hub.Attach("orders", func(m kit.Message) error { ` + body + `; return nil })`
	}
	for _, test := range []struct{ name, body, want string }{
		{"handler as an argument", `hub.Attach("orders", count)`, counted},
		{"handler in a field", `kit.New(kit.Config{Arrived: count})`, counted},
		{"handler in an option", `kit.New(kit.Config{}, kit.Fallback(count))`, counted},
		{"handler behind an interface", `hub.Mount("orders", taker{})`, counted},
		{"callback that runs at once", `hub.WithLock(count)`, ""},
		{"handler of nothing", `hub.Hourly(func() { hub.SendText("tick") })`, "cron: call of kit.Hub.SendText, unknown"},
		{"table of routes", `hub.AddRoutes([]kit.Route{{"POST", "/payCallback", func(_ http.ResponseWriter, r *http.Request) { count(kit.Message{r.FormValue("id")}) }}})`,
			"webhook: increment of totals.n, unguarded"},
		{"handler behind long middleware", `http.Handle("POST /webhook", logging{logging{http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { count(kit.Message{r.FormValue("id")}) })}})`,
			"webhook: increment of totals.n, unguarded"},
		{"handler behind optional middleware", `r, wrap := chi.NewRouter(), func(next http.Handler) http.Handler { return logging{next} }
			r.Use(wrap); if os.Getenv("VERBOSE") != "" { r.Use(wrap) }; r.Use(wrap)
			r.Post("/webhook", func(_ http.ResponseWriter, r *http.Request) { count(kit.Message{r.FormValue("id")}) })`, "webhook: increment of totals.n, unguarded"},
		{"send without a context", handler(`hub.Format(m.ID); hub.SendText(m.ID)`), "event: call of kit.Hub.SendText, unknown"},
		{"procedure that pays", handler(`till.SendPaymentNow(ctx, &m)`), "event: gRPC call SendPaymentNow, unguarded"},
		{"request that pays through a helper", `pay := func(id string) error { _, err := till.SendPaymentNow(ctx, &kit.Message{id}); return err }
			http.HandleFunc("POST /pay", func(_ http.ResponseWriter, r *http.Request) { pay(r.FormValue("id")) })`, "request: gRPC call SendPaymentNow, unguarded"},
		{"stream of a procedure", `var stream kit.Till_WatchClient; go func() { for { m, _ := stream.Recv(); count(*m) } }()`, "consumer: increment of totals.n, unguarded"},
		{"procedures that read and write", handler(`till.OrderDetail(ctx, &m); till.UpdateOrderInfo(ctx, &m)`), "event: call of kit.TillClient.UpdateOrderInfo, unknown"},
		{"call named for a trial", handler(`hub.SimulateOrder(ctx)`), ""},
		{"read that may write", handler(`hub.GetOrCreateCart(ctx)`), "event: call of kit.Hub.GetOrCreateCart, unknown"},
		{"name that only starts like a read", handler(`hub.Checkout(ctx)`), "event: call of kit.Hub.Checkout, unknown"},
		{"calls that find, make or hang up", handler(`keys, _ := kit.KeyManagerFor(ctx, m.ID); kit.WrapCache(ctx, keys); hub.ChatByUsername(ctx, m.ID); hub.Logout(ctx)`), ""},
		{"verb that looks like a finder", handler(`hub.RefundByID(ctx, m.ID)`), "event: call of kit.Hub.RefundByID, unknown"},
		{"verb that looks like a constructor", handler(`kit.RefundFor(ctx, m.ID)`), "event: call of kit.RefundFor, unknown"},
		{"generated GET and PUT", handler(`api.GetParcelsIdWithResponse(ctx, m.ID); api.PutParcelsIdWithResponse(ctx, m.ID, m)`), "event: HTTP PUT to /parcels-id/*, idempotent"},
		{"generated POST", handler(`api.PostRefundsWithResponse(ctx, m)`), "event: refund, unguarded"},
		{"generated POST with a key", handler(`api.PostRefundsWithResponse(ctx, m, func(_ context.Context, r *http.Request) error { r.Header.Set("Idempotency-Key", m.ID); return nil })`),
			"event: refund, idempotent-looking"},
		{"prepared COPY", handler(`rows, _ := db.Prepare(pq.CopyIn("orders", "id")); rows.Exec(m.ID); rows.Exec()`), "event: insert into orders, unguarded"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got, want := c.pathsOf(t, test.body), slices.DeleteFunc([]string{test.want}, func(s string) bool { return s == "" }); !slices.Equal(got, want) {
				t.Errorf("the paths are %q, want %q", got, want)
			}
		})
	}
}
