package writepath

import (
	"maps"
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/term"
)

// judge settles the paths of one trace. It evaluates the trace twice: as the first delivery, to see
// what that writes, and as the second, to see whether the effect can still be reached.
type judge struct {
	*machine.Trace
	prog     *program.Program
	opts     *Options
	schemas  *schemas
	root     *program.Func
	popsSets func() bool

	writes []*machine.Op
	// updated lists the columns that updates set.
	updated map[machine.Store][]string
	// queues are the general job tables that the delivery takes a row from.
	queues map[machine.Store]bool
	// foundBy holds, for each write, the operations whose answers its row is found by.
	foundBy map[*machine.Op][]*machine.Op
	commits map[*machine.Op][]*machine.Op
	// crowded is set where the delivery does so much that a guard and an effect may meet by chance.
	crowded bool
	// sizeable is set where the delivery is crowded or large, or the program has many entries.
	sizeable bool
	// traced is the state in which the trace left its conditions.
	traced logic.Mark
	// scene is the first delivery that is being looked at.
	scene *scene

	shapes     term.Shapes
	presences  map[uint64]logic.Values
	identities map[*machine.Op]*identity
	rowWrites  map[*machine.Op][]*machine.Op
	subjects   map[logic.Var][]*machine.Op
	done       map[*machine.Op]logic.Cond
	testsOn    map[*machine.Op][]logic.Var
	supports   map[logic.Cond][]logic.Var
	// hidden holds the variables behind each stand-in.
	hidden map[logic.Var][]logic.Var
	// calm holds the stand-ins' values, and calmly the conditions, as they are when nothing fails.
	calm   map[logic.Var]answer
	calmly *logic.Restriction
	// possibly holds conditions without the collisions that cannot happen.
	possibly *logic.Restriction
	// markers are the writes that serve as some other effect's guard.
	markers map[*machine.Op]bool
	// own are those among them that are nothing else.
	own map[*machine.Op]bool
}

func newJudge(trace *machine.Trace, w *worker) *judge {
	j := &judge{
		Trace: trace, presences: map[uint64]logic.Values{}, shapes: term.Shapes{}, traced: trace.Logic.Mark(), prog: w.prog, opts: w.opts, schemas: w.schemas, root: w.root.fn, popsSets: w.popsSets,
		queues: map[machine.Store]bool{}, foundBy: map[*machine.Op][]*machine.Op{}, updated: map[machine.Store][]string{}, commits: map[*machine.Op][]*machine.Op{}, identities: map[*machine.Op]*identity{}, rowWrites: map[*machine.Op][]*machine.Op{},
		supports: map[logic.Cond][]logic.Var{}, hidden: map[logic.Var][]logic.Var{}, calm: map[logic.Var]answer{},
		subjects: map[logic.Var][]*machine.Op{}, done: map[*machine.Op]logic.Cond{}, markers: map[*machine.Op]bool{}, own: map[*machine.Op]bool{},
	}
	j.restrict()
	statements := map[source.Position]bool{}
	for _, op := range j.Ops {
		if isEffect(op) {
			statements[op.Written.Pos()] = true
		}
		if j.takesJob(op) {
			j.queues[op.Access.Store] = true
		}
		switch {
		case op.Kind == machine.Commits:
			j.commits[op.Tx] = append(j.commits[op.Tx], op)
		case op.Access != nil && op.Access.Verb >= machine.Insert && op.Access.Verb <= machine.Delete:
			j.writes = append(j.writes, op)
			j.dropWriteBacks(op.Access)
			for _, set := range op.Access.Sets {
				if store := op.Access.Store; op.Access.Verb == machine.Update && !slices.Contains(j.updated[store], set.Column) {
					j.updated[store] = append(j.updated[store], set.Column)
				}
			}
		}
	}
	j.crowded = len(statements) > fewEffects
	j.sizeable = j.crowded || j.large() || len(w.machine.Entries) > largeService
	return j
}

// smallTrace is the number of variables from which a trace is large.
const smallTrace = 1500

// large reports whether the trace has so many tests that its conditions are likely blurred. Only the tests on
// the route to an effect are then evaluated, and a finding needs more evidence.
func (j *judge) large() bool { return len(j.Atoms) >= smallTrace }

// spareNodes is how many nodes the effects judged so far may leave behind.
const spareNodes = 200_000

// makeRoom forgets the conditions that were worked out for earlier effects, once they are many.
func (j *judge) makeRoom() {
	if j.Logic.Since(j.traced) > spareNodes {
		j.Logic.Rewind(j.traced)
		clear(j.done)
		clear(j.presences)
		clear(j.supports)
		j.restrict()
	}
}

func isEffect(op *machine.Op) bool {
	return op.Kind == machine.Acts || op.Kind == machine.Unfollowed ||
		op.Access != nil && op.Access.Verb >= machine.Insert && op.Access.Verb <= machine.Delete && op.Access.Store.Kind != machine.Memory
}

// happens is the condition under which an operation takes effect for good.
func (j *judge) happens(op *machine.Op) logic.Cond {
	if c, ok := j.done[op]; ok {
		return c
	}
	c := op.When
	if op.Access != nil {
		c = j.Logic.And(j.Logic.And(c, op.Access.Applies), j.fails(op).Not())
		var committed logic.Cond
		for _, commit := range j.commits[op.Tx] {
			committed = j.Logic.Or(committed, j.Logic.And(commit.When, j.fails(commit).Not()))
		}
		// A transaction whose commit is out of sight is taken to commit.
		if with := j.Logic.And(c, committed); with != logic.False {
			c = with
		}
	}
	if without := j.possibly.Of(c); without != logic.False {
		c = without
	}
	j.done[op] = c
	return c
}

func (j *judge) restrict() {
	j.calmly, j.possibly = j.Logic.Restrict((&scene{judge: j}).value), j.Logic.Restrict(j.free)
}

// free assigns "not taken" to the inserts that have no key to collide on.
func (j *judge) free(v logic.Var) (value, assigned bool) {
	insert := j.Atoms[v].Op
	return false, insert != nil && insert.Access != nil && insert.Access.Verb == machine.Insert && insert.Access.Found == v && !j.identityOf(insert).collides()
}

func (j *judge) fails(op *machine.Op) logic.Cond {
	if op.Fails == 0 {
		return logic.False
	}
	return j.Logic.Holds(op.Fails)
}

// scene is a delivery in which only the given things go wrong.
type scene struct {
	*judge
	given logic.Values
	// route is what is left of the condition under which the scene takes place.
	route   logic.Cond
	reduced *logic.Restriction
	answers map[question]state
}

func (s *scene) value(v logic.Var) (value, assigned bool) {
	if value, ok := s.given[v]; ok {
		return value, true
	}
	kind := s.Atoms[v].Kind
	if kind == machine.StandIn && !s.turnsOn(v, s.given) {
		return s.calmValue(v)
	}
	if kind == machine.Outcome {
		return s.free(v)
	}
	return false, kind == machine.Fails || kind == machine.Trouble
}

func (s *scene) reduce(c logic.Cond) logic.Cond {
	if len(s.given) == 0 {
		return s.calmly.Of(c)
	}
	if s.reduced == nil {
		s.reduced = s.calmly.Except(s.given, s.value)
	}
	return s.reduced.Of(c)
}

func (s *scene) allows(c logic.Cond) bool { return s.Logic.Meets(s.reduce(c), s.route) }

func (s *scene) ensures(c logic.Cond) bool { return s.Logic.Implies(s.route, s.reduce(c)) }

// stage sets the scene in which c holds with as few failures as it takes, beyond the given ones.
func (j *judge) stage(c logic.Cond, given logic.Values) *scene {
	s := &scene{judge: j, given: logic.Values{}, answers: map[question]state{}}
	maps.Copy(s.given, given)
	if s.route = s.reduce(c); s.route != logic.False {
		return s
	}
	c = j.Logic.With(c, given)
	for _, v := range j.support(c) {
		if kind := j.Atoms[v].Kind; kind == machine.Fails || kind == machine.Trouble {
			if spared := j.Logic.And(c, j.Logic.Holds(v).Not()); spared != logic.False {
				c = spared
			} else {
				s.given[v] = true
			}
		}
	}
	s.reduced = nil
	if s.route = s.reduce(c); s.route == logic.False {
		s.route = j.Logic.With(c, s.given)
	}
	return s
}

// onlyAfterFailure reports whether the scene needs something to go wrong.
func (s *scene) onlyAfterFailure() bool {
	for v, fails := range s.given {
		if fails && s.Atoms[v].Kind == machine.Fails {
			return true
		}
	}
	return false
}

// lost is the assignment under which an outside call happens but its answer never comes.
func lost(op *machine.Op) logic.Values {
	values := logic.Values{op.Fails: true}
	if op.Action != nil {
		values[op.Action.Refused], values[op.Action.Answered] = false, false
	}
	return values
}

// subjectsOf returns the operations whose outcome a variable tests.
func (j *judge) subjectsOf(v logic.Var) []*machine.Op {
	ops, ok := j.subjects[v]
	if ok {
		return ops
	}
	switch atom := j.Atoms[v]; atom.Kind {
	case machine.StandIn:
		for _, inner := range j.behind(v) {
			if j.Atoms[inner].Kind != machine.StandIn {
				ops = append(ops, j.subjectsOf(inner)...)
			}
		}
	case machine.Outcome:
		if atom.Op.Index < len(j.Ops) && j.Ops[atom.Op.Index] == atom.Op {
			ops = []*machine.Op{atom.Op}
		}
	case machine.Truth, machine.Equal, machine.Less:
		term.Walk(term.New(term.Tuple, "", atom.A, atom.B), func(t *term.Term) bool {
			if op := j.OpOf(t); op != nil && t.Kind != term.Failure && !slices.Contains(ops, op) {
				ops = append(ops, op)
			}
			return t.Telling
		})
	}
	j.subjects[v] = ops
	return ops
}

// tested returns the operations whose outcome c depends on, in order.
func (j *judge) tested(c logic.Cond) []*machine.Op {
	var ops []*machine.Op
	for _, v := range j.support(c) {
		ops = append(ops, j.subjectsOf(v)...)
	}
	slices.SortFunc(ops, func(a, b *machine.Op) int { return a.Index - b.Index })
	return slices.Compact(ops)
}

// committing returns the operation by which a write becomes durable in the present scene: itself, or its commit.
func (j *judge) committing(op *machine.Op) *machine.Op {
	if op.Access != nil {
		for _, commit := range j.commits[op.Tx] {
			if commit.Index > op.Index && j.scene.allows(j.Logic.And(commit.When, op.When)) {
				return commit
			}
		}
		if op.Tx != nil {
			return &machine.Op{Index: len(j.Ops), Site: op.Tx.Site, Written: op.Tx.Site}
		}
	}
	return op
}

func isMarkerTable(store machine.Store) bool {
	return store.Kind >= machine.KeyValue || catalog.Words().MarkerTables.In(store.Name)
}
