package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheModuleIsSoundAndOfTheSizeAsked(t *testing.T) {
	dir := t.TempDir()
	if err := generate(dir, plan(4, 7)); err != nil {
		t.Fatal(err)
	}
	vet := exec.Command("go", "vet", "./...")
	vet.Dir = dir
	if out, err := vet.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "service*", "service.go"))
	routes := 0
	for _, name := range files {
		text, _ := os.ReadFile(name)
		routes += strings.Count(string(text), "mux.HandleFunc(")
	}
	if len(files) != 4 || routes != 7 {
		t.Errorf("%d packages and %d handlers, want 4 and 7", len(files), routes)
	}
	if err := generate(dir, plan(1, 1)); err == nil {
		t.Error("a folder with files in it was overwritten")
	}
}
