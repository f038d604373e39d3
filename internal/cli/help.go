package cli

import (
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"text/tabwriter"
)

const helpFooter = `
Exit codes: 0 nothing to report, 3 findings, 1 could not analyse, 2 bad usage.

To start, run "idemlint" in a module; it needs no configuration. Then:
  mend a finding       "idemlint explain RULE" shows how; -v shows its route
  accept a risk        put //idemlint:accept RULE REASON above the line or function
  adopt it in old code "idemlint baseline", and commit the file that it writes
  use it from go vet   go vet -vettool=$(which idemlint) ./...

"idemlint COMMAND -help" describes a command. IDEMLINT_CACHE moves the cache,
and NO_COLOR switches colour off.
`

func writeHelp(w io.Writer, c *command, flags *flag.FlagSet) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Usage: %s\n\n%s\n", strings.TrimSpace(c.title()+" [flags] "+c.args), c.about)
	if c.name == "" {
		fmt.Fprint(table, "\nOther commands:\n")
		for _, other := range subcommands {
			fmt.Fprintf(table, "  %s %s\t%s\n", other.name, other.args, other.summary)
		}
	}
	fmt.Fprint(table, "\nFlags:\n")
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		fmt.Fprintf(table, "  -%s %s\t%s\n", f.Name, strings.ToUpper(value), usage)
	})
	if c.name == "" {
		fmt.Fprint(table, helpFooter)
	}
	return table.Flush()
}

// release is set by the linker in release builds.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" && info.Main.Version != "" {
		return info.Main.Version
	}
	if release == "" {
		return "(devel)"
	}
	return release
}

func versionLine() string {
	return fmt.Sprintf("idemlint %s, built with %s for %s/%s", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
