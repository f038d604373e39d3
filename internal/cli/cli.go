// Package cli is the idemlint command: its subcommands, their flags and their exit codes.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/output"
)

const (
	exitClean    = 0
	exitFailed   = 1
	exitUsage    = 2
	exitFindings = 3
)

// errFindings ends a run that has printed its findings.
var errFindings = errors.New("there are findings")

// usageError is a mistake on the command line.
type usageError struct{ error }

func misuse(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// action runs a command on its arguments, once its flags are parsed.
type action func(s *session, args []string) error

type command struct {
	name, args string
	// summary is a line in the list of commands; about follows it in the command's own help.
	summary, about string
	// define declares the command's own flags.
	define func(*flag.FlagSet) action
}

var subcommands = []*command{receiptCommand, observeCommand, explainCommand, baselineCommand, initCommand}

// Main runs the command line and returns the exit code.
func Main(args []string, stdout, stderr io.Writer) int {
	s := &session{ctx: context.Background(), stdout: stdout, stderr: stderr}
	c, args := pick(args)
	err := s.run(c, args)
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	}
	for line := range strings.Lines(strings.TrimSpace("idemlint: " + err.Error())) {
		fmt.Fprintln(stderr, output.Printable(strings.TrimRight(line, "\r\n")))
	}
	if errors.As(err, &usageError{}) {
		fmt.Fprintf(stderr, "Run %q for the usage.\n", c.title()+" -help")
		return exitUsage
	}
	return exitFailed
}

// pick returns the command that the first argument after any flags names, and the other arguments.
func pick(args []string) (*command, []string) {
	flags, _ := new(session).flags(checkCommand)
	if flags.Parse(args) != nil || flags.NArg() == 0 {
		return checkCommand, args
	}
	if flags.Arg(0) == "help" {
		return pick(append(slices.Clone(flags.Args()[1:]), "-help"))
	}
	for _, c := range subcommands {
		if c.name == flags.Arg(0) {
			at := len(args) - flags.NArg()
			return c, slices.Concat(args[:at], args[at+1:])
		}
	}
	return checkCommand, args
}

func (c *command) title() string { return strings.TrimSpace("idemlint " + c.name) }

func (s *session) flags(c *command) (*flag.FlagSet, action) {
	flags := flag.NewFlagSet(c.title(), flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&s.dir, "C", "", "run in `dir`; other paths are then relative to it")
	flags.StringVar(&s.tags, "tags", "", "build with the comma-separated `tags`")
	flags.StringVar(&s.configFile, "config", "", "read the configuration from `file`, not from .idemlint.yaml")
	return flags, c.define(flags)
}

func (s *session) run(c *command, args []string) error {
	flags, act := s.flags(c)
	var operands []string
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return writeHelp(s.stdout, c, flags)
		} else if err != nil {
			return usageError{err}
		}
		if flags.NArg() == 0 {
			break
		}
		// Flags may follow the packages too.
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
	dir, err := filepath.Abs(s.dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return misuse("-C %s: no such folder", s.dir)
	}
	s.dir = dir
	return act(s, operands)
}
