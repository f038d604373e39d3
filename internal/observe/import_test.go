package observe_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/observe"
	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/receipttest"
	"github.com/idemlint/idemlint/report"
)

const (
	header = "Path id,What we observed after the last replay,Observed by,Observed on (YYYY-MM-DD),Guard id\n"
	email  = receipttest.Email
	credit = receipttest.Credit
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// audit is the sample service, with an observations file of its own.
type audit struct {
	t    testing.TB
	root string
	in   receipt.Input
}

func newAudit(t testing.TB) *audit { return &audit{t, t.TempDir(), receipttest.Input()} }

func (a *audit) store() observe.Store {
	store, err := observe.Load(a.root)
	check(a.t, err)
	return store
}

func (a *audit) receipt() *report.Receipt {
	a.in.Observations = a.store()
	return receipt.Build(a.in)
}

func (a *audit) export(format report.Format) string {
	var out bytes.Buffer
	check(a.t, report.Write(&out, format, a.receipt()))
	return out.String()
}

func (a *audit) try(worksheet string) (observe.Taken, error) {
	name := filepath.Join(a.t.TempDir(), "worksheet")
	check(a.t, os.WriteFile(name, []byte(worksheet), 0o666))
	return observe.Import(name, a.root, a.receipt())
}

func (a *audit) take(worksheet string) observe.Taken {
	a.t.Helper()
	taken, err := a.try(worksheet)
	check(a.t, err)
	return taken
}

func (a *audit) file() string {
	content, err := os.ReadFile(filepath.Join(a.root, observe.FileName))
	if !errors.Is(err, fs.ErrNotExist) {
		check(a.t, err)
	}
	return string(content)
}

func (a *audit) expect(id string, want report.Observation) {
	a.t.Helper()
	path, err := receipt.Find(a.receipt(), id)
	check(a.t, err)
	if path.Observed == nil || *path.Observed != want {
		a.t.Errorf("the observation is %+v, want %+v", path.Observed, want)
	}
}

// refuses checks that the worksheet is refused for the cause, and that nothing is stored.
func (a *audit) refuses(worksheet, cause string) {
	a.t.Helper()
	before := a.file()
	if _, err := a.try(worksheet); err == nil || !strings.Contains(err.Error(), cause) {
		a.t.Errorf("the error is %v, want %q", err, cause)
	}
	if a.file() != before {
		a.t.Errorf("the file changed to\n%s", a.file())
	}
}

func TestTheStoredFile(t *testing.T) {
	a := newAudit(t)
	a.take(header + email + ",Sent twice,Ada,2026-10-03,guard-none\n")
	taken := a.take(header + email + ",\"None.\nSee the log.\",,,\n")
	want := `# What was seen after the last replay, by write path. Kept by "idemlint observe"; commit it.
version: 1
observations:
  b2e9f0c1d3a4:
    path: billing.(*Worker).Capture → email
    observed: |-
      None.
      See the log.
    guard: guard-none
    earlier:
      - observed: Sent twice
        by: Ada
        date: "2026-10-03"
        guard: guard-none
`
	if a.file() != want || !strings.HasPrefix(taken.String(), "Observations: 0 new, 1 updated, 0 unchanged.") {
		t.Errorf("%s\n%s", taken, a.file())
	}
}

func TestAnUnfilledWorksheetStoresNothing(t *testing.T) {
	a := newAudit(t)
	for _, format := range []report.Format{report.CSV, report.XLSX} {
		if taken := a.take(a.export(format)); a.file() != "" || !strings.Contains(taken.String(), "holds no observations") {
			t.Errorf("%s: %s%s", format, taken, a.file())
		}
	}
}

func FuzzExportAndImportChangeNothing(f *testing.F) {
	for _, text := range []string{
		"0", "=1+1", "'=1+1", "''=1", "'quoted'", "- one\n- two", "@ada", "a,b;c\t\"d\"", "_x0041_ _x005F_x0041_", "<b>&amp;</b>",
		"a\x1b[31mb", "null", "# no comment", "Zoë 重复 🙂", "one\r\n\r\n  two", "' =1", "a\u2028b", "1e5",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a := newAudit(t)
		cell := `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		row := "," + cell + "," + cell + ",2026-01-02,guard-0ld\n"
		if taken, err := a.try(header + receipttest.Refund + row + receipttest.Gone + row); err != nil || taken.Added == 0 {
			t.Skip("the text is no observation")
		}
		before := a.file()
		for _, format := range []report.Format{report.CSV, report.XLSX} {
			if taken := a.take(a.export(format)); taken.Unchanged == 0 || taken.Notes != nil || a.file() != before {
				t.Errorf("%s: %s%s\nwas\n%s", format, taken, a.file(), before)
			}
		}
	})
}

func TestABlankCellErasesNothing(t *testing.T) {
	a := newAudit(t)
	a.take(header + email + ",Sent twice,Ada,2026-10-03,\n" + credit + ",None,,,\n")
	a.take(header + email + ",,,,\n" + credit + ",Not  Observed,,,\n")
	a.take(header + email + ",Sent twice,,,\n" + credit + ",,Sam,,\n")
	a.expect(email, report.Observation{Text: "Sent twice", By: "Ada", On: "2026-10-03"})
	a.expect(credit, report.Observation{Text: "None", By: "Sam"})
}

func TestAnOldWorksheetUndoesNothing(t *testing.T) {
	a := newAudit(t)
	a.take(header + email + ",Sent twice,Ada,2026-10-03,\n")
	old := a.export(report.XLSX)
	a.take(header + email + ",None,Sam,2026-11-01,\n")
	if taken := a.take(old); !strings.Contains(taken.String(), "a later observation has replaced this one") {
		t.Error(taken)
	}
	a.expect(email, report.Observation{Text: "None", By: "Sam", On: "2026-11-01"})
}

func TestStaleUntilObservedAgain(t *testing.T) {
	a := newAudit(t)
	if taken := a.take(header + email + ",None,Ada,2026-10-03,guard-0ld\n"); !strings.Contains(taken.String(), "stale") {
		t.Errorf("a worksheet made before the guard changed gives %s", taken)
	}
	a.take(header + email + ",None,Ada L.,2026-10-03,guard-none\n")
	a.expect(email, report.Observation{Text: "None", By: "Ada L.", On: "2026-10-03", Stale: true})
	a.take(header + email + ",None,Ada L.,2026-11-01,guard-none\n")
	a.expect(email, report.Observation{Text: "None", By: "Ada L.", On: "2026-11-01"})
}

func TestAPathThatWentWhileTheWorksheetWasOut(t *testing.T) {
	a := newAudit(t)
	worksheet := strings.Replace(a.export(report.CSV), "not observed", "Two charges", 1)
	a.in.Analysis.Paths = a.in.Analysis.Paths[:5]
	a.take(worksheet)
	want := report.Orphan{ID: receipttest.Charge, Path: "billing.(*Worker).Capture → Stripe payment", Observed: report.Observation{Text: "Two charges"}}
	if got := a.receipt().Orphans; len(got) != 1 || got[0] != want {
		t.Errorf("the orphans are %+v", got)
	}
}

func TestAReaderOfTheOldFileNeverSeesHalfAWrite(t *testing.T) {
	a := newAudit(t)
	a.take(header + email + ",Sent twice,,,\n")
	before, link := a.file(), filepath.Join(t.TempDir(), "old")
	check(t, os.Link(filepath.Join(a.root, observe.FileName), link))
	a.take(header + email + ",None,,,\n")
	old, err := os.ReadFile(link)
	check(t, err)
	if string(old) != before && runtime.GOOS != "windows" {
		t.Error("the file was written in place")
	}
}

func TestABrokenFileIsRefusedAndLeftAlone(t *testing.T) {
	for content, cause := range map[string]string{
		"version: 2\nother: 1\n": "has version 2",
		"observations: {}\n":     `"version: 1" is missing`,
		"version: 1\nobservations:\n  a: {observed: x, colour: red}\n": "line 3",
		"version: 1\nobservations:\n  a: {observed: x, date: May}\n":   "YYYY-MM-DD",
		"version: 1\nobservations:\n  a: {by: Ada}\n":                  "no text",
		"version: 1\nobservations:\n<<<<<<< HEAD\n  a: {}\n=======\n":  "line ",
	} {
		a := newAudit(t)
		check(t, os.WriteFile(filepath.Join(a.root, observe.FileName), []byte(content), 0o666))
		worksheet := filepath.Join(a.root, "worksheet.csv")
		check(t, os.WriteFile(worksheet, []byte(header+email+",None,,,\n"), 0o666))
		if _, err := observe.Import(worksheet, a.root, receipttest.Sample()); err == nil || !strings.Contains(err.Error(), cause) || a.file() != content {
			t.Errorf("%q gives %v, want %q", content, err, cause)
		}
	}
}

func BenchmarkImport5000Paths(b *testing.B) {
	for _, format := range []report.Format{report.CSV, report.XLSX} {
		b.Run(string(format), func(b *testing.B) {
			a := newAudit(b)
			a.in = receipttest.LargeInput(5000)
			name, current := filepath.Join(a.root, "worksheet"), a.receipt()
			check(b, os.WriteFile(name, []byte(a.export(format)), 0o666))
			for b.Loop() {
				_, err := observe.Import(name, a.root, current)
				check(b, err)
			}
		})
	}
}

func FuzzImport(f *testing.F) {
	filled := newAudit(f)
	filled.take(header + email + ",Sent twice,Ada,2026-10-03,\n")
	for _, seed := range []string{
		filled.export(report.XLSX), header + email + ",Sent twice,Ada,3 Oct 2026,\n" + credit + ",\"None\r\nat all\",,10/23/26,guard-0ld",
		"\ufeffTitle\r\n" + strings.ReplaceAll(header+credit+",None,,,\n", ",", ";"), "\xff\xfeP\x00", "PK\x03\x04",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, worksheet string) {
		a := newAudit(t)
		taken, err := a.try(worksheet)
		if stored := len(a.store()); err != nil && (stored > 0 || !strings.Contains(err.Error(), "worksheet")) || err == nil && stored != taken.Added {
			t.Errorf("%d observations are stored after %v, %v", stored, taken, err)
		}
	})
}

// FuzzImportSheetXML gets past the checksums of the archive, at which FuzzImport stops.
func FuzzImportSheetXML(f *testing.F) {
	const part = "xl/worksheets/sheet1.xml"
	book := newAudit(f).export(report.XLSX)
	archive, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	check(f, err)
	text := func(cell string) string { return `<c t="inlineStr"><is><t>` + cell + `</t></is></c>` }
	f.Add(`<worksheet><sheetData><row r="1">` + text("Path id") + text("Observed") + text("Observed on") + `</row><row r="3">` +
		text(email) + `<c r="B3" t="s"><v>1</v></c><c r="C3" s="2"><v>46298</v></c></row></sheetData></worksheet>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		var changed bytes.Buffer
		w := zip.NewWriter(&changed)
		for _, file := range archive.File {
			if file.Name != part {
				check(t, w.Copy(file))
			}
		}
		content, err := w.CreateHeader(&zip.FileHeader{Name: part})
		check(t, err)
		_, err = content.Write([]byte(sheet))
		check(t, errors.Join(err, w.Close()))
		a := newAudit(t)
		if taken, err := a.try(changed.String()); len(a.store()) != taken.Added {
			t.Errorf("%d observations are stored after %v, %v", len(a.store()), taken, err)
		}
	})
}
