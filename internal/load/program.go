package load

import (
	"context"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/cache"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/load/outline"
	"github.com/idemlint/idemlint/internal/summary"
)

// program is the state of one run.
type program struct {
	req       Request
	goCmd     goCommand
	env       goEnv
	workspace workspace
	cache     *cache.Cache
	fset      *token.FileSet
	// units holds each package after all that it imports; own holds the first-party ones.
	units, own []*unit
	// analysisKey covers all that the engine reads.
	analysisKey cache.Key
	// cgoEverywhere is set once guesses about C have proved too poor for this program.
	cgoEverywhere bool

	// mu guards what workers share: unsaved, each unit's wanted, and the calls of req.Progress.
	mu      sync.Mutex
	unsaved []entry
}

// unit is one package.
type unit struct {
	*listed
	// imports is keyed by the path as the source spells it; deps holds the same packages, in order.
	imports               map[string]*unit
	deps, importers       []*unit
	files                 []string
	firstParty, requested bool
	// moduleDir is set on first-party packages.
	moduleDir string
	// sourceKey covers the package's own source, and treeKey that of all it imports as well.
	sourceKey, treeKey cache.Key

	outline      *packageOutline
	fingerprints *outline.Fingerprinter
	// wanted are the names that importers need, and declared is the package cut down to them.
	wanted   map[string]bool
	declared *types.Package
	guessed  bool

	summaryKey cache.Key
	summary    *summary.Package
	// problems say why the package cannot be analysed; declProblems, why declared cannot be trusted.
	problems, declProblems []problem
}

// open lists the packages and digests their source.
func open(ctx context.Context, req Request) (*program, error) {
	dir, err := filepath.Abs(req.Dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(dir); err != nil {
		return nil, err
	}
	if len(req.Patterns) == 0 {
		req.Patterns = []string{"./..."}
	}
	if req.Config == nil {
		req.Config = &config.Config{}
	}
	p := &program{req: req, goCmd: goCommand{dir: dir, tags: req.Tags}}
	return p, p.list(ctx)
}

func (p *program) list(ctx context.Context) (err error) {
	p.report(Progress{Stage: Listing})
	p.cache, p.fset = cache.Open(), token.NewFileSet()
	if p.env, err = p.goCmd.environment(ctx); err != nil {
		return err
	}
	if p.workspace, err = findWorkspace(p.goCmd.dir, p.env); err != nil {
		return err
	}
	var asked []string
	for _, pattern := range p.req.Patterns {
		asked = append(asked, p.workspace.expand(pattern)...)
	}
	for _, pattern := range asked {
		if err := p.workspace.checkInside(pattern); err != nil {
			return err
		}
	}
	linkedOnly := slices.DeleteFunc(p.workspace.everything(), func(s string) bool { return slices.Contains(asked, s) })
	pkgs, warnings, err := p.listWithDeps(ctx, slices.Concat(asked, linkedOnly))
	if err != nil {
		return err
	}
	p.link(pkgs, linkedOnly)
	if err := p.checkPatterns(warnings); err != nil {
		return err
	}
	if err := p.runCgo(ctx); err != nil {
		return err
	}
	if p.cache != nil {
		p.analysisKey = p.digest()
	}
	return nil
}

// link builds the import graph. The go command lists a package after its imports, so leaving
// out edges to later ones only breaks the cycles of broken code.
func (p *program) link(pkgs []*listed, linkedOnly []string) {
	byPath := make(map[string]*unit, len(pkgs))
	for _, pkg := range pkgs {
		u := &unit{listed: pkg, imports: make(map[string]*unit, len(pkg.Imports))}
		for _, path := range pkg.Imports {
			if dep := byPath[path]; dep != nil {
				u.addImport(dep)
			}
		}
		for spelled, path := range pkg.ImportMap {
			if dep := byPath[path]; dep != nil {
				u.imports[spelled] = dep
			}
		}
		for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles) {
			u.files = append(u.files, absolute(pkg.Dir, name))
		}
		u.requested = slices.ContainsFunc(pkg.Match, func(s string) bool { return !slices.Contains(linkedOnly, s) })
		u.moduleDir = p.firstPartyModuleDir(pkg)
		if u.firstParty = u.moduleDir != ""; u.firstParty {
			p.own = append(p.own, u)
		}
		if pkg.Error != nil && !u.lacksEmbeds() {
			u.problems = []problem{p.listProblem(pkg)}
		}
		byPath[pkg.ImportPath] = u
		p.units = append(p.units, u)
	}
}

func (u *unit) addImport(dep *unit) {
	u.imports[dep.ImportPath] = dep
	u.deps = append(u.deps, dep)
	dep.importers = append(dep.importers, u)
}

// firstPartyModuleDir returns the folder of a package's module, or "" if its code is not to be followed.
func (p *program) firstPartyModuleDir(pkg *listed) string {
	m := pkg.Module
	if m == nil { // the modules inside GOROOT, and packages that were not found
		if dir := p.workspace.moduleOf(pkg.Dir); dir != "" && !within(filepath.Join(dir, "vendor"), pkg.Dir) {
			return dir
		}
		return ""
	}
	if !m.isLocal() && !slices.Contains(p.req.Config.FirstParty, m.Path) {
		return ""
	}
	if m.Dir == "" { // vendored
		return strings.TrimSuffix(pkg.Dir, filepath.FromSlash(strings.TrimPrefix(pkg.ImportPath, m.Path)))
	}
	return m.Dir
}

// checkPatterns makes sure that no pattern passes as clean for want of code.
func (p *program) checkPatterns(warnings string) error {
	for _, pattern := range p.req.Patterns {
		matches := func(s string) bool { return !strings.Contains(warnings, strconv.Quote(s)+" matched no packages") }
		if !slices.ContainsFunc(p.workspace.expand(pattern), matches) {
			return fmt.Errorf("the pattern %s matches no packages", pattern)
		}
	}
	if slices.ContainsFunc(p.units, func(u *unit) bool { return u.requested && (u.firstParty || len(u.problems) > 0) }) {
		return nil
	}
	return fmt.Errorf("%s matches no package of this project; to analyse another module, list it under first_party in %s",
		strings.Join(p.req.Patterns, " "), config.FileName)
}

func (p *program) moduleDirs() []string {
	var dirs []string
	for _, u := range p.own {
		dirs = append(dirs, u.moduleDir)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func (u *unit) embeds() []string {
	var names []string
	for _, name := range u.EmbedFiles {
		names = append(names, filepath.Join(u.Dir, name))
	}
	return names
}

// summaries returns those of the packages that could be analysed with all that they import.
func (p *program) summaries() []*summary.Package {
	var pkgs []*summary.Package
	unusable := p.unusable()
	for _, u := range p.own {
		if u.summary != nil && !unusable[u] {
			u.summary.ModuleDir, u.summary.Embeds = u.moduleDir, u.embeds()
			pkgs = append(pkgs, u.summary)
		}
	}
	return pkgs
}

func (p *program) report(progress Progress) {
	if p.req.Progress != nil {
		p.req.Progress(progress)
	}
}
