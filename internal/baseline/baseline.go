// Package baseline records a project's known findings, so that only new ones fail a run.
package baseline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/savefile"
	"github.com/idemlint/idemlint/internal/yamlfile"
)

// FileName is the baseline's name in the project's root.
const FileName = ".idemlint-baseline.yaml"

const (
	version = 1
	maxSize = 16 << 20
	header  = "# Known findings, which do not fail a run. Written by \"idemlint baseline\".\n"
)

// Baseline is a list of known findings. Its zero value knows none.
type Baseline struct {
	Version int     `yaml:"version"`
	Entries []Entry `yaml:"findings"`
}

// Entry describes one finding by what stays the same when lines move.
type Entry struct {
	Package string `yaml:"package"`
	Func    string `yaml:"func"`
	Rule    string `yaml:"rule"`
	Effect  string `yaml:"effect,omitempty"`
	// Code is the finding's line, with its spacing evened out.
	Code string `yaml:"code"`
}

// New returns the baseline that knows exactly these findings.
func New(findings []rule.Finding) *Baseline {
	b := &Baseline{Version: version, Entries: Describe(findings)}
	slices.SortFunc(b.Entries, func(d, e Entry) int {
		return cmp.Or(cmp.Compare(d.Package, e.Package), cmp.Compare(d.Func, e.Func), cmp.Compare(d.Rule, e.Rule),
			cmp.Compare(d.Effect, e.Effect), cmp.Compare(d.Code, e.Code))
	})
	return b
}

// Load reads the baseline in the project's root. A project needs none.
func Load(root string) (*Baseline, error) {
	b := &Baseline{}
	if err := yamlfile.Read(filepath.Join(root, FileName), maxSize, b); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return b, nil
}

// Validate refuses a baseline of another version.
func (b *Baseline) Validate() error {
	if b.Version != version {
		return fmt.Errorf("this idemlint reads baselines of version %d, not version %d", version, b.Version)
	}
	return nil
}

// Save replaces the baseline in the project's root.
func (b *Baseline) Save(root string) error {
	text := bytes.NewBufferString(header)
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(b), encoder.Close()); err != nil {
		return err
	}
	return savefile.Replace(filepath.Join(root, FileName), text.Bytes())
}

// Digest identifies the entries, for drivers that cache their results.
func (b *Baseline) Digest() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", b.Entries))
	return hex.EncodeToString(sum[:8])
}
