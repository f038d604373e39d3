package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// section is a list that follows the rows. Every format lays out the same sections.
type section struct {
	Title, Intro string
	// Headers name the Subject, Status and Text of the items; an empty one is not used.
	Headers [3]string
	Items   []item
}

type item struct {
	Subject, Status, Text string
	Pos                   Position
	// Advice holds lines of configuration.
	Advice string
	Paths  []string
}

func (r *Receipt) sections() []section {
	return []section{
		{
			"Consumers", "Which handlers a replay of past events may be fed to.",
			[3]string{"Consumer", "Class", "Why"},
			items(r.Consumers, func(c Consumer) item {
				return item{Subject: c.Name, Status: wordsFor(c.Class, classWords), Text: c.Reason, Pos: c.Pos}
			}),
		}, {
			"Claims", "Where the code says that it is idempotent, and whether that is so.",
			[3]string{"Function", "Standing", "Claim"},
			items(r.Claims, func(c Claim) item {
				return item{Subject: c.Func, Status: string(c.Standing), Text: join(": ", "“"+c.Text+"”", c.Reason), Pos: c.Pos, Paths: c.Paths}
			}),
		}, {
			"Accepted risks", "Faults that the authors keep on purpose. None counts as idempotent.",
			[3]string{"Rule", "", "Reason and risk"},
			items(r.AcceptedRisks, func(a AcceptedRisk) item {
				return item{Subject: a.Rule, Text: "“" + cmp.Or(a.Reason, "no reason given") + "”: " + a.Message, Pos: a.Pos, Paths: a.Paths}
			}),
		}, {
			"Assumptions", "What the verdicts take on trust.",
			[3]string{"", "", "Assumption"},
			items(r.Assumptions, func(a Assumption) item { return item{Text: a.Text, Paths: a.Paths} }),
		}, {
			"Not analysed", "Where the analysis had to stop. Effects behind these places may be missing above. " +
				"Lines of YAML are a draft for .idemlint.yaml that would close the gap.",
			[3]string{"", "", "What"},
			items(r.Gaps, func(g Gap) item { return item{Text: g.Text, Pos: g.Pos, Advice: strings.TrimRight(g.Advice, "\n")} }),
		}, {
			"Observations without a path", "Their path is gone from the code, or lies outside the packages of this receipt. They are kept.",
			[3]string{"Former id", "Former path", "Observation"},
			items(r.Orphans, func(o Orphan) item { return item{Subject: o.ID, Status: o.Path, Text: o.Observed.words()} }),
		},
	}
}

func items[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}

// pathsNamed is how many of an item's paths are named. JSON has them all.
const pathsNamed = 4

// NamedPaths returns the ids to name.
func (i item) NamedPaths() []string { return i.Paths[:min(len(i.Paths), pathsNamed)] }

// MorePaths stands for the ids that are not named.
func (i item) MorePaths() string {
	if more := len(i.Paths) - pathsNamed; more > 0 {
		return fmt.Sprintf("and %d more", more)
	}
	return ""
}

func (i item) pathWords() string {
	return join(" ", strings.Join(i.NamedPaths(), ", "), i.MorePaths())
}

// labelled is a value with its name.
type labelled struct{ Label, Value string }

// origin says what the receipt was made from.
func (r *Receipt) origin() []labelled {
	p := r.Provenance
	revision := cmp.Or(p.Revision, "not under git")
	if p.Modified {
		revision += ", with uncommitted changes"
	}
	return []labelled{
		{"Packages", cmp.Or(strings.Join(p.Packages, " "), "./...")},
		{"Revision", revision},
		{"Tool version", join(" ", "idemlint", p.ToolVersion)},
		{"Configuration", p.ConfigDigest},
	}
}

// byEntry splits the paths into the runs that share an entry.
func (r *Receipt) byEntry() [][]Path {
	var groups [][]Path
	start := 0
	for i := range r.Paths {
		if i+1 == len(r.Paths) || r.Paths[i+1].Entry != r.Paths[i].Entry {
			groups, start = append(groups, r.Paths[start:i+1]), i+1
		}
	}
	return groups
}

// excerptAt returns the excerpt that holds the position, or one with no lines.
func (r *Receipt) excerptAt(pos Position) Excerpt {
	i, found := slices.BinarySearchFunc(r.Excerpts, pos, func(e Excerpt, pos Position) int {
		return cmp.Or(cmp.Compare(e.File, pos.File), cmp.Compare(e.FirstLine, pos.Line))
	})
	if !found {
		i--
	}
	if i < 0 || r.Excerpts[i].File != pos.File || pos.Line >= r.Excerpts[i].FirstLine+len(r.Excerpts[i].Lines) {
		return Excerpt{}
	}
	return r.Excerpts[i]
}

// codeAt returns the line of code at the position, and the lines after it while a call stays open,
// since that is where a statement's text is.
func (r *Receipt) codeAt(pos Position) string {
	e := r.excerptAt(pos)
	if len(e.Lines) == 0 {
		return ""
	}
	const mostLines, mostRunes = 3, 140
	lines := e.Lines[pos.Line-e.FirstLine:]
	var code string
	for _, line := range lines[:min(len(lines), mostLines)] {
		code = join(" ", code, strings.TrimSpace(line))
		if strings.Count(code, "(") <= strings.Count(code, ")") {
			break
		}
	}
	if runes := []rune(code); len(runes) > mostRunes || strings.Count(code, "(") > strings.Count(code, ")") {
		return string(runes[:min(len(runes), mostRunes)]) + "…"
	}
	return code
}

// crashLine is one side of a crash window.
type crashLine struct {
	Side string
	Pos  Position
	Code string
}

func (r *Receipt) crashLines(c *CrashWindow) []crashLine {
	return []crashLine{{"after", c.After, r.codeAt(c.After)}, {"before", c.Before, r.codeAt(c.Before)}}
}

// trail lists the places that make up a path's evidence, from the entry to the lines to change.
func (p *Path) trail() []Note {
	notes := []Note{{p.Entry.Pos, "The delivery arrives in " + p.Entry.Name}, {p.Entry.Window.Pos, "The retry window is set"}}
	for i, pos := range p.Route {
		if pos != p.Effect.Pos && i < len(p.Callers) {
			notes = append(notes, Note{pos, "It passes through " + p.Callers[i]})
		}
	}
	notes = append(notes, Note{p.Transaction, "The transaction begins"}, Note{p.Effect.Pos, "The effect: " + p.Effect.What})
	if p.Guard != nil {
		notes = append(notes, Note{p.Guard.Pos, "The guard: " + p.Guard.What})
	}
	for _, fact := range p.Guard.Facts() {
		for _, n := range fact.Evidence {
			notes = append(notes, Note{n.Pos, fact.Name + ": " + cmp.Or(n.Text, fact.Text)})
		}
	}
	for _, f := range p.Findings {
		notes = append(notes, Note{f.Pos, "Finding " + f.Rule + ": " + join("; ", f.Problem, f.Remedy)})
	}
	// Notes on one line share it, so that its code is shown once.
	var merged []Note
	for _, n := range notes {
		i := slices.IndexFunc(merged, func(m Note) bool { return m.Pos.File == n.Pos.File && m.Pos.Line == n.Pos.Line })
		if i >= 0 {
			merged[i].Text += "\n" + n.Text
		} else if !n.Pos.IsZero() {
			merged = append(merged, n)
		}
	}
	return merged
}
