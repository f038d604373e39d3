package vet

import (
	"context"
	"encoding/json"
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

// unitFile is the temporary file in which go vet describes one package.
const unitFile = "vet.cfg"

// dependencyOnly is set in a process of go vet whose findings no one will see.
var dependencyOnly bool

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
	switch last := os.Args[len(os.Args)-1]; {
	case last == "-V=full":
		key, err := identity()
		exitIf(err)
		fmt.Printf("idemlint version devel buildID=%x\n", key)
		os.Exit(0)
	case filepath.Base(last) == unitFile:
		hasCode, err := prepareUnit(last)
		if exitIf(err); !hasCode {
			os.Exit(0)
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
	tool, err := cache.Tool()
	if err != nil {
		return cache.Key{}, err
	}
	// The folders count too, because facts hold absolute file names.
	dirs := load.ModuleDirs(context.Background(), cfg.Root)
	h := cache.NewHasher(cfg.Digest(), known.Digest()).Keys(tool, load.SchemaKey(dirs))
	for _, dir := range dirs {
		root := config.FindRoot(dir)
		h.Strings(dir).Files(filepath.Join(root, config.FileName), filepath.Join(root, baseline.FileName))
	}
	return h.Key(), nil
}

// prepareUnit takes the test files out of a unit's description, to spare unitchecker from
// type-checking them, and sets dependencyOnly. It reports whether any file is left.
func prepareUnit(file string) (bool, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return false, err
	}
	var unit unitchecker.Config
	if err := json.Unmarshal(data, &unit); err != nil {
		return false, fmt.Errorf("%s: %w", file, err)
	}
	if unit.VetxOnly {
		// go vet passes a package with tests twice: with them to report on, and without them for its importers.
		entries, _ := os.ReadDir(unit.Dir)
		dependencyOnly = !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return isTest(e.Name()) })
	}
	if !slices.ContainsFunc(unit.GoFiles, isTest) {
		return true, nil
	}
	if unit.GoFiles = slices.DeleteFunc(unit.GoFiles, isTest); len(unit.GoFiles) == 0 {
		return false, os.WriteFile(unit.VetxOutput, nil, 0o666) // nothing imports it; this is for the cache
	}
	if data, err = json.Marshal(unit); err != nil {
		return false, err
	}
	return true, os.WriteFile(file, data, 0o666)
}
