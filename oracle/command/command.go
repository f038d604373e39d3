// Package command runs the programs that the oracle needs: the go command and the analyser.
package command

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
)

// Output runs a program in dir with env added to the environment. An error holds what it wrote to standard error.
func Output(dir string, env []string, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return out, nil
}

// ModuleDir returns the root of the oracle's module, which must hold the working directory.
func ModuleDir() (string, error) {
	out, err := Output("", nil, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/idemlint/idemlint/oracle")
	if err != nil {
		return "", fmt.Errorf("run the oracle from its own folder: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
}
