package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

const goPGPath = "go-pg/pg"

// goPGQuery is what the calls on a go-pg query have said. Bun is go-pg's successor, so only the differences are here.
type goPGQuery struct {
	*bunQuery
	// onlyDeleted is set where only soft-deleted rows count.
	onlyDeleted bool
}

func goPGTags(field program.Field) (string, tags, bool) {
	name, settings := commaTag(field, "pg")
	if !settings.has("usezero") {
		settings.add([]string{"nullzero"})
	}
	if name == "-" || settings.has("rel") || settings.has("many2many") {
		return "-", settings, false
	} else if field.Embedded {
		return "", settings, true
	}
	return cmp.Or(name, snakeCase(field.Name)), settings, false
}

func isGoPGGroup(name string) bool {
	return strings.HasPrefix(name, "Where") && strings.HasSuffix(name, "Group")
}

func isSliceValue(value *term.Term) bool {
	return value.Kind == term.Box && value.Type.Base().Kind == summary.Slice
}

func (s *speller) newGoPGQuery() *goPGQuery {
	subquery := func(query *term.Term) fragment { return s.goPGChain(query).spelledAs("Select") }
	return &goPGQuery{bunQuery: s.newBunQuery(bunDialect{goPGPath, goPGTags, subquery})}
}

// goPGSubject returns what the last Model call was given. Several models are rows of one table, and the first stands for all.
func (s *speller) goPGSubject(query *term.Term) *term.Term {
	subject := term.Nil
	for _, l := range s.noted(query) {
		if hasPrefix(l.Name, "Model", "NewQuery") {
			subject = argument(s.variadic(l), 0)
		}
	}
	return subject
}

func (s *speller) goPGChain(query *term.Term) *goPGQuery {
	q := s.newGoPGQuery()
	q.readModel(s.goPGSubject(query))
	for l := range s.taking(s.noted(query), "Relation", "Context", "Comment") {
		q.take(l)
	}
	return q
}

func (q *goPGQuery) readModel(subject *term.Term) {
	if q.subject, q.model = subject, q.recordOf(subject, goPGTags); q.model == nil {
		return
	}
	q.readNames(q.model.value.Type)
	q.table = quoted(q.model.table.Name) + " AS " + quoted(q.alias)
	// A column with the name of a key is one, unless another comes before it.
	for _, p := range q.model.properties {
		if p.tags.has("pk") {
			break
		} else if !p.tags.has("nopk") && slices.Contains([]string{"id", "uuid", "pk_" + snakeCase(q.model.value.Type.Symbol().Name)}, p.name) {
			p.tags.add([]string{"pk"})
			q.model.readKeyTags(p)
			break
		}
	}
}

// readNames takes the table's name and alias from a struct, or from the one that it inherits.
func (q *goPGQuery) readNames(t *program.Type) {
	q.alias = snakeCase(t.Symbol().Name)
	q.model.table.Name = plural(q.alias)
	for _, field := range q.structFields(t) {
		switch name, settings := commaTag(field, "pg"); {
		case field.Name == "tableName":
			q.model.table.Name, q.alias = cmp.Or(strings.Trim(name, `'"`), q.model.table.Name), cmp.Or(strings.Trim(settings.value("alias"), `'"`), q.alias)
		case field.Embedded && settings.has("inherit") && field.Type.Kind == summary.Struct:
			q.readNames(field.Type)
		}
	}
}

func (q *goPGQuery) take(l step) {
	switch {
	case l.Name == "DB":
		q.conn = l.arg(0)
	case l.Name == "OnConflict":
		// Only the tests after it apply to the update.
		q.on, q.where = joined(" ", plain("CONFLICT"), q.fillIn(l.arg(0), q.variadic(l), q.value, q.named)), nil
	case l.Name == "WhereIn" || l.Name == "WhereInOr":
		q.test(l.Name, q.fillIn(l.arg(0), l.args[1:2], q.value, q.named))
	case l.Name == "WhereInMulti":
		q.test(l.Name, plain(sqlfacts.Hole))
	case isGoPGGroup(l.Name):
		inner := q.newGoPGQuery()
		inner.model, inner.alias = q.model, q.alias
		for l := range q.taking(q.noted(l.arg(0))) {
			inner.take(l)
		}
		if group := connected("AND", inner.where...); strings.Contains(l.Name, "Not") {
			q.test(l.Name, clause("NOT", "", bracketed(group)))
		} else {
			q.test(l.Name, group)
		}
	case l.Name == "Deleted" || l.Name == "AllWithDeleted":
		q.onlyDeleted, q.withDeleted = l.Name == "Deleted", l.Name != "Deleted"
	case l.Name == "WithInsert" || l.Name == "WithUpdate" || l.Name == "WithDelete":
		q.with = append(q.with, joined(" AS ", plain(q.words(l.arg(0))), bracketed(q.goPGChain(l.arg(1)).spelledAs(l.Name[len("With"):]))))
	case l.Name == "New" || l.Name == "WrapWith":
		q.draft, q.sets = draft{with: q.with}, nil
		q.lost()
	case !hasPrefix(l.Name, "Model", "NewQuery"):
		q.bunQuery.take(l)
	}
}

// test adds a test, as an alternative if the call's name says so.
func (q *goPGQuery) test(call string, test fragment) {
	if strings.Contains(call, "Or") {
		q.or(test)
	} else {
		q.where = append(q.where, test)
	}
}

func (q *goPGQuery) spelledAs(verb string) fragment {
	q.verb = strings.ToUpper(verb)
	for column := range q.overrides {
		if q.model.property(column) == nil {
			q.lost()
		}
	}
	switch {
	case q.inserts() && q.model != nil && q.from.text != "":
		return q.lost() // it copies the other table's rows
	case q.inserts():
		q.completeConflict()
	case q.verb != "SELECT" && len(q.where) == 0:
		q.wherePK(nil) // only a slice of rows may go without a test
	}
	if q.verb == "UPDATE" && len(q.sets) > 0 {
		q.picked, q.omitted, q.subject = nil, nil, term.Nil // Set leaves the model's columns out
	}
	for _, p := range q.fields() {
		if q.onlyDeleted && p.tags.has("softdelete") && !q.inserts() {
			q.withDeleted, q.where = true, append(q.where, plain(quoted(p.name)+" IS NOT NULL"))
		}
	}
	return q.spelled()
}

// completeConflict gives DO UPDATE, where nothing is Set, the columns that the insert leaves to their defaults too.
func (q *goPGQuery) completeConflict() {
	if !strings.HasSuffix(strings.ToUpper(q.on.text), "DO UPDATE") {
		q.sets, q.where = nil, nil
	} else if len(q.sets)+len(q.picked) == 0 {
		for _, p := range q.fields() {
			if !p.tags.has("pk") && !slices.Contains(q.omitted, p.name) {
				q.sets = append(q.sets, excluded([]string{quoted(p.name)}))
			}
		}
	}
}
