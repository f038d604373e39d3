package writepath

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// identity is the unique key under which an insert would meet its own earlier row.
type identity struct {
	columns []machine.Set
	key     effectkeys.Key
	quality effectkeys.Quality
	// declared is where the schema makes the columns unique.
	declared source.Position
	// claimed is set where the code relies on the key: by a conflict clause, or by testing for a duplicate.
	claimed bool
	// unproven says why the columns are not known to be unique for good.
	unproven string
}

// identityOf picks the best of an insert's unique keys. With none, the quality is Fresh: each insert makes a new row.
func (j *judge) identityOf(op *machine.Op) *identity {
	if known := j.identities[op]; known != nil {
		return known
	}
	best := &identity{quality: effectkeys.Fresh}
	j.identities[op] = best
	a := op.Access
	if a.Store.InClickHouse() {
		*best = j.underEngine(op)
		return best
	}
	table, declared := j.schemas.table(a.Store.Name, op.Site.Func.Package)
	keys := slices.Clone(cmp.Or(table, a.Model, &sqlfacts.Table{}).Keys)
	sets := namedSets(a.Sets, table)
	var unproven string
	switch c := a.Conflict; {
	case c != nil && len(c.Target) > 0 && !strings.Contains(c.Target[0], sqlfacts.Hole):
		at := slices.IndexFunc(keys, func(key sqlfacts.Key) bool { return sameColumns(key.Columns, c.Target) })
		if at < 0 && c.Races && !slices.Contains(c.Target, "_id") {
			unproven = "no unique index on " + strings.Join(c.Target, ", ") + " was found"
		}
		// Postgres and SQLite refuse a target that no unique index backs, so a target is evidence.
		if keys = append(keys, sqlfacts.Key{Columns: c.Target}); at < 0 {
			at = len(keys) - 1
		}
		keys = keys[at : at+1]
	case c != nil && c.Constraint != "" && slices.ContainsFunc(keys, func(key sqlfacts.Key) bool { return key.Name == c.Constraint }):
		keys = slices.DeleteFunc(keys, func(key sqlfacts.Key) bool { return key.Name != c.Constraint })
	case !declared && (c != nil || a.Handled || a.Vague) && (a.Model == nil || a.Handled && len(keys) == 1 && valueOf(sets, keys[0].Columns[0]) == nil):
		// The code expects a key that nothing declares: at best it is all the stable columns together.
		unproven = "no unique key of " + strings.ReplaceAll(a.Store.Name, sqlfacts.Hole, "*") + " was found"
		guess := sqlfacts.Key{}
		for _, set := range sets {
			if quality, _ := j.keyOf(set.Value, op.When, nil).Judge(); quality == effectkeys.Stable {
				guess.Columns = append(guess.Columns, set.Column)
			}
		}
		if len(guess.Columns) == 0 && len(sets) > 0 {
			guess.Columns = []string{sets[0].Column}
		}
		keys = []sqlfacts.Key{guess}
	}
	for _, key := range keys {
		if candidate := j.underKey(op, sets, key, table); candidate != nil && (best.columns == nil || better(candidate.quality, best.quality) || candidate.quality == effectkeys.Fresh && best.quality == effectkeys.Fresh && candidate.claimed && !key.Primary) {
			*best = *candidate
		}
	}
	best.unproven = cmp.Or(unproven, best.unproven)
	return best
}

// underEngine is the identity of a row in ClickHouse, which is never unique for sure.
func (j *judge) underEngine(op *machine.Op) identity {
	name := op.Access.Store.Name
	table, declared := j.schemas.table(name, op.Site.Func.Package)
	if declared && table.Merging == sqlfacts.KeepsBoth {
		return identity{quality: effectkeys.Fresh}
	}
	if declared && table.Merging == sqlfacts.ReplacesLater {
		if id := j.underKey(op, namedSets(op.Access.Sets, table), sqlfacts.Key{Columns: table.MergeKey}, nil); id != nil {
			id.claimed, id.unproven = false, "ClickHouse drops the older row only when it merges the two"
			return *id
		}
	}
	return identity{quality: effectkeys.Fresh, unproven: "no unique key of " + name + " was found, and what its engine does with a second row does not show"}
}

var qualityRanks = []effectkeys.Quality{effectkeys.Stable, effectkeys.Fixed, effectkeys.Unproven, effectkeys.Misscoped, effectkeys.Fresh}

func better(a, b effectkeys.Quality) bool {
	return slices.Index(qualityRanks, a) < slices.Index(qualityRanks, b)
}

// underKey returns the row's identity under one key, or nil if the insert leaves part of that to the database.
func (j *judge) underKey(op *machine.Op, sets []machine.Set, key sqlfacts.Key, table *sqlfacts.Table) *identity {
	id := &identity{declared: key.Pos}
	var values []*term.Term
	for _, column := range key.Columns {
		value := valueOf(sets, column)
		if value == nil && table != nil {
			if at := slices.IndexFunc(table.Columns, func(c sqlfacts.ColumnDef) bool { return c.Name == column }); at >= 0 && table.Columns[at].Default != nil && table.Columns[at].Default.Kind == sqlfacts.Literal {
				continue
			}
		}
		// NULLs never collide.
		unset := value != nil && value.Kind == term.Zero && op.Access.Store.Kind == machine.Table
		if value == nil || unset && (len(key.Columns) > 1 && op.Access.Model == nil || len(key.Columns) == 1 && op.Access.Conflict == nil && !isMarkerTable(op.Access.Store)) {
			return nil
		}
		id.columns, values = append(id.columns, machine.Set{Column: column, Value: value}), append(values, value)
	}
	if len(values) == 0 {
		return nil
	}
	id.key = j.keyOf(term.New(term.Tuple, "", values...), op.When, nil)
	if j.follows(op, values) {
		id.key.Inputs = append(id.key.Inputs, effectkeys.Input{Origin: effectkeys.Counter, Name: "the table's own last row", Pos: op.Written.Pos()})
	}
	if counter := j.counterIn(values); counter != nil {
		id.key.Inputs = append(id.key.Inputs, effectkeys.Input{Origin: effectkeys.Unknown, Name: "a stored counter that the delivery moves on", Pos: counter.Written.Pos()})
	}
	id.quality, _ = id.key.Judge()
	a := op.Access
	rowID := len(key.Columns) == 1 && (key.Columns[0] == "id" || key.Columns[0] == "_id") && !isMarkerTable(a.Store)
	id.claimed = a.Conflict != nil && !a.Conflict.Implied || a.Handled && !rowID || isMarkerTable(a.Store) && a.Store.Kind < machine.KeyValue
	if key.Where != nil && !holdsForLiveRows(key.Where) {
		id.unproven = "the unique index covers only some rows"
	}
	return id
}

// follows reports whether a key is computed from rows of the table that it is inserted in, as the next version is.
func (j *judge) follows(op *machine.Op, values []*term.Term) bool {
	return slices.ContainsFunc(values, func(value *term.Term) bool { return j.addsTo(value, op.Access.Store, "") })
}

// counterIn returns the increment whose new value is part of a key, or nil.
func (j *judge) counterIn(values []*term.Term) *machine.Op {
	for _, write := range j.writes {
		for _, set := range overwrites(write.Access) {
			value := set.Value.Unboxed()
			if slices.ContainsFunc(values, func(part *term.Term) bool { return part.Unboxed().Hash == value.Hash }) && j.addsTo(value, write.Access.Store, set.Column) {
				return write
			}
		}
	}
	return nil
}

// holdsForLiveRows reports whether an index's predicate only leaves out NULLs or soft-deleted rows.
func holdsForLiveRows(x *sqlfacts.Expr) bool {
	switch {
	case x.Kind != sqlfacts.Apply:
		return false
	case x.Text == sqlfacts.OpAnd:
		return holdsForLiveRows(x.Args[0]) && holdsForLiveRows(x.Args[1])
	case x.Text == sqlfacts.OpNot:
		return x.Args[0].Text == sqlfacts.OpIsNull
	}
	return x.Text == sqlfacts.OpIsNull && strings.HasPrefix(x.Args[0].Text, "deleted")
}

func sameColumns(a, b []string) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(column string) bool { return !slices.Contains(b, column) })
}

// namedSets gives the values of an insert with no column list the table's columns.
func namedSets(sets []machine.Set, table *sqlfacts.Table) []machine.Set {
	if table == nil || len(sets) == 0 || sets[0].Column != "" {
		return sets
	}
	sets = slices.Clone(sets[:min(len(sets), len(table.Columns))])
	for i := range sets {
		sets[i].Column = table.Columns[i].Name
	}
	return sets
}

// collides reports whether the insert can meet a row that an earlier delivery made, or is meant to.
func (id *identity) collides() bool {
	return id.columns != nil && (id.claimed || id.quality != effectkeys.Fresh && id.quality != effectkeys.Misscoped)
}
