package logic

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A table is a truth table over six variables: bit r is the value where variable v has bit v-1 of r.
type table uint64

const variables = 6

func tableOf(holds func(row int) bool) (t table) {
	for row := range 1 << variables {
		if holds(row) {
			t |= 1 << row
		}
	}
	return t
}

func bit(v Var) int { return 1 << (v - 1) }

func (t table) at(row int) bool { return t>>row&1 == 1 }

func (t table) given(v Var, value bool) table {
	return tableOf(func(row int) bool {
		if value {
			return t.at(row | bit(v))
		}
		return t.at(row &^ bit(v))
	})
}

func (t table) support() (vars []Var) {
	for v := Var(1); v <= variables; v++ {
		if t.given(v, true) != t.given(v, false) {
			vars = append(vars, v)
		}
	}
	return vars
}

// A formula is a condition and the table that it should have.
type formula struct {
	cond  Cond
	table table
}

// A trial does the same random operations on conditions and on tables.
type trial struct {
	*testing.T
	space    *Space
	random   *rand.Rand
	formulas []formula
}

func newTrial(t *testing.T) *trial {
	return &trial{t, NewSpace(), rand.New(rand.NewPCG(1, 2)), []formula{{Of(false), 0}, {Of(true), ^table(0)}}}
}

func (tr *trial) addVariables(n int) {
	for range n {
		v, cond := tr.space.NewVar(tr.pick().cond) // the route decides where it stands in the order
		if v > variables || tr.space.Holds(v) != cond {
			tr.Fatalf("NewVar = %d, %d, and Holds = %d", v, cond, tr.space.Holds(v))
		}
		tr.formulas = append(tr.formulas, formula{cond, tableOf(func(row int) bool { return row&bit(v) != 0 })})
	}
}

func (tr *trial) pick() formula { return tr.formulas[tr.random.IntN(len(tr.formulas))] }

func (tr *trial) combine() formula {
	s, a, b, c := tr.space, tr.pick(), tr.pick(), tr.pick()
	switch tr.random.IntN(7) {
	case 0:
		return formula{s.And(a.cond, b.cond), a.table & b.table}
	case 1:
		return formula{s.Or(a.cond, b.cond.Not()), a.table | ^b.table}
	case 2:
		values := Values{}
		for _, v := range b.table.support() {
			if values[v] = tr.random.IntN(2) == 0; len(values) > 2 {
				delete(values, v)
			}
		}
		for v, value := range values {
			a.table = a.table.given(v, value)
		}
		return formula{s.Given(a.cond, values.Of), a.table}
	case 3:
		chosen := []Var{1 + Var(tr.random.IntN(variables)), 1 + Var(tr.random.IntN(variables))}
		for _, v := range chosen {
			a.table = a.table.given(v, true) | a.table.given(v, false)
		}
		return formula{s.Forget(a.cond, func(v Var) bool { return slices.Contains(chosen, v) }), a.table}
	case 4:
		both, ok := s.AndWithin(a.cond, b.cond, tr.random.IntN(6))
		if !ok {
			both = s.And(a.cond, b.cond) // giving up must leave nothing wrong behind
		}
		return formula{both, a.table & b.table}
	case 5:
		return formula{s.If(a.cond, b.cond.Not(), b.cond), a.table ^ b.table}
	}
	return formula{s.If(a.cond, b.cond, c.cond), a.table&b.table | ^a.table&c.table}
}

// run combines formulas, keeps the new ones, and then checks all that it has.
func (tr *trial) run(steps int) {
	conds := map[table]Cond{}
	for _, f := range tr.formulas {
		conds[f.table] = f.cond
	}
	for range steps {
		f := tr.combine()
		if earlier, ok := conds[f.table]; !ok {
			conds[f.table], tr.formulas = f.cond, append(tr.formulas, f)
		} else if earlier != f.cond {
			tr.Fatalf("the table %016x has two conditions, %d and %d", f.table, earlier, f.cond)
		}
	}
	for _, f := range tr.formulas {
		tr.check(f, tr.pick())
	}
}

func (tr *trial) check(f, other formula) {
	s := tr.space
	got := tableOf(func(row int) bool {
		return s.Given(f.cond, func(v Var) (value, assigned bool) { return row&bit(v) != 0, true }) == True
	})
	if got != f.table {
		tr.Fatalf("condition %d has the table %016x, want %016x", f.cond, got, f.table)
	}
	support := f.table.support()
	if got := s.Support(f.cond); !slices.Equal(got, support) {
		tr.Fatalf("Support(%016x) = %v, want %v", f.table, got, support)
	}
	if got := s.Top(f.cond); got != 0 && !slices.Contains(support, got) || got == 0 && support != nil {
		tr.Fatalf("Top(%016x) = %d, with the support %v", f.table, got, support)
	}
	if got := s.Meets(f.cond, other.cond); got != (f.table&other.table != 0) {
		tr.Fatalf("Meets(%016x, %016x) = %v", f.table, other.table, got)
	}
	if got := s.Implies(f.cond, other.cond); got != (f.table&^other.table == 0) {
		tr.Fatalf("Implies(%016x, %016x) = %v", f.table, other.table, got)
	}
}

func TestAgreesWithTruthTables(t *testing.T) {
	tr := newTrial(t)
	tr.addVariables(variables)
	tr.run(5000)
	if len(tr.formulas) < 1000 {
		t.Errorf("only %d different conditions were tried", len(tr.formulas))
	}
}

func TestRewind(t *testing.T) {
	tr := newTrial(t)
	tr.addVariables(3)
	tr.run(40)
	mark, kept := tr.space.Mark(), len(tr.formulas)
	// Rounds grow, so that the hash table is rebuilt between a mark and its rewind.
	for round := range 20 {
		tr.addVariables(3)
		tr.run(100 * round)
		tr.space.Rewind(mark)
		if got := tr.space.Mark(); got != mark {
			t.Fatalf("rewound to %v, want %v", got, mark)
		}
		tr.formulas = tr.formulas[:kept]
	}
}

func TestBudget(t *testing.T) {
	s := NewSpace()
	bits := make([]Cond, 64)
	for i := range bits {
		_, bits[i] = s.NewVar(True)
	}
	mark := s.Mark()
	defer func() {
		if reason := recover(); reason != ErrTooComplex {
			t.Fatalf("an exponential condition ended with %v, want ErrTooComplex", reason)
		}
		s.Rewind(mark)
		if both := s.And(bits[0], bits[32]); !slices.Equal(s.Support(both), []Var{1, 33}) {
			t.Error("the space does not work after a rewind from its limit")
		}
	}()
	// The equality of two words needs a node for each value of the one that is ordered first.
	equal := True
	for i := range 32 {
		equal = s.And(equal, s.If(bits[i], bits[32+i], bits[32+i].Not()))
	}
}
