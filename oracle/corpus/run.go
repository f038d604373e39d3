package corpus

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/oracle/command"
	"github.com/idemlint/idemlint/oracle/generate"
	"github.com/idemlint/idemlint/oracle/harness"
)

// batchesPerProgram trades the cost of linking against how much work an interrupted run loses.
const batchesPerProgram = 5

// batch is the handlers of one package.
type batch struct {
	programs []Program
	// file keeps the outcomes. Its name is a digest of the handlers and the harness, and so versions its format too.
	file string
}

// Run returns each program's outcome, in order. It compiles and runs only the batches that cache does not hold.
// The working directory must be inside the oracle's module.
func (c *Corpus) Run(cache string, progress io.Writer) ([]harness.Outcome, error) {
	batches, err := c.batches(cache)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(batches), func(b batch) bool {
		_, err := os.Stat(b.file)
		return !errors.Is(err, fs.ErrNotExist)
	})
	for group := range slices.Chunk(missing, batchesPerProgram) {
		fmt.Fprintf(progress, "running %s to %s\n", group[0].programs[0].Package(), group[len(group)-1].programs[0].Package())
		if err := c.execute(group); err != nil {
			return nil, err
		}
	}
	var all []harness.Outcome
	for _, b := range batches {
		stored, err := os.ReadFile(b.file)
		if err != nil {
			return nil, err
		}
		outcomes, err := decode(stored, len(b.programs))
		if err != nil {
			return nil, fmt.Errorf("%s is damaged; delete it: %w", b.file, err)
		}
		all = append(all, outcomes...)
	}
	return all, nil
}

func decode(data []byte, want int) ([]harness.Outcome, error) {
	var outcomes []harness.Outcome
	if err := json.Unmarshal(data, &outcomes); err != nil {
		return nil, err
	}
	if len(outcomes) != want {
		return nil, fmt.Errorf("%d outcomes for %d handlers", len(outcomes), want)
	}
	return outcomes, nil
}

func (c *Corpus) batches(cache string) ([]batch, error) {
	var harnessCode []byte
	names, err := fs.Glob(harness.Source, "*.go")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		code, err := harness.Source.ReadFile(name)
		if err != nil {
			return nil, err
		}
		harnessCode = append(harnessCode, code...)
	}
	var batches []batch
	for programs := range slices.Chunk(c.Programs, generate.BatchSize) {
		digest := sha256.New()
		digest.Write(harnessCode)
		for _, p := range programs {
			fmt.Fprintln(digest, p.Files, p.Schema)
		}
		batches = append(batches, batch{programs, filepath.Join(cache, fmt.Sprintf("%x.json", digest.Sum(nil)))})
	}
	return batches, os.MkdirAll(cache, 0o755)
}

// execute links the batches with the harness, in a module of its own, and stores what that program reports.
func (c *Corpus) execute(group []batch) error {
	oracle, err := command.ModuleDir()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "oracle-runner")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var programs []Program
	for _, b := range group {
		programs = append(programs, b.programs...)
	}
	err = mirror(dir, map[string][]byte{
		"go.mod":  goMod("example.com/runner"),
		"go.work": fmt.Appendf(nil, "go 1.27.0\n\nuse (\n\t.\n\t%q\n\t%q\n)\n", c.Dir, oracle),
		"main.go": runnerSource(programs),
	})
	if err != nil {
		return err
	}
	// The handlers run briefly, so optimising them costs more than it saves.
	out, err := command.Output(dir, []string{"GOWORK=" + filepath.Join(dir, "go.work"), "GOGC=400"},
		"go", "run", "-gcflags="+generate.Module+"/...=-N -l -dwarf=false", ".")
	if err != nil {
		return err
	}
	outcomes, err := decode(out, len(programs))
	if err != nil {
		return fmt.Errorf("reading the harness's report: %w", err)
	}
	for _, b := range group {
		data, err := json.Marshal(outcomes[:len(b.programs)])
		if err != nil {
			return err
		}
		if err := os.WriteFile(b.file, data, 0o644); err != nil {
			return err
		}
		outcomes = outcomes[len(b.programs):]
	}
	return nil
}

func runnerSource(programs []Program) []byte {
	var imports []string
	var subjects bytes.Buffer
	for _, p := range programs {
		imports = append(imports, fmt.Sprintf("%q", generate.Module+"/"+p.Package()))
		fmt.Fprintf(&subjects, "{Route: %q, Schema: %q, Register: %s.%s},\n", p.Route(), p.Schema, p.Package(), p.Register())
	}
	return fmt.Appendf(nil, `package main

import (
"log"
"os"
"github.com/idemlint/idemlint/oracle/harness"
%s
)

var subjects = []harness.Subject{
%s}

func main() {
	if err := harness.Report(os.Stdout, subjects); err != nil {
		log.Fatal(err)
	}
}
`, strings.Join(slices.Compact(imports), "\n"), &subjects)
}
