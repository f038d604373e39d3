package report_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/receipttest"
	"github.com/idemlint/idemlint/report"
)

func TestFormatOf(t *testing.T) {
	for name, want := range map[string]report.Format{
		"a.txt": report.Text, "a.md": report.Markdown, "A.XLSX": report.XLSX, "out/a.b.htm": report.HTML, "a.csv": report.CSV, "a.json": report.JSON,
		"a.pdf": "", "receipt": "",
	} {
		if got, err := report.FormatOf(name); got != want || (err != nil) != (want == "") {
			t.Errorf("FormatOf(%q) = %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestReadJSONNamesTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                             "empty",
		"Replay receipt":               "not a JSON receipt",
		`{"version": 1, "paths": [`:    "unexpected end",
		`{"example.com/a": {}}`:        "no version",
		`{"version": 1}`:               "no list of paths",
		`{"version": 2, "paths": "?"}`: "has version 2",
		`{"version": 1, "paths": [{"id": "a", "verdict": "fine"}]}`: "known verdict",
		`{"version": 1, "paths": [{"route": ["a.go"]}]}`:            "file:line:column",
	} {
		if _, err := report.ReadJSON(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", content, err, want)
		}
	}
}

var errFull = errors.New("the disk is full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteReportsAFailedWrite(t *testing.T) {
	for _, format := range report.Formats {
		if err := report.Write(fullDisk{}, format, receipttest.Sample()); !errors.Is(err, errFull) {
			t.Errorf("%s gives %v", format, err)
		}
	}
}
