package load

import (
	"context"
	"fmt"
	"go/build"
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/idemlint/idemlint/internal/config"
)

// workspace is the folders of the main modules, seen from a working directory.
type workspace struct {
	dir     string
	modules []string
	// replacements are the folders that replace directives name.
	replacements []string
}

// ModuleDirs returns the folders of the main modules of the project at the absolute root,
// and of their local replacements.
func ModuleDirs(ctx context.Context, root string) []string {
	// Whatever is wrong with the project, the go command will say.
	env, _ := goCommand{dir: root}.environment(ctx)
	w, _ := findWorkspace(root, env)
	return slices.Concat(w.modules, w.replacements)
}

func findWorkspace(dir string, env goEnv) (workspace, error) {
	w := workspace{dir: dir}
	switch {
	case env.GOWORK != "" && env.GOWORK != "off":
		data, err := os.ReadFile(env.GOWORK)
		if err != nil {
			return w, err
		}
		work, err := modfile.ParseWork(env.GOWORK, data, nil)
		if err != nil {
			return w, err
		}
		for _, use := range work.Use {
			w.modules = append(w.modules, absolute(filepath.Dir(env.GOWORK), use.Path))
		}
		w.addReplacements(filepath.Dir(env.GOWORK), work.Replace)
		if len(w.modules) == 0 {
			return w, fmt.Errorf("%s uses no module; add one with \"go work use\"", env.GOWORK)
		}
	case env.GOMOD == "":
		return w, fmt.Errorf("modules are needed, but GO111MODULE turns them off")
	case env.GOMOD == os.DevNull:
		return w, noModule(dir)
	default:
		w.modules = []string{filepath.Dir(env.GOMOD)}
	}
	for _, dir := range w.modules {
		// A go.mod that cannot be read is left for the go command to describe.
		file := filepath.Join(dir, "go.mod")
		data, _ := os.ReadFile(file)
		if mod, err := modfile.ParseLax(file, data, nil); err == nil && mod.Go != nil && isNewer("go"+mod.Go.Version) {
			return w, needsRebuild(file+" needs", "go"+mod.Go.Version)
		}
		if mod, err := modfile.Parse(file, data, nil); err == nil { // the lax parser skips replacements
			w.addReplacements(dir, mod.Replace)
		}
	}
	return w, nil
}

func (w *workspace) addReplacements(base string, directives []*modfile.Replace) {
	for _, replace := range directives {
		if replace.New.Version == "" {
			w.replacements = append(w.replacements, absolute(base, replace.New.Path))
		}
	}
}

func noModule(dir string) error {
	advice := `run idemlint inside a module, or create one with "go mod init"`
	entries, _ := os.ReadDir(dir) // only to improve the advice
	for _, entry := range entries {
		if _, err := os.Stat(filepath.Join(dir, entry.Name(), "go.mod")); err == nil {
			advice = fmt.Sprintf(`choose a module with "-C %s", or join several with "go work init"`, entry.Name())
			break
		}
	}
	return fmt.Errorf("no go.mod or go.work in %s or any folder above it; %s", dir, advice)
}

// isNewer reports whether a Go version has a language that this program's type checker does not know.
func isNewer(goVersion string) bool {
	own := release(runtime.Version())
	return version.IsValid(own) && version.Compare(version.Lang(release(goVersion)), version.Lang(own)) > 0
}

// release drops the experiments that can follow a toolchain's name.
func release(goVersion string) string {
	name, _, _ := strings.Cut(goVersion, " ")
	return name
}

func needsRebuild(subject, goVersion string) error {
	return fmt.Errorf(`%s %s, but this idemlint was built with %s; rebuild it with the newer Go: `+
		`run "go install ./cmd/idemlint" in its source folder, or run it as "go tool idemlint", which always uses the project's Go`,
		subject, goVersion, runtime.Version())
}

// everything returns the patterns for all packages of the main modules.
func (w workspace) everything() []string {
	var patterns []string
	for _, dir := range w.modules {
		patterns = append(patterns, w.pattern(dir, "/..."))
	}
	return patterns
}

// expand returns the patterns that the go command needs for one of the user's. It differs from the
// go command in that a folder above modules stands for them, and a Go file for its package.
func (w workspace) expand(pattern string) []string {
	if strings.HasSuffix(pattern, ".go") {
		file := absolute(w.dir, pattern)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return []string{w.pattern(filepath.Dir(file), "")}
		}
	}
	slashed := filepath.ToSlash(pattern)
	if !build.IsLocalImport(slashed) && !filepath.IsAbs(pattern) {
		return []string{pattern}
	}
	root, recursive := strings.CutSuffix(slashed, "/...")
	if root = absolute(w.dir, root); !recursive {
		return []string{w.pattern(root, "")}
	}
	var patterns []string
	for _, dir := range w.modules {
		if dir != root && within(root, dir) {
			patterns = append(patterns, w.pattern(dir, "/..."))
		}
	}
	if len(patterns) == 0 || w.moduleOf(root) != "" {
		patterns = slices.Insert(patterns, 0, w.pattern(root, "/..."))
	}
	return patterns
}

// checkInside refuses an expanded pattern for a folder in some other module.
func (w workspace) checkInside(pattern string) error {
	if !build.IsLocalImport(pattern) {
		return nil
	}
	module := config.Above(absolute(w.dir, strings.TrimSuffix(pattern, "/...")), "go.mod")
	if module == "" || slices.Contains(w.modules, module) || slices.Contains(w.replacements, module) {
		return nil
	}
	return fmt.Errorf(`%s is in another module; analyse that with "-C %s", or join the two in a go.work file`, pattern, w.pattern(module, ""))
}

// pattern spells a folder one way only, so that the go command walks it once.
func (w workspace) pattern(dir, suffix string) string {
	rel, err := filepath.Rel(w.dir, dir)
	if err != nil {
		return dir + suffix
	}
	if rel = filepath.ToSlash(rel); !build.IsLocalImport(rel) {
		rel = "./" + rel
	}
	return rel + suffix
}

// moduleOf returns the folder of a main module that holds dir, or "".
func (w workspace) moduleOf(dir string) string {
	for _, module := range w.modules {
		if within(module, dir) {
			return module
		}
	}
	return ""
}

func within(parent, dir string) bool {
	rel, err := filepath.Rel(parent, dir)
	return err == nil && filepath.IsLocal(rel)
}

func absolute(base, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(base, name)
}
