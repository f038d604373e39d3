package machine

import (
	"slices"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

type mapEntry struct {
	when       logic.Cond
	key, value *term.Term
}

func (m *Machine) makeMap() *term.Term {
	return term.Seal(&term.Term{Kind: term.Map, Cell: m.newCell("", nil, term.Nil)})
}

// withEntry adds an update to a map's history; a nil value deletes the key.
func withEntry(history *term.Term, when logic.Cond, key, value *term.Term) *term.Term {
	args := []*term.Term{history, key, value}
	if value == nil {
		args = args[:2]
	}
	return term.Seal(&term.Term{Kind: term.Entry, Cond: when, Args: args})
}

// entries returns what a map can hold here, oldest first.
func (m *Machine) entries(t *term.Term) []mapEntry {
	var live []mapEntry
	replaced := map[uint64]logic.Cond{}
	for entry := range t.Entries {
		m.spend(1)
		key := entry.Args[1]
		when := m.and(entry.Cond, replaced[key.Hash].Not())
		replaced[key.Hash] = m.or(replaced[key.Hash], entry.Cond)
		if len(entry.Args) == 3 && m.logic.Meets(when, m.pc) {
			live = append(live, mapEntry{when, key, entry.Args[2]})
		}
	}
	slices.Reverse(live)
	return live
}

// remembered reports whether a map outlives the delivery and is no table that the wiring filled.
func (m *Machine) remembered(t *term.Term) bool {
	if m.run == nil || t.Born > m.run.delivered {
		return false
	}
	if t.Kind != term.Map {
		root := t.Root()
		return t.Opaque() && root.Kind == term.Source && root.Origin == effectkeys.Setting
	}
	return t.Cell.Value.Kind != term.Entry || m.run.variables[t.Cell.ID]
}

func (m *Machine) lookup(t, key *term.Term, element *program.Type) (value *term.Term, found logic.Cond) {
	result := m.split(m.narrow(t), func(t *term.Term) *term.Term {
		value, found := m.lookupIn(t.Unboxed(), key, element)
		return tuple(value, term.When(found))
	})
	return member(result, 0), m.truth(member(result, 1))
}

func (m *Machine) lookupIn(t, key *term.Term, element *program.Type) (*term.Term, logic.Cond) {
	name, literal := key.Literal()
	switch {
	case m.remembered(t) && !(literal && t.Opaque()):
		op := m.accessKey(m.memoryOf(t), Read, m.snapshot(key), nil)
		found := m.logic.Holds(op.Access.Found)
		if element.Kind == summary.Bool {
			return term.When(m.and(found, m.truth(m.of(term.Column, op, valueColumn)))), found
		}
		return m.choose(found, m.of(term.Column, op, valueColumn), term.Nil), found
	case t.Kind == term.Map && m.run == nil && key.Unboxed().Opaque() && m.holdsOptions(t):
		return m.anyOption(t, key)
	case t.Kind == term.Map && (key.Unboxed().Constant() || !isTable(t)):
		return m.search(t, key)
	case t.Kind == term.Map:
		value := term.New(term.Apply, "entry", m.snapshot(key))
		return value, m.isNil(value).Not()
	case t.Kind == term.Zero:
		return term.Nil, logic.False
	case literal:
		value := m.attribute(t, name)
		return value, m.isNil(value).Not()
	}
	value := term.New(term.Elem, "", t, m.snapshot(key))
	return value, m.isNil(value).Not()
}

// maxComputedKeys is with how many keys that the delivery computed another is compared.
const maxComputedKeys = 4

// maxSearched is the most entries of plain data that a key which is not known is compared with.
const maxSearched = 16

var statementWords = catalog.Phrases{"^ select", "^ insert", "^ update", "^ delete", "^ with"}

// isTable reports whether a map is a long list of plain data, such as the allowed tags. No call depends on which entry is found.
func isTable(t *term.Term) bool {
	entries := 0
	for entry := range t.Entries {
		if entries++; entries > maxSearched {
			return true
		}
		if len(entry.Args) == 3 && term.Find(entry.Args[2], func(part *term.Term) bool {
			return part.Kind == term.Func || part.Kind == term.Bound || part.Kind == term.Box || part.Kind == term.Pointer || part.Kind == term.String && statementWords.In(part.Text)
		}) != nil {
			return false
		}
	}
	return false
}

// holdsOptions reports whether a map is a long list of records with no code in them but checks, as a configuration's options are.
func (m *Machine) holdsOptions(t *term.Term) bool {
	entries := 0
	for entry := range t.Entries {
		if len(entry.Args) < 3 || entry.Args[2].Kind != term.Pointer || slices.ContainsFunc(entry.Args[2].Cell.Fields, func(field *term.Cell) bool {
			if fn := m.functionOf(field.Value); fn != nil {
				return fn.Reach()&program.Operates != 0
			}
			return field.Value.Kind == term.Box || field.Value.Kind == term.Pointer || field.Value.Kind == term.Map
		}) {
			return false
		}
		entries++
	}
	return entries > 2*maxSearched
}

// anyOption stands for the option that a name from outside picks. Since it may be set, every option becomes a setting.
func (m *Machine) anyOption(t, key *term.Term) (*term.Term, logic.Cond) {
	for entry := range t.Entries {
		if option := entry.Args[2].Cell; !option.Value.Opaque() {
			name, _ := entry.Args[1].Literal()
			option.Value, option.Fields = m.leaf(effectkeys.Setting, name, option.Type), nil
		}
	}
	value := term.New(term.Apply, "entry", m.snapshot(key))
	return value, m.isNil(value).Not()
}

// matchesKey compares a key with an entry's. An element of a list that the wiring does not know stands for all of them, so it can match several names.
func (m *Machine) matchesKey(key, entry *term.Term) logic.Cond {
	if m.run == nil && key.Kind == term.String && entry.Kind == term.Elem {
		return m.either()
	}
	return m.equal(key, entry)
}

// search looks through the known entries, latest first.
func (m *Machine) search(t, key *term.Term) (*term.Term, logic.Cond) {
	// A key that was computed in the very same way as an entry's finds that entry alone.
	exact := false
	for entry := range t.Entries {
		exact = exact || entry.Args[1].Hash == key.Hash
	}
	var alts []term.Alt
	var found logic.Cond
	open, computed := m.pc, 0
	for entry := range t.Entries {
		if exact && entry.Args[1].Hash != key.Hash {
			continue
		}
		m.spend(1)
		if m.run != nil && entry.Args[1].Born > m.frozen && !entry.Args[1].Unboxed().Constant() && !exact {
			if computed++; computed > maxComputedKeys && len(entry.Args) == 3 {
				// This one stands for all the older entries of the delivery's own.
				hit := m.and(open, m.either())
				alts, found = append(alts, term.Alt{When: hit, Value: entry.Args[2]}), m.or(found, hit)
				open = m.and(open, hit.Not())
				break
			}
		}
		hit := m.and(open, m.and(entry.Cond, m.matchesKey(key, entry.Args[1])))
		if hit == logic.False {
			continue
		}
		value := term.Nil
		if len(entry.Args) == 3 {
			value, found = entry.Args[2], m.or(found, hit)
		}
		alts = append(alts, term.Alt{When: hit, Value: value})
		if open = m.and(open, hit.Not()); open == logic.False {
			break
		}
	}
	return m.merge(append(alts, term.Alt{When: open, Value: term.Nil})), found
}

// update sets a key, or deletes it where value is nil.
func (m *Machine) update(t, key, value *term.Term) {
	for when, t := range m.narrow(t).Alts {
		t = t.Unboxed()
		m.under(when, func() {
			name, literal := key.Literal()
			switch {
			case m.remembered(t) && !(literal && t.Opaque()) && value == nil:
				m.accessKey(m.memoryOf(t), Delete, m.snapshot(key), nil)
			case m.remembered(t) && !(literal && t.Opaque()):
				m.putKey(m.memoryOf(t), m.snapshot(key), value)
			case t.Kind == term.Map:
				m.touch(t.Cell)
				if m.wired(t.Cell) && !key.Unboxed().Constant() && key.Born > m.frozen {
					m.run.discover(t.Cell)
				}
				when := m.pc
				if when == t.Cell.BornWhen {
					when = logic.True
				} else {
					m.branched = append(m.branched, change{cell: t.Cell, value: t.Cell.Value})
				}
				t.Cell.Value = withEntry(t.Cell.Value, when, key, value)
			case literal && t.Opaque() && value != nil:
				m.setAttribute(t, name, value)
			}
		})
	}
}

func (m *Machine) memoryOf(t *term.Term) Store { return Store{Kind: Memory, Name: "a map", ID: t.Hash} }

// startRange returns a cursor over a map's entries. Its Args are when, key and value for each.
func (m *Machine) startRange(t *term.Term) *term.Term {
	cursor := &term.Term{Kind: term.Cursor, Cell: m.newCell("", nil, term.Number(0, term.Exact))}
	for when, t := range m.narrow(t).Alts {
		switch t = t.Unboxed(); {
		case t.Kind == term.Map && !m.remembered(t):
			for _, entry := range m.entries(t) {
				cursor.Args = append(cursor.Args, term.When(m.and(when, entry.when)), entry.key, entry.value)
			}
		case !t.Empty():
			some := m.and(when, m.hasElements(t))
			cursor.Args = append(cursor.Args, term.When(some), term.New(term.Elem, "key", t), term.New(term.Elem, "", t))
		}
	}
	return term.Seal(cursor)
}

// next moves a cursor on and tells the loop what its turn is about.
func (m *Machine) next(cursor *term.Term) *term.Term {
	if cursor.Kind != term.Cursor {
		return tuple(term.False, term.Nil, term.Nil)
	}
	at := int(cursor.Cell.Value.Num)
	if 3*at >= len(cursor.Args) {
		m.frame.item = &item{}
		return tuple(term.False, term.Nil, term.Nil)
	}
	m.touch(cursor.Cell)
	cursor.Cell.Value = term.Number(int64(at+1), term.Exact)
	when, key, value := cursor.Args[3*at], cursor.Args[3*at+1], cursor.Args[3*at+2]
	m.frame.item = &item{more: true, when: when.Cond, many: !key.Unboxed().Constant() && (m.run != nil || key.Kind == term.Elem), value: value}
	if value.Constant() || value.Kind == term.Bool {
		m.frame.item.value = key // the map is a set
	}
	return tuple(when, key, value)
}

// noteWiredWrite finds the variables that a delivery reads and then writes for the next one.
// The run is repeated with those treated as a store.
func (m *Machine) noteWiredWrite(cell *term.Cell, value *term.Term) {
	switch {
	case m.run.variables[cell.ID]:
		m.putKey(variableStore(cell), term.Nil, m.snapshot(value))
	case cell.Run == m.run.number && remembers(cell.Type):
		m.run.discover(cell)
	default:
		cell.Run = -m.run.number
	}
}

func variableStore(cell *term.Cell) Store {
	return Store{Kind: Memory, Name: "the variable " + cell.Name, ID: cell.ID}
}

func (m *Machine) readVariable(cell *term.Cell) *term.Term {
	return m.of(term.Column, m.accessKey(variableStore(cell), Read, term.Nil, nil), valueColumn)
}
