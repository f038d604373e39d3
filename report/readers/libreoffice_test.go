package readers

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/observe"
	"github.com/idemlint/idemlint/internal/receipttest"
	"github.com/idemlint/idemlint/report"
)

func TestWorksheetsComeBackFromLibreOffice(t *testing.T) {
	r := receipttest.Sample()
	want := map[string]observe.Statement{}
	for i, text := range []string{"=1+1", "- none; \"really\"\nZoë, 重复", "'=2", "@ada _x0041_", "+3 emails", "0"} {
		p := &r.Paths[i]
		p.Observed = &report.Observation{Text: text, By: "Ada", On: "2026-03-04"}
		want[p.ID] = observe.Statement{Text: text, By: "Ada", On: "2026-03-04"}
	}
	profile := "-env:UserInstallation=file://" + filepath.ToSlash(t.TempDir())
	// The options are the separator, the quote and the character set, where 76 is UTF-8.
	const commas, semicolons = "Text - txt - csv (StarCalc):44,34,76", "Text - txt - csv (StarCalc):59,34,76"
	for _, trip := range []struct {
		from report.Format
		to   string
	}{{report.XLSX, "xlsx"}, {report.XLSX, "csv:" + semicolons}, {report.CSV, "xlsx"}, {report.CSV, "csv:" + commas}} {
		extension, _, _ := strings.Cut(trip.to, ":")
		t.Run(string(trip.from)+" to "+extension, func(t *testing.T) {
			root := t.TempDir()
			args := []string{profile, "--headless", "--convert-to", trip.to, "--outdir", root}
			if trip.from == report.CSV {
				args = append(args, "--infilter="+commas)
			}
			run(t, "soffice", append(args, save(t, trip.from, r))...)
			saved := filepath.Join(root, "receipt."+extension)
			_, err := observe.Import(saved, root, r)
			check(t, err)
			store, err := observe.Load(root)
			check(t, err)
			got := map[string]observe.Statement{}
			for id, record := range store {
				if id != receipttest.Gone {
					got[id] = record.Statement
				}
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %q\nwant %q", got, want)
			}
		})
	}
}
