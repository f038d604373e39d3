package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// setUp returns a module, and a script in place of idemlint.
func setUp(t *testing.T, script string) (module, binary string) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"m/go.mod":     {Data: []byte("module m\n")},
		"m/app/app.go": {Data: []byte("package app\n\nimport _ \"m/lib\"\nimport _ \"errors\"\n")},
		"m/lib/lib.go": {Data: []byte("package lib\n")},
		"tool":         {Data: []byte("#!/bin/sh\n" + script), Mode: 0o777},
	})
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "m"), filepath.Join(dir, "tool")
}

func TestEachStateIsWhatItSays(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv("LOG", log)
	module, binary := setUp(t, `
echo $(test -d "$GOCACHE" && echo go) $(test -d "$IDEMLINT_CACHE" && echo own) $(grep -o 'Added[A-Za-z0-9]*' lib/lib.go) . >>"$LOG"
mkdir -p "$GOCACHE" "$IDEMLINT_CACHE"
exit 3`)
	var table strings.Builder
	if err := run(t.Context(), []string{"-idemlint", binary, "-tools=idemlint,list", "-runs=2", module}, &table, io.Discard); err != nil {
		t.Fatal(err)
	}
	want := ".\n.\ngo .\ngo .\ngo own AddedByMeasure1 .\n" + strings.Repeat("go own AddedByMeasure2 .\n", 3)
	if got, _ := os.ReadFile(log); string(got) != want {
		t.Errorf("the tool saw\n%s\nwant\n%s", got, want)
	}
	if lines := strings.Count(table.String(), "\n"); lines != 2+2*len(states) {
		t.Errorf("table:\n%s", &table)
	}
	if got, _ := os.ReadFile(filepath.Join(module, "lib", "lib.go")); string(got) != "package lib\n" {
		t.Errorf("the user's file became %q", got)
	}
}

func TestAFailedRunGivesNoFigure(t *testing.T) {
	module, binary := setUp(t, "echo broken >&2; exit 1")
	var table strings.Builder
	err := run(t.Context(), []string{"-idemlint", binary, "-tools=idemlint", module}, &table, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "broken") || strings.Contains(table.String(), "cold") {
		t.Errorf("got %v and\n%s", err, &table)
	}
	if err := run(t.Context(), []string{"-states=hot", module}, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), `"hot" is not one of`) {
		t.Errorf("an unknown state gives %v", err)
	}
}

func TestRatios(t *testing.T) {
	var table strings.Builder
	writeTable(&table, []row{
		{cold, "idemlint", sample{time.Second / 2, time.Second, 100e6}},
		{cold, "vet", sample{10 * time.Second, 15 * time.Second, 50e6}},
	})
	if want := "| cold | vet | 10.00 s | 15.00 s | 50 MB | 20.00 | 0.50 |\n"; !strings.HasSuffix(table.String(), want) {
		t.Errorf("table:\n%s", &table)
	}
}
