package sqlfacts

import (
	"cmp"
	"slices"
)

func (d *definer) createTable(ts tokens) {
	ifAbsent := ts.accept("if", "not", "exists")
	t := &Table{Name: d.qualify(ts.name())}
	if ts.accept("on", "cluster") {
		ts.pop()
	}
	if ts.accept("like") {
		t.copyFrom(d.find(ts.name()), true)
	} else if ts.accept("partition", "of") {
		t.copyFrom(d.find(ts.name()), true)
	}
	if elements, ok := ts.parens(); ok && !isQuery(elements) {
		for _, element := range elements.list() {
			d.element(t, element)
		}
		t.engine(ts)
	}
	if known := d.schema.exact(t.Name); ifAbsent && known != nil {
		if len(known.Columns) == 0 { // only its indexes were seen so far
			d.schema.Add(t)
		}
		return
	}
	d.schema.put(t)
}

func (t *Table) copyFrom(original *Table, withKeys bool) {
	if original == nil {
		return
	}
	t.Columns = append(t.Columns, original.Columns...)
	if !withKeys {
		return
	}
	for _, key := range original.clone().Keys {
		// Postgres names the copy afresh; MySQL keeps the name.
		label := "key"
		if key.isIndex {
			label = "idx"
		}
		key.Name, key.mysqlName = "", cmp.Or(key.mysqlName, key.Name)
		t.addKey(key, key.Columns, label)
	}
}

// element applies a column or constraint of CREATE TABLE or ALTER TABLE ... ADD.
func (d *definer) element(t *Table, ts tokens) {
	first := ts.at(0)
	var name string
	if ts.accept("constraint") && !ts.at(0).isAny("primary", "unique", "foreign", "check") {
		name = ts.name()
	}
	switch {
	case ts.accept("primary", "key"):
		d.tableKey(t, Key{Name: name, Primary: true, Pos: d.position(first)}, ts)
	case ts.accept("unique"):
		d.tableKey(t, Key{Name: name, Pos: d.position(first)}, ts)
	case ts.accept("like"):
		original := d.find(ts.name())
		including := ts.contains("including", "all") || ts.contains("including", "indexes")
		t.copyFrom(original, including && !ts.contains("excluding", "indexes"))
	case !first.is("constraint") && !isOtherConstraint(ts):
		d.columnDef(t, ts)
	}
}

// isOtherConstraint recognises what is neither a column nor a unique key.
// A column may be called key: KEY name (a) lists names, where key varchar(10) lists a number.
func isOtherConstraint(ts tokens) bool {
	if ts.at(0).isAny("key", "index", "exclude") {
		listsNames := func(t token) bool { return t.inner.at(0).isName() || t.inner.at(0).kind == parenGroup }
		return ts.at(1).is("using") || ts.at(2).is("using") || listsNames(ts.at(1)) || listsNames(ts.at(2))
	}
	return ts.at(0).isAny("foreign", "check", "fulltext", "spatial")
}

func (d *definer) tableKey(t *Table, key Key, ts tokens) {
	ts.skip("key", "index", "nulls", "not", "distinct", "clustered", "nonclustered")
	ts.accept("if", "not", "exists")
	if ts.accept("using", "index") {
		if index := t.key(ts.name()); index != nil {
			key.Name, key.Columns = cmp.Or(key.Name, index.Name), index.Columns
			t.dropKey(index.Name)
			t.addKey(key, nil, "")
		}
		return
	}
	if !ts.startsWith("using") {
		if index := ts.name(); index != "" && !key.Primary {
			key.Name, key.mysqlName = cmp.Or(key.Name, index), index
		}
	}
	if ts.accept("using") {
		ts.pop()
	}
	elements, _ := ts.parens()
	key.Columns = indexColumns(elements)
	key.included = ts.included()
	t.addKey(key, key.Columns, "key")
}

// included consumes INCLUDE (columns), which count in a default name but not in the key.
func (ts *tokens) included() []string {
	if !ts.accept("include") {
		return nil
	}
	return ts.pop().inner.names()
}

var serialTypes = wordSet("serial bigserial smallserial serial2 serial4 serial8")

// columnDef adds a column, or replaces its definition.
func (d *definer) columnDef(t *Table, ts tokens) {
	first := ts.at(0)
	if first.kind == stringToken { // SQLite takes a string for a name
		ts = slices.Concat(tokens{{kind: quotedToken, text: first.text}}, ts[1:])
	}
	column := ColumnDef{Name: ts.namePart()}
	if column.Name == "" {
		return
	}
	column.Generated = serialTypes[ts.at(0).text]
	for constraint := ""; len(ts) > 0; {
		named := constraint
		constraint = ""
		switch word := ts.pop(); {
		case word.is("constraint"):
			constraint = ts.name()
		case word.is("primary"), word.is("unique"):
			key := Key{Name: named, Columns: []string{column.Name}, Primary: word.is("primary"), Pos: d.position(first)}
			t.addKey(key, key.Columns, "key")
		case word.isAny("identity", "auto_increment", "autoincrement", "auto_random"):
			column.Generated = true
		case word.isAny("references", "collate", "by", "set"): // what follows is no constraint
			ts.name()
		case word.is("default"):
			column.setDefault(&ts)
		}
	}
	if known := t.column(column.Name); known != nil {
		*known = column
	} else {
		t.Columns = append(t.Columns, column)
	}
}

func (c *ColumnDef) setDefault(ts *tokens) {
	rest := *ts
	if c.Default = new(parser).binary(&rest, bindsComparison); c.Default == nil {
		c.Default = opaque()
		return
	}
	*ts = rest
	c.Generated = c.Generated || c.Default.has(Random)
}

// indexHeader consumes CREATE INDEX as far as its table.
func (ts *tokens) indexHeader() (name, table string, ifAbsent bool) {
	ts.skip("clustered", "nonclustered", "index", "concurrently")
	ifAbsent = ts.accept("if", "not", "exists")
	if !ts.startsWith("on") {
		name = unqualified(ts.name())
	}
	ts.until("on")
	ts.skip("on", "only")
	return name, ts.name(), ifAbsent
}

// createPlainIndex notes the name as taken: CREATE UNIQUE INDEX IF NOT EXISTS then does nothing.
func (d *definer) createPlainIndex(ts tokens) {
	name, table, _ := ts.indexHeader()
	if t := d.find(table); t != nil && name != "" && !t.hasIndex(name) {
		t.plainIndexes = append(t.plainIndexes, name)
	}
}

func (t *Table) hasIndex(name string) bool {
	return t.key(name) != nil || slices.Contains(t.plainIndexes, name)
}

func (d *definer) createUniqueIndex(ts tokens, first token) {
	name, table, ifAbsent := ts.indexHeader()
	t := d.findOrAdd(table)
	if ifAbsent && t.hasIndex(name) {
		return
	}
	key := Key{Name: name, Pos: d.position(first), isIndex: true}
	if ts.accept("using") {
		ts.pop()
	}
	elements, _ := ts.parens()
	key.Columns = indexColumns(elements)
	var nameParts []string
	for _, element := range elements.list() {
		nameParts = append(nameParts, elementName(element))
	}
	key.included = ts.included()
	if options := ts.until("where"); ts.accept("where") {
		key.Where = new(parser).condition(ts)
	} else if options.contains(Hole) {
		key.Where = hole()
	}
	t.addKey(key, nameParts, "idx")
}

// elementName is what an index element adds to a default name: its column or function, or "expr".
func elementName(element tokens) string {
	if element.at(0).kind != parenGroup {
		return unqualified(element.name())
	}
	if e := new(parser).expr(element[0].inner); e.Kind == Column || e.Kind == Apply && nameLength(e.Text) > 0 {
		return e.Text
	}
	return "expr"
}
