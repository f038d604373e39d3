package vet

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/idemlint/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/load"
)

// Invoked reports whether the arguments are those with which go vet runs a tool.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return last == "-V=full" || last == "-flags" || filepath.Base(last) == unitFile
}

// Main acts as a vet tool with the analysers, and Directives, and exits.
func Main(analyzers []*analysis.Analyzer) {
	defer runtime.KeepAlive(load.HeapFloor())
	ownsSyntax = true
	switch last := os.Args[len(os.Args)-1]; {
	case last == "-V=full":
		key, err := identity()
		exitIf(err)
		fmt.Printf("idemlint version devel buildID=%x\n", key)
		os.Exit(0)
	case filepath.Base(last) == unitFile:
		u, err := readUnit(last)
		exitIf(err)
		if exitIf(u.dropTests()); len(u.GoFiles) == 0 {
			os.Exit(0)
		}
		if u.isForeign() {
			exitIf(u.keepExports())
			unitchecker.Run(last, []*analysis.Analyzer{typesOnly})
		}
	}
	if !slices.Contains(analyzers, Directives) {
		analyzers = append(slices.Clip(analyzers), Directives)
	}
	unitchecker.Main(analyzers...)
}

func exitIf(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "idemlint:", err)
		os.Exit(1)
	}
}

// identity digests the tool and all that it reads besides Go source, for go vet's cache.
// go vet asks for it once, in the user's folder, which makes this the place to refuse bad settings.
func identity() (cache.Key, error) {
	go cache.Tool() // it takes as long as all the rest
	file := os.Getenv(ConfigVariable)
	if file != "" && !filepath.IsAbs(file) {
		return cache.Key{}, fmt.Errorf("%s must be an absolute path, since go vet runs the tool in each package's folder", ConfigVariable)
	}
	cfg, err := config.Load(".", file)
	if err != nil {
		return cache.Key{}, err
	}
	if file == "" && len(cfg.FirstParty) > 0 {
		return cache.Key{}, fmt.Errorf("go vet runs the tool in each dependency's folder, out of sight of first_party; set %s=%s", ConfigVariable, cfg.File)
	}
	known, err := baseline.Load(cfg.Root)
	if err != nil {
		return cache.Key{}, err
	}
	// The folders count too, because facts hold absolute file names.
	dirs := load.ModuleDirs(context.Background(), cfg.Root)
	h := cache.NewHasher(cfg.Digest(), known.Digest()).Keys(load.SchemaKey(dirs))
	for _, dir := range dirs {
		root := config.FindRoot(dir)
		h.Strings(dir).Files(filepath.Join(root, config.FileName), filepath.Join(root, baseline.FileName))
	}
	tool, err := cache.Tool()
	return h.Keys(tool).Key(), err
}
