package observe

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/idemlint/idemlint/internal/sheet"
)

// The limits of a worksheet.
const (
	maxFileBytes     = 64 << 20
	maxUnpackedBytes = 128 << 20
	maxRows          = 100_000
	maxColumns       = 500
	maxCellRunes     = 10_000
	// maxTitleRows is how many rows may stand above the header.
	maxTitleRows = 100
)

// row is what is read of one row of a worksheet.
type row struct {
	// place names the row as its spreadsheet does: "row 7".
	place                      string
	id, guard, handler, effect string
	// Statement's date is still as the cell spells it.
	Statement
}

var errNoHeader = fmt.Errorf("no header row has the columns %q and %q, which idemlint receipt writes", sheet.PathID, sheet.Observed)

func readWorksheet(name string) ([]row, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(content) > maxFileBytes:
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", maxFileBytes>>20)
	case len(content) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return readXLSX(content)
	case bytes.HasPrefix(content, []byte("\xD0\xCF\x11\xE0")):
		return nil, errors.New("this is an old .xls workbook, or one with a password; save it as .xlsx with no password")
	}
	return readCSV(content)
}

// layout says in which column each header stands.
type layout map[string]int

// spellings maps the letters of a header cell to the column that it names.
func spellings() map[string]string {
	names := map[string]string{"observed": sheet.Observed, "observation": sheet.Observed, "observedon": sheet.ObservedOn}
	for _, header := range []string{sheet.PathID, sheet.GuardID, sheet.Handler, sheet.Effect, sheet.Observed, sheet.ObservedBy, sheet.ObservedOn} {
		names[letters(header)] = header
	}
	return names
}

func letters(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell)
}

// readHeader returns nil for a row that is not the header.
func readHeader(cells []string) (layout, error) {
	const longestHeader = 100
	names, found := spellings(), layout{}
	var twice string
	for i, cell := range cells {
		if len(cell) > longestHeader {
			continue
		}
		if header, ok := names[letters(cell)]; ok {
			if _, seen := found[header]; seen {
				twice = header
			}
			found[header] = i
		}
	}
	_, hasID := found[sheet.PathID]
	_, hasObserved := found[sheet.Observed]
	switch {
	case hasID && hasObserved && twice != "":
		return nil, fmt.Errorf("two columns stand for %q", twice)
	case hasID && hasObserved:
		return found, nil
	case hasID && len(found) > 1:
		return nil, fmt.Errorf("the header lacks the column %q", sheet.Observed)
	case hasObserved && len(found) > 1:
		return nil, fmt.Errorf("the header lacks the column %q", sheet.PathID)
	}
	return nil, nil
}

// table collects the rows below a header.
type table struct {
	layout layout
	rows   []row
}

// formulaErrors are what is left of text that a spreadsheet took for a formula.
var formulaErrors = []string{"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}

func (t *table) add(place string, cells []string) error {
	if len(cells) > maxColumns {
		return fmt.Errorf("%s has more than the limit of %d columns", place, maxColumns)
	}
	var err error
	cell := func(header string) string {
		i, ok := t.layout[header]
		if !ok || i >= len(cells) {
			return ""
		}
		if len(cells[i]) > 4*maxCellRunes || utf8.RuneCountInString(cells[i]) > maxCellRunes {
			err = fmt.Errorf("%s: the cell under %q is longer than the limit of %d characters", place, header, maxCellRunes)
			return ""
		}
		return tidy(sheet.Unquote(tidy(cells[i])))
	}
	r := row{
		place: place, id: strings.TrimPrefix(cell(sheet.PathID), "'"), guard: strings.ToLower(cell(sheet.GuardID)),
		handler: cell(sheet.Handler), effect: cell(sheet.Effect),
		Text: cell(sheet.Observed), By: cell(sheet.ObservedBy), On: cell(sheet.ObservedOn),
	}
	if strings.EqualFold(strings.Join(strings.Fields(r.Text), " "), sheet.NotObserved) {
		r.Text = ""
	}
	switch {
	case err != nil:
		return err
	case r.id == "" && r.Statement == Statement{}, letters(r.id) == letters(sheet.PathID): // blank, or the header again
		return nil
	case slices.Contains(formulaErrors, r.Text):
		return fmt.Errorf("%s: the observation is %s, so the spreadsheet took it for a formula; type it again after an apostrophe", place, r.Text)
	case r.guard != "" && !strings.HasPrefix(r.guard, "guard-"):
		return fmt.Errorf("%s: %q under %q is not one; have the row's cells shifted?", place, r.guard, sheet.GuardID)
	case len(t.rows) == maxRows:
		return fmt.Errorf("it has more than the limit of %d rows", maxRows)
	}
	t.rows = append(t.rows, r)
	return nil
}
