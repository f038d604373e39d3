package cases

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// tool is the command as built from this checkout, and root this module's folder.
var tool, root string

func TestMain(m *testing.M) {
	var err error
	if root, err = os.Getwd(); err != nil {
		log.Fatal(err)
	}
	scratch, err := os.MkdirTemp("", "idemlint-conformance")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	if err := os.Setenv("IDEMLINT_CACHE", filepath.Join(scratch, "cache")); err != nil {
		log.Panic(err)
	}
	tool = filepath.Join(scratch, "idemlint")
	if _, err := output("go", "build", "-C", "..", "-o", tool, "./cmd/idemlint"); err != nil {
		log.Panic(err)
	}
	m.Run()
}

// Each of these runs the tool on the whole module, once.
var (
	commandFindings = sync.OnceValues(func() (findings, error) { return findingsOf(tool, "-json", "./...") })
	vetFindings     = sync.OnceValues(func() (findings, error) { return findingsOf("go", "vet", "-vettool="+tool, "-json", "./...") })
	receiptVerdicts = sync.OnceValues(verdictsByEffect)
)

func must[T any](t *testing.T, run func() (T, error)) T {
	t.Helper()
	result, err := run()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func output(name string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return stdout, nil
}

// place is a line of a file, which is named from the module's folder.
type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

var position = regexp.MustCompile(`^(.+):(\d+):\d+$`)

func (p *place) UnmarshalText(text []byte) (err error) {
	parts := position.FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%q is not file:line:column", text)
	}
	p.file = strings.TrimPrefix(filepath.Clean(parts[1]), root+string(filepath.Separator))
	p.line, err = strconv.Atoi(parts[2])
	return err
}

type finding struct {
	at   place
	rule string
}

func (f finding) String() string { return f.rule + " at " + f.at.String() }

// findings gives each finding's message.
type findings map[finding]string

func (all findings) within(dir string) []finding {
	var here []finding
	for f := range all {
		if strings.HasPrefix(f.at.file, dir+string(filepath.Separator)) {
			here = append(here, f)
		}
	}
	slices.SortFunc(here, func(a, b finding) int { return strings.Compare(a.String(), b.String()) })
	return here
}

// findingsOf reads the go/analysis JSON trees that a command prints; go vet prints one for each package.
func findingsOf(name string, args ...string) (findings, error) {
	stdout, err := output(name, args...)
	if err != nil {
		return nil, err
	}
	found := findings{}
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); decoder.More(); {
		var tree map[string]map[string]json.RawMessage
		if err := decoder.Decode(&tree); err != nil {
			return nil, err
		}
		for pkg, rules := range tree {
			for rule, result := range rules {
				var diagnostics []struct {
					Posn    place
					Message string
				}
				if err := json.Unmarshal(result, &diagnostics); err != nil {
					return nil, fmt.Errorf("%s failed on %s: %s: %w", rule, pkg, result, err)
				}
				for _, d := range diagnostics {
					found[finding{d.Posn, rule}] = d.Message
				}
			}
		}
	}
	return found, nil
}

func verdictsByEffect() (map[place][]string, error) {
	stdout, err := output(tool, "receipt", "-format=json", "./...")
	if err != nil {
		return nil, err
	}
	var receipt struct {
		Paths []struct {
			Effect  struct{ Pos place }
			Verdict string
		}
	}
	if err := json.Unmarshal(stdout, &receipt); err != nil {
		return nil, err
	}
	verdicts := map[place][]string{}
	for _, path := range receipt.Paths {
		verdicts[path.Effect.Pos] = append(verdicts[path.Effect.Pos], path.Verdict)
	}
	return verdicts, nil
}
