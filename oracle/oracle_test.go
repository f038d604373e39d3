package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/oracle/analyser"
	"github.com/idemlint/idemlint/oracle/compare"
	"github.com/idemlint/idemlint/oracle/generate"
)

const (
	sampleSize    = 500
	rewrittenSize = 50
)

// shared holds the analyser as it is, and a cache that lets the tests run the sample only once.
var shared = oracle{seed: 1, groups: 8, progress: io.Discard}

func TestMain(m *testing.M) {
	var err error
	if shared.cache, err = os.MkdirTemp("", "oracle-test"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(shared.cache)
	if err := shared.prepare(); err != nil {
		log.Panic(err)
	}
	m.Run()
}

func oracleFor(t *testing.T, tool string) *oracle {
	t.Setenv("IDEMLINT_CACHE", t.TempDir())
	o := shared
	o.tool, o.out = tool, t.Output()
	return &o
}

func TestSample(t *testing.T) {
	if err := oracleFor(t, shared.tool).check("sample", generate.Sample(shared.seed, sampleSize)); err != nil {
		t.Error(err)
	}
}

func TestRewrites(t *testing.T) {
	if err := oracleFor(t, shared.tool).checkRewrites(rewrittenSize); err != nil {
		t.Error(err)
	}
}

func score(t *testing.T, tool string) *compare.Score {
	t.Helper()
	cases, _, err := oracleFor(t, tool).examine("sample", generate.Sample(shared.seed, sampleSize))
	if err != nil {
		t.Fatal(err)
	}
	return compare.Judge(cases)
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	sound := score(t, shared.tool)
	for _, fault := range plantedFaults {
		t.Run(fault.name, func(t *testing.T) {
			tool, err := buildWithEdit(t.TempDir(), fault.file, fault.old, fault.new)
			if err != nil {
				t.Fatal(err)
			}
			broken := score(t, tool)
			t.Logf("%d disagreements with the fault, %d without", len(broken.Disagreements), len(sound.Disagreements))
			if broken.Passes() || len(broken.Disagreements) <= len(sound.Disagreements) {
				t.Error("the oracle does not notice")
			}
		})
	}
}

// buildWithEdit builds the analyser as if the file had the edit. The file itself is not touched.
func buildWithEdit(dir, file, old, new string) (string, error) {
	root, err := analyser.Root()
	if err != nil {
		return "", err
	}
	original := filepath.Join(root, file)
	code, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	if strings.Count(string(code), old) != 1 {
		return "", errors.New(file + " must hold this text exactly once: " + old)
	}
	edited, overlay := filepath.Join(dir, "edited.go"), filepath.Join(dir, "overlay.json")
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {original: edited}})
	err = errors.Join(err,
		os.WriteFile(edited, []byte(strings.Replace(string(code), old, new, 1)), 0o644),
		os.WriteFile(overlay, replacements, 0o644))
	if err != nil {
		return "", err
	}
	return analyser.Build(dir, "-overlay", overlay)
}

func TestCallingEverythingIdempotentIsCaught(t *testing.T) {
	const script = `#!/bin/sh
"$REAL_TOOL" "$@" | sed -E 's/"verdict": *"[a-z-]+"/"verdict": "idempotent"/g'
`
	t.Setenv("REAL_TOOL", shared.tool)
	wrapper := filepath.Join(t.TempDir(), "flatterer")
	if err := os.WriteFile(wrapper, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	s := score(t, wrapper)
	if faulty := s.Handlers - s.Survivors; s.Passes() || s.WronglyIdempotent != faulty {
		t.Errorf("%d handlers are found wrongly idempotent, want all %d that fail a run", s.WronglyIdempotent, faulty)
	}
}
