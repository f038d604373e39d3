package sqlfacts

func (d *definer) alter(ts tokens) {
	object := ts.pop()
	ifExists := ts.accept("if", "exists")
	ts.accept("only")
	name := ts.name()
	switch {
	case object.is("table") && (!ifExists || d.find(name) != nil):
		t := d.findOrAdd(name)
		ts.accept("*")
		for _, action := range ts.list() {
			d.alterTable(t, action)
		}
	case object.is("index") && ts.accept("rename", "to"):
		schema, index := splitName(name)
		for _, t := range d.tablesWithIndex(schema, index) {
			t.renameKey(index, ts.at(0).text)
		}
	case object.is("schema") && ts.accept("rename", "to"):
		for _, t := range d.tablesIn(name) {
			if qualifier, base := splitName(t.Name); qualifier == name {
				d.schema.rename(t, ts.at(0).text+"."+base)
			}
		}
	}
}

func (d *definer) alterTable(t *Table, ts tokens) {
	switch {
	case ts.accept("add"):
		d.add(t, ts)
	case ts.accept("drop"):
		t.drop(ts)
	case ts.accept("rename"):
		d.rename(t, ts)
	case ts.accept("set", "schema"):
		d.schema.rename(t, ts.name()+"."+unqualified(t.Name))
	case ts.accept("modify"):
		ts.accept("column")
		d.columnDef(t, ts)
	case ts.accept("change"):
		ts.accept("column")
		from := ts.name()
		t.renameColumn(from, ts.at(0).text)
		d.columnDef(t, ts)
	case ts.accept("alter"):
		ts.accept("column")
		if column := t.column(ts.name()); column != nil {
			column.alter(ts)
		}
	}
}

func (d *definer) add(t *Table, ts tokens) {
	isColumn := ts.accept("column")
	if ts.accept("if", "not", "exists") && t.column(ts.at(0).text) != nil {
		return
	}
	if elements, ok := ts.parens(); ok {
		for _, element := range elements.list() {
			d.element(t, element)
		}
	} else if isColumn {
		d.columnDef(t, ts)
	} else if !ts.startsWith("partition") {
		d.element(t, ts)
	}
}

func (t *Table) drop(ts tokens) {
	switch {
	case ts.accept("primary", "key"):
		t.dropKeys(func(k Key) bool { return k.Primary })
	case ts.at(0).isAny("foreign", "check", "partition"):
	case ts.at(0).isAny("constraint", "index", "key") && len(ts) > 1 && !ts[1].isAny("cascade", "restrict"):
		ts.pop()
		ts.accept("if", "exists")
		t.dropKey(ts.name())
	default:
		ts.accept("column")
		ts.accept("if", "exists")
		t.dropColumn(ts.name())
	}
}

func (d *definer) rename(t *Table, ts tokens) {
	if ts.accept("to") || ts.accept("as") || !ts.contains("to") {
		d.renameTable(t, ts.name())
		return
	}
	rename := t.renameColumn
	if !ts.at(1).is("to") && !ts.pop().is("column") {
		rename = t.renameKey
	}
	if from := ts.name(); ts.accept("to") {
		rename(from, ts.name())
	}
}

// renameTable keeps a table in its schema unless the new name has one.
func (d *definer) renameTable(t *Table, name string) {
	if schema, _ := splitName(t.Name); schema != "" && name == unqualified(name) {
		name = schema + "." + name
	}
	d.schema.rename(t, name)
}

func (c *ColumnDef) alter(ts tokens) {
	if ts.at(1).is("default") {
		c.Default, c.Generated = nil, false
	}
	switch {
	case ts.accept("set", "default"):
		c.setDefault(&ts)
	case ts.startsWith("drop", "identity"):
		c.Generated = false
	case ts.startsWith("add", "generated"):
		c.Generated = true
	}
}
