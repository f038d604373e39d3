package main

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A tool is a command that is timed on ./... .
type tool struct {
	name string
	// command may name the idemlint binary as $IDEMLINT.
	command []string
	// fromSource is set if compiled packages are of no use to the tool.
	fromSource bool
}

// findingsExit is how idemlint and the x/tools checkers say that they ran and found something.
// go vet and staticcheck are told to exit 0 then, so that their failures show.
const findingsExit = 3

const binaryVariable = "$IDEMLINT"

var knownTools = []tool{
	{"idemlint", []string{binaryVariable}, true},
	{"receipt", []string{binaryVariable, "receipt", "-format=html"}, true},
	{"list", []string{"go", "list", "-deps"}, true},
	{"workflowcheck", []string{"workflowcheck", "-test=false"}, false},
	{"nilaway", []string{"nilaway", "-test=false"}, false},
	{"staticcheck", []string{"staticcheck", "-tests=false", "-fail=none"}, false},
	{"vet", []string{"go", "vet", "-json"}, false},
	{"vettool", []string{"go", "vet", "-json", "-vettool=" + binaryVariable}, false},
}

func toolNames() []string {
	var names []string
	for _, t := range knownTools {
		names = append(names, t.name)
	}
	return names
}

// installed returns the named tools, ready to run, without the peers that are missing.
func installed(names []string, binary string, notes io.Writer) ([]tool, error) {
	binary, err := exec.LookPath(binary)
	if err == nil {
		binary, err = filepath.Abs(binary)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; build idemlint and name it with -idemlint", err)
	}
	var tools []tool
	for _, t := range knownTools {
		if !slices.Contains(names, t.name) {
			continue
		}
		t.command = append(slices.Clone(t.command), "./...")
		for i, arg := range t.command {
			t.command[i] = strings.ReplaceAll(arg, binaryVariable, binary)
		}
		if _, err := exec.LookPath(t.command[0]); err != nil {
			fmt.Fprintf(notes, "%s is not on PATH, so it is left out\n", t.name)
			continue
		}
		tools = append(tools, t)
	}
	return tools, nil
}
