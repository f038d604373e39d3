package analyser

import (
	"reflect"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	const finding = `{"unguarded": [{"posn": "/m/h1.go:9:2", "message": "pays again"}]}`
	got, err := Parse(
		[]byte(`{"version": 1, "paths": [{"id": "x", "entry": {"kind": "webhook", "pos": "h1.go:3:1"},
			"effect": {"kind": "payment", "pos": "h1.go:9:2"}, "verdict": "unguarded", "observed": null}]}`),
		[]byte(`{"m/a": `+finding+`, "m/b": `+finding+`}`))
	want := Answers{
		Paths:    []Path{{Site{"webhook", "h1.go:3:1"}, Site{"payment", "h1.go:9:2"}, Unguarded}},
		Findings: []Finding{{"unguarded", "/m/h1.go:9:2", "pays again"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and error %v, want %v", got, err, want)
	}
}

func TestParseRefuses(t *testing.T) {
	for _, test := range []struct{ receipt, findings, want string }{
		{`text`, `{}`, "reading the receipt"},
		{`{"version": 2}`, `{}`, "version 2"},
		{`{"version": 1, "paths": [{"verdict": "fine"}]}`, `{}`, `"fine"`},
		{`{"version": 1}`, ``, "reading the findings"},
		{`{"version": 1}`, `{"m": {"guardtx": {"error": "out of steps"}}}`, "out of steps"},
	} {
		if _, err := Parse([]byte(test.receipt), []byte(test.findings)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %s: got error %v, want one with %s", test.receipt, test.findings, err, test.want)
		}
	}
}
