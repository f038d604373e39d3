package machine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// A key-value store is a table with these two columns.
const (
	keyColumn   = "key"
	valueColumn = "value"
)

func stored(column string) *term.Term { return term.New(term.Stored, column) }

func operator(op string, operands ...*term.Term) *term.Term {
	return term.New(term.Apply, op, operands...)
}

// both joins two filters, either of which may be nil.
func both(a, b *term.Term) *term.Term {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return operator(sqlfacts.OpAnd, a, b)
}

func keyedBy(columns ...string) *sqlfacts.Table {
	return &sqlfacts.Table{Keys: []sqlfacts.Key{{Columns: columns, Primary: true}}}
}

// access records a store operation whose terms are not all known yet; settle completes it.
func (m *Machine) access(a *Access) *Op {
	op := m.record(Accesses)
	op.Access = a
	a.Found, _ = m.variable(Atom{Kind: Outcome, Op: op})
	if a.Verb != Read && a.Store.Kind != Memory {
		m.noteEffect(false)
	}
	return op
}

// settle works out when an access applies and what it returns. It runs only where needs holds.
func (m *Machine) settle(op *Op, fails, needs logic.Cond) {
	a := op.Access
	found := m.logic.Holds(a.Found)
	duplicate := logic.False
	one, none := term.Number(1, term.Exact), term.Number(0, term.Exact)
	switch {
	case a.Verb != Insert:
		a.Applies = m.logic.And(needs, found)
	case a.Conflict == nil:
		a.Applies, duplicate = m.logic.And(needs, found.Not()), m.logic.And(needs, found)
	case a.Conflict.Ignore:
		a.Applies = m.logic.And(needs, found.Not())
	case a.Conflict.Where != nil:
		var passes logic.Cond
		a.Conflict.Passes, passes = m.variable(Atom{Kind: Outcome, Op: op})
		a.Applies = m.logic.And(needs, m.logic.Or(found.Not(), passes))
	default:
		a.Applies = needs
	}
	op.outcome.rows = m.logic.And(a.Applies, fails.Not())
	if a.Verb == Insert {
		op.outcome.count = m.choose(op.outcome.rows, one, none)
	}
	op.outcome.err = m.choose(fails, m.of(term.Failure, op, ""), m.choose(duplicate, m.of(term.Failure, op, string(catalog.Duplicate)), term.Nil))
}

// accessKey records an operation on one key. An Insert only takes a key that is free.
func (m *Machine) accessKey(store Store, verb Verb, key, value *term.Term) *Op {
	a := &Access{Store: store, Verb: verb, Model: keyedBy(keyColumn), Derived: true}
	if verb == Insert {
		a.Sets, a.Conflict = []Set{{keyColumn, key}, {valueColumn, value}}, &Conflict{Ignore: true, Target: []string{keyColumn}}
	} else {
		a.Where = operator(sqlfacts.OpEqual, stored(keyColumn), key)
	}
	op := m.access(a)
	fails := logic.False
	if store.Kind != Memory {
		fails = m.mayFail(op)
	}
	m.settle(op, fails, logic.True)
	return op
}

func (m *Machine) putKey(store Store, key, value *term.Term) *Op {
	op := m.accessKey(store, Insert, key, value)
	op.Access.Conflict = &Conflict{Target: []string{keyColumn}, Sets: op.Access.Sets[1:], Implied: true}
	op.Access.Applies, op.outcome.rows, op.outcome.count = logic.True, logic.True, nil
	return op
}

func (m *Machine) keyValue(c *call) *term.Term {
	row := c.row
	args := m.spread(c)
	args = args[len(c.args)-len(c.data()):]
	width := min(max(row.KeyArgs, 1), len(args))
	key, value := term.Join(m.snapshots(args[:width])...), term.True
	if len(row.Key) > 0 {
		key = cmp.Or(term.PartNamed(key, row.Key...), key)
	}
	if width < len(args) && row.Does != catalog.Gets {
		value = args[width]
	}
	// A sorted set's entry is known by its member, which comes in a struct with its score.
	if addsMember(c.Name) && width == 1 {
		key = term.Join(key, cmp.Or(term.PartNamed(m.snapshot(value), "Member"), m.unknown("the member")))
	}
	store := Store{Kind: KeyValue, Name: cmp.Or(row.What, c.String())}
	if row.Memory && c.recv != nil {
		store.Kind, store.ID = Memory, m.cellOf(c.recv).ID
		if cell := m.cellOf(c.recv); m.run == nil || cell.Born > m.run.delivered || row.Does == catalog.Gets && m.contentsOf(cell) != nil {
			return m.localMap(c, cell, args)
		}
	} else {
		value = m.snapshot(value)
	}
	op := m.useKey(store, row.Does, key, value)
	op.Access.Member = addsMember(c.Name)
	switch {
	case row.Does == catalog.Gets:
		if op.outcome.strict = row.Fails; len(args) == width {
			op.outcome.count = m.choose(op.outcome.rows, term.Number(1, term.Exact), term.Number(0, term.Exact))
		}
	case row.Does == catalog.Claims && row.Fails:
		op.Access.Conflict = nil
		m.settle(op, m.failsOf(op), logic.True)
		op.Access.Handled = true
	}
	if row.Answers == catalog.AnswersPresent {
		op.outcome.rows, op.outcome.count = m.logic.Holds(op.Access.Found), nil
	}
	// The embedded stores that have transactions run them as if one after another.
	if c.recv != nil && !c.Own && !row.Memory {
		if op.Tx, _ = m.transactionOf(&call{Callee: c.Callee, recv: c.recv}); op.Tx != nil {
			op.Tx.Serializable = true
		}
	}
	op.Batch = batchOf(c.recv)
	m.setLifetime(op.Access, c)
	return m.answer(op, c)
}

// useKey records what one of the key-value primitives does.
func (m *Machine) useKey(store Store, does catalog.Primitive, key, value *term.Term) *Op {
	switch does {
	case catalog.Claims:
		return m.accessKey(store, Insert, key, value)
	case catalog.Gets:
		return m.accessKey(store, Read, key, nil)
	case catalog.Puts:
		return m.putKey(store, key, value)
	case catalog.Increments:
		op := m.putKey(store, key, term.Number(1, term.Exact))
		op.Access.Derived, op.Access.Conflict.Sets = false, []Set{{valueColumn, operator("+", stored(valueColumn), value)}}
		op.outcome.count = m.choose(m.logic.Holds(op.Access.Found), term.Number(2, term.Sample), term.Number(1, term.Exact))
		return op
	case catalog.Removes:
		return m.accessKey(store, Delete, key, nil)
	case catalog.Expires:
		return m.accessKey(store, Expire, key, nil)
	}
	return m.accessKey(store, Lock, key, nil)
}

func (m *Machine) failsOf(op *Op) logic.Cond {
	if op.Fails == 0 {
		return logic.False
	}
	return m.logic.Holds(op.Fails)
}

// setLifetime reads a TTL from the first duration among the arguments, from the time of an expiry, or from the options that the row names.
func (m *Machine) setLifetime(a *Access, c *call) {
	ttl := c.arg(c.param(func(t *program.Type) bool { return t.Name == "time.Duration" }))
	if ttl.Kind == term.Zero && len(c.row.Keeps) > 0 {
		ttl = cmp.Or(term.PartNamed(tuple(m.snapshots(c.all())...), c.row.Keeps...), ttl)
	}
	switch ttl = ttl.Unboxed(); {
	case ttl.Kind == term.Zero && a.Verb == Expire:
		if until := c.arg(c.param(func(t *program.Type) bool { return t.Name == "time.Time" })); varies(until) {
			a.TTL = max(Offset(until), 0)
		}
		a.Expires = true
	case ttl.Kind == term.Zero:
		a.TTL = time.Duration(c.row.Lifetime)
		a.Expires = a.TTL > 0
	case !ttl.Constant():
		a.Expires = true
	case ttl.Num > 0:
		a.TTL, a.Expires = time.Duration(ttl.Num), true
	}
}

const contents = "contents"

// contentsOf returns the map that stands for a store in memory, or nil. One that is emptied on some routes keeps its entries.
func (m *Machine) contentsOf(cell *term.Cell) *term.Term {
	if field := fieldNamed(cell, contents); field != nil {
		for _, held := range field.Value.Alts {
			if held.Kind == term.Map {
				return held
			}
		}
	}
	return nil
}

// localMap models a store in memory that is filled by the wiring, or lives for one delivery, as a plain map.
func (m *Machine) localMap(c *call, cell *term.Cell, args []*term.Term) *term.Term {
	if len(args) == 0 {
		return m.follows(c)
	}
	held := m.contentsOf(cell)
	if held == nil && len(args) > 1 {
		held = m.makeMap()
		m.fieldCell(cell, contents, nil).Value = held
	}
	value, found := term.Nil, logic.False
	if held != nil {
		value, found = m.search(held, args[0])
		if len(args) > 1 && c.row.Does != catalog.Gets {
			keeps := logic.Of(c.row.Does == catalog.Claims)
			value = m.choose(m.logic.And(keeps, found), value, args[1])
			m.update(held, args[0], value)
		}
	}
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term {
		switch {
		case t.IsError():
			return term.Nil
		case t.Name == "bool":
			return term.When(found)
		}
		return value
	})
}

// transactionKey is the context key under which a library carries its transaction.
var transactionKey = term.Text("the library's transaction")

// rawTransaction is the attribute of a connection on which BEGIN has been run.
const rawTransaction = "transaction"

// transactionOf finds the transaction that a call's receiver or handle was made from.
func (m *Machine) transactionOf(c *call) (tx *Op, unknown bool) {
	var search func(t *term.Term, depth int)
	search = func(t *term.Term, depth int) {
		switch {
		case tx != nil || depth > 40 || t.Born <= m.frozen && m.run != nil:
		case t.Kind == term.Handle:
			tx = m.op(t)
		case t.Kind == term.Context:
			if len(t.Args) > 0 && t.Args[1] == transactionKey {
				search(t.Args[2], depth+1)
			} else if len(t.Args) > 0 {
				search(t.Args[0], depth+1)
			}
		case t.Kind == term.Choice:
			if t = m.narrow(t); t.Kind != term.Choice {
				search(t, depth+1)
			} else {
				unknown = unknown || term.Find(t, func(t *term.Term) bool { return t.Kind == term.Handle }) != nil
			}
		case t.Kind == term.Pointer && depth < 3:
			search(m.read(t.Cell), depth+1)
		case t.Kind == term.Box || t.Kind == term.Field || t.Kind == term.Call || t.Kind == term.Struct || t.Kind == term.Apply && t.Text == prepared:
			for _, arg := range t.Args {
				search(arg, depth+1)
			}
		}
	}
	for _, value := range c.all() {
		search(value, 0)
	}
	if c.recv != nil && tx == nil {
		if cell, ok := m.cells.get(c.recv.Unboxed().Hash); ok && fieldNamed(cell, rawTransaction) != nil {
			search(m.read(fieldNamed(cell, rawTransaction)), 0)
		}
	}
	return tx, tx == nil && (unknown || c.Owner == "Tx")
}

// newTransaction begins one, or within one sets a savepoint, and returns its handle and error.
func (m *Machine) newTransaction(c *call) (handle, err *term.Term) {
	t := c.sig.Results()[0]
	if outer, _ := m.transactionOf(c); outer != nil {
		return m.handleOf(outer, savepoint, t), term.Nil
	}
	op := m.record(Begins)
	level := term.PartNamed(tuple(m.snapshots(c.args)...), "Isolation", "IsoLevel")
	// 6 is database/sql's LevelSerializable.
	op.Serializable = level != nil && (level.Num >= 6 || strings.EqualFold(level.Text, "serializable"))
	return m.handleOf(op, "", t), m.choose(m.mayFail(op), m.of(term.Failure, op, ""), term.Nil)
}

const savepoint = "savepoint"

func (m *Machine) handleOf(begins *Op, text string, t *program.Type) *term.Term {
	handle := m.of(term.Handle, begins, text)
	handle.Type = t
	return handle
}

func (m *Machine) begin(c *call) *term.Term {
	if len(c.sig.Results()) == 0 {
		return term.Nil
	}
	handle, err := m.newTransaction(c)
	return tuple([]*term.Term{handle, err}[:min(len(c.sig.Results()), 2)]...)
}

// commitHook is work that a library holds back until a transaction has committed, as xorm does a bean's After hook.
type commitHook struct {
	tx   *Op
	when logic.Cond
	call func()
}

func (m *Machine) commitOf(tx *Op) *Op {
	op := m.record(Commits)
	op.Tx, op.When = tx, m.logic.And(m.pc, tx.outcome.rolledBack.Not())
	op.outcome.err = m.choose(m.mayFail(op), m.of(term.Failure, op, ""), term.Nil)
	if m.run != nil {
		for _, hook := range m.run.hooks {
			if hook.tx == tx {
				m.under(m.and(hook.when, m.isNil(op.outcome.err)), hook.call)
			}
		}
	}
	return op
}

// ending returns the transaction that a commit or rollback ends, or nil for a savepoint's.
func (m *Machine) ending(c *call) *Op {
	tx, _ := m.transactionOf(c)
	if slices.ContainsFunc(c.all(), func(t *term.Term) bool { return t.Root().Kind == term.Handle && t.Root().Text == savepoint }) {
		return nil
	}
	return tx
}

func (m *Machine) commit(c *call) *term.Term {
	if tx := m.ending(c); tx != nil {
		return m.answer(m.commitOf(tx), c)
	}
	return m.follows(c)
}

func (m *Machine) rollBack(c *call) *term.Term {
	if tx := m.ending(c); tx != nil {
		tx.outcome.rolledBack = m.logic.Or(tx.outcome.rolledBack, m.pc)
	}
	return m.ignore(c)
}

// transact runs a callback in a transaction, which commits unless the callback returns an error.
func (m *Machine) transact(c *call) *term.Term {
	if len(c.sig.Results()) == 0 {
		return m.callCallback(c)
	}
	attempt := m.tick() // each has a transaction of its own
	handle, err := m.newTransaction(c)
	inner := *c
	if at := c.param((*program.Type).IsContext); at >= 0 && c.row.Source != nil {
		inner.args = slices.Clone(c.args)
		inner.args[at] = term.New(term.Context, "", c.args[at], transactionKey, handle)
	}
	outer := m.turn
	value := term.Nil
	m.under(m.isNil(err), func() {
		if c.row.Source != nil {
			m.turn = &Turn{Outer: outer, Site: m.here(), Born: attempt, Source: c.row.Source}
		}
		results := m.callWith(&inner, m.callback(c), func(t *program.Type) *term.Term {
			if slices.Contains(t.Methods, "Deadline") {
				return term.New(term.Context, "", m.contextIn(c.sig, c.args), transactionKey, handle)
			}
			return m.handleOf(m.op(handle), handle.Text, t)
		})
		value, err = member(results, 0), m.choose(m.pc, last(results), err)
		if handle.Text != savepoint {
			m.under(m.isNil(last(results)), func() { err = m.choose(m.pc, m.commitOf(m.op(handle)).outcome.err, err) })
		}
		if c.row.Source != nil {
			m.turn.Again, m.turn = m.logic.And(m.pc, m.isNil(err).Not()), outer
		}
	})
	return tuple([]*term.Term{value, err}[max(2-len(c.sig.Results()), 0):]...)
}
