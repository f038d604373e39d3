package sqlfacts

import (
	"fmt"
	"strings"
)

// The tests compare readings in a short notation, in which … is Opaque and ¤ is a Hole.

func withHoles(text string) string { return strings.ReplaceAll(text, "¤", Hole) }

func joined[T any](items []T, separator string, render func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = render(item)
	}
	return strings.ReplaceAll(strings.Join(parts, separator), Hole, "¤")
}

func renderExpr(e *Expr) string {
	switch e.Kind {
	case Literal:
		return "'" + e.Text + "'"
	case Param:
		return fmt.Sprintf("#%d%s", e.Index, e.Text)
	case Column:
		return strings.TrimPrefix(e.Table+"."+e.Text, ".")
	case Excluded:
		return "EXCLUDED." + e.Text
	case Interval:
		return e.Duration.String()
	case Subquery:
		return "{" + renderStatement(e.Query) + "}"
	case Exists:
		return "EXISTS{" + renderStatement(e.Query) + "}"
	case Apply:
		return e.Text + "(" + joined(e.Args, ", ", renderExpr) + ")"
	}
	return map[ExprKind]string{Opaque: "…", Null: "NULL", Default: "DEFAULT", Star: "*", Now: "NOW", Random: "RANDOM"}[e.Kind]
}

func renderAssignment(a Assignment) string {
	if a.Column == "" || a.Value.Kind == Column && a.Value.Text == a.Column {
		return renderExpr(a.Value)
	}
	return a.Column + ":" + renderExpr(a.Value)
}

type notation []string

func (n *notation) flag(set bool, word string) {
	if set {
		*n = append(*n, word)
	}
}

func (n *notation) list(label, items string) { n.flag(items != "", label+"["+items+"]") }

func (n *notation) expr(label string, e *Expr) {
	if e != nil {
		n.list(label, renderExpr(e))
	}
}

var verbNames = map[Verb]string{
	Select: "select", Insert: "insert", Update: "update", Delete: "delete", Begin: "begin", Commit: "commit",
	Rollback: "rollback", Define: "define", Session: "session", LockOnly: "lock", Routine: "routine",
}

func renderStatement(st *Statement) string {
	var n notation
	n.flag(st.Name != "", st.Name+" =")
	n.flag(true, verbNames[st.Verb])
	n.flag(st.Table != "", st.Table)
	n.list("join", strings.Join(st.Joined, ", "))
	n.list("with", joined(st.With, "; ", renderStatement))
	n.list("set", joined(st.Sets, ", ", renderAssignment))
	if st.From != nil {
		n.list("from", renderStatement(st.From))
	}
	n.expr("where", st.Where)
	if c := st.Conflict; c != nil {
		var conflict notation
		conflict.list("on", strings.Join(c.Target, ", ")+c.Constraint)
		conflict.expr("partial", c.TargetWhere)
		conflict.flag(c.Ignore, "ignore")
		conflict.list("set", joined(c.Sets, ", ", renderAssignment))
		conflict.expr("where", c.Where)
		conflict.flag(c.CountsChanges, "counts")
		n.list("conflict", strings.Join(conflict, " "))
	}
	n.list("out", joined(st.Outputs, ", ", renderAssignment))
	n.flag(st.Locks, "locks")
	n.flag(st.Serializable, "serializable")
	n.flag(st.OpenEnded, "open")
	return strings.Join(n, " ")
}

func renderKey(key Key) string {
	n := notation{key.Name + "(" + strings.Join(key.Columns, ",") + ")"}
	n.flag(key.Primary, "primary")
	n.expr("where", key.Where)
	return strings.Join(n, " ")
}

func renderKeys(s *Schema, table string) string {
	t, ok := s.Table(table)
	if !ok {
		return "no table"
	}
	return joined(t.Keys, "; ", renderKey)
}
