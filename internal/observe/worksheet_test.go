package observe_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/idemlint/idemlint/report"
)

var sentTwice = report.Observation{Text: "Sent twice; sorry", By: "Zoë", On: "2026-10-23"}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	const row = email + ",Sent twice; sorry,Zoë,2026-10-23,guard-none\n"
	tabs := strings.ReplaceAll(header+row, ",", "\t")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabs)
	check(t, err)
	for name, worksheet := range map[string]string{
		"plain":           header + row,
		"byte order mark": "\uFEFF" + header + row,
		"CRLF":            strings.ReplaceAll(header+row, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(header+row, "\n", "\r"),
		"tabs":            tabs,
		"UTF-16":          utf16,
		"semicolons":      "sep=;\nPath id;Observed;Observed by;Observed on\n" + email + ";\"Sent twice; sorry\";Zoë;23.10.2026\n",
		"title":           "The \"big\" replay, October\n,,,,\n\n" + header + row,
		"letter case":     strings.ToUpper(header+email) + ",Sent twice; sorry,Zoë,10/23/2026,GUARD-NONE\n",
		"other columns":   "Team,observed_on,observed_by,observed,path_id\nMail,23 Oct 2026 09:30, Zoë ,Sent twice; sorry," + email,
		"other rows":      header + ",,,,\nTotal,,,,\n" + row + header + row + credit + ",not observed\n,,Signed: Zoë,,\n",
	} {
		t.Run(name, func(t *testing.T) {
			a := newAudit(t)
			a.take(worksheet)
			a.expect(email, sentTwice)
			if store := a.store(); len(store) != 1 {
				t.Errorf("stored %+v", store)
			}
		})
	}
}

func TestCSVThatIsRefused(t *testing.T) {
	const good = header + credit + ",None,,,\n"
	for cause, worksheet := range map[string]string{
		"is empty":                            "",
		"no header row":                       "a,b\n1,2\n",
		`lacks the column "Path id"`:          "Observed,Observed by\nNone,Ada\n",
		`lacks the column "What we observed`:  "Path id,Guard id\n",
		"two columns":                         "Path id,Observed,Observation\n",
		"CSV UTF-8":                           good + email + ",Zo\xeb,,,\n",
		".xls workbook":                       "\xD0\xCF\x11\xE0\xA1\xB1",
		"row 3 (line 3 of the file)":          good + email + ",\"Sent twice,,,\n",
		"row 3 has 6 cells":                   good + email + ",Sent twice, sorry,Ada,,guard-none\n",
		"cut off":                             good + email + ",Sent tw",
		"row 3 has an observation and no":     good + ",Sent twice,,,\n",
		"row 2 and row 3 say different":       good + credit + ",Two,,,\n",
		`no write path has the id "1.23E+11"`: good + "1.23E+11,None,,,guard-none\n",
		"another module's worksheet":          header + "aaaaaaaaaaaa,None,,,guard-none\n",
		"may be 2026-03-04 or 2026-04-03":     good + email + ",None,,3/4/2026,\n",
		`"soon" is not a date`:                good + email + ",None,,soon,\n",
		"took it for a formula":               good + email + ",#NAME?,,,\n",
		"cells shifted":                       good + email + ",None,,,email\n",
		"limit of 10000 characters":           good + email + "," + strings.Repeat("é", 10_001) + ",,,\n",
		"limit of 500 columns":                good + strings.Repeat(",", 500) + "\n",
		"limit of 100000 rows":                good + strings.Repeat("x\n", 100_000),
		"limit of 64 MiB":                     good + strings.Repeat("\n", 64<<20),
	} {
		t.Run(cause, func(t *testing.T) { newAudit(t).refuses(worksheet, cause) })
	}
}

func TestADateThatASpreadsheetRespelledStaysTheSame(t *testing.T) {
	a := newAudit(t)
	a.take(header + email + ",None,,2026-04-03,\n")
	if taken := a.take(header + email + ",None,,3/4/2026,\n"); taken.Unchanged != 1 {
		t.Error(taken)
	}
}

// edited returns the exported workbook after an edit. The email's path is in row 5.
func (a *audit) edited(edit func(book *excelize.File, tab string) []error) string {
	book, err := excelize.OpenReader(strings.NewReader(a.export(report.XLSX)))
	check(a.t, err)
	defer book.Close()
	tab := book.GetSheetName(0)
	check(a.t, book.SetSheetRow(tab, "F5", &[]string{sentTwice.Text, sentTwice.By, sentTwice.On}))
	for _, err := range edit(book, tab) {
		check(a.t, err)
	}
	saved, err := book.WriteToBuffer()
	check(a.t, err)
	return saved.String()
}

func TestXLSXAsPeopleEditIt(t *testing.T) {
	for name, edit := range map[string]func(*excelize.File, string) []error{
		"hidden": func(book *excelize.File, tab string) []error {
			return []error{book.SetRowVisible(tab, 5, false), book.SetColVisible(tab, "A", false)}
		},
		"inserted and removed": func(book *excelize.File, tab string) []error {
			return []error{book.RemoveCol(tab, "C"), book.InsertCols(tab, "A", 2), book.InsertRows(tab, 5, 3), book.InsertRows(tab, 1, 2)}
		},
		"renamed and moved": func(book *excelize.File, tab string) []error {
			return []error{book.MoveSheet("Summary", tab), book.SetSheetName(tab, "Audit")}
		},
		"a real date": func(book *excelize.File, tab string) []error {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("dd mmm")})
			return []error{err, book.SetCellValue(tab, "H5", time.Date(2026, 10, 23, 9, 30, 0, 0, time.UTC)), book.SetCellStyle(tab, "H5", "H5", style)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAudit(t)
			a.take(a.edited(edit))
			a.expect(email, sentTwice)
		})
	}
}

// repacked returns the workbook with its first sheet rewritten.
func repacked(t *testing.T, workbook string, rewrite func(w io.Writer, sheet []byte)) string {
	archive, err := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	check(t, err)
	var out bytes.Buffer
	packer := zip.NewWriter(&out)
	for _, part := range archive.File {
		if part.Name != "xl/worksheets/sheet1.xml" {
			check(t, packer.Copy(part))
			continue
		}
		content, err := fs.ReadFile(archive, part.Name)
		check(t, err)
		w, err := packer.Create(part.Name)
		check(t, err)
		rewrite(w, content)
	}
	check(t, packer.Close())
	return out.String()
}

func TestXLSXThatIsRefused(t *testing.T) {
	a := newAudit(t)
	good := a.edited(func(*excelize.File, string) []error { return nil })
	a.refuses(good[:len(good)/2], "damaged")
	a.refuses(repacked(t, good, func(w io.Writer, sheet []byte) { w.Write(sheet[:len(sheet)*3/4]) }), "damaged")
	a.refuses(repacked(t, good, func(w io.Writer, _ []byte) {
		for range 129 {
			w.Write(make([]byte, 1<<20))
		}
	}), "limit of 128 MiB")
	a.refuses(a.edited(func(book *excelize.File, tab string) []error { return []error{book.RemoveRow(tab, 3)} }), "no header row")
	a.refuses(a.edited(func(book *excelize.File, tab string) []error { return []error{book.SetCellStr(tab, "XFD4", "far")} }), "limit of 500 columns")
}
