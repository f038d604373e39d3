package machine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// outcome is what an operation gives back, whichever way a library presents it.
type outcome struct {
	err *term.Term
	// rows is the condition under which there is a row to read, or the answer is yes.
	rows logic.Cond
	// count is the number of rows; if nil, it is positive where rows holds.
	count *term.Term
	// outputs are the columns; one with no name stands for all.
	outputs []Set
	// reply is what Redis answers, where the command was read from its words.
	reply *term.Term
	// strict is set where finding no row is an error even before it is read.
	strict bool
	// rolledBack is the condition under which a Begins has been rolled back.
	rolledBack logic.Cond
}

func (m *Machine) countOf(op *Op) *term.Term {
	if op.outcome.count != nil {
		return op.outcome.count
	}
	grade := term.Sample
	if op.Access != nil && op.Access.Verb == Read && op.Access.findsOne() {
		grade = term.Exact
	}
	return m.choose(op.outcome.rows, term.Number(1, grade), term.Number(0, term.Exact))
}

// findsOne reports whether a table is asked for a row by its id, or for a marker.
func (a *Access) findsOne() bool {
	if a.Store.Kind >= KeyValue || a.Where == nil || a.Joined != nil || term.Find(a.Where, func(t *term.Term) bool { return t.Kind == term.Apply && t.Text == sqlfacts.OpIn }) != nil {
		return false
	}
	return slices.ContainsFunc(Equalities(a.Where), func(key Set) bool {
		return key.Column == "id" || key.Column == "_id" || catalog.Words().MarkerTables.In(a.Store.Name) && catalog.Words().EventIDs.In(key.Column)
	})
}

// errorOf returns an operation's error, with "no rows" if one row is wanted.
func (m *Machine) errorOf(op *Op, wantsRow bool) *term.Term {
	if op.outcome.err == nil {
		return term.Nil
	}
	if op.Access == nil || !wantsRow && !op.outcome.strict {
		return op.outcome.err
	}
	missing := m.and(m.isNil(op.outcome.err), op.outcome.rows.Not())
	return m.choose(missing, m.of(term.Failure, op, string(catalog.Missing)), op.outcome.err)
}

// answer gives an operation's outcome the form of a call's results.
func (m *Machine) answer(op *Op, c *call) *term.Term {
	if op.outcome.reply != nil {
		return m.answerWithReply(op, c, op.outcome.reply, op.outcome.err)
	}
	results := c.sig.Results()
	if strings.HasPrefix(c.Name, "Must") && !slices.ContainsFunc(results, (*program.Type).IsError) {
		m.pc = m.and(m.pc, m.isNil(m.errorOf(op, false))) // it panics instead
	}
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term {
		holdsValue := op.outcome.strict && op.Access.Verb == Read || i == 0 && len(results) > 1 && results[1].Kind == summary.Bool
		switch {
		case t.IsError():
			return m.errorOf(op, false)
		case op.Access == nil:
		case holdsValue && t.Kind != summary.Pointer && !(t.Kind == summary.Interface && t.Name != "" && op.Access.Store.Kind != Memory):
			return m.of(term.Column, op, valueColumn)
		case t.Kind == summary.Bool:
			return term.When(op.outcome.rows)
		case t.Kind == summary.Int:
			return m.countOf(op)
		case op.Access.Store.Kind == Memory || t.Kind == summary.String || op.Access.Store.Kind == KeyValue && t.Kind == summary.Slice && t.Elem().Name == "uint8" && c.row != nil && c.row.Does == catalog.Gets:
			return m.choose(op.outcome.rows, m.of(term.Column, op, valueColumn), term.Nil)
		}
		return m.of(term.Result, op, "")
	})
}

// resultIn returns the store operation whose result a call is made on, or is given first.
func (m *Machine) resultIn(c *call) *Op {
	subject := c.recv
	if subject == nil && len(c.data()) > 0 {
		at := slices.IndexFunc(c.args, func(arg *term.Term) bool { return arg.Unboxed().Kind == term.Result })
		subject = c.arg(at)
	}
	if subject == nil {
		return nil
	}
	for subject = subject.Unboxed(); subject.Kind == term.Pointer && subject.Cell.Value.Kind == term.Field || subject.Kind == term.Field; {
		// A method promoted from an embedded field.
		if subject.Kind == term.Pointer {
			subject = subject.Cell.Value
		}
		subject = subject.Args[0]
	}
	if subject.Kind != term.Result {
		return nil
	}
	if op := m.op(subject); op != nil && (op.Access != nil || op.Kind == Commits) {
		return op
	}
	return nil
}

// project models the methods of a result by their signatures: Scan, Next, Err, RowsAffected, Result and their kin.
func (m *Machine) project(op *Op, c *call) *term.Term {
	results := c.sig.Results()
	var targets []*term.Term
	for _, slot := range m.slots(m.list(m.spread(c)...)) {
		if arg := m.read(slot.Cell); arg.Unboxed().Kind == term.Pointer || arg.Kind == term.Choice {
			targets = append(targets, arg)
		}
	}
	switch {
	case op.Access == nil:
		return m.answer(op, c)
	case c.Name == "Close" || c.Name == "Columns":
		return m.ignore(c)
	case c.Name == "LastInsertId":
		return m.returning(c, m.leaf(effectkeys.Random, "the id that the database hands out", nil))
	case c.Owner == "CommandTag" && c.Name != "RowsAffected":
		return m.readCommandTag(op, c)
	case strings.HasPrefix(c.Name, "Next") && len(results) == 1:
		m.frame.query = op
		if m.turn != nil && m.frame.loop != nil && m.frame.loop.turn == m.turn {
			m.turn.Items, m.turn.Feed = true, op
		}
		return term.When(op.outcome.rows)
	case c.Name == "RowsAffected":
		return m.returning(c, m.countOf(op))
	case c.recv == nil && len(results) > 0 && !results[0].IsError() && results[0].Kind != summary.Bool:
		return m.collect(op, c)
	case len(targets) > 0:
		many := m.scan(op, targets)
		m.under(op.outcome.rows, func() { m.runCallbacks(c) })
		return m.resultsOf(c.sig, func(_ int, t *program.Type) *term.Term {
			if t.IsError() {
				return m.errorOf(op, !many && len(results) == 1)
			}
			return term.When(op.outcome.rows)
		})
	}
	return m.answer(op, c)
}

// readCommandTag models pgx's tag. Its Insert, Update and Delete say which statement was run, even if that changed no row.
func (m *Machine) readCommandTag(op *Op, c *call) *term.Term {
	if c.Name != "String" {
		return term.When(m.either())
	}
	verb := map[Verb]string{Insert: "INSERT 0 ", Update: "UPDATE ", Delete: "DELETE "}[op.Access.Verb]
	return m.choose(op.outcome.rows, term.Text(verb+"1"), term.Text(verb+"0"))
}

// collect models functions that turn a result into a row or a slice of rows.
func (m *Machine) collect(op *Op, c *call) *term.Term {
	t := c.sig.Results()[0]
	many := t.Kind == summary.Slice && t.Elem().Name != "uint8"
	if many {
		t = t.Elem()
	}
	row := m.addressable(t, m.rowAs(op, t))
	if fn := m.callback(c); m.functionOf(fn) != nil && signatureOf(fn).Count == 1 {
		m.under(op.outcome.rows, func() { row = member(m.apply(fn, signatureOf(fn), []*term.Term{m.of(term.Result, op, "")}), 0) })
	}
	if many {
		row = m.many(op.outcome.rows, row)
	}
	return tuple([]*term.Term{row, m.errorOf(op, !many)}[:min(len(c.sig.Results()), 2)]...)
}

// scan fills variables from a row, and reports whether the one variable is a slice of rows.
func (m *Machine) scan(op *Op, targets []*term.Term) (many bool) {
	for i, target := range targets {
		t := program.NoType
		if target.Kind == term.Box {
			t = m.prog.Underlying(target.Type.Elem())
		}
		value := m.output(op, i)
		switch {
		case len(targets) == 1 && t.Kind == summary.Slice && t.Name == "" && t.Elem().Name != "uint8":
			m.fill(target, m.many(op.outcome.rows, m.addressable(t.Elem(), m.rowAs(op, t.Elem()))))
			return true
		case len(targets) == 1 && target.Kind == term.Box:
			value = m.rowAs(op, target.Type.Elem())
		case value.Kind == term.Column && value.Text == "" && target.Unboxed().Kind == term.Pointer:
			value = m.of(term.Column, op, target.Unboxed().Cell.Name)
		}
		m.under(op.outcome.rows, func() { m.fill(target, value) })
	}
	return false
}

// addressable puts a row in a variable of its own where t is a pointer, so that what is assigned to its fields is seen.
func (m *Machine) addressable(t *program.Type, row *term.Term) *term.Term {
	if t.Kind != summary.Pointer || row.Kind != term.Struct {
		return row
	}
	return pointerTo(m.newCell("", t.Elem(), row))
}

// output returns the i-th column; it has no name if the statement does not give one.
func (m *Machine) output(op *Op, i int) *term.Term {
	outputs := op.outcome.outputs
	if i >= len(outputs) || slices.ContainsFunc(outputs[:i+1], func(s Set) bool { return s.Value == nil }) {
		if op.Access.Store.Kind >= KeyValue {
			return m.of(term.Column, op, valueColumn)
		}
		return m.of(term.Column, op, "")
	}
	return outputs[i].Value
}

func (m *Machine) outputNamed(op *Op, name string) *term.Term {
	for _, output := range op.outcome.outputs {
		if output.Value != nil && term.SameName(output.Column, name) {
			return output.Value
		}
	}
	return m.of(term.Column, op, name)
}

// rowAs returns the row as a value of type t.
func (m *Machine) rowAs(op *Op, t *program.Type) *term.Term {
	fields := m.structFields(t)
	if len(fields) == 0 || op.Access.Store.Kind >= KeyValue || m.prog.Method(t, "Scan") != nil {
		if t.Base().Kind == summary.Map || t.Base().Kind == summary.Struct && len(op.outcome.outputs) != 1 {
			return m.of(term.Result, op, wholeRow)
		}
		return m.output(op, 0)
	}
	names, values := make([]string, len(fields)), make([]*term.Term, len(fields))
	for i, field := range fields {
		switch names[i] = field.Name; {
		case field.Embedded && field.Type.Base().Hash != t.Base().Hash:
			if values[i] = m.of(term.Result, op, wholeRow); len(m.structFields(field.Type)) > 0 && field.Type.Kind == summary.Struct {
				values[i] = m.rowAs(op, field.Type)
			}
		default:
			values[i] = m.outputNamed(op, columnOf(field))
		}
	}
	return term.WithFields(m.of(term.Result, op, wholeRow), names, values)
}

// wholeRow marks a Result whose fields are its columns.
const wholeRow = "row"

// columnOf returns the column that a struct field is stored in, by its tags or else its name.
func columnOf(field program.Field) string {
	tag := reflect.StructTag(field.Tag)
	for setting := range strings.SplitSeq(tag.Get("gorm"), ";") {
		if key, value, _ := strings.Cut(strings.TrimSpace(setting), ":"); strings.EqualFold(key, "column") {
			return value
		}
	}
	if tag.Get("xorm") != "" {
		if column, _, inline := xormTags(field); !inline {
			return column
		}
	}
	for _, key := range []string{"db", "bson", "bun", "pg", "dynamodbav"} {
		if name, _, _ := strings.Cut(tag.Get(key), ","); name != "" && !strings.Contains(name, ":") {
			return name
		}
	}
	return snakeCase(field.Name)
}

func snakeCase(name string) string { return strings.ReplaceAll(catalog.Spaced(name), " ", "_") }

// resultField returns a field that libraries commonly give their results, or nil.
func (m *Machine) resultField(result *term.Term, name string) *term.Term {
	op := m.op(result)
	switch {
	case op == nil:
		return nil
	case result.Text == wholeRow:
		return m.outputNamed(op, name)
	case name == "StatusCode" && op.Access == nil:
		return m.of(term.Status, op, "")
	case name == "Error" && (op.Access != nil || op.Kind == Commits):
		return m.errorOf(op, false)
	case op.Access == nil:
		return nil
	case name == "RowsAffected" || name == "ModifiedCount" || name == "DeletedCount" || name == "Count":
		return m.countOf(op)
	case name == "MatchedCount" && op.Access.Verb != Insert:
		return m.countOf(op)
	case name == "MatchedCount":
		return m.choose(m.logic.Holds(op.Access.Found), term.Number(1, term.Exact), term.Number(0, term.Exact))
	case name == "UpsertedCount" || name == "UpsertedID":
		return m.choose(m.logic.Holds(op.Access.Found), term.Nil, term.Number(1, term.Exact))
	case name == "Item":
		return m.choose(op.outcome.rows, m.of(term.Result, op, wholeRow), term.Nil)
	case name == "Items" || name == "Kvs":
		return m.many(op.outcome.rows, m.of(term.Result, op, wholeRow))
	}
	return nil
}
