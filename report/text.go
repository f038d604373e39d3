package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

const (
	fieldIndent = 4
	labelWidth  = 13
)

func (v Verdict) style() style {
	switch v {
	case Unguarded:
		return red
	case IdempotentLooking:
		return yellow
	case Idempotent:
		return green
	}
	return blue
}

func (s Standing) style() style {
	switch s {
	case Shown:
		return green
	case Refuted:
		return red
	}
	return yellow
}

func writeText(t *terminal, r *Receipt) {
	count, rest := r.Summary.headline()
	t.paragraph(0, span{bold, r.title()})
	t.blank()
	t.paragraph(0, span{bold, count + " " + rest})
	t.blank()
	digits := len(fmt.Sprint(r.Summary.Paths))
	for _, v := range verdicts {
		if n := r.Summary.Count(v); n > 0 {
			t.hanging(2, span{v.style(), fmt.Sprintf("%*d %s", digits, n, v)}, digits+len(IdempotentLooking)+3, span{normal, v.meaning()})
		}
	}
	if r.Summary.Paths > 0 {
		t.blank()
	}
	t.paragraph(0, span{normal, r.coverage()})

	for _, paths := range r.byEntry() {
		t.blank()
		t.entry(paths[0].Entry)
		for i := range paths {
			t.path(r, &paths[i])
		}
	}
	t.sections(r.sections())
	t.blank()
	for _, field := range r.origin() {
		t.hanging(0, span{faint, field.Label}, 15, span{normal, field.Value})
	}
}

// WritePath writes one path of the receipt as text, with all its evidence and the code behind it.
func WritePath(w io.Writer, r *Receipt, p *Path) error {
	buffer := bufio.NewWriter(w)
	t := newTerminal(buffer, w)
	t.entry(p.Entry)
	t.path(r, p)
	t.field("Verdict", span{normal, string(p.Verdict) + ": " + p.Verdict.meaning()})
	for _, assumption := range p.Assumptions {
		t.field("Assumes", span{normal, assumption})
	}
	t.blank()
	t.rule("Evidence")
	for _, note := range p.trail() {
		t.blank()
		t.paragraph(2, span{bold, note.Pos.String()})
		t.paragraph(2, span{normal, note.Text})
		t.excerpt(r.excerptAt(note.Pos), note.Pos.Line)
	}
	return buffer.Flush()
}

func (t *terminal) rule(title string) {
	if rest := t.width - columns(title) - 4; rest > 0 {
		t.line(0, span{faint, "── "}, span{bold, title}, span{faint, " " + strings.Repeat("─", rest)})
	} else {
		t.hanging(0, span{faint, "──"}, 3, span{bold, title})
	}
}

func (t *terminal) field(label string, text span) {
	t.hanging(fieldIndent, span{faint, label}, labelWidth, text)
}

func (t *terminal) entry(e Entry) {
	t.rule(e.heading())
	t.paragraph(0, span{normal, withAside(e.handler(), e.Pos.String())})
	t.paragraph(0, span{normal, e.redelivery()})
}

func (t *terminal) path(r *Receipt, p *Path) {
	t.blank()
	verdict := "[" + join(", ", string(p.Verdict), p.safeFor()) + "]"
	if columns(verdict) < t.width/2 {
		t.hanging(2, span{p.Verdict.style(), verdict}, columns(verdict)+1, span{bold, p.Effect.What})
	} else {
		t.paragraph(2, span{p.Verdict.style(), verdict + " " + p.Effect.What})
	}
	if p.Via.IsZero() {
		t.field("At", span{normal, join(" in ", p.Effect.Pos.String(), p.site())})
	} else {
		t.field("At", span{normal, p.Effect.Pos.String() + ", by way of " + join(" in ", p.Via.String(), p.site())})
		t.paragraph(fieldIndent+labelWidth+2, span{faint, r.codeAt(p.Via)})
	}
	t.field("Second time", span{normal, p.second()})
	if p.Crash != nil {
		t.field("Crash window", span{normal, p.Crash.consequence() + ":"})
		for _, line := range r.crashLines(p.Crash) {
			t.field("", span{normal, line.Side + " " + line.Pos.String()})
			t.paragraph(fieldIndent+labelWidth+2, span{faint, line.Code})
		}
	}
	if p.Guard == nil {
		t.field("Guard", span{normal, p.noGuard()})
	} else {
		t.field("Guard", span{normal, withAside(p.Guard.What, p.Guard.Pos.String())})
	}
	for _, fact := range p.Guard.Facts() {
		t.hanging(fieldIndent, span{fact.Standing.style(), fact.Standing.mark() + " " + fact.Name}, labelWidth, span{normal, fact.words()})
		for _, note := range fact.Evidence {
			t.field("", span{faint, note.words()})
		}
	}
	t.field("Observed", span{normal, p.Observed.words()})
	for _, a := range p.advice() {
		t.field("Finding", span{normal, a.Problem})
		t.field("Remedy", span{normal, a.Remedy})
	}
	t.field("Id", span{faint, p.ID})
}

// words is the fact's text, or its standing where it has none.
func (f Fact) words() string {
	if f.Text == "" {
		return string(f.Standing)
	}
	return f.Text
}

func (t *terminal) excerpt(e Excerpt, cited int) {
	for number := max(cited-2, e.FirstLine); number <= cited+2 && number < e.FirstLine+len(e.Lines); number++ {
		marker, emphasis := " ", faint
		if number == cited {
			marker, emphasis = ">", normal
		}
		t.code(2, span{emphasis, strings.TrimRight(fmt.Sprintf("%s %5d │ %s", marker, number, e.Lines[number-e.FirstLine]), " ")})
	}
}

func (t *terminal) sections(sections []section) {
	var empty []string
	for _, s := range sections {
		if len(s.Items) == 0 {
			empty = append(empty, strings.ToLower(s.Title))
			continue
		}
		t.blank()
		t.rule(s.Title)
		t.paragraph(0, span{normal, s.Intro})
		t.blank()
		for _, item := range s.Items {
			t.hanging(2, span{normal, "-"}, 2, span{normal, join("\n", join(": ", item.Subject, item.Status), item.Text)})
			t.paragraph(4, span{faint, item.Pos.String()})
			if len(item.Paths) > 0 {
				t.paragraph(4, span{faint, "paths: " + item.pathWords()})
			}
			for line := range strings.Lines(item.Advice) {
				t.line(6, span{faint, strings.TrimSuffix(line, "\n")})
			}
		}
	}
	t.blank()
	t.rule("About this receipt")
	if empty != nil {
		t.paragraph(0, span{normal, "Nothing to list under: " + strings.Join(empty, ", ") + "."})
	}
	t.paragraph(0, span{normal, marksLegend + " For a path's code: idemlint explain ID"})
}
