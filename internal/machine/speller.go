package machine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// speller reads what a builder has been told, on the present route.
type speller struct {
	*Machine
	// open is a condition that the reading depends on and the route does not settle.
	open logic.Cond
	// unread is set where a part that decides what a write does could not be read.
	unread bool
	// refused is set where the builder fails for want of a part, and runs nothing.
	refused bool
	// final is set where no further reading will be tried.
	final bool
}

// depends notes that the reading takes when to hold.
func (s *speller) depends(when logic.Cond) {
	if s.open == logic.False && !s.logic.Implies(s.pc, when) {
		s.open = when
	}
}

// one returns an alternative of t that is not nil, if there is one, and depends on it.
func (s *speller) one(t *term.Term) *term.Term {
	if t = s.narrow(t); t.Kind == term.Box && t.Args[0].Kind == term.Choice {
		return s.box(t.Type, s.one(t.Args[0]))
	} else if t.Kind != term.Choice {
		return t
	}
	at := max(slices.IndexFunc(t.Args, func(alt *term.Term) bool { return alt.Kind != term.Zero }), 0)
	s.depends(t.Conds[at])
	return s.one(t.Args[at])
}

// members returns a slice's elements, and depends on those that it may lack.
func (s *speller) members(list *term.Term) []*term.Term {
	var values []*term.Term
	for _, slot := range s.slots(list) {
		if !slot.Many {
			s.depends(slot.When)
		}
		values = append(values, s.read(slot.Cell))
	}
	return values
}

// words is a text, with a hole for what is only known at run time.
func (s *speller) words(t *term.Term) string {
	variants := s.spell(t, sqlfacts.Hole)
	if len(variants) > 1 {
		s.depends(variants[0].when)
	}
	return variants[0].text
}

// lost stands for a part without which a write cannot be judged.
func (s *speller) lost() fragment {
	s.unread = true
	return plain(sqlfacts.Hole)
}

// maxForks is how many times over a write is read both ways. It keeps the readings within maxVariants.
const maxForks = 2

// reading is what a speller made of a call: whether it writes, and how to perform it.
type reading struct {
	writes  bool
	perform func() *term.Term
}

// eachReading performs a call once for each way in which it can read. A write that can read in
// too many ways, or not at all, goes to unread. A read is taken with all its optional parts.
func (m *Machine) eachReading(read func(*speller) reading, unread func() *term.Term) *term.Term {
	var try func(forks int) *term.Term
	try = func(forks int) *term.Term {
		s := &speller{Machine: m, final: forks == 0}
		switch r := read(s); {
		case !r.writes || s.open == logic.False && !s.unread:
			return r.perform()
		case s.open == logic.False || forks == 0:
			return unread()
		}
		return m.split(choiceOf([]term.Alt{{When: s.open, Value: term.True}, {When: s.open.Not(), Value: term.False}}), func(*term.Term) *term.Term {
			return try(forks - 1)
		})
	}
	return try(maxForks)
}

var mayWrite = regexp.MustCompile(`(?i)^\s*(` + sqlfacts.Hole + `|$)|(^|[()])\s*(INSERT|REPLACE|UPDATE|DELETE)\s`)

// runSpelled runs the statement that spell makes. For ToSQL it returns the text, which carries its values.
func (m *Machine) runSpelled(c *call, spell func(*speller) fragment, finish func(*Op) *term.Term) *term.Term {
	run := func(sql fragment) *term.Term {
		if strings.EqualFold(c.Name, "ToSQL") || c.Name == "MustSql" {
			return tuple([]*term.Term{term.New(term.String, sql.text, sql.args...), m.list(sql.args...), term.Nil}[:len(c.sig.Results())]...)
		}
		return m.runSQL(c, term.Text(sql.text), func() []*term.Term { return sql.args }, finish)
	}
	return m.eachReading(func(s *speller) reading {
		sql := spell(s)
		if s.refused {
			return reading{true, func() *term.Term { return m.withError(c, m.newError()) }}
		}
		return reading{mayWrite.MatchString(sql.text), func() *term.Term { return run(sql) }}
	}, func() *term.Term { return run(plain(sqlfacts.Hole)) })
}

// boundTo returns the values that a builder's text carries, as goqu's does where it writes them into
// the SQL, or else the given ones.
func (m *Machine) boundTo(text *term.Term, spelled string, given []*term.Term) []*term.Term {
	var carried []term.Alt
	for when, alt := range m.narrow(text).Alts {
		if alt.Kind == term.String && alt.Text == spelled && len(alt.Args) > 0 {
			carried = append(carried, term.Alt{When: when, Value: term.New(term.Tuple, "", alt.Args...)})
		}
	}
	if len(carried) == 0 {
		return given
	}
	merged := m.mergeResults(carried)
	if merged.Kind != term.Tuple {
		return []*term.Term{merged}
	}
	return merged.Args
}

var (
	placeholder = regexp.MustCompile(`'[^']*'|\?\?|\?\w*|@\w+`)
	bareList    = regexp.MustCompile(`(?i)\bIN\s*\?(\W|$)`)
)

// fillIn spells SQL that comes with values. Value spells one of them, which may be SQL itself;
// named, if not nil, spells ?name and @name.
func (s *speller) fillIn(sql *term.Term, args []*term.Term, value func(*term.Term) fragment, named func(string) fragment) fragment {
	text := bareList.ReplaceAllString(s.words(sql), "IN (?)$1")
	if !strings.ContainsAny(text, "?@") && strings.Contains(text, "$1") {
		return fragment{text, args}
	}
	var out fragment
	next := 0
	out.text = placeholder.ReplaceAllStringFunc(text, func(mark string) string {
		var part fragment
		index, err := strconv.Atoi(mark[1:])
		switch {
		case mark == "??":
			return "@>" // an escaped JSON operator; any other test will do in its place
		case mark[0] == '\'' || named == nil && mark[0] == '@':
			return mark
		case mark == "?":
			index, next = next, next+1
		case err != nil && named != nil:
			part = named(mark[1:])
		}
		if part.text == "" && (mark == "?" || err == nil) && index < len(args) {
			part = value(args[index])
		} else if part.text == "" {
			part = bound(s.unknown("a bound value"))
		}
		out.args = append(out.args, part.args...)
		return part.text
	})
	return out
}

// madeBy settles which value t is if any that it can be belongs to the library, and reports whether that one does.
func (s *speller) madeBy(library string, t *term.Term) (*term.Term, bool) {
	belongs := func(t *term.Term) bool {
		l := stepOf(t)
		return l.of(library) || t.Kind == term.Box && !s.prog.Owns(t.Type) && strings.Contains(t.Type.Base().Name, library)
	}
	if t = s.narrow(t); t.Kind == term.Choice && !slices.ContainsFunc(t.Args, belongs) || t.Kind != term.Choice && !belongs(t) {
		return t, false
	}
	t = s.one(t)
	return t, belongs(t)
}

// typeNameOf returns the name of the type in an interface value, or "".
func typeNameOf(t *term.Term) string {
	if t.Kind != term.Box {
		return ""
	}
	return t.Type.Symbol().Name
}

// unreadable stands for a write whose arguments do not show what it does.
func (m *Machine) unreadable(c *call) *term.Term {
	first := len(m.ops)
	result := m.unfollowed(c, "a call of "+c.String()+" whose arguments do not show what it does")
	m.ops[first].Advice = ""
	return result
}

// refuse makes it a duplicate-key error where a write does not apply.
func (m *Machine) refuse(op *Op) {
	refused := m.logic.And(m.failsOf(op).Not(), op.Access.Applies.Not())
	op.outcome.err = m.choose(refused, m.of(term.Failure, op, string(catalog.Duplicate)), op.outcome.err)
}

// withError gives a call that does several operations its results: their error, and values that say nothing.
func (m *Machine) withError(c *call, err *term.Term) *term.Term {
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term {
		if t.IsError() {
			return err
		}
		return m.unknown("the result of " + c.String())
	})
}

// varies reports whether a value holds something random, or the time.
func varies(value *term.Term) bool {
	return term.Find(value, func(t *term.Term) bool {
		return t.Kind == term.Source && (t.Origin == effectkeys.Random || t.Origin == effectkeys.Clock)
	}) != nil
}
