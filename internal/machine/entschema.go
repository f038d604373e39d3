package machine

import (
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// entity is a type that ent has generated a client for.
type entity struct {
	table *sqlfacts.Table
	// columns is keyed by the names of fields, and of edges that the table holds, as setters spell them.
	columns map[string]string
}

// entRoles are the endings that ent gives the types of an entity.
var entRoles = []string{"", "Client", "Create", "CreateBulk", "UpsertOne", "UpsertBulk", "Upsert", "Update", "UpdateOne", "Delete", "DeleteOne", "Query", "Select", "GroupBy"}

// entRole splits a generated type's name. It returns the function that turns the entity into a row, or nil.
func (m *Machine) entRole(pkg, owner string) (spec *program.Func, role string) {
	for _, role := range entRoles {
		if name, ok := strings.CutSuffix(owner, role); ok {
			if spec := m.prog.Func(pkg + "." + name + "Create.createSpec"); spec != nil {
				return spec, role
			}
		}
	}
	return nil, ""
}

// entEdge recognises a predicate Has<Edge>With. Spec is that of the entity at the edge's other end, or nil.
func (m *Machine) entEdge(callee *program.Callee) (spec *program.Func, edge string) {
	edge, starts := strings.CutPrefix(callee.Name, "Has")
	edge, ends := strings.CutSuffix(edge, "With")
	if !starts || !ends || callee.Owner != "" || callee.Sig.Count != 1 || !callee.Sig.Variadic {
		return nil, ""
	}
	spec, _ = m.entRole(path.Dir(callee.Package), callee.Sig.Params()[0].Elem().Symbol().Name)
	return spec, edge
}

// entityOf reads the names of the table and its columns from the constants in createSpec, which asks
// the mutation for each field or edge in turn and then names where it goes.
func (m *Machine) entityOf(spec *program.Func) *entity {
	named := map[string][]string{}
	asked := ""
	for _, block := range spec.Body().Blocks {
		m.spend(len(block.Instrs) / 4)
		for _, in := range block.Instrs {
			for _, operand := range in.Args {
				if operand >= 0 {
					continue
				}
				switch c := spec.Package.Consts[^operand]; {
				case c.Kind == summary.StringConst:
					named[asked] = append(named[asked], c.Text)
				case c.Kind == summary.FuncValue && strings.HasSuffix(spec.Package.Callees()[c.Number].Owner, "Mutation"):
					asked = spec.Package.Callees()[c.Number].Name
				}
			}
		}
	}
	e := &entity{table: &sqlfacts.Table{Name: sqlfacts.Hole}, columns: map[string]string{"ID": "id"}}
	// The id's column, if there is one, and the table come before anything is asked.
	if first := named[""]; len(first) > 0 {
		e.table.Name = first[len(first)-1]
		if len(first) > 1 {
			e.columns["ID"] = first[0]
		}
	}
	for name, texts := range named {
		if edge, ok := strings.CutSuffix(name, "IDs"); ok && len(texts) > 2 && slices.Contains(texts[:2], e.table.Name) {
			column := texts[1-slices.Index(texts, e.table.Name)]
			e.columns[edge], e.columns[edge+"ID"] = column, column
		} else if name != "" && len(texts) == 1 {
			e.columns[name] = texts[0]
		}
	}
	e.table.Keys = m.entKeys(spec.Package.Path, e.table.Name)
	return e
}

// entKeys returns a table's unique keys, from the generated package migrate.
func (m *Machine) entKeys(pkg, name string) (keys []sqlfacts.Key) {
	tables := m.globals[pkg+"/migrate.Tables"]
	if tables == nil {
		return nil
	}
	text := func(t *term.Term, field string) string { return m.attribute(t, field).Text }
	names := func(columns *term.Term) (out []string) {
		for _, column := range m.elements(columns) {
			out = append(out, text(column, "Name"))
		}
		return out
	}
	all := m.elements(m.read(tables))
	at := slices.IndexFunc(all, func(table *term.Term) bool { return text(table, "Name") == name })
	if at < 0 {
		return nil
	}
	keys = append(keys, sqlfacts.Key{Columns: names(m.attribute(all[at], "PrimaryKey")), Primary: true})
	for _, column := range m.elements(m.attribute(all[at], "Columns")) {
		if m.attribute(column, "Unique") == term.True {
			keys = append(keys, sqlfacts.Key{Columns: []string{text(column, "Name")}})
		}
	}
	for _, index := range m.elements(m.attribute(all[at], "Indexes")) {
		key := sqlfacts.Key{Name: text(index, "Name"), Columns: names(m.attribute(index, "Columns"))}
		if text(m.attribute(index, "Annotation"), "Where") != "" {
			key.Where = &sqlfacts.Expr{}
		}
		if m.attribute(index, "Unique") == term.True {
			keys = append(keys, key)
		}
	}
	return keys
}

func (e *entity) column(name string) string {
	if column, ok := e.columns[name]; ok {
		return column
	}
	return snakeCase(name)
}
