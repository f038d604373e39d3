package cases

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// labelled is a case's folder and its expect.json.
type labelled struct {
	dir         string
	About       string
	Want, Allow []string
	Paths       []struct {
		File, At string
		Verdict  []string
	}
	NeedsWholeProgram []string `json:"needs_whole_program"`
}

// eachCase runs check as the subtest GROUP/NAME of every case.
func eachCase(t *testing.T, check func(*testing.T, labelled)) {
	files, err := filepath.Glob("*/*/expect.json")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, file := range files {
		c := labelled{dir: filepath.Dir(file)}
		t.Run(filepath.ToSlash(c.dir), func(t *testing.T) {
			decoder := json.NewDecoder(bytes.NewReader(read(t, file)))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&c); err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			check(t, c)
		})
	}
}

// locate returns the one line of a case's file that holds text.
func (c labelled) locate(t *testing.T, file, text string) place {
	t.Helper()
	file = filepath.Join(c.dir, file)
	var places []place
	for i, line := range strings.Split(string(read(t, file)), "\n") {
		if strings.Contains(line, text) {
			places = append(places, place{file, i + 1})
		}
	}
	if len(places) != 1 {
		t.Fatalf("%s: %q stands on %d lines, want one", file, text, len(places))
	}
	return places[0]
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
