package machine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// prepared marks a statement that is bound to a handle: Args are the handle and the text.
const prepared = "prepared"

func (m *Machine) prepare(c *call) *term.Term {
	text := term.Nil
	for i, t := range c.sig.Params() {
		if isString(t) {
			text = c.arg(i)
		} else if statement := m.narrow(c.arg(i)); t.Symbol().Name == "Stmt" || t.IsAny() {
			text = m.each(m.nonNil(statement), statementText)
		}
	}
	return m.returning(c, operator(prepared, cmp.Or(c.recv, term.Nil), text))
}

func statementText(statement *term.Term) *term.Term {
	if root := statement.Root(); root.Kind == term.Apply && root.Text == prepared {
		return root.Args[1]
	}
	return statement
}

// query models a call that runs SQL. A parameter of type any before the text is where rows go.
func (m *Machine) query(c *call) *term.Term {
	at := c.param(isString)
	text := c.arg(at)
	if at < 0 && c.recv != nil {
		text = statementText(c.recv)
	}
	var destination *term.Term
	var args []*term.Term
	for i, t := range c.sig.Params() {
		switch variadic := c.sig.Variadic && i == c.sig.Count-1; {
		case variadic:
		case t.IsAny() && (i < at || at < 0 && c.sig.Variadic):
			destination = c.arg(i)
		case t.IsAny():
			args = append(args, c.arg(i))
		}
	}
	return m.runSQL(c, text, func() []*term.Term {
		if c.sig.Variadic {
			return append(slices.Clip(args), m.elements(c.args[len(c.args)-1])...)
		}
		return args
	}, func(op *Op) *term.Term {
		if destination == nil {
			return m.answer(op, c)
		}
		return m.errorOf(op, !m.scan(op, []*term.Term{destination}))
	})
}

var parsed sync.Map

type parsing struct {
	statements []*sqlfacts.Statement
	err        error
}

func parse(text string) ([]*sqlfacts.Statement, error) {
	result, ok := parsed.Load(text)
	if !ok {
		statements, err := sqlfacts.Parse(text)
		result, _ = parsed.LoadOrStore(text, parsing{statements, err})
	}
	return result.(parsing).statements, result.(parsing).err
}

// onlyRead reports whether each reading is a plain query, as one with many optional filters is.
func onlyRead(variants []variant) bool {
	return !slices.ContainsFunc(variants, func(v variant) bool {
		statements, err := parse(v.text)
		return err != nil || len(statements) != 1 || statements[0].Verb != sqlfacts.Select
	})
}

// runSQL runs each reading of a text, and lets finish make the call's results of its last operation.
func (m *Machine) runSQL(c *call, text *term.Term, args func() []*term.Term, finish func(*Op) *term.Term) *term.Term {
	variants := m.spell(text, sqlfacts.Hole)
	choices := make([]term.Alt, len(variants))
	for i, v := range variants {
		choices[i] = term.Alt{When: v.when, Value: term.Text(v.text)}
	}
	return m.split(choiceOf(choices), func(spelled *term.Term) *term.Term {
		// An Exec without values only ends a COPY, and a bare semicolon only tests the connection.
		if strings.HasPrefix(spelled.Text, copying) && len(args()) == 0 || strings.TrimSpace(spelled.Text) == ";" {
			return finish(m.emptyRead())
		}
		statements, err := parse(spelled.Text)
		if err != nil || len(statements) == 0 || slices.ContainsFunc(statements, func(s *sqlfacts.Statement) bool { return s.Verb == sqlfacts.Routine }) {
			if strings.HasPrefix(c.Name, "Select") || strings.HasPrefix(c.Name, "Get") {
				return finish(m.emptyRead())
			}
			result := m.unfollowed(c, "a SQL statement whose text does not show what it does")
			m.ops[len(m.ops)-1].Advice = ""
			return result
		}
		if m.run == nil && slices.ContainsFunc(statements, func(s *sqlfacts.Statement) bool { return s.Verb == sqlfacts.Define }) {
			m.Definitions = append(m.Definitions, spelled.Text)
		}
		run := &execution{Machine: m, call: c, args: m.snapshots(m.boundTo(text, spelled.Text, args())), first: len(m.ops)}
		run.tx, run.txUnknown = m.transactionOf(c)
		op := run.all(statements)
		for _, op := range m.ops[run.first:] {
			op.Written = m.spelledAt(op.Site, text)
		}
		return finish(op)
	})
}

// spelledAt returns the outermost call that passes the text on, which is where it is written.
func (m *Machine) spelledAt(site *Site, text *term.Term) *Site {
	text = m.narrow(text)
	for f := m.frame; f != nil && f.site != nil; f = f.caller {
		given := slices.ContainsFunc(slices.Concat(f.args, f.free), func(arg *term.Term) bool {
			arg = statementText(m.narrow(arg))
			return arg.Hash == text.Hash && !text.Empty() || arg.Kind == term.String && text.Kind == term.Choice && slices.Contains(text.Args, arg)
		})
		// A wrapper may run the statement in a closure, under a helper that times or retries it.
		helps := f.fn != f.fn.Declaration() || slices.ContainsFunc(f.args, func(arg *term.Term) bool { return signatureOf(arg) != nil })
		if given {
			site = f.site
		} else if !helps {
			break
		}
	}
	return site
}

// emptyRead stands for a statement that touches no table.
func (m *Machine) emptyRead() *Op {
	op := m.access(&Access{Verb: Read})
	m.settle(op, m.mayFail(op), logic.True)
	return op
}

// readRebind models calls that rewrite a statement's placeholders and leave its meaning alone.
func (m *Machine) readRebind(c *call) *term.Term {
	text := c.arg(c.param(isString))
	switch {
	case len(c.sig.Results()) < 3:
		return text
	case c.sig.Variadic:
		return tuple(text, c.args[len(c.args)-1], term.Nil)
	}
	// The names stay in the text, so the one struct or map stays the only value.
	return tuple(text, m.list(m.snapshot(c.args[len(c.args)-1])), term.Nil)
}

// copying starts the text that stands for a COPY FROM STDIN.
const copying = "/* COPY */ INSERT INTO "

// readCopyIn spells lib/pq's COPY as the insert of one row, which is what each Exec with values adds.
func (m *Machine) readCopyIn(c *call) *term.Term {
	var names, marks []string
	for _, arg := range m.spread(c) {
		names = append(names, `"`+m.spell(arg, sqlfacts.Hole)[0].text+`"`)
	}
	table, columns := names[:c.sig.Count-1], names[c.sig.Count-1:]
	for i := range columns {
		marks = append(marks, "$"+strconv.Itoa(i+1))
	}
	return term.Text(copying + strings.Join(table, ".") + " (" + strings.Join(columns, ", ") + ") VALUES (" + strings.Join(marks, ", ") + ")")
}
