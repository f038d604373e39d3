package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/idemlint/idemlint/internal/sheet"
)

func writeJSON(w io.Writer, r *Receipt) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(r); err != nil {
		return err
	}
	// JSON escapes only the ASCII control characters, and terminals obey others too.
	_, err := io.WriteString(w, sheet.Plain(encoded.String()))
	return err
}

// ReadJSON reads a receipt that was written as [JSON].
func ReadJSON(from io.Reader) (*Receipt, error) {
	content, err := io.ReadAll(sheet.Decode(from))
	if err != nil {
		return nil, err
	}
	// The version comes first: the rest of another version need not fit this model.
	var head struct{ Version int }
	switch err := json.Unmarshal(content, &head); {
	case len(bytes.TrimSpace(content)) == 0:
		return nil, errors.New("not a JSON receipt: the file is empty")
	case err != nil:
		return nil, fmt.Errorf("not a JSON receipt: %w", err)
	case head.Version == 0:
		return nil, errors.New("not a JSON receipt: it has no version")
	case head.Version != Version:
		return nil, fmt.Errorf("the receipt has version %d, and this idemlint reads version %d", head.Version, Version)
	}
	var r Receipt
	if err := json.Unmarshal(content, &r); err != nil {
		return nil, fmt.Errorf("not a JSON receipt: %w", err)
	}
	if r.Paths == nil {
		return nil, errors.New("not a JSON receipt: it has no list of paths")
	}
	for i := range r.Paths {
		if p := &r.Paths[i]; p.ID == "" || p.Verdict.Rank() < 0 {
			return nil, fmt.Errorf("path %d of the receipt lacks an id or a known verdict", i+1)
		}
	}
	return &r, nil
}
