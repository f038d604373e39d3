// Measure times idemlint and whichever of its peers are installed on one module, and prints a Markdown table.
//
//	measure [flags] FOLDER
//
// It works on a temporary copy of the folder, with caches of its own. Modules must be downloaded.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("measure", flag.ContinueOnError)
	flags.SetOutput(stderr)
	stateList := flags.String("states", join(states), "the `states` to measure")
	toolList := flags.String("tools", join(toolNames()), "the `tools` to measure; a peer that is not installed is left out")
	binary := flags.String("idemlint", "idemlint", "the idemlint `binary`")
	runs := flags.Int("runs", 3, "the number of runs, of which the one with the median wall time is shown")
	tags := flags.String("tags", "", "build `tags`, separated by commas")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 1 || *runs < 1 {
		return errors.New("usage: measure [flags] FOLDER, with at least one run; see -help")
	}
	chosenStates, err := choose(*stateList, states)
	if err != nil {
		return err
	}
	names, err := choose(*toolList, toolNames())
	if err != nil {
		return err
	}
	tools, err := installed(names, *binary, stderr)
	if err != nil {
		return err
	}

	scratch, err := os.MkdirTemp("", "idemlint-measure-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b, err := newBench(ctx, flags.Arg(0), scratch, *tags)
	if err != nil {
		return err
	}
	var rows []row
	var failures []error
	for _, t := range tools {
		fmt.Fprintln(stderr, "measuring", t.name)
		measured, err := b.measure(ctx, t, chosenStates, *runs)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		rows, failures = append(rows, measured...), append(failures, err)
	}
	writeTable(stdout, rows)
	return errors.Join(failures...)
}

func join[T ~string](names []T) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, ",")
}

// choose returns the known names that the list holds, in their own order.
func choose[T ~string](list string, known []T) ([]T, error) {
	chosen := strings.Split(list, ",")
	for _, name := range chosen {
		if !slices.Contains(known, T(name)) {
			return nil, fmt.Errorf("%q is not one of %s", name, join(known))
		}
	}
	return slices.DeleteFunc(slices.Clone(known), func(name T) bool { return !slices.Contains(chosen, string(name)) }), nil
}
