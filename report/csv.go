package report

import (
	"bufio"
	"encoding/csv"
	"errors"
	"strconv"

	"github.com/idemlint/idemlint/internal/sheet"
)

// writeCSV writes one table: the paths, and after them the observations that have no path.
func writeCSV(w *bufio.Writer, r *Receipt) error {
	w.WriteString("\uFEFF") // without it Excel does not read UTF-8
	out := csv.NewWriter(w)
	out.UseCRLF = true
	columns := r.columns()
	row := func(cell func(column) string) {
		record := make([]string, len(columns))
		for i, c := range columns {
			record[i] = sheet.Quote(sheet.Plain(cell(c)))
			// A spreadsheet would round an id such as 123e45678901.
			if c.header == sheet.PathID && looksNumeric(record[i]) {
				record[i] = "'" + record[i]
			}
		}
		out.Write(record) // its error is kept until Error
	}
	row(func(c column) string { return c.header })
	for i := range r.Paths {
		row(func(c column) string { return c.cell(&r.Paths[i]) })
	}
	for _, o := range r.Orphans {
		cells := map[string]string{
			sheet.PathID: o.ID, deliveredHeader: o.Path, statusHeader: "the path is gone",
			sheet.Observed: o.Observed.Text, sheet.ObservedBy: o.Observed.By, sheet.ObservedOn: o.Observed.On,
		}
		row(func(c column) string { return cells[c.header] })
	}
	out.Flush()
	return out.Error()
}

func looksNumeric(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil || errors.Is(err, strconv.ErrRange)
}
