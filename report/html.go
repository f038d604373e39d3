package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/url"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/sheet"
)

var (
	//go:embed html/page.html
	pageSource string
	//go:embed html/page.css
	pageStyle string
	//go:embed html/page.js
	pageScript string
)

// pageTemplate is parsed on first use: go vet starts the program once for every dependency.
var pageTemplate = sync.OnceValue(func() *template.Template {
	// Indentation and line ends are for the template's readers; they would be repeated for every path.
	var compact strings.Builder
	for line := range strings.Lines(pageSource) {
		compact.WriteString(strings.TrimSpace(line))
	}
	return template.Must(template.New("page").Parse(strings.ReplaceAll(compact.String(), `\n`, "\n")))
})

func writeHTML(w *bufio.Writer, r *Receipt) error {
	var page strings.Builder
	if err := pageTemplate().Execute(&page, newPage(r)); err != nil {
		return err
	}
	_, err := w.WriteString(sheet.Plain(page.String()))
	return err
}

// page is the receipt as the template needs it.
type page struct {
	Title, Count, Headline, Coverage, Terms, Marks string
	Columns                                        []string
	Verdicts                                       []share
	Chart                                          []bar
	Facts, Origin                                  []labelled
	SignOff                                        []string
	Entries                                        []pageEntry
	Sections                                       []pageSection
	Evidence                                       evidence

	Style      template.CSS
	Script     template.JS
	ScriptHash string
}

// share is how many paths have a verdict; Percent is of the chart's longest bar.
type share struct {
	Verdict Verdict
	Meaning string
	Count   int
	Percent string
}

type bar struct {
	Kind   EffectKind
	Label  string
	Total  int
	Shares []share
}

type pageEntry struct {
	Heading, Name, Redelivery string
	At                        *link
	Rows                      []pageRow
}

type pageSection struct {
	section
	Anchor string
	Rows   []pageItem
}

type pageItem struct {
	item
	At *link
}

// evidence is what the script shows when a path is opened. As data it costs the browser next to nothing.
type evidence struct {
	SourceURL string
	Trails    map[string][]Note
	Excerpts  []Excerpt
}

// link is a position that leads to its source. Short is the file's base name with the line.
type link struct{ Href, Text, Short string }

func (r *Receipt) sourceURL() string {
	if strings.HasPrefix(r.Provenance.SourceURL, "https://") {
		return r.Provenance.SourceURL
	}
	return "./"
}

func (r *Receipt) link(pos Position) *link {
	if pos.IsZero() {
		return nil
	}
	text := pos.String()
	return &link{
		Href: fmt.Sprintf("%s%s#L%d", r.sourceURL(), (&url.URL{Path: pos.File}).EscapedPath(), pos.Line),
		Text: text, Short: text[strings.LastIndexByte(text, '/')+1:],
	}
}

func newPage(r *Receipt) *page {
	// A browser hashes the script after turning CRLF, which a checkout may bring, into LF.
	script := strings.ReplaceAll(pageScript, "\r", "")
	hash := sha256.Sum256([]byte(script))
	p := &page{
		Title: r.title(), Coverage: r.coverage(), Terms: terms, Marks: marksLegend,
		Columns:  []string{deliveredHeader, secondHeader, guardHeader, observedHeader},
		Verdicts: shares(r.Summary.Tally, r.Summary.Paths), Chart: r.chart(),
		Facts:  items(factMeanings, func(t term[string]) labelled { return labelled{t.value, t.words} }),
		Origin: r.origin(), SignOff: signOffFields,
		Evidence: evidence{SourceURL: r.sourceURL(), Trails: map[string][]Note{}, Excerpts: r.Excerpts},
		Style:    template.CSS(strings.ReplaceAll(pageStyle, "\r", "")),
		Script:   template.JS(script), ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
	}
	p.Count, p.Headline = r.Summary.headline()
	for _, paths := range r.byEntry() {
		e := paths[0].Entry
		entry := pageEntry{Heading: e.heading(), Name: e.handler(), Redelivery: e.redelivery(), At: r.link(e.Pos)}
		for i := range paths {
			entry.Rows = append(entry.Rows, r.pageRow(&paths[i]))
			p.Evidence.Trails[paths[i].ID] = paths[i].trail()
		}
		p.Entries = append(p.Entries, entry)
	}
	p.Sections = items(r.sections(), func(s section) pageSection {
		rows := items(s.Items, func(i item) pageItem { return pageItem{i, r.link(i.Pos)} })
		return pageSection{s, strings.ToLower(strings.ReplaceAll(s.Title, " ", "-")), rows}
	})
	return p
}

// chart has a bar for each kind of effect that occurs.
func (r *Receipt) chart() []bar {
	tallies, longest := map[EffectKind]Tally{}, 0
	for i := range r.Paths {
		kind := r.Paths[i].Effect.Kind
		tally := tallies[kind]
		tally.Add(r.Paths[i].Verdict)
		tallies[kind], longest = tally, max(longest, tally.Paths)
	}
	var bars []bar
	for _, kind := range effectWords {
		if tally, ok := tallies[kind.value]; ok {
			bars = append(bars, bar{kind.value, kind.words, tally.Paths, shares(tally, longest)})
		}
	}
	return bars
}

func shares(t Tally, whole int) []share {
	return items(verdicts, func(v Verdict) share {
		return share{v, v.meaning(), t.Count(v), fmt.Sprintf("%.1f", 100*float64(t.Count(v))/float64(max(whole, 1)))}
	})
}
