package writepath

import (
	"slices"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/catalog"
)

// server is a program with one webhook, whose handler runs body. Main runs setUp first.
func server(imports, setUp, body string) string {
	return `package main

import ("net/http"; ` + imports + `)

//idemlint:effect payment
func pay(id string) error { return nil }

type order struct{ Cents int }

func receive(w http.ResponseWriter, r *http.Request) {
` + body + `
}

func main() {
` + setUp + `
	http.HandleFunc("POST /webhooks/orders", receive)
}
`
}

const payment = `pay(r.FormValue("id"))`

func TestWhatALibraryFillsIsNotEmpty(t *testing.T) {
	const ifFilled = "\nif o.Cents > 0 { " + payment + " }"
	for name, code := range map[string]string{
		"template while wiring": server(`"bytes"; "text/template"`,
			`var b bytes.Buffer; template.New("").Execute(&b, nil); if b.String() == "" { panic("empty") }`, payment),
		"copy to a builder": server(`"io"; "strings"`, "", `var b strings.Builder; io.Copy(&b, r.Body); if b.Len() > 0 { `+payment+` }`),
		"ReadFrom":          server(`"bytes"`, "", `var b bytes.Buffer; b.ReadFrom(r.Body); if b.Len() > 0 { `+payment+` }`),
		"pointer to a pointer": server(`"encoding/json"`, "",
			`type plain order; var o order; p := (*plain)(&o); json.NewDecoder(r.Body).Decode(&p)`+ifFilled),
		"embedded pointer": server(`"encoding/json"`, "",
			`var o order; p := &struct{ *order }{&o}; json.NewDecoder(r.Body).Decode(&p)`+ifFilled),
	} {
		t.Run(name, func(t *testing.T) {
			if a := Analyze(summarise(t, code), Options{}); len(a.Paths) != 1 || a.Paths[0].Verdict != Unguarded {
				t.Errorf("the paths are %v, want the unguarded payment", a.Paths)
			}
		})
	}
}

func TestAMainThatNeverRegistersIsAGap(t *testing.T) {
	a := Analyze(summarise(t, server(`"os"`, `name := ""; if name == "" { os.Exit(1) }`, payment)), Options{})
	if len(a.Gaps) != 1 || !strings.Contains(a.Gaps[0].Text, "HandleFunc") {
		t.Errorf("the gaps are %v, want one that names the registration", a.Gaps)
	}
	a = Analyze(summarise(t, "package main\nimport \"os\"\nfunc main() { os.Exit(len(os.Args)) }"), Options{})
	if len(a.Gaps) != 0 {
		t.Errorf("a command that only exits has the gaps %v", a.Gaps)
	}
}

func TestOnlyALoopThatTriesAgainIsARetry(t *testing.T) {
	// The refund runs only after a failure, so the loop always goes round after one.
	const work = `if pay(id) != nil { pay("refund " + id) }`
	for name, c := range map[string]struct {
		body    string
		retries bool
	}{
		"attempts": {`for range 3 { if ` + payment + ` == nil { break } }`, true},
		"pages": {`for offset := 0; ; {
			page := strings.SplitN(r.FormValue("ids"), ",", offset)
			if len(page) == 0 { return }
			for _, id := range page { ` + work + ` }
			offset += len(page)
		}`, false},
		"set":     {`ids := map[string]bool{strings.ToLower(r.FormValue("id")): true}; for id := range ids { ` + work + ` }`, false},
		"channel": {`for id := range r.Context().Value("ids").(chan string) { ` + work + ` }`, false},
	} {
		t.Run(name, func(t *testing.T) {
			a := Analyze(summarise(t, server(`"strings"`, "_ = strings.ToLower", c.body)), Options{})
			if retries := slices.ContainsFunc(a.Paths, func(p *Path) bool { return p.Entry.Kind == catalog.Retry }); len(a.Paths) == 0 || retries != c.retries {
				t.Errorf("of %d paths, some is a retry: %v, want %v", len(a.Paths), retries, c.retries)
			}
		})
	}
}
