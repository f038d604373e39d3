package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// Format is a way to write a receipt.
type Format string

const (
	Text     Format = "text"
	Markdown Format = "md"
	CSV      Format = "csv"
	XLSX     Format = "xlsx"
	HTML     Format = "html"
	JSON     Format = "json"
)

// Formats lists every format.
var Formats = []Format{Text, Markdown, CSV, XLSX, HTML, JSON}

const formatNames = "text, md, csv, xlsx, html or json"

// ParseFormat returns the format with the name.
func ParseFormat(name string) (Format, error) {
	if !slices.Contains(Formats, Format(name)) {
		return "", unknownFormat(name)
	}
	return Format(name), nil
}

func unknownFormat(name string) error {
	return fmt.Errorf("unknown receipt format %q; use %s", name, formatNames)
}

// FormatOf returns the format that a file's extension stands for.
func FormatOf(file string) (Format, error) {
	switch extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(file), ".")); extension {
	case "txt":
		return Text, nil
	case "markdown":
		return Markdown, nil
	case "htm":
		return HTML, nil
	default:
		if format, err := ParseFormat(extension); err == nil {
			return format, nil
		}
	}
	return "", fmt.Errorf("the name %q does not say which format to write; end it in .txt, .md, .csv, .xlsx, .html or .json", file)
}

// Write writes the receipt. [Text] is coloured and fitted to the window where w is a terminal.
func Write(w io.Writer, format Format, r *Receipt) error {
	// The buffer keeps the first error of a write until Flush.
	buffer := bufio.NewWriterSize(w, 64<<10)
	var err error
	switch format {
	case Text:
		writeText(newTerminal(buffer, w), r)
	case Markdown:
		writeMarkdown(buffer, r)
	case CSV:
		err = writeCSV(buffer, r)
	case XLSX:
		err = writeXLSX(buffer, r)
	case HTML:
		err = writeHTML(buffer, r)
	case JSON:
		err = writeJSON(buffer, r)
	default:
		err = unknownFormat(string(format))
	}
	if err != nil {
		return err
	}
	return buffer.Flush()
}
