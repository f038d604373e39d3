package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

func (g *gormCall) create() *term.Term {
	saves := g.Name == "Save"
	g.hooks(g.first(), nil, "Save")
	g.onRows(g.first(), func(row *term.Term) {
		s := &speller{Machine: g.Machine}
		if r := s.gormRecord(row); r != nil && (!saves || len(s.byPrimaryKey(r)) == 0 || row != g.first()) {
			g.hooks(row, nil, "Create")
		}
	})
	implied := false
	return g.run(func(q *gormQuery) fragment {
		if implied = saves && g.target != nil && q.conflict == nil && len(g.target.primaryKey()) > 0 && len(q.byPrimaryKey(g.target)) == len(g.target.primaryKey()); !implied {
			return g.insert(q)
		} else if len(q.picked) > 0 {
			q.where = append(q.where, q.byPrimaryKey(g.target)...)
			return q.update(q.given(g.args))
		} else if changed, loaded := g.changedSinceRead(q); loaded {
			q.where = append(q.where, q.byPrimaryKey(g.target)...)
			return q.update(changed)
		}
		q.conflict = term.WithFields(term.Nil, []string{"UpdateAll"}, []*term.Term{term.True})
		return g.insert(q)
	}, func(op *Op) {
		conflict := op.Access.Conflict
		if conflict != nil {
			conflict.Implied = implied
		}
		if g.target == nil {
			return
		}
		g.fillKey(op, g.target)
		g.hooks(g.first(), op, "Create", "Save")
		// GORM inserts the rows that the record holds, also where the record itself was there already.
		if (conflict != nil || implied) && slices.ContainsFunc(g.target.properties, g.holdsNewRows) {
			g.unreadable(g.call)
		}
	})
}

// changedSinceRead reports whether the record to save was read from its table, so that Save updates that row.
// It lists the columns that the update may change.
func (g *gormCall) changedSinceRead(q *gormQuery) (changed []property, loaded bool) {
	readOf := func(p property, value *term.Term) *Op {
		if value.Kind != term.Column || !term.SameName(value.Text, p.name) {
			return nil
		}
		if op := g.op(value); op != nil && op.Access != nil && strings.EqualFold(quoted(op.Access.Store.Name), q.table) {
			return op
		}
		return nil
	}
	if typeOf := g.first().Type; typeOf == nil || typeOf.Base().Kind != summary.Struct {
		return nil, false
	}
	for _, p := range g.target.properties {
		value := g.narrow(p.value.Unboxed())
		if slices.Contains(g.target.primaryKey(), p.name) {
			loaded = false
			for _, alt := range value.Alts {
				loaded = loaded || readOf(p, alt) != nil
			}
			if !loaded {
				return nil, false
			}
			continue
		}
		// An old value still undoes what has been written since it was read.
		read := readOf(p, value)
		kept := read != nil && !slices.ContainsFunc(g.ops[read.Index+1:], func(op *Op) bool {
			return op.changes() && op.Access != nil && op.Access.Store == read.Access.Store && g.logic.Meets(op.When, g.pc)
		})
		if !kept && !p.tags.has(gormAssociation) && typeNameOf(p.value) != "DeletedAt" {
			changed = append(changed, p)
		}
	}
	return changed, len(changed) > 0
}

func (g *gormCall) holdsNewRows(p property) bool {
	if !p.tags.has(gormAssociation) || !g.query.writes(p, "create") || slices.Contains(g.query.omitted, "~~~as~~~") { // clause.Associations
		return false
	}
	s := &speller{Machine: g.Machine}
	r := s.gormRecord(p.value)
	return r != nil && g.logic.Meets(g.pc, g.isNil(p.value.Unboxed()).Not()) && len(s.byPrimaryKey(r)) == 0
}

// writes reports whether Select, Omit and a field's permissions let an insert ("create") or an "update" write a column.
func (q *gormQuery) writes(p property, kind string) bool {
	allowed := cmp.Or(p.tags.value("<-"), kind)
	return (len(q.picked) == 0 || slices.Contains(q.picked, "*") || slices.Contains(q.picked, p.name)) && !slices.Contains(q.omitted, p.name) &&
		strings.Contains(allowed, kind) && (p.tags.has("<-") || !p.tags.has("->"))
}

func (g *gormCall) insert(q *gormQuery) fragment {
	q.verb, q.where, q.tail = strings.TrimSpace("INSERT "+q.modifier), nil, []fragment{plain(q.suffix)}
	properties, known := q.assignments(q.sets), true
	if len(g.args) > 0 {
		properties, known = q.properties(q.firstRow(g.first()), q.gormTags)
	}
	if !known {
		q.lost()
	}
	for _, p := range properties {
		switch {
		case !q.writes(p, "create") || p.tags.has(gormAssociation) || typeNameOf(p.value) == "DeletedAt":
		case g.target != nil && q.conflict == nil && slices.Equal(g.target.primaryKey(), []string{p.name}) && q.unseenSerial(p):
		case g.target != nil && (q.leftToDatabase(g.target, p) || p.tags.has("default") && strings.Contains(p.tags.value("default"), "(") && q.blank(p.value)):
		default:
			q.assign(&q.draft, q.model.column(p.name), q.value(p.value), p.when)
		}
	}
	if q.conflict != nil {
		q.tail = []fragment{q.onConflict()}
	}
	return q.sql()
}

func (q *gormQuery) onConflict() fragment {
	part := func(name string) *term.Term { return q.one(q.attribute(q.conflict, name)) }
	set := func(name string) bool {
		when := q.truth(part(name))
		if !q.logic.Meets(when, q.pc) {
			return false
		}
		q.depends(when)
		return true
	}
	var target []string
	for _, column := range q.members(part("Columns")) {
		target = append(target, quoted(q.words(q.attribute(column, "Name"))))
	}
	if constraint := q.words(part("OnConstraint")); constraint != "" {
		target = []string{"ON CONSTRAINT " + constraint}
	}
	update := &draft{verb: "UPDATE"}
	for _, p := range q.assignments([]*term.Term{part("DoUpdates")}) {
		q.assign(update, p.name, q.value(p.value), p.when)
	}
	sets := assignments(update.columns, update.values)
	switch {
	case set("DoNothing"):
		sets = fragment{}
	case set("UpdateAll"):
		if sets = joined(", ", sets, excluded(q.columns)); len(target) == 0 && q.model != nil {
			target = q.model.primaryKey()
		}
	}
	return onConflict(nameList(target), sets, q.tests(part("Where")))
}

// assignments lists what values of clause.Set and clause.Assignment assign.
func (q *gormQuery) assignments(sets []*term.Term) (all []property) {
	for _, set := range sets {
		set = q.one(set)
		switch l := stepOf(set); {
		case l.Callee != nil && l.Name == "Assignments":
			all = append(all, q.given(l.args[:1])...)
		case l.Callee != nil && l.Name == "AssignmentColumns":
			for _, column := range q.members(l.arg(0)) {
				proposed := term.WithFields(term.Nil, []string{"Table", "Name"}, []*term.Term{term.Text("excluded"), column})
				all = append(all, property{name: q.words(column), value: term.Boxed(&program.Type{Name: "gorm.io/gorm/clause.Column"}, proposed), when: logic.True})
			}
		case set.Kind == term.Elem && stepOf(set.Args[0]).Callee != nil: // of a list that has been appended to
			all = append(all, q.assignments(set.Args[:1])...)
		case set.Unboxed().Kind == term.List:
			all = append(all, q.assignments(q.members(set))...)
		case set.Unboxed().Kind == term.Struct:
			all = append(all, property{name: q.words(q.field(q.field(set, "Column"), "Name")), value: q.field(set, "Value"), when: logic.True})
		case set.Kind != term.Zero:
			q.lost()
		}
	}
	return all
}

func (g *gormCall) change(q *gormQuery) fragment {
	if q.model != nil {
		open := q.open
		q.where = append(q.where, q.byPrimaryKey(q.model)...)
		// A key that may be zero only chooses the rows. Where it is the only test, it cannot hide a guard's.
		if q.final && !slices.ContainsFunc(q.noted(g.recv), func(l step) bool {
			return l.Name == "Where" || l.Name == "Not" || l.Name == "Or" || l.Name == "Clauses"
		}) {
			q.open = open
		}
	}
	if g.Name != "Delete" {
		return q.update(append(q.assignments(q.sets), q.given(g.args)...))
	}
	if g.target != nil && q.subject != g.first() {
		q.where = append(q.where, q.byPrimaryKey(g.target)...)
	}
	q.verb, q.tail, q.where = "DELETE", nil, append(q.where, q.filter(g.args[min(len(g.args), 1):]))
	if column := q.softDeletes(); column != "" {
		q.verb = "UPDATE"
		q.set(quoted(column), plain("now()"))
	}
	return q.sql()
}

func (q *gormQuery) update(properties []property) fragment {
	q.verb, q.tail = "UPDATE", nil
	for _, p := range properties {
		if q.writes(p, "update") && (p.field == "" || q.model == nil || !slices.Contains(q.model.primaryKey(), p.name)) {
			q.assign(&q.draft, p.name, q.value(p.value), p.when)
		}
	}
	return q.statement(&q.draft)
}
