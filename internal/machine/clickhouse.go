package machine

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// clickHouse is the ID that tells ClickHouse's tables from those of the same name in another database.
const clickHouse = math.MaxUint64

// InClickHouse reports whether the store is a table whose engine, and no unique key, decides what a second row does.
func (s Store) InClickHouse() bool { return s.Kind == Table && s.ID == clickHouse }

// batchHead matches the table and the columns of a batch's statement.
var batchHead = regexp.MustCompile(`(?is)^\s*INSERT\s+INTO\s+[^\s()]+\s*(\([^()]*\))?`)

// readClickHouseBatch models a batch, which inserts what was appended to it when it is sent.
func (m *Machine) readClickHouseBatch(c *call) *term.Term {
	switch c.Name {
	case "PrepareBatch":
		return m.returning(c, m.made(c))
	case "Send", "Flush":
		return m.sendRows(c)
	}
	m.note(c.recv, c.recv, c)
	return m.follows(c)
}

func (m *Machine) sendRows(c *call) *term.Term {
	insert, appended := m.batchInsert(c.recv), m.slots(m.historyOf(c.recv))
	if insert == nil || len(appended) == 0 || slices.ContainsFunc(appended, func(slot term.Slot) bool {
		l := stepOf(slot.Cell.Value)
		return l.Callee == nil || l.Name != "Append"
	}) {
		return m.unreadable(c)
	}
	err := term.Nil
	for _, slot := range appended {
		m.under(m.logic.And(slot.When, m.isNil(err)), func() {
			op := m.insertRow(insert, m.snapshots(m.elements(stepOf(slot.Cell.Value).arg(0))))
			err = m.choose(m.pc, op.outcome.err, err)
		})
	}
	return err
}

// batchInsert returns the statement that a batch was prepared with. It is nil where that does not show,
// or goes on with settings, which may ask for deduplication.
func (m *Machine) batchInsert(batch *term.Term) *sqlfacts.Statement {
	l := stepOf(batch)
	if l.Callee == nil || l.Name != "PrepareBatch" {
		return nil
	}
	variants := m.spell(l.arg(1), sqlfacts.Hole)
	text := variants[0].text
	head := batchHead.FindString(text)
	rest := strings.ToUpper(strings.TrimSpace(text[len(head):]))
	if head == "" || len(variants) > 1 || strings.Contains(text, sqlfacts.Hole) || rest != "" && !strings.HasPrefix(rest, "VALUES") {
		return nil
	}
	statements, err := parse(head + " VALUES ()")
	if err != nil {
		return nil
	}
	return statements[0]
}

// insertRow records an insert that no earlier row refuses.
func (m *Machine) insertRow(insert *sqlfacts.Statement, values []*term.Term) *Op {
	a := &Access{Store: Store{Name: insert.Table, ID: clickHouse}, Verb: Insert}
	for i, value := range values {
		set := Set{Value: m.each(value, (*term.Term).Unboxed)}
		if len(insert.Sets) == len(values) {
			set.Column = insert.Sets[i].Column
		} else if len(insert.Sets) > 0 {
			set.Column = sqlfacts.Hole
		}
		a.Sets = append(a.Sets, set)
	}
	a.Conflict = &Conflict{Sets: a.Sets, Implied: true}
	op := m.access(a)
	m.settle(op, m.mayFail(op), logic.True)
	return op
}
