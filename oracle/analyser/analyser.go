// Package analyser builds idemlint and reads its answers, as a user would: from the command's JSON.
package analyser

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/idemlint/idemlint/oracle/command"
)

// Verdict is what the receipt says of a path.
type Verdict string

const (
	Idempotent        Verdict = "idempotent"
	IdempotentLooking Verdict = "idempotent-looking"
	Unguarded         Verdict = "unguarded"
	Unknown           Verdict = "unknown"
)

// Site is an entry or an effect.
type Site struct{ Kind, Pos string }

// Path is one row of the receipt.
type Path struct {
	Entry, Effect Site
	Verdict       Verdict
}

// Finding is one diagnostic.
type Finding struct{ Rule, Posn, Message string }

// Answers is all that the analyser says of a module.
type Answers struct {
	Paths    []Path
	Findings []Finding
}

// Root returns the root of the analyser's module.
func Root() (string, error) {
	oracle, err := command.ModuleDir()
	return filepath.Dir(oracle), err
}

// Build compiles the analyser into dir and returns the program's path.
func Build(dir string, flags ...string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	tool, err := filepath.Abs(filepath.Join(dir, "idemlint"))
	if err != nil {
		return "", err
	}
	_, err = command.Output(root, nil, "go", slices.Concat([]string{"build", "-o", tool}, flags, []string{"./cmd/idemlint"})...)
	return tool, err
}

// Ask runs the tool on the module in dir, with no configuration.
func Ask(tool, dir string) (Answers, error) {
	receipt, err := command.Output(dir, nil, tool, "receipt", "-format=json", "./...")
	if err != nil {
		return Answers{}, err
	}
	findings, err := command.Output(dir, nil, tool, "-json", "./...")
	if err != nil {
		return Answers{}, err
	}
	return Parse(receipt, findings)
}

// Parse reads a receipt and a go/analysis tree of findings.
func Parse(receiptJSON, findingsJSON []byte) (Answers, error) {
	var receipt struct {
		Version int
		Paths   []Path
	}
	if err := json.Unmarshal(receiptJSON, &receipt); err != nil {
		return Answers{}, fmt.Errorf("reading the receipt: %w", err)
	}
	if receipt.Version != 1 {
		return Answers{}, fmt.Errorf("the receipt has version %d, and the oracle reads version 1", receipt.Version)
	}
	for _, p := range receipt.Paths {
		if !slices.Contains([]Verdict{Idempotent, IdempotentLooking, Unguarded, Unknown}, p.Verdict) {
			return Answers{}, fmt.Errorf("%s: the oracle does not know the verdict %q", p.Effect.Pos, p.Verdict)
		}
	}
	var tree map[string]map[string]json.RawMessage
	if err := json.Unmarshal(findingsJSON, &tree); err != nil {
		return Answers{}, fmt.Errorf("reading the findings: %w", err)
	}
	answers := Answers{Paths: receipt.Paths}
	seen := map[Finding]bool{}
	for _, pkg := range slices.Sorted(maps.Keys(tree)) {
		for _, rule := range slices.Sorted(maps.Keys(tree[pkg])) {
			var findings []Finding
			if json.Unmarshal(tree[pkg][rule], &findings) != nil {
				return Answers{}, fmt.Errorf("%s failed on %s: %s", rule, pkg, tree[pkg][rule])
			}
			for _, f := range findings {
				if f.Rule = rule; !seen[f] {
					seen[f] = true
					answers.Findings = append(answers.Findings, f)
				}
			}
		}
	}
	return answers, nil
}
