package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// The attributes of pgx's batches.
const (
	queuedAt       = "queued at"
	queuedCallback = "callback"
	batchResults   = "results"
	batchError     = "error"
)

// readBatch models pgx's Batch, its results, and CopyFrom.
func (m *Machine) readBatch(c *call) *term.Term {
	switch {
	case c.Name == "CopyFrom":
		return m.copyFrom(c)
	case c.Name == "Queue":
		m.note(c.recv, c.recv, c)
		slots := m.slots(m.historyOf(c.recv))
		queued, site := slots[len(slots)-1].Cell.Value, m.place()
		m.setAttribute(queued, queuedAt, tuple(funcValue(site.Func.Callee(), nil, nil), term.Number(int64(site.Line), term.Exact), term.Number(int64(site.Column), term.Exact)))
		return m.returning(c, queued)
	case c.Owner == "QueuedQuery":
		m.setAttribute(c.recv, queuedCallback, c.arg(0))
		return term.Nil
	case c.Name == "SendBatch":
		return m.sendBatch(c)
	case c.Name == "Close":
		return m.attribute(c.recv, batchError)
	}
	return m.nextResult(c)
}

// sendBatch runs the queued statements in order until one fails, in a transaction of their own if they are in none.
func (m *Machine) sendBatch(c *call) *term.Term {
	slots := m.slots(m.historyOf(c.arg(1)))
	sent, runner := m.made(c), *c
	if len(slots) == 0 && m.deref(c.arg(1)).Kind != term.Zero {
		m.unreadable(c)
	}
	var own *Op
	if tx, unknown := m.transactionOf(c); tx == nil && !unknown && len(slots) > 1 {
		own = m.record(Begins)
		runner.recv = m.handleOf(own, "", program.NoType)
	}
	err, callbackErr := term.Nil, term.Nil
	var results []term.Slot
	for _, slot := range slots {
		queued, result := slot.Cell.Value, term.Nil
		l, first := stepOf(queued), len(m.ops)
		m.under(m.logic.And(slot.When, m.isNil(err)), func() {
			result = m.runSQL(&runner, l.arg(0), func() []*term.Term { return m.elements(l.arg(1)) }, func(op *Op) *term.Term {
				m.writtenWhereQueued(m.ops[first:], queued)
				err = m.choose(m.pc, op.outcome.err, err)
				callbackErr = m.choose(m.logic.And(m.pc, m.isNil(callbackErr)), m.runQueuedCallback(op, queued), callbackErr)
				return m.of(term.Result, op, "")
			})
			if result.Kind == term.Tuple || result.Kind == term.Result && m.op(result).Access == nil {
				err = m.choose(m.pc, m.ops[len(m.ops)-1].outcome.err, err)
			}
		})
		results = append(results, term.Slot{When: slot.When, Cell: frozenCell(result)})
	}
	if own != nil {
		m.under(m.isNil(err), func() { m.record(Commits).Tx = own })
	}
	m.setAttribute(sent, batchResults, listOf(results, term.Exact))
	m.setAttribute(sent, batchError, m.choose(m.isNil(err), callbackErr, err))
	return sent
}

func (m *Machine) writtenWhereQueued(ops []*Op, queued *term.Term) {
	for _, at := range m.attribute(queued, queuedAt).Alts {
		for _, op := range ops {
			if at.Kind == term.Tuple {
				op.Written = &Site{Caller: op.Site.Caller, Func: at.Args[0].Callee.Func, Line: int32(at.Args[1].Num), Column: int32(at.Args[2].Num)}
			}
		}
	}
}

func (m *Machine) runQueuedCallback(op *Op, queued *term.Term) (err *term.Term) {
	fn, err := m.attribute(queued, queuedCallback), term.Nil
	if sig := signatureOf(fn); sig != nil {
		m.under(m.isNil(op.outcome.err), func() { err = m.choose(m.pc, m.apply(fn, sig, []*term.Term{m.of(term.Result, op, "")}), err) })
	}
	return err
}

// nextResult models Exec, Query and QueryRow of a batch's results. Which statement one belongs to
// shows only while all that are queued before it are sure to be there, and are read one by one.
func (m *Machine) nextResult(c *call) *term.Term {
	waiting, err := m.slots(m.attribute(c.recv, batchResults)), m.attribute(c.recv, batchError)
	if len(waiting) == 0 || waiting[0].Many || len(waiting) > 1 && (m.sampling(m.frame) || !m.logic.Implies(m.pc, waiting[0].When)) {
		return m.withError(c, err)
	}
	if len(waiting) > 1 {
		m.setAttribute(c.recv, batchResults, listOf(slices.Clone(waiting[1:]), term.Exact))
	}
	return m.split(m.narrow(waiting[0].Cell.Value), func(result *term.Term) *term.Term {
		if result.Kind != term.Result || m.op(result) == nil {
			return m.withError(c, err)
		}
		return m.answer(m.op(result), c)
	})
}

// copyFrom reads COPY as an insert of the first row.
func (m *Machine) copyFrom(c *call) *term.Term {
	return m.runSpelled(c, func(s *speller) fragment {
		d := &draft{verb: "INSERT"}
		for _, part := range s.members(c.arg(1)) {
			d.table = joined(".", plain(d.table), plain(quoted(s.words(part)))).text
		}
		row := s.unknown("a row to copy")
		switch l := stepOf(s.one(c.arg(3))); {
		case l.Callee == nil:
		case l.Name == "CopyFromRows":
			row = argument(s.elements(l.arg(0)), 0)
		case len(l.args) > l.Sig.Count: // what its function returned
			row = member(l.args[l.Sig.Count], 0)
		}
		columns, values := s.members(c.arg(2)), s.elements(row)
		if len(columns) != len(values) {
			return s.lost()
		}
		for i, column := range columns {
			if name := s.words(column); name == sqlfacts.Hole {
				s.lost()
			} else {
				s.assign(d, name, bound(values[i]), logic.True)
			}
		}
		return d.sql()
	}, func(op *Op) *term.Term { return m.answer(op, c) })
}
