// Package sqlfacts reads what a SQL statement does, and which unique keys a schema has.
package sqlfacts

import "time"

// Hole stands in SQL text for a piece that is only known at run time.
const Hole = "\uFFFC"

// Verb is what a statement does.
type Verb uint8

const (
	Select Verb = iota + 1
	Insert
	Update
	Delete // also TRUNCATE
	Begin
	Commit
	Rollback
	Define   // DDL
	Session  // changes no data: SET, SAVEPOINT, LISTEN, PRAGMA, VACUUM, REFRESH and the like
	LockOnly // LOCK TABLE, or a SELECT of an advisory lock function
	Routine  // CALL, DO, EXEC, MERGE or COPY: it may write, and the text does not show how
)

// Statement is one SQL statement or subquery. Names are lower case and unquoted.
type Statement struct {
	Verb Verb
	// Name is the statement's name in its parent's WITH clause, or its alias as a derived table.
	Name string
	// Table is the table written, or the first one read, with its schema if the text has one.
	Table string
	// Joined lists the other tables and WITH names in FROM, JOIN and USING.
	Joined []string
	// With holds the WITH arms and derived tables, in order.
	With []*Statement
	// Sets is an UPDATE's SET list, or an INSERT's columns with the values of its first row
	// or its select list. Column is empty where an INSERT names no columns.
	Sets []Assignment
	// From is the query of an INSERT ... SELECT.
	From *Statement
	// Where is the filter, with the conditions of joins added by AND. It may be nil.
	Where    *Expr
	Conflict *Conflict
	// Outputs is the select list or the RETURNING list.
	Outputs []Assignment
	// Locks is set by FOR UPDATE and FOR NO KEY UPDATE.
	Locks bool
	// Serializable is set on a Begin or Session statement that asks for that isolation level.
	Serializable bool
	// OpenEnded is set on an INSERT that ends in a Hole, or in text that was not understood,
	// where a conflict clause could hide.
	OpenEnded bool
}

// Assignment pairs a column, or an output's name, with its value.
type Assignment struct {
	Column string
	Value  *Expr
}

// Conflict is what an INSERT does about a duplicate, in any dialect.
type Conflict struct {
	// Target lists the columns of ON CONFLICT (...); Constraint is ON CONFLICT ON CONSTRAINT.
	Target     []string
	Constraint string
	// TargetWhere is the predicate after Target, which picks a partial index. It may be nil.
	TargetWhere *Expr
	// Ignore is DO NOTHING, INSERT IGNORE, INSERT OR IGNORE, or MySQL's no-op "id = id".
	Ignore bool
	// Sets and Where are those of DO UPDATE or ON DUPLICATE KEY UPDATE. REPLACE and
	// INSERT OR REPLACE set each inserted column to its Excluded value.
	Sets  []Assignment
	Where *Expr
	// CountsChanges is set for MySQL's forms, whose row count is 1 only for a new row.
	CountsChanges bool
}

// ExprKind tells the forms of an expression apart.
type ExprKind uint8

const (
	Opaque   ExprKind = iota // a Hole, or text that was not understood
	Literal                  // Text is the unquoted string, the number, "true" or "false"
	Null                     // NULL
	Default                  // DEFAULT
	Param                    // Index counts from 0; Text is the name of :name or @name, in the case written
	Column                   // Text is the column; Table its table or WITH name, aliases resolved, if qualified
	Excluded                 // EXCLUDED.c, VALUES(c) or MySQL's row alias; Text is the column
	Star                     // * or t.*
	Now                      // now(), CURRENT_TIMESTAMP and their kin
	Random                   // gen_random_uuid(), UUID(), random(), nextval() and their kin
	Interval                 // Duration is its length
	Subquery                 // Query is a scalar or IN subquery
	Exists                   // Query is the subquery
	Apply                    // Text is the operator or lower-case function name; Args are the operands
)

// Operators of Apply that are spelled one way whatever the text says. Casts and parentheses vanish.
// IS NOT NULL, NOT IN and NOT EXISTS are OpNot of the positive form; IS DISTINCT FROM is OpNotEqual;
// "= ANY(x)" is OpIn; IS TRUE and IS FALSE are OpEqual; date arithmetic by function is "+" or "-".
const (
	OpAnd      = "and"
	OpOr       = "or"
	OpNot      = "not"
	OpEqual    = "="
	OpNotEqual = "<>"
	OpIsNull   = "is null"
	OpIn       = "in"   // Args[0] is tested against the rest
	OpCase     = "case" // Args are condition, result, ..., and the ELSE value last
)

// Expr is a node of an expression.
type Expr struct {
	Kind     ExprKind
	Text     string
	Table    string
	Index    int
	Duration time.Duration
	Args     []*Expr
	Query    *Statement
}
