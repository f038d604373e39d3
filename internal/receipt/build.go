// Package receipt builds the replay receipt from an analysis.
//
// Every command starts the same way:
//
//	stored, err := observe.Load(cfg.Root)
//	r := receipt.Build(receipt.Input{
//		Dir: dir, Analysis: a, Findings: findings.Settle(a, rules, cfg), Observations: stored,
//		Provenance: receipt.Identify(ctx, dir, cfg, patterns, version),
//	})
//
// and goes on with
//
//	receipt            report.Write(w, format, r), where -o gives report.FormatOf(name)
//	receipt -since     old, err := report.ReadJSON(file); report.WriteChanges(w, receipt.Compare(old, r))
//	explain PATH-ID    path, err := receipt.Find(r, id); report.WritePath(w, r, path)
//	observe FILE       taken, err := observe.Import(file, cfg.Root, r); fmt.Print(taken)
//
// The text forms take their colour and width from w, where that is a terminal's *os.File.
package receipt

import (
	"path/filepath"

	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/observe"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/report"
)

// Input is what a receipt is made from.
type Input struct {
	// Dir is the absolute working directory, which positions are relative to.
	Dir      string
	Analysis *writepath.Analysis
	// Findings are taken before any baseline: a known finding still stands in the receipt.
	Findings     findings.Result
	Observations observe.Store
	Provenance   report.Provenance
}

// Build makes the receipt. It reads the source files for their excerpts.
func Build(in Input) *report.Receipt {
	b := &builder{dir: in.Dir, files: map[string]*citedFile{}}
	r := &report.Receipt{Version: report.Version, Provenance: in.Provenance}
	r.Provenance.Packages = list(in.Provenance.Packages)

	found := findingsByPath(in.Findings)
	ordered := inReadingOrder(in.Analysis.Paths)
	r.Paths = each(ordered, func(p *writepath.Path) report.Path { return b.path(p, found[p.ID]) })
	tellApart(r.Paths)
	r.Orphans = list(in.Observations.Attach(r.Paths))
	r.Summary = summarise(r.Paths, len(in.Analysis.Entries))

	r.Consumers = b.consumers(ordered)
	r.Claims = each(in.Analysis.Claims, b.claim)
	r.AcceptedRisks = each(in.Findings.Accepted, b.acceptedRisk)
	r.Assumptions = assumptions(r.Paths)
	r.Gaps = b.gaps(in.Analysis)
	r.Excerpts = b.excerpts()
	return r
}

// builder turns absolute positions into relative ones, and remembers which lines they cite.
type builder struct {
	dir   string
	files map[string]*citedFile
}

func (b *builder) position(pos source.Position) report.Position {
	if !pos.IsValid() {
		return report.Position{}
	}
	file := b.files[pos.File]
	if file == nil {
		name, err := filepath.Rel(b.dir, pos.File)
		if err != nil {
			name = pos.File // on another volume
		}
		file = &citedFile{absolute: pos.File, name: filepath.ToSlash(name)}
		b.files[pos.File] = file
	}
	file.lines = append(file.lines, pos.Line)
	return report.Position{File: file.name, Line: pos.Line, Column: pos.Column}
}

func (b *builder) note(n writepath.Note) report.Note {
	return report.Note{Pos: b.position(n.Pos), Text: n.Text}
}

func summarise(paths []report.Path, entries int) report.Summary {
	summary := report.Summary{Entries: entries}
	for i := range paths {
		summary.Add(paths[i].Verdict)
		if seen := paths[i].Observed; seen != nil {
			summary.Observed++
			if seen.Stale {
				summary.Stale++
			}
		}
	}
	return summary
}

// each converts a list. Like list, it never returns nil, so that JSON has [] and not null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func list[T any](items []T) []T { return append([]T{}, items...) }
