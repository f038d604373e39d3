package report

import (
	"fmt"
	"io"
	"strings"
)

// Changes is what differs between two receipts.
type Changes struct {
	Old, Current  *Receipt
	New, Gone     []*Path
	Worse, Better []Change
	// Altered are the paths that are neither better nor worse, and whose guard or findings changed.
	Altered []Change
}

// Change is one path in both receipts.
type Change struct{ Was, Now *Path }

// rowBudget keeps the tables within the 65,536 characters of a comment on GitHub.
const rowBudget = 60_000

// WriteChanges writes the changes as Markdown for a pull request, the bad news first.
func WriteChanges(w io.Writer, c *Changes) error {
	groups := []struct {
		title string
		rows  []string
	}{
		{"Worse", changedRows(c.Worse)},
		{"New", pathRows(c.New, true)},
		{"Changed", changedRows(c.Altered)},
		{"Better", changedRows(c.Better)},
		{"Gone", pathRows(c.Gone, false)},
	}
	var counts []string
	var tables strings.Builder
	for _, group := range groups {
		if len(group.rows) == 0 {
			continue
		}
		counts = append(counts, fmt.Sprintf("%d %s", len(group.rows), strings.ToLower(group.title)))
		fmt.Fprintf(&tables, "\n### %s\n%s", group.title, tableHead("Verdict", deliveredHeader, secondHeader))
		for i, row := range group.rows {
			if tables.Len()+len(row) > rowBudget {
				fmt.Fprintf(&tables, "\nAnd %d more; the full receipt has them.\n", len(group.rows)-i)
				break
			}
			tables.WriteString(row)
		}
	}
	title := "no write path changed"
	if counts != nil {
		title = strings.Join(counts, ", ")
	}
	count, rest := c.Current.Summary.headline()
	_, err := fmt.Fprintf(w, "## Replay receipt: %s\n\n%s %s Before: %d of %d.\n%s%s",
		title, strong(count), rest, c.Old.Summary.Idempotent, c.Old.Summary.Paths, c.caveats(), tables.String())
	return err
}

// caveats names what else, besides the code, differs between the two receipts.
func (c *Changes) caveats() string {
	var text string
	old, current := c.Old.origin(), c.Current.origin()
	old, current = append(old, labelled{"Module", c.Old.Provenance.Module}), append(current, labelled{"Module", c.Current.Provenance.Module})
	for i, field := range current {
		if field != old[i] {
			text += fmt.Sprintf("- %s: %s, was %s\n", field.Label, literal(field.Value), literal(old[i].Value))
		}
	}
	if was, now := len(c.Old.Gaps), len(c.Current.Gaps); was != now {
		text += fmt.Sprintf("- Not analysed: %s, was %d\n", plural(now, "place"), was)
	}
	if text == "" {
		return ""
	}
	return "\n" + text
}

func pathRows(paths []*Path, withRemedy bool) []string {
	rows := make([]string, len(paths))
	for i, p := range paths {
		second := prose(p.second())
		if withRemedy {
			second = joinMarkup(lineBreak, second, remedyMarkup(p))
		}
		rows[i] = tableRow(verdictMarkup(p), routeMarkup(p), second)
	}
	return rows
}

func changedRows(changes []Change) []string {
	rows := make([]string, len(changes))
	for i, change := range changes {
		was, now := change.Was, change.Now
		verdict, second := verdictMarkup(now), []markup{prose(now.second())}
		if was.Verdict != now.Verdict {
			verdict = prose(string(was.Verdict)) + " → " + verdict
		}
		if was.second() != now.second() {
			second = append(second, captioned("Before", was.second()))
		}
		if was.GuardID != now.GuardID {
			second = append(second, captioned("Guard", guardSketch(now)), captioned("Guard before", guardSketch(was)))
		}
		second = append(second, remedyMarkup(now))
		if before := was.ruleWords(); before != now.ruleWords() {
			second = append(second, captioned("Rules before", before))
		}
		rows[i] = tableRow(verdict, routeMarkup(now), joinMarkup(lineBreak, second...))
	}
	return rows
}

func guardSketch(p *Path) string {
	if p.Guard == nil {
		return p.noGuard()
	}
	return withAside(p.Guard.What, join(", ", p.Guard.marks(), p.safeFor()))
}

func routeMarkup(p *Path) markup {
	return joinMarkup(lineBreak, prose(p.Entry.heading()), literal(p.Entry.handler()), "→ "+prose(p.Effect.What), whereMarkup(p))
}
