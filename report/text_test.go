package report_test

import (
	"encoding/csv"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/receipttest"
	"github.com/idemlint/idemlint/report"
)

func TestNoFormatDrivesATerminal(t *testing.T) {
	r := receipttest.Saying("a\x1b[2Jb\u009b31mc\x07d\re\u202Ef\xffg")
	outputs := map[string]string{}
	for _, format := range []report.Format{report.Text, report.Markdown, report.CSV, report.HTML, report.JSON} {
		outputs[string(format)] = strings.ReplaceAll(write(t, format, r), "\r\n", "\n")
	}
	var path, changes strings.Builder
	check(t, report.WritePath(&path, r, &r.Paths[0]))
	check(t, report.WriteChanges(&changes, receipt.Compare(receipttest.Sample(), r)))
	outputs["path"], outputs["changes"] = path.String(), changes.String()
	for name, out := range outputs {
		if i := strings.IndexAny(out, "\x1b\u009b\x07\r\u202E"); i >= 0 || !utf8.ValidString(out) {
			t.Errorf("%s has a control character at %d, or is not UTF-8", name, i)
		}
	}
}

func TestCellsAreNoFormulas(t *testing.T) {
	for _, text := range []string{"=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1"} {
		r := receipttest.Saying(text)
		records, err := csv.NewReader(strings.NewReader(write(t, report.CSV, r))).ReadAll()
		check(t, err)
		for _, record := range records {
			for _, cell := range record {
				if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
					t.Errorf("the CSV has the cell %q", cell)
				}
			}
		}
		book := openWorkbook(t, write(t, report.XLSX, r))
		formula, err := book.GetCellFormula("Write paths", "F5")
		check(t, err)
		value, err := book.GetCellValue("Write paths", "F5")
		check(t, err)
		if formula != "" || value != text {
			t.Errorf("the XLSX has the formula %q and the value %q for %q", formula, value, text)
		}
	}
}

func TestHTMLHoldsNoMarkupFromText(t *testing.T) {
	page := write(t, report.HTML, receipttest.Saying(`javascript:alert(1)"'></script><img src=x>`))
	if strings.Contains(page, "<img") || strings.Count(page, "</script>") != 2 {
		t.Error("text became markup")
	}
	for _, href := range regexp.MustCompile(`href="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		if !strings.HasPrefix(href[1], "./") && !strings.HasPrefix(href[1], "#") {
			t.Errorf("a link leads to %s", href[1])
		}
	}
}

func TestTextFitsEightyColumns(t *testing.T) {
	for _, r := range []*report.Receipt{receipttest.Sample(), receipttest.Saying(strings.Repeat("some words ", 30))} {
		for line := range strings.Lines(write(t, report.Text, r)) {
			// Advice is configuration to paste, and so is never wrapped.
			if utf8.RuneCountInString(line) > 81 && strings.TrimSpace(line) != strings.TrimSpace(r.Gaps[0].Advice) {
				t.Errorf("too long: %q", line)
			}
		}
	}
}

func TestAReceiptWithoutPathsVouchesForNothing(t *testing.T) {
	for _, format := range report.Formats {
		out := write(t, format, &report.Receipt{Version: report.Version})
		if format == report.XLSX {
			out = cellsOf(t, out)
		}
		if format != report.CSV && format != report.JSON && !strings.Contains(out, "vouches for nothing") {
			t.Errorf("%s does not say so", format)
		}
	}
}

func TestSecondsAreNeverRoundedUp(t *testing.T) {
	for seconds, want := range map[report.Seconds]string{
		0.25: "250 ms", 1: "1 s", 90: "90 s", 300: "5 min", 3599: "59.9 min", 5400: "1.5 h", 86400: "24 h", 3 * 86400: "3 days",
	} {
		if got := seconds.String(); got != want {
			t.Errorf("%v seconds are %q, want %q", float64(seconds), got, want)
		}
	}
}
