package report_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/receipttest"
	"github.com/idemlint/idemlint/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, format report.Format, r *report.Receipt) string {
	t.Helper()
	var out strings.Builder
	check(t, report.Write(&out, format, r))
	return out.String()
}

func compareWithGolden(t *testing.T, name, got string) {
	t.Helper()
	name = filepath.Join("testdata", name)
	if *update {
		check(t, os.WriteFile(name, []byte(got), 0o666))
	}
	want, err := os.ReadFile(name)
	check(t, err)
	if got != string(want) {
		t.Errorf("the output differs from %s; run go test -update and read the diff", name)
	}
}

func openWorkbook(t *testing.T, content string) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(content))
	check(t, err)
	t.Cleanup(func() { book.Close() })
	return book
}

// cellsOf lists a workbook as text, since its bytes change with the compressor.
func cellsOf(t *testing.T, content string) string {
	book := openWorkbook(t, content)
	var out bytes.Buffer
	for _, tab := range book.GetSheetList() {
		panes, err := book.GetPanes(tab)
		check(t, err)
		fmt.Fprintf(&out, "== %s, frozen rows: %d\n", tab, panes.YSplit)
		rows, err := book.GetRows(tab)
		check(t, err)
		for _, row := range rows {
			fmt.Fprintf(&out, "%q\n", row)
		}
	}
	for _, name := range book.GetDefinedName() {
		fmt.Fprintln(&out, name.Name, name.RefersTo)
	}
	return out.String()
}

func TestGolden(t *testing.T) {
	for _, format := range report.Formats {
		t.Run(string(format), func(t *testing.T) {
			got, name := write(t, format, receipttest.Sample()), "receipt."+string(format)
			if format == report.XLSX {
				got, name = cellsOf(t, got), name+".cells"
			}
			compareWithGolden(t, name, got)
		})
	}
}

func TestGoldenPath(t *testing.T) {
	r := receipttest.Sample()
	var out strings.Builder
	for _, id := range []string{receipttest.Charge, receipttest.Credit} {
		path, err := receipt.Find(r, id)
		check(t, err)
		check(t, report.WritePath(&out, r, path))
	}
	compareWithGolden(t, "paths.text", out.String())
}

func TestGoldenChanges(t *testing.T) {
	old := receipttest.Sample()
	for i := range old.Paths {
		switch p := &old.Paths[i]; p.ID {
		case receipttest.Charge:
			p.Verdict, p.Outcome, p.SecondDelivery, p.Rules, p.Findings = report.Idempotent, report.Skipped, "charges nothing", nil, nil
		case receipttest.Credit:
			p.Verdict, p.Guard, p.GuardID = report.Unguarded, nil, "guard-none"
		case receipttest.Email:
			p.ID = receipttest.Gone
		case receipttest.Reminder:
			p.Findings[0].Accepted = false
		}
	}
	old.Provenance.ConfigDigest = "fedcba9876543210"
	var out strings.Builder
	check(t, report.WriteChanges(&out, receipt.Compare(old, receipttest.Sample())))
	compareWithGolden(t, "changes.md", out.String())
}

func TestChangesFitAComment(t *testing.T) {
	var out strings.Builder
	check(t, report.WriteChanges(&out, receipt.Compare(receipttest.Sample(), receipt.Build(receipttest.LargeInput(2000)))))
	if text := out.String(); len(text) > 65536 || !strings.Contains(text, "2000 new, 6 gone") || !strings.Contains(text, "more; the full receipt") {
		t.Errorf("%d bytes, starting %.200q", len(text), text)
	}
}

func TestSameInputGivesSameBytes(t *testing.T) {
	for _, format := range report.Formats {
		first := write(t, format, receipttest.Sample())
		for range 5 {
			if write(t, format, receipttest.Sample()) != first {
				t.Fatalf("%s differs between runs", format)
			}
		}
	}
}

func TestJSONHoldsAllThatTheFormatsShow(t *testing.T) {
	r := receipttest.Sample()
	read, err := report.ReadJSON(strings.NewReader("\uFEFF" + write(t, report.JSON, r)))
	check(t, err)
	for _, format := range report.Formats {
		if write(t, format, read) != write(t, format, r) {
			t.Errorf("%s differs after a trip through JSON", format)
		}
	}
}

func BenchmarkWrite5000Paths(b *testing.B) {
	in := receipttest.LargeInput(5000)
	for _, format := range report.Formats {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				check(b, report.Write(io.Discard, format, receipt.Build(in)))
			}
		})
	}
}
