package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/idemlint/idemlint/internal/sheet"
)

// markup is GitHub Flavored Markdown that is safe in a table's cell.
type markup string

const lineBreak = "<br>"

// prose escapes text, also against what hosts add to Markdown: links, mentions, references and emoji.
func prose(text string) markup {
	var out strings.Builder
	text = sheet.Plain(text)
	for i, r := range text {
		switch before, after := text[:i], text[i+1:]; {
		case r == '\n':
			out.WriteString(lineBreak)
		case r == '@', r == '#':
			out.WriteString(`\` + string(r) + "&#8288;") // a word joiner
		case r == ':' && after != "" && after[0] > '9':
			out.WriteString(":&#8288;")
		case strings.ContainsRune("\\`*_[]<>|&~$", r),
			r == ':' && strings.HasPrefix(after, "/"),
			r == '.' && strings.EqualFold(before[max(i-3, 0):], "www"):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return markup(out.String())
}

// literal sets one line as code.
func literal(text string) markup {
	if text == "" {
		return ""
	}
	text = strings.ReplaceAll(sheet.Plain(text), "\n", " ")
	// Renderers disagree on a pipe in code in a table, and a fence depends on the backticks within.
	if strings.ContainsAny(text, "`|") {
		return "<code>" + prose(text) + "</code>"
	}
	return markup("`" + text + "`")
}

func strong(text string) markup {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return "**" + prose(text) + "**"
}

func joinMarkup(separator string, parts ...markup) markup {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = string(part)
	}
	return markup(join(separator, texts...))
}

func place(pos Position) markup { return literal(pos.String()) }

func tableRow(cells ...markup) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString("| " + string(cell) + " ")
	}
	return row.String() + "|\n"
}

func tableHead(headers ...markup) string {
	return "\n" + tableRow(headers...) + strings.Repeat("| --- ", len(headers)) + "|\n"
}

func writeMarkdown(w *bufio.Writer, r *Receipt) {
	count, rest := r.Summary.headline()
	fmt.Fprintf(w, "# %s\n\n%s %s\n", prose(r.title()), strong(count), rest)
	w.WriteString(tableHead("Paths", "Verdict", "Meaning"))
	for _, v := range verdicts {
		w.WriteString(tableRow(markup(fmt.Sprint(r.Summary.Count(v))), markup(v), markup(v.meaning())))
	}
	fmt.Fprintf(w, "\n%s\n\n%s Its four facts are each shown (✓), refuted (✗) or not shown (?).\n", r.coverage(), terms)

	w.WriteString("\n## Write paths\n")
	for _, paths := range r.byEntry() {
		e := paths[0].Entry
		fmt.Fprintf(w, "\n### %s\n\nHandled by %s at %s. %s\n", prose(e.heading()), literal(e.Name), place(e.Pos), prose(e.redelivery()))
		w.WriteString(tableHead(deliveredHeader, secondHeader, guardHeader, observedHeader))
		for i := range paths {
			p := &paths[i]
			effect := joinMarkup(lineBreak, verdictMarkup(p), prose(p.Effect.What), whereMarkup(p))
			w.WriteString(tableRow(effect, secondMarkup(r, p), guardMarkup(p), prose(p.Observed.words())))
		}
	}
	for _, s := range r.sections() {
		writeSection(w, s)
	}
	w.WriteString("\n## About this receipt\n\n")
	for _, field := range r.origin() {
		fmt.Fprintf(w, "- %s: %s\n", field.Label, literal(field.Value))
	}
}

func verdictMarkup(p *Path) markup {
	return joinMarkup(", ", strong(string(p.Verdict)), prose(p.safeFor()))
}

func secondMarkup(r *Receipt, p *Path) markup {
	lines := []markup{prose(p.second())}
	if p.Crash != nil {
		lines = append(lines, prose(p.Crash.consequence()+":"))
		for _, line := range r.crashLines(p.Crash) {
			lines = append(lines, joinMarkup(" ", markup(line.Side), place(line.Pos), literal(line.Code)))
		}
	}
	return joinMarkup(lineBreak, append(lines, remedyMarkup(p))...)
}

func captioned(caption, text string) markup {
	if text == "" {
		return ""
	}
	return strong(caption+":") + " " + prose(text)
}

// whereMarkup says where the effect is, and gives the path's id.
func whereMarkup(p *Path) markup {
	return joinMarkup(lineBreak, joinMarkup(" by way of ", place(p.Effect.Pos), place(p.Via)), "id "+literal(p.ID))
}

func remedyMarkup(p *Path) markup {
	var lines []markup
	for _, a := range p.advice() {
		lines = append(lines, captioned("Finding", a.Problem), captioned("Remedy", a.Remedy))
	}
	return joinMarkup(lineBreak, lines...)
}

func guardMarkup(p *Path) markup {
	if p.Guard == nil {
		return prose(p.noGuard())
	}
	lines := []markup{joinMarkup(" ", prose(p.Guard.What), place(p.Guard.Pos))}
	for _, fact := range p.Guard.Facts() {
		parts := []markup{markup(fact.Standing.mark()) + " " + captioned(fact.Name, fact.words())}
		for _, note := range fact.Evidence {
			parts = append(parts, joinMarkup(" ", prose(note.Text), place(note.Pos)))
		}
		lines = append(lines, joinMarkup("; ", parts...))
	}
	return joinMarkup(lineBreak, lines...)
}

func writeSection(w *bufio.Writer, s section) {
	fmt.Fprintf(w, "\n## %s\n\n", s.Title)
	if len(s.Items) == 0 {
		w.WriteString("None.\n")
		return
	}
	used := func(cells ...markup) (kept []markup) {
		for i, cell := range cells {
			if i >= len(s.Headers) || s.Headers[i] != "" {
				kept = append(kept, cell)
			}
		}
		return kept
	}
	w.WriteString(s.Intro + "\n" + tableHead(used(markup(s.Headers[0]), markup(s.Headers[1]), markup(s.Headers[2]), "Where")...))
	for _, item := range s.Items {
		text := []markup{prose(item.Text)}
		for line := range strings.Lines(item.Advice) {
			text = append(text, "<code>"+markup(strings.ReplaceAll(string(prose(strings.TrimSuffix(line, "\n"))), " ", "&nbsp;"))+"</code>")
		}
		where := joinMarkup(lineBreak, place(item.Pos), literal(item.pathWords()))
		w.WriteString(tableRow(used(literal(item.Subject), prose(item.Status), joinMarkup(lineBreak, text...), where)...))
	}
}
