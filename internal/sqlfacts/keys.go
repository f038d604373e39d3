package sqlfacts

import (
	"slices"
	"strconv"
	"strings"
)

// indexColumns lists the columns that an index's elements read, or nil if one is not understood.
// Rows that agree in those columns agree in any expression over them, so they are a key too.
func indexColumns(elements tokens) []string {
	var columns []string
	for _, element := range elements.list() {
		var found []string
		if namesColumn(element) {
			found = []string{element.namePart()}
		} else if e := new(parser).binary(&element, 0); e != nil && !e.has(Opaque) {
			found = e.columns()
		} else {
			return nil
		}
		for _, column := range found {
			if !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// namesColumn tells an index element that is a column, or MySQL's prefix name(10), from an expression.
func namesColumn(element tokens) bool {
	first, next := element.at(0), element.at(1)
	return (first.isName() || first.kind == bracketGroup) && next.kind != symbolToken &&
		(next.kind != parenGroup || len(next.inner) == 1 && next.inner[0].kind == numberToken)
}

func (e *Expr) columns() []string {
	if e == nil {
		return nil
	}
	if e.Kind == Column {
		return []string{e.Text}
	}
	var columns []string
	for _, arg := range e.Args {
		columns = append(columns, arg.columns()...)
	}
	return columns
}

// withColumnRenamed copies e, which clones of a Schema share.
func (e *Expr) withColumnRenamed(from, to string) *Expr {
	if e == nil {
		return nil
	}
	renamed := *e
	if e.Kind == Column && e.Text == from {
		renamed.Text = to
	}
	renamed.Args = nil
	for _, arg := range e.Args {
		renamed.Args = append(renamed.Args, arg.withColumnRenamed(from, to))
	}
	return &renamed
}

// longestName is where Postgres cuts an identifier.
const longestName = 63

// postgresName joins the parts of a default name, shortening the longer until the whole fits.
func postgresName(table, columns, label string) string {
	room := longestName - len(label) - 1
	if columns != "" {
		room--
	}
	for len(table)+len(columns) > room {
		if len(table) > len(columns) {
			table = table[:len(table)-1]
		} else {
			columns = columns[:len(columns)-1]
		}
	}
	if columns == "" {
		return table + "_" + label
	}
	return table + "_" + columns + "_" + label
}

// addKey records a key. One with no name is called after nameParts and label, as in Postgres.
func (t *Table) addKey(key Key, nameParts []string, label string) {
	if len(key.Columns) == 0 || slices.Contains(key.Columns, "") {
		return
	}
	nameParts = slices.Concat(nameParts, key.included)
	if key.Primary {
		t.dropKeys(func(k Key) bool { return k.Primary })
		nameParts, label, key.mysqlName = nil, "pkey", "primary"
	}
	if key.Name == "" {
		table, parts := unqualified(t.Name), strings.Join(nameParts, "_")
		key.Name = postgresName(table, parts, label)
		for n := 1; t.key(key.Name) != nil; n++ {
			key.Name = postgresName(table, parts, label+strconv.Itoa(n))
		}
		if key.mysqlName == "" {
			name := key.Columns[0]
			for n := 2; t.key(name) != nil; n++ {
				name = key.Columns[0] + "_" + strconv.Itoa(n)
			}
			key.mysqlName = name
		}
	}
	t.dropKeys(func(k Key) bool { return k.Name == key.Name })
	t.Keys = append(t.Keys, key)
}

func sameName(a, b string) bool {
	return a[:min(len(a), longestName)] == b[:min(len(b), longestName)]
}

func (t *Table) key(name string) *Key {
	if i := slices.IndexFunc(t.Keys, func(k Key) bool { return sameName(k.Name, name) || name != "" && k.mysqlName == name }); i >= 0 {
		return &t.Keys[i]
	}
	return nil
}

func (t *Table) dropKeys(match func(Key) bool) { t.Keys = slices.DeleteFunc(t.Keys, match) }

// dropKey removes the key of that name. Where the name leaves doubt, it removes each that could be meant.
func (t *Table) dropKey(name string) {
	if key := t.key(name); key != nil {
		found := key.Name
		t.dropKeys(func(k Key) bool { return k.Name == found })
		return
	}
	if at := slices.Index(t.plainIndexes, name); at >= 0 {
		t.plainIndexes = slices.Delete(t.plainIndexes, at, at+1)
		return
	}
	if prefix, _, ok := strings.Cut(name, Hole); ok {
		suffix := name[strings.LastIndex(name, Hole)+len(Hole):]
		t.dropKeys(func(k Key) bool { return strings.HasPrefix(k.Name, prefix) && strings.HasSuffix(k.Name, suffix) })
		return
	}
	// A default name gets a number if an object that is not tracked here had taken it.
	if stem := strings.TrimRight(name, "0123456789"); stem != name {
		t.dropKeys(func(k Key) bool { return k.mysqlName != "" && (k.Name == stem || k.mysqlName+"_" == stem) })
	}
}

func (t *Table) renameKey(from, to string) {
	if key := t.key(from); key != nil {
		key.Name, key.mysqlName = to, ""
	}
	replace(t.plainIndexes, from, to)
}

func replace(names []string, from, to string) {
	if at := slices.Index(names, from); at >= 0 {
		names[at] = to
	}
}

func (t *Table) dropColumn(name string) {
	t.Columns = slices.DeleteFunc(t.Columns, func(c ColumnDef) bool { return c.Name == name })
	t.dropKeys(func(k Key) bool {
		return slices.Contains(slices.Concat(k.Columns, k.included, k.Where.columns()), name)
	})
}

func (t *Table) renameColumn(from, to string) {
	if to == "" {
		t.dropColumn(from)
		return
	}
	if column := t.column(from); column != nil {
		column.Name = to
	}
	for i := range t.Keys {
		key := &t.Keys[i]
		replace(key.Columns, from, to)
		replace(key.included, from, to)
		key.Where = key.Where.withColumnRenamed(from, to)
	}
}
