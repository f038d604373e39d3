package findings_test

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/idemlint/idemlint/analyzers"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/summary/summarytest"
	"github.com/idemlint/idemlint/internal/writepath"
)

// FuzzDirectives puts a comment on a handler, a function that it calls, an interface method, a statement and a type.
func FuzzDirectives(f *testing.F) {
	for _, seed := range []string{
		"idemlint:accept unguarded the risk is small // why", "idemlint:accept", "nolint:errcheck,idemlint // why", "nolint",
		"idemlint:idempotent", "idemlint:idempotent key=ID lifetime=7d storage=inbox", "idemlint:idempotent lifetime=forever",
		"idemlint:entry webhook", "idemlint:entry", "idemlint:effect payment converges key=ID lifetime=24h", "idemlint:effect payment key= lifetime=-1d",
		"idemlint:guard present", "idemlint:guard", "idemlint:harmless", "idemlint:", "idemlint:Accept x y", " Handle is idempotent.",
	} {
		for place := range uint8(5) {
			f.Add(seed, place)
		}
	}
	file := filepath.Join(f.TempDir(), "shop.go")
	f.Fuzz(func(t *testing.T, text string, place uint8) {
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\n\x00\ufeff") || strings.HasPrefix(text, "line ") {
			t.Skip("not one plain comment")
		}
		var comments [5]string
		comments[int(place)%len(comments)] = "//" + text + "\n"
		code := "package shop\n\n" +
			comments[0] + "type Event struct{ ID string }\n\ntype Store interface {\n" +
			comments[1] + "Seen(id string) bool\n}\n\n" +
			comments[2] + "func send(e Event) bool { return pay(e.ID) }\n\n//idemlint:effect payment\nfunc pay(string) bool\n\n//idemlint:entry consumer\n" +
			comments[3] + "func Handle(s Store, e Event) {\nif !s.Seen(e.ID) {\n" +
			comments[4] + "send(e)\n}\n}\n"
		a := writepath.Analyze([]*summary.Package{summarytest.Lower(t, file, code)}, writepath.Options{})
		if len(a.Failures) > 0 {
			t.Fatal(a.Failures)
		}
		settled := findings.Settle(a, analyzers.Rules(), &config.Config{})
		for _, mistake := range settled.Mistakes {
			if mistake.Text == "" || !mistake.Pos.IsValid() {
				t.Errorf("a mistake lacks its text or place: %+v", mistake)
			}
		}
		verb, isDirective := strings.CutPrefix(strings.ReplaceAll(text, "\r", ""), "idemlint:")
		if isDirective && !strings.ContainsAny(verb[:min(1, len(verb))], "aiegh") && len(settled.Mistakes) == 0 {
			t.Error("an unknown directive passes in silence")
		}
	})
}
