package machine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// execution is one call that runs SQL.
type execution struct {
	*Machine
	call      *call
	args      []*term.Term
	first     int
	tx        *Op
	txUnknown bool
	// owner is the first operation, whose failure is that of all.
	owner *Op
	arms  map[string]*Op
	// scopes are the statements around the present expression, innermost last.
	scopes []scope
}

type scope struct {
	*sqlfacts.Statement
	op *Op
}

func writes(s *sqlfacts.Statement) bool {
	return s.Verb >= sqlfacts.Insert && s.Verb <= sqlfacts.Delete
}

func (e *execution) all(statements []*sqlfacts.Statement) *Op {
	count := 0
	for _, s := range statements {
		for _, part := range append(slices.Clip(s.With), s) {
			if writes(part) || part != s && part.Locks && (writes(s) || slices.ContainsFunc(s.With, writes)) {
				count++
			}
		}
	}
	implicit := count > 1 && e.tx == nil && !e.txUnknown
	if implicit {
		e.tx = e.record(Begins)
	}
	var op *Op
	for _, s := range statements {
		switch s.Verb {
		case sqlfacts.Begin:
			if e.call.recv != nil && e.tx == nil {
				e.tx = e.record(Begins)
				e.setAttribute(e.call.recv, rawTransaction, e.handleOf(e.tx, "", program.NoType))
			}
		case sqlfacts.Commit:
			if e.tx != nil && !implicit {
				op = e.commitOf(e.tx)
			}
		case sqlfacts.Rollback:
			if e.tx != nil {
				e.tx.outcome.rolledBack = e.logic.Or(e.tx.outcome.rolledBack, e.pc)
			}
		case sqlfacts.Define, sqlfacts.Session:
		default:
			op = e.statement(s)
		}
		if e.tx != nil && s.Serializable {
			e.tx.Serializable = true
		}
	}
	if op == nil {
		return e.emptyRead()
	}
	for _, part := range e.ops[e.first:] {
		if part.Access != nil && part != op && part.Access.Verb == Insert && part.Access.Conflict == nil {
			op.outcome.err = e.choose(e.isNil(part.outcome.err), op.outcome.err, part.outcome.err)
		}
	}
	if implicit {
		e.under(e.isNil(op.outcome.err), func() { e.record(Commits).Tx = e.tx })
	}
	return op
}

var verbs = map[sqlfacts.Verb]Verb{sqlfacts.Select: Read, sqlfacts.Insert: Insert, sqlfacts.Update: Update, sqlfacts.Delete: Delete, sqlfacts.LockOnly: Lock}

func (e *execution) statement(s *sqlfacts.Statement) *Op {
	for _, arm := range s.With {
		if op := e.statement(arm); arm.Name != "" {
			if e.arms == nil {
				e.arms = map[string]*Op{}
			}
			e.arms[arm.Name] = op
		}
	}
	needs := logic.True
	var from *Op
	if s.From != nil {
		from = e.statement(s.From)
		needs = from.outcome.rows
	}
	a := &Access{Store: Store{Name: s.Table}, Verb: verbs[s.Verb], Locks: s.Locks, Vague: s.OpenEnded}
	for _, table := range s.Joined {
		if arm := e.arms[table]; arm == nil {
			a.Joined = append(a.Joined, table)
		} else if writes(s) {
			needs = e.logic.And(needs, arm.outcome.rows)
		}
	}
	op := e.access(a)
	op.Tx, op.TxUnknown = e.tx, e.txUnknown
	if e.owner == nil {
		e.owner = op
		e.mayFail(op)
	}
	op.Fails = e.owner.Fails
	e.scopes = append(e.scopes, scope{s, op})
	defer func() { e.scopes = e.scopes[:len(e.scopes)-1] }()

	for i, set := range s.Sets {
		value := e.value(set.Value)
		if from != nil {
			value = e.output(from, i)
		}
		a.Sets = append(a.Sets, Set{set.Column, value})
		a.Vague = a.Vague || strings.Contains(set.Column, sqlfacts.Hole) && set.Value.Kind == sqlfacts.Opaque
	}
	if s.Where != nil {
		filter := e.filter(s.Where, &needs)
		a.Where = both(a.Where, filter)
	}
	if conflict := s.Conflict; conflict != nil {
		a.Conflict = &Conflict{Target: conflict.Target, Constraint: conflict.Constraint, Ignore: conflict.Ignore}
		for _, set := range conflict.Sets {
			a.Conflict.Sets = append(a.Conflict.Sets, Set{set.Column, e.value(set.Value)})
		}
		if conflict.Where != nil {
			a.Conflict.Where = e.value(conflict.Where)
		}
	}
	e.settle(op, e.failsOf(op), needs)
	if s.Conflict != nil && s.Conflict.CountsChanges && !s.Conflict.Ignore {
		op.outcome.count = e.choose(e.logic.Holds(a.Found), e.choose(e.either(), term.Number(2, term.Exact), term.Nil), op.outcome.count)
	}
	if arm := e.arms[s.Table]; s.Verb == sqlfacts.Select && (arm != nil || s.Table == "") || s.Verb == sqlfacts.LockOnly {
		if arm != nil {
			needs = e.logic.And(needs, arm.outcome.rows)
		}
		a.Store.Name, op.outcome.rows = "", e.logic.And(needs, e.failsOf(op).Not())
	}
	e.outputs(s, op)
	return op
}

// filter reads a WHERE clause. What a subquery decides for the whole statement goes to needs.
func (e *execution) filter(x *sqlfacts.Expr, needs *logic.Cond) *term.Term {
	if x.Kind == sqlfacts.Apply && x.Text == sqlfacts.OpAnd {
		var all *term.Term
		for _, part := range x.Args {
			all = both(all, e.filter(part, needs))
		}
		return all
	}
	value := e.value(x)
	if value.Kind == term.Bool {
		*needs = e.logic.And(*needs, value.Cond)
		return nil
	}
	if writes(e.scopes[len(e.scopes)-1].Statement) && e.testsArms(value) {
		*needs = e.logic.And(*needs, e.holds(value))
		return nil
	}
	return value
}

// testsArms reports whether a test looks at what a WITH arm returned, and not at the statement's own row.
func (e *execution) testsArms(test *term.Term) bool {
	arms := slices.Collect(maps.Values(e.arms))
	return term.Find(test, func(t *term.Term) bool { return t.Kind == term.Stored }) == nil &&
		term.Find(test, func(t *term.Term) bool { return t.Kind == term.Column && slices.Contains(arms, e.op(t)) }) != nil
}

// holds returns the condition under which a test of values that have been fetched is true.
func (e *execution) holds(test *term.Term) logic.Cond {
	if test.Kind != term.Apply {
		return e.truth(test)
	}
	var some logic.Cond
	switch args := test.Args; test.Text {
	case sqlfacts.OpNot:
		return e.holds(args[0]).Not()
	case sqlfacts.OpIsNull:
		return e.isNil(args[0])
	case sqlfacts.OpEqual:
		return e.equal(args[0], args[1])
	case sqlfacts.OpNotEqual:
		return e.equal(args[0], args[1]).Not()
	case sqlfacts.OpOr:
		for _, arg := range args {
			some = e.or(some, e.holds(arg))
		}
	case sqlfacts.OpIn:
		for _, arg := range args[1:] {
			if arg = arg.Unboxed(); arg.Kind != term.List {
				some = e.or(some, e.equal(args[0], arg))
				continue
			}
			for _, slot := range arg.Slots {
				some = e.or(some, e.and(slot.When, e.equal(args[0], slot.Cell.Value)))
			}
		}
	default:
		return e.truth(test)
	}
	return some
}

func (e *execution) outputs(s *sqlfacts.Statement, op *Op) {
	aggregates := false
	for _, output := range s.Outputs {
		if output.Value.Kind == sqlfacts.Star {
			if arm := e.arms[s.Table]; arm != nil {
				op.outcome.outputs = append(op.outcome.outputs, arm.outcome.outputs...)
			} else {
				op.outcome.outputs = append(op.outcome.outputs, Set{})
			}
			continue
		}
		value := e.fetched(e.value(output.Value), op, &aggregates)
		if s.Verb == sqlfacts.LockOnly {
			value = term.When(e.logic.Holds(op.Access.Found))
		}
		op.outcome.outputs = append(op.outcome.outputs, Set{cmp.Or(output.Column, output.Value.Text), value})
	}
	if aggregates && len(s.Outputs) == 1 {
		op.outcome.rows = e.failsOf(op).Not()
	}
}

// fetched turns an expression over a statement's row into the value that Go gets.
func (e *execution) fetched(t *term.Term, op *Op, aggregates *bool) *term.Term {
	if t.Kind == term.Stored {
		for _, set := range op.Access.Sets {
			if op.Access.Verb == Insert && (op.Access.Conflict == nil || op.Access.Conflict.Ignore) && term.SameName(set.Column, t.Text) {
				return set.Value
			}
		}
		return e.of(term.Column, op, t.Text)
	}
	if t.Kind != term.Apply || term.Find(t, func(t *term.Term) bool { return t.Kind == term.Stored || t.Kind == term.Bool || t.Text == "count" }) == nil {
		return t
	}
	args := make([]*term.Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = e.fetched(arg, op, aggregates)
	}
	switch name := t.Text; {
	case name == "count":
		*aggregates = true
		return e.countOf(op)
	case name == "max" || name == "min" || name == "sum":
		*aggregates = true
	case name == "coalesce" && len(args) > 0:
		return args[0]
	case name == sqlfacts.OpNot:
		return term.When(e.truth(args[0]).Not())
	case name == sqlfacts.OpIsNull:
		return term.When(e.isNil(args[0]))
	case name == sqlfacts.OpEqual && args[0].Kind == term.Column && args[0].Text == "xmax":
		return term.When(e.logic.Holds(op.Access.Found).Not()) // Postgres's way to tell an insert from an update
	case name == sqlfacts.OpEqual:
		return term.When(e.equal(args[0], args[1]))
	case name == ">" && len(args) == 2:
		return term.When(e.less(args[1], args[0]))
	}
	return operator(t.Text, args...)
}
