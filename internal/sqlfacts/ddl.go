package sqlfacts

import (
	"regexp"
	"strings"

	"github.com/idemlint/idemlint/internal/source"
)

// Apply changes the schema as the statements in ddl would. Line is where ddl starts in file.
// Other statements, and the bodies of functions and triggers, are skipped.
func (s *Schema) Apply(file, ddl string, line int) {
	d := &definer{schema: s, file: file, text: strings.TrimPrefix(ddl, "\uFEFF"), line: line}
	scan := newScanner(d.text)
	scan.ddl = true
	for first, ok := scan.first(); ok; first, ok = scan.first() {
		if first.isAny("create", "alter", "drop", "rename", "set", "reset", "use", "do") {
			d.statement(scan.statement(first))
		} else {
			scan.skipStatement(first)
		}
	}
}

// definer applies one text to a Schema.
type definer struct {
	schema     *Schema
	searchPath []string
	file, text string
	// line is the line of text[counted], and lineStart is where that line starts.
	line, counted, lineStart int
	// shift is where in text the DO block being read starts.
	shift int
	// executed is the place of the EXECUTE being read, whose own text has none.
	executed source.Position
}

// position is called with tokens in the order of the text, so that lines are counted once.
func (d *definer) position(t token) source.Position {
	if d.executed.Line != 0 {
		return d.executed
	}
	offset := min(max(d.shift+t.offset, d.counted), len(d.text))
	passed := d.text[d.counted:offset]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		d.line += strings.Count(passed, "\n")
		d.lineStart = d.counted + last + 1
	}
	d.counted = offset
	return source.Position{File: d.file, Line: d.line, Column: offset - d.lineStart + 1}
}

func (d *definer) statement(ts tokens) {
	switch verb := ts.pop(); verb.text {
	case "create":
		ts.skip("or", "replace", "global", "local", "unlogged", "virtual", "foreign")
		if ts.accept("table") {
			d.createTable(ts)
		} else if ts.accept("unique") {
			d.createUniqueIndex(ts, verb)
		} else if ts.accept("index") {
			d.createPlainIndex(ts)
		}
	case "alter":
		ts.skip("online", "ignore")
		d.alter(ts)
	case "drop":
		d.drop(ts)
	case "rename":
		ts.skip("table", "tables")
		for _, item := range ts.list() {
			if t := d.find(item.name()); t != nil && item.accept("to") {
				d.renameTable(t, item.name())
			}
		}
	case "use":
		d.searchPath = []string{ts.name()}
	case "set", "reset":
		ts.skip("local", "session")
		if ts.accept("search_path") || ts.accept("schema") {
			d.setSearchPath(ts)
		}
	case "do":
		for _, t := range ts {
			if t.kind == stringToken && d.shift == 0 {
				d.block(t)
			}
		}
	}
}

func (d *definer) setSearchPath(ts tokens) {
	ts.skip("to", "=", "default")
	d.searchPath = nil
	for _, t := range ts {
		if name := strings.ToLower(t.text); !t.is(",") && name != "" && name != "$user" && name != "pg_catalog" {
			d.searchPath = append(d.searchPath, name)
		}
	}
}

// block applies the DDL in a DO block as if each of its conditions held.
func (d *definer) block(body token) {
	d.shift = body.offset + 1
	if d.text[body.offset] == '$' {
		d.shift += strings.IndexByte(d.text[d.shift:], '$') + 1
	}
	scan := newScanner(body.text)
	for first, ok := scan.first(); ok; first, ok = scan.first() {
		ts := scan.statement(first)
		ts.until("create", "alter", "drop", "execute")
		if ts.startsWith("execute") {
			d.execute(ts)
		} else {
			d.statement(ts)
		}
	}
	d.shift = 0
}

var formatVerb = regexp.MustCompile(`%(\d+\$)?[IsL]`)

// execute applies dynamic DDL, with a Hole for each piece that is computed.
func (d *definer) execute(ts tokens) {
	d.executed = d.position(ts.pop())
	var text strings.Builder
	if ts.accept("format") {
		text.WriteString(formatVerb.ReplaceAllLiteralString(ts.pop().inner.at(0).text, Hole))
	}
	for ts = ts.until("using", "into"); len(ts) > 0; ts.pop() {
		if piece := ts.until("||"); len(piece) == 1 && piece[0].kind == stringToken {
			text.WriteString(piece[0].text)
		} else {
			text.WriteString(Hole)
		}
	}
	scan := newScanner(text.String())
	for first, ok := scan.first(); ok; first, ok = scan.first() {
		d.statement(scan.statement(first))
	}
	d.executed = source.Position{}
}

// qualify gives a new table's name the schema that it is created in.
func (d *definer) qualify(name string) string {
	if len(d.searchPath) == 0 || strings.Contains(name, ".") {
		return name
	}
	return d.searchPath[0] + "." + name
}

func (d *definer) find(name string) *Table {
	for _, schema := range d.searchPath {
		if t := d.schema.exact(schema + "." + name); t != nil && !strings.Contains(name, ".") {
			return t
		}
	}
	t, _ := d.schema.Table(name)
	return t
}

// findOrAdd serves DDL on a table that was created elsewhere, such as by an ORM.
func (d *definer) findOrAdd(name string) *Table {
	t := d.find(name)
	if t == nil {
		t = &Table{Name: d.qualify(name)}
		d.schema.put(t)
	}
	return t
}

// tablesIn lists the tables that may be in a schema: all of them if it is "".
func (d *definer) tablesIn(schema string) []*Table {
	var found []*Table
	for _, tables := range d.schema.tables {
		for _, t := range tables {
			if qualifier, _ := splitName(t.Name); schema == "" || qualifier == "" || qualifier == schema {
				found = append(found, t)
			}
		}
	}
	return found
}

func (d *definer) drop(ts tokens) {
	object := ts.pop()
	ts.accept("concurrently")
	ts.accept("if", "exists")
	for _, item := range ts.list() {
		name := item.name()
		switch schema, index := splitName(name); object.text {
		case "table":
			if t := d.find(name); t != nil {
				d.schema.remove(t)
			}
		case "index":
			if item.accept("on") {
				d.findOrAdd(item.name()).dropKey(index)
			} else if index != Hole {
				for _, t := range d.tablesWithIndex(schema, index) {
					t.dropKey(index)
				}
			}
		case "schema", "database":
			for _, t := range d.tablesIn(name) {
				if qualifier, _ := splitName(t.Name); qualifier == name || name == "public" {
					d.schema.remove(t)
				}
			}
		}
	}
}

// tablesWithIndex lists the tables that an index named without its table may belong to.
// Such a statement is not MySQL's, so MySQL's default names do not count.
func (d *definer) tablesWithIndex(schema, index string) []*Table {
	var found []*Table
	for _, t := range d.tablesIn(schema) {
		if key := t.key(index); key == nil || key.mysqlName != index {
			found = append(found, t)
		}
	}
	return found
}
