package vet

import (
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/writepath"
)

// analyze is the engine. Tests of this driver replace it.
var analyze = writepath.Analyze

// examine exports a first-party package's fact and returns what the package has to report.
func examine(pass *analysis.Pass) *result {
	files := withoutTests(pass)
	if len(files) == 0 {
		return &result{}
	}
	home, ok := locate(sourceDir(pass, files), pass.Pkg.Path(), pass.Module)
	if !ok {
		return &result{}
	}
	pkg, imports, err := lower(pass, files, home)
	if err != nil {
		return failed(err)
	}
	inherited, own := inherit(pass, imports), pack(pkg)
	r := &result{}
	// What a package finds is lost if the driver does not report on it, so then its importers must.
	if home.mayReport && !dependencyOnly {
		if r, err = judge(pkg, inherited, home); err != nil {
			r = failed(err)
		}
	}
	for _, f := range r.findings {
		own.Reported = append(own.Reported, reported{f.Rule, f.Pos})
	}
	pass.ExportPackageFact(&packageFact{append(inherited, own)})
	return r
}

func failed(err error) *result { return &result{failures: []writepath.Note{{Text: err.Error()}}} }

// judge analyses the paths that start in pkg and returns the findings that none of its imports reported.
func judge(pkg *summary.Package, inherited []blob, home home) (*result, error) {
	cfg, err := home.config()
	if err != nil {
		return nil, err
	}
	known, err := baseline.Load(cfg.Root)
	if err != nil {
		return nil, err
	}
	opts, err := cfg.Options()
	if err != nil {
		return nil, err
	}
	var pkgs []*summary.Package
	earlier := map[reported]bool{}
	for _, b := range inherited {
		dep, err := b.unpack()
		if err != nil {
			return nil, fmt.Errorf("the facts of %s: %w", b.Path, err)
		}
		pkgs = append(pkgs, dep)
		for _, r := range b.Reported {
			earlier[r] = true
		}
	}

	opts.Only = pkg.Path
	a := analyze(append(pkgs, pkg), opts)
	if pkg.Name != "main" {
		dropProvisional(a)
	}
	settled := findings.Settle(a, registeredRules(), cfg)
	fresh, _ := known.Filter(settled.Findings)
	for _, mistake := range settled.Mistakes {
		// A configured symbol that matches nothing here may match in a package that is out of sight.
		if filepath.Dir(mistake.Pos.File) == home.dir && mistake.Pos.File != cfg.File {
			fresh = append(fresh, rule.Finding{Rule: findings.Directive, Pos: mistake.Pos, Message: mistake.Text})
		}
	}
	fresh = slices.DeleteFunc(fresh, func(f rule.Finding) bool { return earlier[reported{f.Rule, f.Pos}] })
	return &result{findings: fresh, failures: a.Failures}, nil
}

// dropProvisional leaves to the importers the paths that they may wire otherwise, and the claims about those.
func dropProvisional(a *writepath.Analysis) {
	dropped := map[string]bool{}
	a.Paths = slices.DeleteFunc(a.Paths, func(path *writepath.Path) bool {
		dropped[path.ID] = path.Provisional
		return path.Provisional
	})
	a.Claims = slices.DeleteFunc(a.Claims, func(c writepath.Claim) bool {
		return slices.ContainsFunc(c.Paths, func(id string) bool { return dropped[id] })
	})
}
