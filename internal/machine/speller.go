package machine

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
		s := &speller{Machine: m}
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
		return reading{!strings.HasPrefix(sql.text, "SELECT"), func() *term.Term { return run(sql) }}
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

var placeholder = regexp.MustCompile(`'[^']*'|\?\?|\?\w*|@\w+`)

// fillIn spells SQL that comes with values. Value spells one of them, which may be SQL itself;
// named, if not nil, spells ?name and @name.
func (s *speller) fillIn(sql *term.Term, args []*term.Term, value func(*term.Term) fragment, named func(string) fragment) fragment {
	text := s.words(sql)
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

// step is one call that a builder was given, with its variadic arguments still packed.
type step struct {
	*program.Callee
	when     logic.Cond
	recv     *term.Term
	args     []*term.Term
	typeArgs []*program.Type
}

func (l step) arg(i int) *term.Term { return argument(l.args, i) }

func argument(args []*term.Term, i int) *term.Term {
	if i < len(args) {
		return args[i]
	}
	return term.Nil
}

// variadic returns the call's variadic arguments.
func (s *speller) variadic(l step) []*term.Term {
	if !l.Sig.Variadic {
		return nil
	}
	return s.members(l.arg(l.Sig.Count - 1))
}

// stepOf returns the library call that made a value. It has no Callee if none did.
func stepOf(t *term.Term) step {
	for t.Kind == term.Box || t.Kind == term.Struct {
		t = t.Args[0]
	}
	if t.Kind != term.Call {
		return step{}
	}
	l := step{Callee: t.Callee, when: logic.True, recv: term.Nil, args: t.Args, typeArgs: t.TypeArgs}
	if t.Callee.Owner != "" && len(l.args) > 0 {
		l.recv, l.args = l.args[0], l.args[1:]
	}
	return l
}

// lineage lists the calls that made an immutable builder, first call first, each with the condition under which it did.
func (m *Machine) lineage(builder *term.Term) []step {
	type node struct {
		*term.Term
		when   logic.Cond
		depth  int
		before []*node
	}
	nodes := map[uint64]*node{}
	var order []*node
	var visit func(t *term.Term) *node
	visit = func(t *term.Term) *node {
		if nodes[t.Hash] != nil {
			return nodes[t.Hash]
		}
		m.spend(1)
		n := &node{Term: t}
		var before []*term.Term
		if t.Kind == term.Choice {
			before = t.Args
		} else if t.Parent() != nil && (t.Kind != term.Call || t.Callee.Owner != "") {
			before = t.Args[:1]
		}
		for _, earlier := range before {
			n.before = append(n.before, visit(earlier))
			n.depth = max(n.depth, nodes[earlier.Hash].depth+1)
		}
		nodes[t.Hash], order = n, append(order, n)
		return n
	}
	visit(builder).when = m.pc
	// One call in the source is one step, whichever builders it was made on.
	var calls []*node
	for _, n := range slices.Backward(order) {
		for i, earlier := range n.before {
			when := n.when
			if n.Kind == term.Choice {
				when = m.logic.And(when, n.Conds[i])
			}
			earlier.when = m.logic.Or(earlier.when, when)
		}
		if n.Kind != term.Call || n.when == logic.False {
			continue
		}
		if at := slices.IndexFunc(calls, func(have *node) bool {
			return have.Pos == n.Pos && !m.logic.Meets(have.when, n.when) && sameCall(have.Term, n.Term)
		}); at >= 0 {
			calls[at].when, calls[at].depth = m.logic.Or(calls[at].when, n.when), max(calls[at].depth, n.depth)
		} else {
			calls = append(calls, n)
		}
	}
	slices.SortStableFunc(calls, func(a, b *node) int { return cmp.Compare(a.depth, b.depth) })
	steps := make([]step, len(calls))
	for i, n := range calls {
		steps[i] = stepOf(n.Term)
		steps[i].when = n.when
	}
	return steps
}

func sameCall(a, b *term.Term) bool {
	return a.Callee.Hash == b.Callee.Hash && slices.EqualFunc(stepOf(a).args, stepOf(b).args, func(x, y *term.Term) bool { return term.Shape(x) == term.Shape(y) })
}

// history is the attribute that lists the calls on a builder which changes in place.
const history = "history"

// note adds a call to a builder's history. Its arguments are read when the builder runs.
func (m *Machine) note(builder *term.Term, c *call) {
	made := term.Seal(&term.Term{Kind: term.Call, Args: c.all(), Extra: &term.Extra{Callee: c.Callee, TypeArgs: c.typeArgs, Pos: m.pos()}})
	m.remember(builder, made)
}

func (m *Machine) remember(builder, value *term.Term) {
	m.setAttribute(builder, history, listOf(append(m.remembrances(builder), m.list(value).Slots...), term.Exact))
}

func (m *Machine) remembrances(builder *term.Term) []term.Slot {
	if field := fieldNamed(m.cellOf(builder), history); field != nil {
		return m.slots(m.read(field))
	}
	return nil
}

// noted returns a builder's history.
func (m *Machine) noted(builder *term.Term) []step {
	var steps []step
	for _, slot := range m.remembrances(builder) {
		if l := stepOf(slot.Cell.Value); l.Callee != nil {
			l.when = slot.When
			steps = append(steps, l)
		}
	}
	return steps
}

// incidental are the beginnings of the names of calls that need no reading of their own where they may be absent.
var incidental = []string{"Set", "Add", "Order", "Limit", "Offset", "Prepared", "Placeholder"}

// taking yields the steps, and depends on each that shapes the statement.
func (s *speller) taking(steps []step) func(yield func(step) bool) {
	return func(yield func(step) bool) {
		for _, l := range steps {
			if !hasPrefix(l.Name, incidental...) {
				s.depends(l.when)
			}
			if !yield(l) {
				return
			}
		}
	}
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// optional returns the value of a column that a statement only has where when holds. An update otherwise leaves
// it alone, which matters for a mark such as a status; an insert leaves it to the database, which matters for a key.
func (s *speller) optional(d *draft, column string, value fragment, when logic.Cond) fragment {
	if value.text != "?" || s.logic.Implies(s.pc, when) {
		return value
	}
	given := value.args[0].Unboxed()
	switch {
	case d.inserts():
		// A key that is left out only where it is empty is still the key.
		absent := s.logic.And(s.logic.And(s.pc, when.Not()), s.isNil(given).Not())
		return bound(s.choose(absent, s.unknown("the default of "+column), given))
	case given.Constant():
		return bound(s.choose(when, given, stored(column)))
	}
	return value
}

// assign gives a column its value.
func (s *speller) assign(d *draft, column string, value fragment, when logic.Cond) {
	if value.text == sqlfacts.Hole && !d.inserts() {
		s.lost()
	}
	if d.inserts() && slices.Contains(d.columns, quoted(column)) {
		s.depends(when)
	}
	d.set(quoted(column), s.optional(d, column, value, when))
}

func (d *draft) inserts() bool { return hasPrefix(d.verb, "INSERT", "REPLACE") }

var bareName = regexp.MustCompile(`^\w+(\.\w+)*$`)

// quoted keeps a name such as "order" from being read as a keyword.
func quoted(name string) string {
	if !bareName.MatchString(name) || strings.HasPrefix(strings.ToLower(name), "excluded.") {
		return name
	}
	return `"` + strings.ReplaceAll(name, ".", `"."`) + `"`
}

// madeBy settles which value t is if any that it can be belongs to the library, and reports whether that one does.
func (s *speller) madeBy(library string, t *term.Term) (*term.Term, bool) {
	belongs := func(t *term.Term) bool {
		l := stepOf(t)
		return l.Callee != nil && strings.Contains(l.Package, library) || t.Kind == term.Box && strings.Contains(t.Type.Base().Name, library)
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

func spellAll(values []*term.Term, spell func(*term.Term) fragment) []fragment {
	out := make([]fragment, len(values))
	for i, value := range values {
		out[i] = spell(value)
	}
	return out
}

// connected joins tests by AND or OR, each in brackets.
func connected(word string, tests ...fragment) fragment {
	out := make([]fragment, len(tests))
	for i, test := range tests {
		out[i] = bracketed(test)
	}
	return joined(" "+word+" ", out...)
}
