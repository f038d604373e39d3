package writepath

import (
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/catalog"
)

// behind is a program whose routes each pay, behind a middleware with the body.
func behind(middleware string, routes ...string) string {
	code := `package main

import "net/http"

//idemlint:effect payment
func pay(id string) error { return nil }

//idemlint:effect notification
func alert(text string) error { return nil }

func outer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		` + middleware + `
		next.ServeHTTP(w, r)
	})
}

func main() {
	mux := http.NewServeMux()`
	for _, route := range routes {
		code += "\nmux.HandleFunc(\"POST " + route + "\", func(w http.ResponseWriter, r *http.Request) { pay(r.FormValue(\"id\")) })"
	}
	return code + "\nhttp.ListenAndServe(\"\", outer(mux))\n}"
}

func TestWhatAHeaderSaysOfTheSender(t *testing.T) {
	const gitLab, gitHub, user = `r.Header.Get("X-Gitlab-Token");`, `r.Header.Get("X-GitHub-Event");`, `r.Header.Get("Authorization");`
	for middleware, want := range map[string]Entry{
		gitLab:          {Kind: catalog.Webhook, Source: "GitLab"},
		gitHub + gitLab: {Kind: catalog.Webhook, Source: senders[catalog.Webhook]},
		user + gitLab:   {Kind: catalog.Request, Source: senders[catalog.Request]},
	} {
		paths := Analyze(summarise(t, behind(middleware, "/builds")), Options{}).Paths
		if len(paths) != 1 || paths[0].Entry.Kind != want.Kind || paths[0].Entry.Source != want.Source {
			t.Errorf("after %s the paths are %v, want one of a %s from %s", middleware, paths, want.Kind, want.Source)
		}
	}
}

// The server is an entry too, for the requests that no route takes.
func TestAnEffectOfMiddlewareIsListedOnceForAllRoutes(t *testing.T) {
	var kinds []catalog.EffectKind
	for _, path := range Analyze(summarise(t, behind(`if r.ContentLength > 9000 { alert("abuse") }`, "/a", "/b", "/c")), Options{}).Paths {
		kinds = append(kinds, path.Effect.Kind)
	}
	slices.Sort(kinds)
	if want := []catalog.EffectKind{catalog.Notification, catalog.Notification, catalog.Payment, catalog.Payment, catalog.Payment}; !slices.Equal(kinds, want) {
		t.Errorf("the effects are %v, want %v", kinds, want)
	}
}

func TestARouteThatRegistersAHookIsNoWebhook(t *testing.T) {
	for _, name := range []string{"RegisterHook", "handleRegisterWebhook"} {
		code := strings.NewReplacer("receive", name, "/webhooks/orders", "/hooks").Replace(server("", "", payment))
		if a := Analyze(summarise(t, code), Options{}); len(a.Paths) != 1 || a.Paths[0].Entry.Kind != catalog.Request {
			t.Errorf("the paths of %s are %v, want one of a request", name, a.Paths)
		}
	}
}

func TestASettingsFileIsNoPartOfAnAddress(t *testing.T) {
	code := server(`"net/url"; "os"; "encoding/json"`, `data, _ := os.ReadFile("/etc/shop/payouts"); json.Unmarshal(data, &settings)`,
		`target, _ := url.Parse(settings.Endpoint); http.Post(target.String(), "", nil)`) + "var settings struct{ Endpoint string }"
	if paths := Analyze(summarise(t, code), Options{}).Paths; len(paths) != 1 || paths[0].Effect.What != "HTTP POST" {
		t.Errorf("the paths are %v, want one plain POST", paths)
	}
}
