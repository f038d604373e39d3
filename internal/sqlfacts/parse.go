package sqlfacts

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Parse reads the statements of a Postgres, MySQL or SQLite text. What it does not understand
// becomes Opaque. It fails only if the text holds no statement, or one whose verb cannot be told.
func Parse(text string) ([]*Statement, error) {
	var statements []*Statement
	s := newScanner(text)
	for first, ok := s.first(); ok; first, ok = s.first() {
		statement := new(parser).statement(s.statement(first))
		if statement == nil {
			line, _, _ := strings.Cut(s.src[first.offset:], "\n")
			return nil, fmt.Errorf("cannot tell what the statement %.40q does", strings.ReplaceAll(strings.TrimSpace(line), Hole, "…"))
		}
		statements = append(statements, statement)
	}
	if len(statements) == 0 {
		return nil, errors.New("the text holds no SQL statement")
	}
	return statements, nil
}

// parser reads one statement.
type parser struct {
	aliases []alias // in scope, innermost last
	depth   int
}

type alias struct{ name, table string }

// excludedRow is the name of the row that an INSERT proposed.
const excludedRow = "excluded"

func (p *parser) resolve(qualifier string) string {
	for _, alias := range slices.Backward(p.aliases) {
		if alias.name == qualifier {
			return alias.table
		}
	}
	return qualifier
}

var (
	defineWords  = wordSet("create alter drop rename comment grant revoke")
	routineWords = wordSet("call do exec execute merge copy load")
	sessionWords = wordSet(`set reset savepoint release listen unlisten notify pragma vacuum analyze analyse refresh
		show use discard deallocate prepare declare fetch move close checkpoint reindex cluster optimize
		unlock describe attach detach flush explain`)
)

// statement returns nil if the verb cannot be told.
func (p *parser) statement(ts tokens) *Statement {
	outer := len(p.aliases)
	defer func() { p.aliases = p.aliases[:outer] }()

	st := &Statement{}
	if ts.accept("with") && !p.withArms(st, &ts) {
		return nil
	}
	switch first := ts.at(0); {
	case first.kind == parenGroup, first.isAny("select", "values", "table"):
		return p.query(st, ts)
	case first.isAny("insert", "replace", "upsert"):
		p.insert(st, ts)
	case ts.accept("update"):
		p.update(st, ts)
	case ts.accept("delete"):
		p.delete(st, ts)
	case ts.accept("truncate"):
		truncate(st, ts)
	case ts.accept("lock"):
		ts.skip("table", "tables", "only")
		st.Verb, st.Table = LockOnly, ts.name()
	default:
		if st.Verb = plainVerb(ts); st.Verb == 0 {
			return nil
		}
		st.Serializable = (st.Verb == Begin || first.is("set")) && asksSerializable(ts)
	}
	return st
}

// plainVerb tells the verb of a statement whose operands do not matter.
func plainVerb(ts tokens) Verb {
	switch first := ts.at(0); {
	case first.kind != wordToken:
		return 0
	case first.is("begin"), ts.startsWith("start", "transaction"):
		return Begin
	case first.isAny("commit", "end"):
		return Commit
	case first.is("rollback") && ts.contains("to"):
		return Session
	case first.isAny("rollback", "abort"):
		return Rollback
	case defineWords[first.text]:
		return Define
	case routineWords[first.text]:
		return Routine
	case first.is("explain") && (ts.contains("analyze") || ts.at(1).inner.contains("analyze")) && ts.index("insert", "update", "delete", "with") < len(ts):
		return Routine // EXPLAIN ANALYZE runs its statement
	case sessionWords[first.text]:
		return Session
	}
	return 0
}

func asksSerializable(ts tokens) bool {
	return ts.contains("level", "serializable") ||
		strings.HasSuffix(ts.at(len(ts)-3).text, "_isolation") && strings.EqualFold(ts.last().text, "serializable")
}

// withArms reads a WITH clause. An arm that cannot be read may write, so it is a Routine.
func (p *parser) withArms(st *Statement, ts *tokens) bool {
	ts.accept("recursive")
	for {
		name := ts.name()
		columns, _ := ts.parens()
		ts.skip("as", "not", "materialized")
		body, ok := ts.parens()
		if !ok {
			return false
		}
		arm := p.statement(body)
		if arm == nil {
			arm = &Statement{Verb: Routine}
		}
		st.addArm(arm, name, columns.names())
		if ts.at(0).isAny("search", "cycle") {
			ts.until("select", "insert", "update", "delete")
		}
		if !ts.accept(",") {
			return true
		}
	}
}

func (st *Statement) addArm(arm *Statement, name string, columns []string) {
	arm.Name = name
	for i := range min(len(columns), len(arm.Outputs)) {
		if arm.Outputs[i].Value.Kind == Star {
			break
		}
		arm.Outputs[i].Column = columns[i]
	}
	st.With = append(st.With, arm)
}

func (st *Statement) filter(condition *Expr) { st.Where = and(st.Where, condition) }
