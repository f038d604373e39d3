package sqlfacts

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/source"
)

// Schema is the tables that some DDL leaves behind. The zero Schema is empty and ready for use.
// Any number of goroutines may read it while none changes it.
type Schema struct {
	tables map[string][]*Table // by unqualified name
}

// Table is a table's columns and unique keys.
type Table struct {
	Name    string
	Columns []ColumnDef
	Keys    []Key
	// Merging stands in for the unique keys that a ClickHouse table lacks. MergeKey lists the columns
	// in which a row must agree with the one that it replaces: those that sort and partition the table.
	Merging  Merging
	MergeKey []string

	// plainIndexes names the indexes that are not unique.
	plainIndexes []string
}

// ColumnDef is a column of a Table.
type ColumnDef struct {
	Name    string
	Default *Expr
	// Generated is set where the database makes a new value for each row:
	// serial, identity, auto_increment, or a random default.
	Generated bool
}

// Key is a primary key, a unique constraint or a unique index.
type Key struct {
	// Name is the declared name, or else the one that Postgres would give.
	Name string
	// Columns holds, for an expression, the columns that it reads.
	Columns []string
	Primary bool
	// Where is the predicate of a partial index. It may be nil.
	Where *Expr
	Pos   source.Position

	mysqlName string   // what MySQL calls the key if the DDL names none
	included  []string // columns stored with the key; dropping one drops the key
	isIndex   bool     // made by CREATE INDEX
}

// Table finds a table. A qualified name also matches an unqualified definition, and an
// unqualified one matches a qualified definition if there is only one.
func (s *Schema) Table(name string) (*Table, bool) {
	name = strings.ToLower(name)
	if t := s.exact(name); t != nil {
		return t, true
	}
	qualifier, base := splitName(name)
	candidates := s.tables[base]
	if qualifier == "" && len(candidates) == 1 {
		return candidates[0], true
	}
	for _, t := range candidates {
		if t.Name == base {
			return t, true
		}
	}
	return nil, false
}

// exact finds a table by its own name, in which "public." may be left out.
func (s *Schema) exact(name string) *Table {
	for _, t := range s.tables[unqualified(name)] {
		if strings.TrimPrefix(t.Name, "public.") == strings.TrimPrefix(name, "public.") {
			return t
		}
	}
	return nil
}

// Add records a copy of t. If the table is known, it gains the columns and keys that it lacks.
func (s *Schema) Add(t *Table) {
	known, ok := s.Table(t.Name)
	if !ok {
		known = &Table{Name: strings.ToLower(t.Name)}
		s.put(known)
	}
	for _, column := range t.Columns {
		if known.column(column.Name) == nil {
			known.Columns = append(known.Columns, column)
		}
	}
	for _, key := range t.clone().Keys {
		if !slices.ContainsFunc(known.Keys, func(k Key) bool { return k.Where == nil && slices.Equal(k.Columns, key.Columns) }) {
			known.Keys = append(known.Keys, key)
		}
	}
}

// Clone returns a Schema that changes apart from s.
func (s *Schema) Clone() *Schema {
	clone := &Schema{}
	for _, tables := range s.tables {
		for _, t := range tables {
			clone.put(t.clone())
		}
	}
	return clone
}

// put replaces any table of the same name.
func (s *Schema) put(t *Table) {
	if old := s.exact(t.Name); old != nil {
		s.remove(old)
	}
	if s.tables == nil {
		s.tables = map[string][]*Table{}
	}
	base := unqualified(t.Name)
	s.tables[base] = append(s.tables[base], t)
}

func (s *Schema) remove(t *Table) {
	base := unqualified(t.Name)
	s.tables[base] = slices.DeleteFunc(s.tables[base], func(other *Table) bool { return other == t })
}

func (s *Schema) rename(t *Table, name string) {
	s.remove(t)
	t.Name = name
	s.put(t)
}

func (t *Table) clone() *Table {
	clone := &Table{Name: t.Name, Columns: slices.Clone(t.Columns), Keys: slices.Clone(t.Keys), plainIndexes: slices.Clone(t.plainIndexes)}
	clone.Merging, clone.MergeKey = t.Merging, slices.Clone(t.MergeKey)
	for i := range clone.Keys {
		key := &clone.Keys[i]
		key.Columns, key.included = slices.Clone(key.Columns), slices.Clone(key.included)
	}
	return clone
}

func (t *Table) column(name string) *ColumnDef {
	if i := slices.IndexFunc(t.Columns, func(c ColumnDef) bool { return c.Name == name }); i >= 0 {
		return &t.Columns[i]
	}
	return nil
}
