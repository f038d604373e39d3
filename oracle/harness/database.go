package harness

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	_ "modernc.org/sqlite"
)

// database is one in-memory SQLite database, shared as a server at READ COMMITTED would share it.
// SQLite itself admits one writer, which would hide most races. So only one transaction is applied
// at a time: when another session needs the database, it is rolled back, and redone on its next turn.
// A write locks its table until its transaction ends, so a redo has the results that it first had.
type database struct {
	sqlite   *sql.DB
	prepared map[string]*sql.Stmt
	tables   []table
	applied  *transaction
	locks    map[string]*transaction
	// broken is the first error that no handler should meet, such as SQL that does not parse.
	broken error
}

type transaction struct{ writes []statement }

type statement struct {
	text string
	args []any
	// writes is the table that the statement changes, if any.
	writes string
}

var writeTarget = regexp.MustCompile(`^(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) (\w+)`)

func newStatement(text string, args []driver.NamedValue) statement {
	s := statement{text: text}
	for _, arg := range args {
		s.args = append(s.args, arg.Value)
	}
	if match := writeTarget.FindStringSubmatch(text); match != nil {
		s.writes = match[1]
	}
	return s
}

func openDatabase(schema string) (*database, error) {
	sqlite, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	sqlite.SetMaxOpenConns(1)
	if _, err := sqlite.Exec(schema); err != nil {
		return nil, errors.Join(fmt.Errorf("applying the schema: %w", err), sqlite.Close())
	}
	return &database{
		sqlite:   sqlite,
		prepared: map[string]*sql.Stmt{},
		tables:   tablesOf(schema),
		locks:    map[string]*transaction{},
	}, nil
}

func (d *database) prepare(text string) (*sql.Stmt, error) {
	if stmt, ok := d.prepared[text]; ok {
		return stmt, nil
	}
	stmt, err := d.sqlite.Prepare(text)
	if err == nil {
		d.prepared[text] = stmt
	}
	return stmt, err
}

// note keeps any error but a unique violation, the only one that a handler can rightly cause.
func (d *database) note(text string, err error) {
	if err != nil && d.broken == nil && !strings.Contains(err.Error(), "UNIQUE constraint failed") {
		d.broken = fmt.Errorf("%s: %w", text, err)
	}
}

// run executes a statement of the harness's own.
func (d *database) run(text string, args ...any) {
	stmt, err := d.prepare(text)
	if err == nil {
		_, err = stmt.Exec(args...)
	}
	if err != nil && d.broken == nil {
		d.broken = fmt.Errorf("%s: %w", text, err)
	}
}

// show makes the database look as it does to tx: what is committed, and tx's own writes.
func (d *database) show(tx *transaction) {
	if d.applied == tx {
		return
	}
	if d.applied != nil {
		d.run("ROLLBACK")
	}
	d.applied = tx
	if tx != nil {
		d.run("BEGIN")
		for _, write := range tx.writes {
			d.run(write.text, write.args...)
		}
	}
}

func (d *database) blocks(tx *transaction, s statement) bool {
	holder := d.locks[s.writes]
	return holder != nil && holder != tx
}

// perform runs a handler's statement in tx, or by itself where tx is nil.
func (d *database) perform(tx *transaction, s statement, use func(*sql.Stmt) error) error {
	d.show(tx)
	stmt, err := d.prepare(s.text)
	if err == nil {
		err = use(stmt)
	}
	d.note(s.text, err)
	if err == nil && tx != nil && s.writes != "" {
		tx.writes = append(tx.writes, s)
		d.locks[s.writes] = tx
	}
	return err
}

func (d *database) commit(tx *transaction) {
	d.show(tx)
	d.run("COMMIT")
	d.applied = nil
	d.end(tx)
}

// end drops whatever tx has not committed.
func (d *database) end(tx *transaction) {
	if d.applied == tx {
		d.show(nil)
	}
	maps.DeleteFunc(d.locks, func(_ string, holder *transaction) bool { return holder == tx })
}

func (d *database) count(query string) (n int) {
	d.note(query, d.perform(nil, statement{text: query}, func(stmt *sql.Stmt) error {
		return stmt.QueryRow().Scan(&n)
	}))
	return n
}
