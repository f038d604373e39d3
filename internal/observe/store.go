// Package observe keeps the receipt's fourth column: what people saw after a replay.
//
// [Import] takes a filled worksheet into the observations file, and [Load] reads that file.
package observe

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/idemlint/idemlint/internal/sheet"
	"github.com/idemlint/idemlint/internal/yamlfile"
	"github.com/idemlint/idemlint/report"
)

// FileName is the observations file's name in the module or workspace root.
const FileName = ".idemlint-observations.yaml"

const (
	version = 1
	heading = "# What was seen after the last replay, by write path. Kept by \"idemlint observe\"; commit it.\n"
)

// Store holds the observations by path id. The nil Store is empty.
type Store map[string]Record

// Record is all that was observed on one path.
type Record struct {
	// Path describes the path, for readers of the file and for when the path is gone.
	Path        string `yaml:"path"`
	Observation `yaml:",inline"`
	// Earlier are the observations that this one replaced, newest first.
	Earlier []Observation `yaml:"earlier,omitempty"`
}

// Observation is a statement, with the id of the guard that it was made about.
type Observation struct {
	Statement `yaml:",inline"`
	Guard     string `yaml:"guard"`
}

// Statement is what a person fills in.
type Statement struct {
	Text string `yaml:"observed"`
	By   string `yaml:"by,omitempty"`
	On   string `yaml:"date,omitempty"`
}

type storeFile struct {
	Version      int   `yaml:"version"`
	Observations Store `yaml:"observations"`
}

// MarshalYAML sorts the ids as plain text, where the library would compare the numbers within them.
func (s Store) MarshalYAML() (any, error) {
	mapping := &yaml.Node{Kind: yaml.MappingNode}
	for _, id := range slices.Sorted(maps.Keys(s)) {
		var key, value yaml.Node
		if err := errors.Join(key.Encode(id), value.Encode(s[id])); err != nil {
			return nil, err
		}
		mapping.Content = append(mapping.Content, &key, &value)
	}
	return mapping, nil
}

// maxStoreBytes leaves room for the largest worksheet, with what is stored about each path.
const maxStoreBytes = 4 * maxFileBytes

// Load reads the observations file in root. There need not be one.
func Load(root string) (Store, error) {
	name := filepath.Join(root, FileName)
	content, err := yamlfile.Content(name, maxStoreBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return Store{}, nil
	}
	if err != nil {
		return nil, err
	}
	store, err := parseStore(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return store, nil
}

func parseStore(content []byte) (Store, error) {
	var head struct{ Version int }
	if err := yaml.Unmarshal(content, &head); err != nil {
		return nil, err
	}
	if head.Version == 0 {
		return nil, fmt.Errorf("the line \"version: %d\" is missing", version)
	}
	if head.Version != version {
		return nil, fmt.Errorf("the file has version %d, and this idemlint reads version %d", head.Version, version)
	}
	// An unknown key would be dropped by the next write, so it is an error.
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	var file storeFile
	if err := decoder.Decode(&file); err != nil {
		return nil, err
	}
	store := Store{}
	for _, id := range slices.Sorted(maps.Keys(file.Observations)) {
		record := file.Observations[id]
		record.Text, record.By = tidy(record.Text), tidy(record.By)
		if record.Text == "" {
			return nil, fmt.Errorf("path %q has no text under \"observed\"", id)
		}
		if _, err := time.Parse(time.DateOnly, record.On); record.On != "" && err != nil {
			return nil, fmt.Errorf("path %q has the date %q; write it as YYYY-MM-DD", id, record.On)
		}
		store[id] = record
	}
	return store, nil
}

// tidy gives text the one form that survives every worksheet.
func tidy(text string) string { return strings.TrimSpace(sheet.Plain(lineFeeds(text))) }

func lineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Attach fills in the fourth column of the paths, and returns the observations that have no path.
func (s Store) Attach(paths []report.Path) []report.Orphan {
	unused := maps.Clone(s)
	for i := range paths {
		if record, ok := s[paths[i].ID]; ok {
			paths[i].Observed = new(record.reported(record.Guard != paths[i].GuardID))
			delete(unused, paths[i].ID)
		}
	}
	var orphans []report.Orphan
	for _, id := range slices.Sorted(maps.Keys(unused)) {
		orphans = append(orphans, report.Orphan{ID: id, Path: s[id].Path, Observed: s[id].reported(false)})
	}
	return orphans
}

func (s Statement) reported(stale bool) report.Observation {
	return report.Observation{Text: s.Text, By: s.By, On: s.On, Stale: stale}
}
