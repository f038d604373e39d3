// Package machine interprets summaries abstractly. Run on a root, it does the program's wiring and
// finds its entries; run on an entry, it turns one delivery into a Trace.
//
// All routes are followed at once. The machine carries the condition under which the present
// instruction runs, a value that depends on the route is a term.Choice, and there is one heap,
// whose cells change only under that condition.
package machine

import (
	"errors"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/term"
)

// Budgets count steps, so that a result never depends on the speed of the computer.
const (
	wiringSteps = 6_000_000
	entrySteps  = 2_000_000
	maxDepth    = 20_000
)

var errOutOfSteps = errors.New("it has too many steps")

// Machine is the state of one root. It is not safe for concurrent use.
type Machine struct {
	// Entries are what the wiring registers.
	Entries []*Entry
	// Definitions are the DDL statements that the wiring runs, and Files the SQL files that it names.
	Definitions []string
	Files       []string
	// Stopped says why the wiring ended early, if it did.
	Stopped string
	// Visited holds each function that has run.
	Visited map[*program.Func]bool
	Chores  Chores

	prog  *program.Program
	root  *program.Func
	logic *logic.Space
	atoms []Atom

	pc    logic.Cond
	frame *frame
	turn  *Turn
	// hands, forks and detach say how the call that is about to be made was chosen.
	hands, forks, detach bool
	// now is the logical time; whatever is born at or before frozen belongs to the wiring.
	now, frozen int32
	steps       int
	ops         []*Op

	packages      map[*program.Package][]*term.Term
	globals       map[string]*term.Cell
	flagNames     map[string]bool
	errorClasses  map[catalog.Symbol]catalog.ErrorClass
	holdsCode     map[uint64]bool
	perDeliveries map[uint64]bool
	// funcTypes holds the named types of function values that are not known.
	funcTypes map[uint64]*program.Type
	tests     layered[logic.Cond]
	unequal   layered[logic.Cond]
	cells     layered[*term.Cell]
	// branched lists the cells that have been written on only some of their routes, with what they held before.
	branched []change
	undo     []change
	// opened holds what stands for each condition of the call that is being blurred.
	opened map[logic.Cond]logic.Cond
	usage  map[*program.Func]*usage
	shapes term.Shapes
	traits map[*program.Func]*traits

	// building counts the constructors that are running on behalf of a root.
	building int
	wiring   wiring
	// run is nil during wiring.
	run  *run
	runs int32
}

// layered is a map whose additions during a run can be dropped.
type layered[V any] struct{ base, top map[uint64]V }

func (l *layered[V]) get(key uint64) (V, bool) {
	if v, ok := l.top[key]; ok {
		return v, true
	}
	v, ok := l.base[key]
	return v, ok
}

func (l *layered[V]) set(key uint64, v V) {
	if l.top == nil {
		l.top = map[uint64]V{}
	}
	l.top[key] = v
}

func (l *layered[V]) freeze() { l.base, l.top = l.top, nil }

func (m *Machine) tick() int32 {
	m.now++
	return m.now
}

// attempt runs body and returns why it had to stop, or "".
func (m *Machine) attempt(budget int, body func()) (stopped string) {
	defer func() {
		switch reason := recover(); reason {
		case nil:
		case errOutOfSteps, logic.ErrTooComplex:
			stopped = reason.(error).Error()
		default:
			panic(reason)
		}
	}()
	m.branched, m.shapes = m.branched[:0], term.Shapes{}
	m.steps, m.frame, m.turn, m.ops, m.usage = budget, nil, nil, nil, map[*program.Func]*usage{}
	body()
	return ""
}

func (m *Machine) spend(steps int) {
	if m.steps -= steps; m.steps < 0 {
		panic(errOutOfSteps)
	}
}

// place is the present instruction.
func (m *Machine) place() Site {
	f := m.frame
	switch {
	case f == nil:
		return Site{Func: m.root, Line: m.root.At.Line, Column: m.root.At.Column}
	case f.instr == nil:
		return Site{Caller: f.site, Func: f.fn, Line: f.fn.At.Line, Column: f.fn.At.Column}
	}
	return Site{Caller: f.site, Func: f.fn, Line: f.instr.Line, Column: f.instr.Column}
}

func (m *Machine) here() *Site {
	site := m.place()
	return &site
}

func (m *Machine) pos() source.Position {
	site := m.place()
	return site.Pos()
}

// leaf returns a new value that is equal to no other.
func (m *Machine) leaf(origin effectkeys.Origin, name string, t *program.Type) *term.Term {
	born := m.tick()
	return term.Seal(&term.Term{Kind: term.Source, Text: name, Type: t, Num: int64(born), Born: born, Extra: &term.Extra{Origin: origin, Pos: m.pos()}})
}

// unknown returns a value that could not be traced.
func (m *Machine) unknown(name string) *term.Term {
	if m.run == nil {
		return m.leaf(effectkeys.Setting, name, nil)
	}
	return m.leaf(effectkeys.Unknown, name, nil)
}

// under runs body where when holds too, and returns the condition under which it came back.
func (m *Machine) under(when logic.Cond, body func()) logic.Cond {
	return m.on(m.and(m.pc, when), body)
}

// on is under for a route that is part of the present one.
func (m *Machine) on(route logic.Cond, body func()) logic.Cond {
	outer := m.pc
	if m.pc = route; m.pc != logic.False {
		body()
	}
	after := m.pc
	m.pc = outer
	return after
}

// record adds an operation at the present instruction.
func (m *Machine) record(kind OpKind) *Op {
	m.spend(20)
	op := &Op{Index: len(m.ops), Kind: kind, Site: m.here(), Born: m.tick(), When: m.pc, Turn: m.turn}
	op.Written = op.Site
	m.ops = append(m.ops, op)
	return op
}

// mayFail gives the operation a way to fail and returns its condition. Wiring is taken to succeed.
func (m *Machine) mayFail(op *Op) logic.Cond {
	if m.run == nil {
		return logic.False
	}
	var fails logic.Cond
	op.Fails, fails = m.variable(Atom{Kind: Fails, Op: op})
	return fails
}

// op returns the operation that a term belongs to, or nil if that ran during the wiring.
func (m *Machine) op(t *term.Term) *Op {
	if (m.run == nil || t.Born > m.frozen) && int(t.Num) < len(m.ops) {
		return m.ops[t.Num]
	}
	return nil
}

// of returns a term that belongs to an operation. Once the wiring is over, its own are settings.
func (m *Machine) of(kind term.Kind, op *Op, text string) *term.Term {
	t := &term.Term{Kind: kind, Num: int64(op.Index), Text: text, Born: m.now}
	if m.run != nil {
		t.Born = m.frozen + 1
	} else {
		t.Hash = 1
	}
	return term.Seal(t)
}

// OpOf returns the operation that a Result, Column, Status or Failure belongs to, or nil.
func (t *Trace) OpOf(value *term.Term) *Op {
	switch value.Kind {
	case term.Result, term.Column, term.Status, term.Failure:
		if value.Born > t.Entry.frozen {
			return t.Ops[value.Num]
		}
	}
	return nil
}

// Delivered reports whether a value comes from the delivery, and not from the wiring alone.
func (t *Trace) Delivered(value *term.Term) bool { return value != nil && value.Born > t.Entry.frozen }
