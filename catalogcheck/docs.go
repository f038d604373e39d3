package catalogcheck

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/writepath"
)

// Releases returns the pinned modules that a library's symbols are in.
func Releases(l catalog.Library, modules []*Module) []*Module {
	symbols := slices.Concat(l.PerDelivery, l.Handlers, slices.Concat(slices.Collect(maps.Values(l.Errors))...))
	for _, row := range l.Calls {
		symbols = append(symbols, row.Symbols...)
	}
	var found []*Module
	for _, p := range l.Patterns(symbols...) {
		holders := slices.DeleteFunc(slices.Clone(modules), func(m *Module) bool { return !m.mayHold(p) })
		for _, m := range holders {
			// Of nested modules, the inner one has the package.
			inner := func(other *Module) bool {
				return strings.HasPrefix(catalog.Unversioned(other.Path), catalog.Unversioned(m.Path)+"/")
			}
			if !slices.Contains(found, m) && !slices.ContainsFunc(holders, inner) {
				found = append(found, m)
			}
		}
	}
	slices.SortFunc(found, func(a, b *Module) int { return cmp.Compare(a.Path, b.Path) })
	return found
}

// Table lists the libraries outside the standard one, in Markdown.
func Table(libraries []catalog.Library, modules []*Module) string {
	type line struct{ facts, releases []string }
	lines := map[string]line{}
	for _, l := range libraries {
		if standard(l.Path) {
			continue
		}
		entry := lines[l.Name]
		entry.facts = append(entry.facts, factsOf(l)...)
		for _, m := range Releases(l, modules) {
			entry.releases = append(entry.releases, "`"+strings.TrimPrefix(m.Path, "github.com/")+"` "+strings.TrimSuffix(m.Version, "+incompatible"))
		}
		lines[l.Name] = entry
	}
	var out strings.Builder
	out.WriteString("| Library | What idemlint sees | Checked against |\n| --- | --- | --- |\n")
	for _, name := range slices.SortedFunc(maps.Keys(lines), func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) }) {
		fmt.Fprintf(&out, "| %s | %s | %s |\n", name, cmp.Or(list(lines[name].facts, "; "), "no effects"), cmp.Or(list(lines[name].releases, ", "), "**unverified**"))
	}
	return out.String()
}

// list joins the distinct items in their order.
func list(items []string, separator string) string {
	var distinct []string
	for _, item := range items {
		if item != "" && !slices.Contains(distinct, item) {
			distinct = append(distinct, item)
		}
	}
	return strings.Join(distinct, separator)
}

var plainFacts = map[catalog.Primitive]string{
	catalog.Randoms: "fresh values", catalog.Settings: "settings", catalog.Decodes: "encoding",
	catalog.Spawns: "goroutines", catalog.Calls: "callbacks", catalog.Wraps: "middleware", catalog.Sends: "HTTP requests", catalog.Invokes: "remote calls",
	catalog.Queries: "SQL", catalog.Begins: "transactions", catalog.Transacts: "transactions", catalog.Claims: "claims", catalog.Puts: "key-value writes",
	catalog.Locks: "locks", catalog.Opaque: "some calls are `unknown`",
}

// readerFacts has the readers that are not those of a store.
var readerFacts = map[catalog.Reader]string{"inject": "wiring", "next": "middleware", "wait": "goroutines", "rebind": "SQL"}

func factsOf(l catalog.Library) (facts []string) {
	for _, row := range l.Calls {
		switch row.Does {
		case catalog.Registers, catalog.Receives:
			facts = append(facts, "`"+string(cmp.Or(row.Entry, catalog.Consumer))+"` entries"+windowOf(row.Source))
		case catalog.Verifies:
			facts = append(facts, "`webhook` entries"+windowOf(row.Source))
		case catalog.Retries:
			facts = append(facts, "`retry` entries"+windowOf(row.Source))
		case catalog.Effects:
			facts = append(facts, effectOf(row))
		case catalog.Reads:
			facts = append(facts, cmp.Or(readerFacts[row.Reader], "reads and writes"))
		default:
			facts = append(facts, plainFacts[row.Does])
		}
	}
	if len(l.Handlers) > 0 {
		facts = append(facts, "HTTP handlers")
	}
	if len(l.Errors[catalog.Driver]) > 0 {
		facts = append(facts, "error codes")
	}
	return facts
}

func windowOf(source *catalog.Source) string {
	switch {
	case source != nil && source.Unbounded:
		return " (unbounded)"
	case source != nil && source.Window > 0:
		return " (" + writepath.Spell(time.Duration(source.Window)) + ")"
	}
	return ""
}

func effectOf(row catalog.Row) string {
	text := "`" + string(row.Effect) + "`"
	switch {
	case row.Converges:
		return "converging " + text
	case len(row.Key) > 0 && row.Lifetime > 0:
		return text + " with a key (" + writepath.Spell(time.Duration(row.Lifetime)) + ")"
	case len(row.Key) > 0:
		return text + " with a key"
	}
	return text
}
