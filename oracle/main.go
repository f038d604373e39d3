// Oracle checks idemlint's answers against what generated handlers do when they are really run.
// It exits with 0 when every target is met, 3 when one is missed, 1 on an error and 2 on bad usage.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/idemlint/idemlint/oracle/analyser"
	"github.com/idemlint/idemlint/oracle/generate"
)

var errMissed = errors.New("a target is missed")

func main() {
	o := oracle{out: os.Stdout, progress: os.Stderr}
	flag.Uint64Var(&o.seed, "seed", 1, "the generator's seed")
	flag.StringVar(&o.cache, "cache", "", "`folder` for the handlers and their outcomes (default: in the user's cache)")
	flag.StringVar(&o.tool, "tool", "", "the idemlint `program` to check (default: build ../cmd/idemlint)")
	flag.UintVar(&o.groups, "groups", 8, "how many groups to print for each kind of disagreement")
	handlers := flag.Uint("n", 5000, "how many handlers to compare")
	families := flag.Uint("rewrites", 100, "how many handlers to rewrite in each way")
	only := flag.Int("only", -1, "check the handler with this `number` alone, in a module of its own")
	flag.Parse()
	if flag.NArg() > 0 || *handlers == 0 && *families == 0 {
		flag.Usage()
		os.Exit(2)
	}

	err := o.prepare()
	if err == nil && *only >= 0 {
		err = o.check("only", generate.Sample(o.seed, *only+1)[*only:])
	} else if err == nil {
		err = o.checkAll(int(*handlers), int(*families))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "oracle:", err)
		if errors.Is(err, errMissed) {
			os.Exit(3)
		}
		os.Exit(1)
	}
}

// prepare settles the cache and the tool, whose path must hold from any folder.
func (o *oracle) prepare() (err error) {
	if o.cache == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return err
		}
		o.cache = filepath.Join(userCache, "idemlint-oracle")
	}
	if o.tool == "" {
		o.tool, err = analyser.Build(o.cache)
		return err
	}
	if o.tool, err = exec.LookPath(o.tool); err != nil {
		return err
	}
	o.tool, err = filepath.Abs(o.tool)
	return err
}
