// Package config finds and reads .idemlint.yaml.
package config

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/writepath"
)

// FileName is the configuration's name in a module or workspace root.
const FileName = ".idemlint.yaml"

// Config is a project's configuration. Its zero value holds the defaults.
type Config struct {
	// Root is the folder that excluded paths, the baseline and the observations are relative to.
	Root string
	// File is the file that was read, or empty if there is none.
	File string
	// FirstParty are further modules whose code is followed.
	FirstParty []string

	settings settings
}

// Options returns what the configuration adds to the analysis.
func (c *Config) Options() (writepath.Options, error) {
	s := c.settings
	libraries, err := catalog.New(s.Libraries...)
	if err != nil {
		return writepath.Options{}, fmt.Errorf("%s: %w", c.File, err)
	}
	opts := writepath.Options{
		Catalog:       libraries,
		Windows:       make(map[string]time.Duration, len(s.Windows)),
		ReplayHorizon: time.Duration(s.ReplayHorizon),
		KeyFields:     s.KeyFields,
	}
	for name, window := range s.Windows {
		opts.Windows[name] = time.Duration(window)
	}
	for _, m := range s.Replays {
		opts.Manifests = append(opts.Manifests, writepath.Manifest(m))
	}
	return opts, nil
}

// UnusedWindows reports the configured windows that apply to none of a whole program's entries.
// A misspelt name would leave a shorter default in force, and a guard would seem to outlive it.
func (c *Config) UnusedWindows(entries []writepath.Entry) []writepath.Note {
	var notes []writepath.Note
	for _, name := range slices.Sorted(maps.Keys(c.settings.Windows)) {
		is := func(other string) bool { return strings.EqualFold(name, other) }
		names := func(e writepath.Entry) bool { return is(e.Name) || is(e.Label) || is(e.Source) }
		if !slices.Contains(catalog.EntryKinds, catalog.EntryKind(strings.ToLower(name))) && !slices.ContainsFunc(entries, names) {
			notes = append(notes, writepath.Note{Text: fmt.Sprintf("the window %q names no entry, label, source or kind; the receipt shows them", name)})
		}
	}
	return notes
}

// Digest identifies the settings. Comments, layout and the file's place do not change it.
func (c *Config) Digest() string {
	encoded, err := json.Marshal(c.settings)
	if err != nil {
		panic(err) // settings hold nothing that JSON lacks
	}
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:8])
}

// Enabled reports whether the rule's findings are wanted.
func (c *Config) Enabled(rule string) bool {
	on, set := c.settings.Rules[ruleName(rule)]
	return on || !set
}

// Excludes reports whether a pattern under "exclude" matches the file or a folder above it.
func (c *Config) Excludes(file string) bool {
	name, err := filepath.Rel(c.Root, file)
	if err != nil {
		return false
	}
	for _, pattern := range c.settings.Exclude {
		if doublestar.MatchUnvalidated(string(pattern)+"{,/**}", filepath.ToSlash(name)) {
			return true
		}
	}
	return false
}
