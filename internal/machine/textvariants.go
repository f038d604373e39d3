package machine

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// variant is one way in which a text can read.
type variant struct {
	when logic.Cond
	text string
}

// bytesPerStep is how much text may be copied for one step of the budget.
const bytesPerStep = 256

// maxVariants is how many readings of one text are followed.
const maxVariants = 4

// spell returns the readings of a text, with hole for what is only known at run time.
// Between them they cover every route: those past the last reading that is followed get a bare hole.
func (m *Machine) spell(t *term.Term, hole string) []variant {
	variants := m.readings(t, hole, m.pc, maxVariants, 0)
	rest := m.uncovered(variants)
	if last := &variants[len(variants)-1]; len(variants) < maxVariants || onlyRead(variants) || differsInRows(t, variants[0].text) {
		last.when = m.or(last.when, rest)
	} else if rest != logic.False {
		if statements := m.apartFromLists(t, hole); statements != nil {
			return statements
		}
		variants = append(variants, variant{rest, hole})
	}
	return variants
}

// uncovered is the condition under which a text has none of the readings.
func (m *Machine) uncovered(variants []variant) logic.Cond {
	rest := m.pc
	for _, v := range variants {
		rest = m.and(rest, v.when.Not())
	}
	return rest
}

// maxListings is how many readings are compared to see whether they differ only in their lists.
const maxListings = 48

// valueList has no question marks, since a hole in their place would shift the values that follow.
var valueList = regexp.MustCompile(`(?i)\bIN\s*\(('[^']*'|[$0-9,\s` + sqlfacts.Hole + `])*\)`)

// apartFromLists makes one reading of those that differ only in what an IN lists. It returns nil if too many remain.
func (m *Machine) apartFromLists(t *term.Term, hole string) []variant {
	var merged []variant
	anyList := "IN (" + hole + ")"
	for _, v := range m.readings(t, hole, m.pc, maxListings, 0) {
		outline := valueList.ReplaceAllLiteralString(v.text, anyList)
		at := slices.IndexFunc(merged, func(have variant) bool { return valueList.ReplaceAllLiteralString(have.text, anyList) == outline })
		if at < 0 {
			if merged = append(merged, v); len(merged) > maxVariants {
				return nil
			}
			continue
		}
		lists := valueList.FindAllString(v.text, -1)
		merged[at] = variant{m.or(merged[at].when, v.when), valueList.ReplaceAllStringFunc(merged[at].text, func(list string) string {
			if len(lists) == 0 || lists[0] != list {
				list = anyList
			}
			lists = lists[min(1, len(lists)):]
			return list
		})}
	}
	if m.uncovered(merged) != logic.False {
		return nil
	}
	return merged
}

func (m *Machine) readings(t *term.Term, hole string, when logic.Cond, limit, depth int) []variant {
	m.spend(1)
	var out []variant
	switch t = t.Unboxed(); {
	case t.Kind == term.String || t.Kind == term.Zero:
		return []variant{{when, t.Text}}
	case t.Kind == term.Apply && t.Text == Named:
		return m.readings(t.Args[0], hole, when, limit, depth)
	case t.Kind == term.Int:
		return []variant{{when, strconv.FormatInt(t.Num, 10)}}
	case t.Kind == term.Choice && depth < 200:
		for cond, value := range t.Alts {
			if cond = m.and(cond, when); cond != logic.False && len(out) < limit {
				out = append(out, m.readings(value, hole, cond, limit, depth+1)...)
			}
		}
	case t.Kind == term.Concat && depth < 200:
		out = []variant{{when, ""}}
		for _, part := range t.Args {
			var longer []variant
			for _, start := range out {
				for _, end := range m.readings(part, hole, start.when, limit, depth+1) {
					m.spend((len(start.text) + len(end.text)) / bytesPerStep)
					longer = append(longer, variant{end.when, start.text + end.text})
				}
			}
			out = longer[:min(len(longer), limit)]
		}
	}
	if len(out) == 0 {
		return []variant{{when, hole}}
	}
	return out[:min(len(out), limit)]
}

var sqlWord = regexp.MustCompile(`[A-Za-z_]+|[-+|]`)

// differsInRows reports whether a text holds no word that one reading lacks. All its readings are
// then one statement with more or fewer values, as those of a batch are.
func differsInRows(text *term.Term, reading string) bool {
	known := sqlWord.FindAllString(reading, -1)
	return len(known) > 0 && term.Find(text, func(part *term.Term) bool {
		return part.Kind == term.String && slices.ContainsFunc(sqlWord.FindAllString(part.Text, -1), func(word string) bool { return !slices.Contains(known, word) })
	}) == nil
}
