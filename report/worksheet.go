package report

import (
	"github.com/idemlint/idemlint/internal/sheet"
)

// column is one column of the worksheet that CSV and XLSX share.
type column struct {
	header string
	width  float64
	// input is set on the columns that the auditor fills in.
	input bool
	cell  func(*Path) string
}

const (
	verdictHeader = "Verdict"
	statusHeader  = "Observation status"
)

func (r *Receipt) columns() []column {
	observed := func(part func(*Observation) string, otherwise string) func(*Path) string {
		return func(p *Path) string {
			if p.Observed == nil {
				return otherwise
			}
			return part(p.Observed)
		}
	}
	fact := func(index int) func(*Path) string {
		return func(p *Path) string {
			if p.Guard == nil {
				return ""
			}
			return factCell(p.Guard.Facts()[index].Fact)
		}
	}
	return []column{
		{sheet.PathID, 15, false, func(p *Path) string { return p.ID }},
		{verdictHeader, 20, false, func(p *Path) string { return string(p.Verdict) }},
		{deliveredHeader, 40, false, deliveredCell},
		{secondHeader, 40, false, secondCell},
		{guardHeader, 34, false, guardCell},
		{sheet.Observed, 40, true, observed(func(o *Observation) string { return o.Text }, sheet.NotObserved)},
		{sheet.ObservedBy, 16, true, observed(func(o *Observation) string { return o.By }, "")},
		{sheet.ObservedOn, 17, true, observed(func(o *Observation) string { return o.On }, "")},
		{statusHeader, 18, false, observed((*Observation).status, "")},
		{"Findings and remedies", 100, false, remedyCell},
		{"Crash window", 70, false, r.crashCell},
		{"Key", 55, false, fact(0)},
		{"Storage", 55, false, fact(1)},
		{"Lifetime", 55, false, fact(2)},
		{"Atomic", 55, false, fact(3)},
		{"Rules", 22, false, (*Path).ruleWords},
		{"Outcome", 13, false, func(p *Path) string { return p.Outcome.words() }},
		{"Kind of effect", 23, false, func(p *Path) string { return p.Effect.Kind.words() }},
		{sheet.Effect, 30, false, func(p *Path) string { return p.Effect.What }},
		{sheet.Handler, 36, false, func(p *Path) string { return p.Entry.Name }},
		{sheet.GuardID, 16, false, func(p *Path) string { return p.GuardID }},
	}
}

func (o *Observation) status() string {
	if o.Stale {
		return "stale: " + staleWarning
	}
	return "current"
}

func deliveredCell(p *Path) string {
	return join("\n", p.Entry.heading(), p.Entry.handler(), p.Entry.redelivery())
}

func secondCell(p *Path) string {
	return join("\n", p.second(), "Effect: "+withAside(p.Effect.What, join(" by way of ", p.Effect.Pos.String(), p.Via.String())))
}

func guardCell(p *Path) string {
	if p.Guard == nil {
		return p.noGuard()
	}
	return join("\n", withAside(p.Guard.What, p.Guard.Pos.String()), p.Guard.marks(), p.safeFor())
}

func remedyCell(p *Path) string {
	var text string
	for _, a := range p.advice() {
		text = join("\n", text, join(". ", a.Problem, a.Remedy))
	}
	return text
}

func factCell(f Fact) string {
	text := join(": ", string(f.Standing), f.Text)
	for _, note := range f.Evidence {
		text += "\n" + note.words()
	}
	return text
}

func (r *Receipt) crashCell(p *Path) string {
	if p.Crash == nil {
		return ""
	}
	text := p.Crash.consequence() + ":"
	for _, line := range r.crashLines(p.Crash) {
		text += "\n" + join(" ", line.Side, line.Pos.String(), line.Code)
	}
	return text
}
