package load

import (
	"path/filepath"
	"slices"

	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// narrow drops from a whole program's analysis what does not touch a requested package.
func (p *program) narrow(a *writepath.Analysis) {
	requested, otherDirs := map[string]bool{}, map[string]bool{}
	for _, u := range p.own {
		if requested[u.ImportPath] = u.requested; !u.requested {
			otherDirs[u.Dir] = true
		}
	}
	if len(otherDirs) > 0 {
		narrow(a, requested, otherDirs)
	}
}

// narrow keeps what touches a requested import path. Notes have only a position; those in otherDirs go.
func narrow(a *writepath.Analysis, requested, otherDirs map[string]bool) {
	isRequested := func(path string) bool { return requested[path] }
	stepIsRequested := func(s writepath.Step) bool { return requested[s.Package] }

	type entryID struct {
		pos         source.Position
		name, label string
	}
	entries := map[entryID]bool{}
	// onPaths are the places on the remaining paths; atFault, those on paths that have a fault.
	onPaths, atFault := map[source.Position]bool{}, map[string][]int{}
	a.Paths = slices.DeleteFunc(a.Paths, func(path *writepath.Path) bool {
		steps := slices.Clone(path.Route)
		for _, fault := range path.Faults {
			steps = append(steps, fault.At)
		}
		if !slices.ContainsFunc(path.Entry.Packages, isRequested) && !slices.ContainsFunc(steps, stepIsRequested) {
			return true
		}
		entries[entryID{path.Entry.Pos, path.Entry.Name, path.Entry.Label}] = true
		for _, step := range append(steps, writepath.Step{Pos: path.Entry.Pos}) {
			if onPaths[step.Pos] = true; len(path.Faults) > 0 {
				atFault[step.Pos.File] = append(atFault[step.Pos.File], step.Pos.Line)
			}
		}
		return false
	})
	isForeign := func(n writepath.Note) bool { return otherDirs[filepath.Dir(n.Pos.File)] }

	a.Entries = slices.DeleteFunc(a.Entries, func(e writepath.Entry) bool {
		return !entries[entryID{e.Pos, e.Name, e.Label}] && !slices.ContainsFunc(e.Packages, isRequested)
	})
	a.Claims = slices.DeleteFunc(a.Claims, func(c writepath.Claim) bool { return !requested[c.Package] })
	// A waiver in another package stays if it may cover a finding that stays.
	a.Waivers = slices.DeleteFunc(a.Waivers, func(w writepath.Waiver) bool {
		covers := func(line int) bool { return w.FirstLine <= line && line <= w.LastLine }
		return !requested[w.Package] && !slices.ContainsFunc(atFault[w.Pos.File], covers)
	})
	a.Gaps = slices.DeleteFunc(a.Gaps, func(g writepath.Gap) bool { return isForeign(g.Note) && !onPaths[g.Pos] })
	a.Mistakes = slices.DeleteFunc(a.Mistakes, isForeign)
}
