package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/idemlint/idemlint/internal/sheet"
)

// The headers of the worksheet's four columns.
const (
	deliveredHeader = "What can be delivered twice"
	secondHeader    = "What the second delivery does"
	guardHeader     = "The guard, and where it lives"
	observedHeader  = sheet.Observed
)

const (
	terms = "A write path leads from something that can be delivered twice, such as a message, a job or a request, " +
		"to one thing that it changes. A guard is what stops the second delivery from making that change again."
	marksLegend  = "✓ shown, ✗ refuted, ? not shown."
	staleWarning = "the guard has changed since"
)

var signOffFields = []string{"Reviewed by", "Role", "Date", "Signature"}

// term pairs a value of the model with its plain words.
type term[Value comparable] struct {
	value Value
	words string
}

func wordsFor[Value ~string](value Value, glossary []term[Value]) string {
	for _, t := range glossary {
		if t.value == value {
			return t.words
		}
	}
	return string(value)
}

var entryWords = []term[EntryKind]{
	{"consumer", "Message consumer"}, {"event", "Event handler"}, {"job", "Background job"}, {"webhook", "Webhook"},
	{"cron", "Scheduled task"}, {"retry", "Retried call"}, {"backfill", "One-off command"}, {"request", "API request"},
}

// effectWords is in the order of gravity.
var effectWords = []term[EffectKind]{
	{"payment", "Money"}, {"notification", "Message to a person"}, {"provisioning", "Account or resource"},
	{"call", "Call to another system"}, {"publish", "Queued message or job"}, {"write", "Stored data"},
	{"derived", "Cache or search index"}, {"unknown", "Not analysed"},
}

var outcomeWords = []term[Outcome]{
	{Skipped, "Skipped"}, {Converges, "Same result"}, {Repeats, "Repeats"}, {Lost, "Lost"}, {Fails, "Fails"}, {Undecided, "Not known"},
}

var verdictWords = []term[Verdict]{
	{Unguarded, "nothing stops the effect from happening again"},
	{IdempotentLooking, "there is a guard, but it falls short or cannot be shown to hold"},
	{Unknown, "the analysis could not tell"},
	{Idempotent, "key, storage, lifetime and atomicity are all shown"},
}

var mishapWords = []term[Mishap]{{Crash, "A crash"}, {Overlap, "Another delivery that runs"}, {Timeout, "A lost answer"}}

var classWords = []term[Class]{{Irreversible, "irreversible, so barred from a replay"}}

var standingMarks = []term[Standing]{{Shown, "✓"}, {Refuted, "✗"}, {NotShown, "?"}}

// factMeanings says what each fact must show.
var factMeanings = []term[string]{
	{"Key", "the guard knows a second delivery by a value that is the same each time"},
	{"Storage", "its record survives a restart and is shared by all instances"},
	{"Lifetime", "its record is kept for as long as a second delivery can come"},
	{"Atomic", "its record and the effect are saved together, or not at all"},
}

func (k EntryKind) words() string  { return wordsFor(k, entryWords) }
func (k EffectKind) words() string { return wordsFor(k, effectWords) }
func (o Outcome) words() string    { return wordsFor(o, outcomeWords) }
func (v Verdict) meaning() string  { return wordsFor(v, verdictWords) }
func (s Standing) mark() string    { return wordsFor(s, standingMarks) }

func (r *Receipt) title() string {
	if r.Provenance.Module == "" {
		return "Replay receipt"
	}
	return "Replay receipt for " + r.Provenance.Module
}

// headline returns the count, and the rest of the sentence that starts with it.
func (t Tally) headline() (count, rest string) {
	if t.Paths == 0 {
		return "No write paths", "were found, so this receipt vouches for nothing."
	}
	verb := "have"
	if t.Idempotent == 1 || t.Paths == 1 {
		verb = "has"
	}
	return fmt.Sprintf("%d of %s", t.Idempotent, plural(t.Paths, "write path")),
		verb + " a guard that outlives the retry window and commits with the effect."
}

// coverage says how much of the fourth column is filled, and how much code was out of sight.
func (r *Receipt) coverage() string {
	text := fmt.Sprintf("Observed after a replay: %d of %d", r.Summary.Observed, r.Summary.Paths)
	if r.Summary.Stale > 0 {
		text += fmt.Sprintf(" (%d stale)", r.Summary.Stale)
	}
	if len(r.Gaps) > 0 {
		text += ". Not analysed: " + plural(len(r.Gaps), "place")
	}
	return text + "."
}

// heading is the kind of entry with its label, or else its name: "Webhook: POST /stripe".
func (e Entry) heading() string { return join(": ", e.Kind.words(), cmp.Or(e.Label, e.Name)) }

// handler is the entry's name where the heading does not give it.
func (e Entry) handler() string {
	if e.Label == "" {
		return ""
	}
	return e.Name
}

// redelivery says who delivers again, and for how long.
func (e Entry) redelivery() string {
	who := "Delivered again by " + cmp.Or(e.Source, "its sender")
	length := who + " for up to " + e.Window.Length.String()
	switch e.Window.Basis {
	case Unbounded:
		return who + ", with no time limit."
	case Configured:
		return length + ", as configured."
	case FromCode:
		if e.Window.Pos.IsZero() {
			return length + ", as the code sets."
		}
		return length + ", as set at " + e.Window.Pos.String() + "."
	case Documented:
		return length + ", its documented default."
	}
	return who + "; for how long is not known."
}

// second says what the second delivery does: "Repeats: charges again", "It is skipped".
func (p *Path) second() string {
	lead, rest := p.secondParts()
	return join(" ", lead, rest)
}

// secondParts leads with the outcome where it is bad news.
func (p *Path) secondParts() (lead, rest string) {
	switch {
	case p.Outcome == Skipped, p.Outcome == Converges, p.Outcome == Undecided:
		return "", "It " + p.SecondDelivery
	case strings.HasPrefix(p.SecondDelivery, "is "):
		return p.Outcome.words() + ":", "it " + p.SecondDelivery
	}
	return p.Outcome.words() + ":", p.SecondDelivery
}

// site is the bare name of the function that holds Via, or else the effect.
func (p *Path) site() string {
	i := slices.Index(p.Route, p.Via)
	if i < 0 {
		i = len(p.Route) - 1
	}
	if i < 0 || i >= len(p.Callers) {
		return ""
	}
	return p.Callers[i][strings.LastIndexByte(p.Callers[i], '.')+1:]
}

// advice is a remedy, with the problem that it mends where a rule reports one.
type advice struct{ Problem, Remedy string }

func (p *Path) advice() []advice {
	var all []advice
	for _, f := range p.Findings {
		if a := (advice{withAside(f.Problem, f.words()), sentence(f.Remedy)}); !slices.Contains(all, a) {
			all = append(all, a)
		}
	}
	if p.Remedy != "" {
		all = append(all, advice{Remedy: sentence(p.Remedy)})
	}
	return all
}

// safeFor is "safe for 24 h" where only the guard's lifetime stands between the path and a clean verdict.
func (p *Path) safeFor() string {
	if p.Guard == nil || p.Guard.SafeFor == 0 || p.Verdict == Unguarded || p.Verdict == Unknown ||
		p.Verdict == IdempotentLooking && (p.Guard.Lifetime.Standing == Shown || p.Crash != nil && p.Crash.Outcome == Lost) {
		return ""
	}
	return "safe for " + p.Guard.SafeFor.String()
}

// noGuard stands where a path has no guard to show.
func (p *Path) noGuard() string {
	if p.Verdict == Unknown {
		return "not known"
	}
	return "none"
}

// marks sums up the four facts: "✓ Key, ✓ Storage, ? Lifetime, ✗ Atomic".
func (g *Guard) marks() string {
	return strings.Join(items(g.Facts(), func(f NamedFact) string { return f.Standing.mark() + " " + f.Name }), ", ")
}

func (c *CrashWindow) consequence() string {
	mishap := wordsFor(c.Mishap, mishapWords) + " between these two lines "
	if c.Outcome == Lost {
		return mishap + "loses the effect"
	}
	return mishap + "repeats the effect"
}

// signature says who observed and when: "Ada, 2026-10-23".
func (o *Observation) signature() string { return join(", ", o.By, o.On) }

func (o *Observation) words() string {
	if o == nil {
		return sheet.NotObserved
	}
	text := withAside(o.Text, o.signature())
	if o.Stale {
		return "STALE, " + staleWarning + ": " + text
	}
	return text
}

func (f Finding) words() string {
	if f.Accepted {
		return f.Rule + ", accepted: " + cmp.Or(f.Reason, "no reason given")
	}
	return f.Rule
}

func (p *Path) ruleWords() string {
	var all []string
	seen := map[string]bool{}
	for _, f := range p.Findings {
		if words := f.words(); !seen[words] {
			seen[words] = true
			all = append(all, words)
		}
	}
	return strings.Join(all, "; ")
}

func (n Note) words() string { return withAside(n.Text, n.Pos.String()) }

// String gives the length as people say it, never rounded up: "24 h", "3 days", "90 s".
func (s Seconds) String() string {
	for _, unit := range []struct {
		name        string
		size, least Seconds
	}{{"days", 86400, 2 * 86400}, {"h", 3600, 3600}, {"min", 60, 120}, {"s", 1, 1}} {
		if s >= unit.least {
			return strconv.FormatFloat(math.Floor(float64(s*10/unit.size))/10, 'f', -1, 64) + " " + unit.name
		}
	}
	return strconv.FormatFloat(float64(s*1000), 'g', 3, 64) + " ms"
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// sentence starts one of our own phrases with a capital and ends it with a full stop.
func sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(phrase[size:], ".") + "."
}

func withAside(text, aside string) string {
	if text == "" || aside == "" {
		return text + aside
	}
	return text + " (" + aside + ")"
}

// join leaves out the empty parts.
func join(separator string, parts ...string) string {
	var joined string
	for _, part := range parts {
		if joined != "" && part != "" {
			joined += separator
		}
		joined += part
	}
	return joined
}
