package vet

import (
	"go/ast"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/config"
)

// ConfigVariable is the environment variable that names the configuration, by an absolute path.
// It takes the place of a flag, which go vet would not pass when it asks what its cache depends on.
const ConfigVariable = "IDEMLINT_CONFIG"

// home is where a first-party package lives.
type home struct {
	dir, moduleDir string
	// inModule is false in a GOPATH tree, where each top folder is a project.
	inModule bool
	// mayReport is false for a dependency, which no pattern over the project matches.
	mayReport bool
}

// locate returns the home of a package, or false if it is not first-party.
func locate(dir, path string, m *analysis.Module) (home, bool) {
	h := home{dir: dir}
	above := func(tail string) string { return strings.TrimSuffix(h.dir, filepath.FromSlash(tail)) }
	switch {
	case m == nil || m.Path == "":
		top, _, _ := strings.Cut(path, "/")
		h.moduleDir, h.mayReport = above(path[len(top):]), true
		isStandard := exists(filepath.Join(above(path), "builtin", "builtin.go"))
		return h, !isStandard && !strings.Contains(top, ".")
	case m.Version == "":
		h.moduleDir, h.inModule, h.mayReport = config.Above(h.dir, "go.mod"), true, true
		return h, true
	default:
		h.moduleDir, h.inModule = above(strings.TrimPrefix(path, m.Path)), true
		return h, isFollowed(m.Path, h.moduleDir)
	}
}

// sourceDir returns the package's folder, where cgo's own files are not.
func sourceDir(pass *analysis.Pass, files []*ast.File) string {
	name := ""
	for _, file := range files {
		name = pass.Fset.Position(file.Package).Filename
		if filepath.Ext(name) == ".go" && !strings.HasPrefix(filepath.Base(name), "_") {
			break
		}
	}
	return filepath.Dir(name)
}

// isFollowed reports whether a required module is a local replacement or is configured as first-party.
func isFollowed(module, dir string) bool {
	if vendor, ok := strings.CutSuffix(dir, filepath.FromSlash("/vendor/"+module)); ok {
		if isReplacedLocally(module, filepath.Join(vendor, "vendor", "modules.txt")) {
			return true
		}
	} else if !isDownloaded(dir) {
		return true
	}
	// Under go vet the working directory is the dependency's, and only the variable leads to the project.
	cfg, err := config.Load(".", os.Getenv(ConfigVariable)) // the project's own packages report an error
	return err == nil && slices.Contains(cfg.FirstParty, module)
}

func isDownloaded(moduleDir string) bool { return strings.Contains(filepath.Base(moduleDir), "@") }

// isReplacedLocally looks in a vendor folder's manifest for "# module version => folder".
func isReplacedLocally(module, manifest string) bool {
	text, _ := os.ReadFile(manifest) // without one, nothing is replaced
	for line := range strings.Lines(string(text)) {
		if _, target, ok := strings.Cut(line, " => "); ok && strings.HasPrefix(line, "# "+module+" ") {
			return strings.HasPrefix(target, ".") || filepath.IsAbs(target)
		}
	}
	return false
}

func (h home) config() (*config.Config, error) {
	file := os.Getenv(ConfigVariable)
	if h.inModule || file != "" {
		return config.Load(h.dir, file)
	}
	// Whatever module lies above a GOPATH tree is not its project.
	if file = filepath.Join(h.moduleDir, config.FileName); !exists(file) {
		return &config.Config{Root: h.moduleDir}, nil
	}
	cfg, err := config.Load(h.dir, file)
	if err == nil {
		cfg.Root = h.moduleDir
	}
	return cfg, err
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
