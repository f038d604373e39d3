package observe

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/sheet"
)

func readCSV(content []byte) ([]row, error) {
	decoded, err := io.ReadAll(sheet.Decode(bytes.NewReader(content)))
	if err != nil || bytes.IndexByte(decoded, 0) >= 0 {
		return nil, errors.New("the file is neither XLSX nor UTF-8 text; save it as .xlsx or as \"CSV UTF-8\"")
	}
	text := lineFeeds(string(decoded))

	// The header is looked for line by line, since a title above it need not be valid CSV.
	offset, number := 0, 0
	for line := range strings.Lines(text) {
		if number++; number > maxTitleRows+1 {
			break
		}
		for _, separator := range ",;\t|" {
			cells, _ := newCSVReader(line[:min(len(line), maxHeaderBytes)], separator).Read()
			found, err := readHeader(cells)
			if err != nil {
				return nil, fmt.Errorf("row %d: %w", number, err)
			}
			if found != nil {
				return readRecords(text[offset+len(line):], separator, found, len(cells), number)
			}
		}
		offset += len(line)
	}
	return nil, errNoHeader
}

const maxHeaderBytes = 64 << 10

func newCSVReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t' // a tab is space, and would swallow empty cells
	return reader
}

// readRecords reads the text below a header of the given width, which stands in row headerRow.
func readRecords(text string, separator rune, found layout, width, headerRow int) ([]row, error) {
	reader, t := newCSVReader(text, separator), table{layout: found}
	for number := headerRow + 1; ; number++ {
		cells, err := reader.Read()
		if err == io.EOF {
			return t.rows, nil
		}
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("row %d (line %d of the file): %w", number, headerRow+malformed.StartLine, malformed.Err)
		}
		place := fmt.Sprintf("row %d", number)
		if len(cells) > width && slices.ContainsFunc(cells[width:], func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			return nil, fmt.Errorf("%s has %d cells and the header %d; put a cell that holds %q in double quotes", place, len(cells), width, separator)
		}
		if len(cells) > 1 && len(cells) < width && reader.InputOffset() == int64(len(text)) && !strings.HasSuffix(text, "\n") {
			return nil, fmt.Errorf("the file ends in the middle of %s; was it cut off?", place)
		}
		if err := t.add(place, cells); err != nil {
			return nil, err
		}
	}
}
