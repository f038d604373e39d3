package harness

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"strings"
)

// connector is the database/sql driver that a process sees.
type connector struct{ process *process }

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.Open("") }
func (c connector) Driver() driver.Driver                        { return c }

func (c connector) Open(string) (driver.Conn, error) {
	return &session{process: c.process, db: c.process.world.db}, nil
}

type session struct {
	process *process
	db      *database
	tx      *transaction
}

func (s *session) Close() error { return nil }

func (s *session) Prepare(string) (driver.Stmt, error) {
	err := errors.New("the harness has no prepared statements")
	s.process.world.fail(err)
	return nil, err
}

func (s *session) Begin() (driver.Tx, error) {
	if err := s.process.step("BEGIN", func() error { return nil }); err != nil {
		return nil, err
	}
	s.tx = new(transaction)
	return s, nil
}

func (s *session) Commit() error {
	defer s.Rollback()
	s.process.await(never)
	return s.process.step("COMMIT", func() error {
		s.db.commit(s.tx)
		return nil
	})
}

func (s *session) Rollback() error {
	s.db.end(s.tx)
	s.tx = nil
	return nil
}

func (s *session) perform(st statement, use func(*sql.Stmt) error) error {
	s.process.await(func() bool { return s.db.blocks(s.tx, st) })
	verb, _, _ := strings.Cut(st.text, " ")
	return s.process.step(strings.TrimSpace(verb+" "+st.writes), func() error { return s.db.perform(s.tx, st, use) })
}

func (s *session) ExecContext(_ context.Context, text string, args []driver.NamedValue) (driver.Result, error) {
	st := newStatement(text, args)
	var result sql.Result
	err := s.perform(st, func(stmt *sql.Stmt) (err error) {
		result, err = stmt.Exec(st.args...)
		return err
	})
	return result, err
}

func (s *session) QueryContext(_ context.Context, text string, args []driver.NamedValue) (driver.Rows, error) {
	st := newStatement(text, args)
	result := new(column)
	return result, s.perform(st, func(stmt *sql.Stmt) error {
		rows, err := stmt.Query(st.args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var value any
			if err := rows.Scan(&value); err != nil {
				return err
			}
			result.values = append(result.values, value)
		}
		return rows.Err()
	})
}

// column is a query's result, read to its end so that the database is free for the next step.
type column struct{ values []driver.Value }

func (c *column) Columns() []string { return []string{"value"} }
func (c *column) Close() error      { return nil }

func (c *column) Next(row []driver.Value) error {
	if len(c.values) == 0 {
		return io.EOF
	}
	row[0], c.values = c.values[0], c.values[1:]
	return nil
}
