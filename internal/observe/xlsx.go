package observe

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/idemlint/idemlint/internal/sheet"
)

// readXLSX reads every sheet that has the header, so that rows may be dealt out among sheets.
func readXLSX(content []byte) ([]row, error) {
	if err := checkArchive(content); err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	if err != nil {
		return nil, damaged(err)
	}
	defer book.Close()
	var t table
	hasHeader := false
	for _, tab := range book.GetSheetList() {
		t.layout = nil
		if err := readSheet(book, tab, &t); err != nil {
			return nil, err
		}
		hasHeader = hasHeader || t.layout != nil
	}
	if !hasHeader {
		return nil, errNoHeader
	}
	return t.rows, nil
}

func damaged(err error) error { return fmt.Errorf("the workbook is damaged: %w", err) }

// checkArchive refuses a zip bomb before anything is unpacked; archive/zip holds each part to its stated
// size. It also refuses a sheet of broken XML, which excelize would read in part and without an error.
func checkArchive(content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return damaged(err)
	}
	var unpacked uint64
	isWorkbook := false
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, maxUnpackedBytes+1); unpacked > maxUnpackedBytes {
			return fmt.Errorf("unpacked, the workbook is larger than the limit of %d MiB", maxUnpackedBytes>>20)
		}
		isWorkbook = isWorkbook || strings.EqualFold(part.Name, "[Content_Types].xml")
	}
	if !isWorkbook {
		return errors.New("this is not an XLSX workbook; save an .ods or .numbers file as .xlsx or as CSV")
	}
	for _, part := range archive.File {
		if strings.HasPrefix(part.Name, "xl/worksheets/") && strings.HasSuffix(part.Name, ".xml") {
			if err := checkXML(part); err != nil {
				return damaged(fmt.Errorf("%q: %w", part.Name, err))
			}
		}
	}
	return nil
}

func checkXML(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if err := xml.NewDecoder(content).Decode(&struct{}{}); err != io.EOF {
		return err
	}
	return io.ErrUnexpectedEOF
}

// readSheet reads each row twice: as it is shown, and for a date as it is stored, since a day
// shown as 01/02/27 is stored as a number that has one meaning.
func readSheet(book *excelize.File, tab string, t *table) error {
	shown, shownErr := book.Rows(tab)
	stored, storedErr := book.Rows(tab)
	properties, propertiesErr := book.GetWorkbookProps()
	if err := errors.Join(shownErr, storedErr, propertiesErr); err != nil {
		return damaged(err)
	}
	from1904 := properties.Date1904 != nil && *properties.Date1904
	for number := 1; shown.Next() && stored.Next() && (t.layout != nil || number <= maxTitleRows+1); number++ {
		cells, shownErr := shown.Columns()
		raw, storedErr := stored.Columns(excelize.Options{RawCellValue: true})
		if err := errors.Join(shownErr, storedErr); err != nil {
			return damaged(err)
		}
		if len(cells) == 0 {
			continue
		}
		place := fmt.Sprintf("row %d of sheet %q", number, tab)
		if t.layout == nil {
			var err error
			if t.layout, err = readHeader(cells); err != nil {
				return fmt.Errorf("%s: %w", place, err)
			}
			continue
		}
		if i, ok := t.layout[sheet.ObservedOn]; ok && i < min(len(raw), len(cells)) && raw[i] != cells[i] {
			if serial, err := strconv.ParseFloat(raw[i], 64); err == nil {
				if day, err := excelize.ExcelDateToTime(serial, from1904); err == nil {
					cells[i] = day.Format(time.DateOnly)
				}
			}
		}
		if err := t.add(place, cells); err != nil {
			return err
		}
	}
	if err := errors.Join(shown.Close(), stored.Close()); err != nil {
		return damaged(err)
	}
	return nil
}
