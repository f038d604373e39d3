package generate

import "strings"

// marker is the row that records an event, as the statements on it. Each takes the key alone.
type marker struct {
	// claim records it, and release takes that back.
	claim, release string
	// column is the key's column.
	column string
	// check returns an operation that declares done.
	check func(*writer) operation
}

// conflict is what an insert does on a duplicate. A target needs a unique key to exist.
type conflict struct{ verb, clause string }

var conflictAxis = axis[conflict]{"conflict", []option[conflict]{
	{"do-nothing", 8, conflict{"INSERT", " ON CONFLICT (‹column›) DO NOTHING"}},
	{"do-nothing-untargeted", 4, conflict{"INSERT", " ON CONFLICT DO NOTHING"}},
	{"or-ignore", 3, conflict{"INSERT OR IGNORE", ""}},
	{"error", 5, conflict{"INSERT", ""}},
	{"do-update", 1, conflict{"INSERT", " ON CONFLICT (‹column›) DO UPDATE SET updated_at = CURRENT_TIMESTAMP"}},
	{"or-replace", 1, conflict{"INSERT OR REPLACE", ""}},
}}

// keyIndex is the constraint on a key's column, and a statement that follows the table.
type keyIndex struct {
	unique            bool
	constraint, index string
}

var indexAxis = axis[keyIndex]{"index", []option[keyIndex]{
	{"primary-key", 6, keyIndex{true, " PRIMARY KEY", ""}},
	{"unique-column", 2, keyIndex{true, " UNIQUE", ""}},
	{"unique-index", 3, keyIndex{true, "", "CREATE UNIQUE INDEX ‹table›_key ON ‹table› (‹column›);"}},
	{"plain-index", 1, keyIndex{false, "", "CREATE INDEX ‹table›_key ON ‹table› (‹column›);"}},
}}

// insertedMarker creates a table whose rows are claimed by an insert, with a status if one is given.
func (w *writer) insertedMarker(table, column, status string) marker {
	index := indexAxis.pick(w.chooser)
	onConflict := conflictAxis.only(func(c conflict) bool { return index.unique || !strings.Contains(c.clause, "‹column›") }).pick(w.chooser)
	definition, row := "", "(‹column›) VALUES (?)"
	if status != "" {
		definition, row = "status TEXT NOT NULL, ", "(‹column›, status) VALUES (?, '"+status+"')"
	}
	fill := strings.NewReplacer("‹table›", table, "‹column›", column).Replace
	w.schema = append(w.schema,
		fill("CREATE TABLE ‹table› (‹column› TEXT NOT NULL"+index.constraint+", "+definition+"updated_at TEXT DEFAULT CURRENT_TIMESTAMP);"),
		fill(index.index))
	return marker{
		claim:   fill(onConflict.verb + " INTO ‹table› " + row + onConflict.clause),
		release: fill("DELETE FROM ‹table› WHERE ‹column› = ?"),
		column:  column,
	}
}

func (w *writer) inbox() marker {
	m := w.insertedMarker("h§_processed_events", "event_key", "")
	m.check = func(w *writer) operation { return keyed("check", inboxCheckAxis.pick(w.chooser)).deciding("done") }
	return m
}

const fromInbox = " FROM h§_processed_events WHERE event_key = ?"

var inboxCheckAxis = axis[string]{"check", []option[string]{
	{"exists", 1, lines("var done bool", ifFails(queryRow("SELECT EXISTS (SELECT 1"+fromInbox+")", "key", "done"), fail))},
	{"count", 1, lines("var count int", ifFails(queryRow("SELECT COUNT(*)"+fromInbox, "key", "count"), fail), "done := count > 0")},
	{"no-rows", 1, lines(
		"var one int",
		"readErr := "+queryRow("SELECT 1"+fromInbox, "key", "one"),
		block("if readErr != nil && !errors.Is(readErr, sql.ErrNoRows)", "return ‹zero›readErr"),
		"done := readErr == nil")},
}}

var transitionAxis = axis[string]{"transition", []option[string]{
	{"from-pending", 4, " AND status = 'pending'"},
	{"unless-paid", 3, " AND status <> 'paid'"},
	{"always", 1, ""},
}}

var statusCheckAxis = axis[string]{"check", []option[string]{
	{"is-paid", 1, `done := status == "paid"`},
	{"not-pending", 1, `done := status != "pending"`},
}}

func readStatus(table, column string) string {
	return lines("var status string", ifFails(queryRow("SELECT status FROM "+table+" WHERE "+column+" = ?", "key", "status"), fail))
}

func (w *writer) statusColumn() marker {
	w.keyIsOrder = true
	w.schema = append(w.schema, "CREATE TABLE h§_orders (id TEXT PRIMARY KEY, status TEXT NOT NULL);")
	return marker{
		claim:   "UPDATE h§_orders SET status = 'paid' WHERE id = ?" + transitionAxis.pick(w.chooser),
		release: "UPDATE h§_orders SET status = 'pending' WHERE id = ?",
		column:  "id",
		check: func(w *writer) operation {
			return keyed("check", lines(readStatus("h§_orders", "id"), statusCheckAxis.pick(w.chooser))).deciding("done")
		},
	}
}

// resultTest returns the operation that makes a claim. It declares first, duplicate or nothing.
type resultTest func(marker) operation

var testAxis = axis[resultTest]{"test", []option[resultTest]{
	{"rows-one", 5, byRows("first", "affected == 1")},
	{"rows-positive", 4, byRows("first", "affected > 0")},
	{"rows-zero", 5, byRows("duplicate", "affected == 0")},
	{"rows-below-one", 2, byRows("duplicate", "affected < 1")},
	{"rows-not-negative", 1, byRows("first", "affected >= 0")},
	{"rows-inverted", 1, byRows("first", "affected == 0")},
	{"returning", 5, func(m marker) operation {
		return keyed("claim", lines(
			"var claimed string",
			"claimErr := "+queryRow(m.claim+" RETURNING "+m.column, "key", "claimed"),
			"duplicate := errors.Is(claimErr, sql.ErrNoRows)",
			block("if claimErr != nil && !duplicate", "return ‹zero›claimErr"))).deciding("duplicate")
	}},
	{"unique-violation", 3, func(m marker) operation {
		return keyed("claim", lines(
			"_, claimErr := "+execute(m.claim, "key"),
			`duplicate := claimErr != nil && strings.Contains(claimErr.Error(), "UNIQUE constraint failed")`,
			block("if claimErr != nil && !duplicate", "return ‹zero›claimErr"))).deciding("duplicate")
	}},
	{"error-only", 3, func(m marker) operation { return keyed("claim", mustExecute(m.claim, "key")) }},
	{"logged", 1, func(m marker) operation {
		return keyed("claim", lines(countRows(m.claim), block("if affected == 0", `log.Printf("already recorded: %s", key)`)))
	}},
}}

func countRows(statement string) string {
	return lines(
		"res, err := "+execute(statement, "key"), block("if err != nil", fail),
		"affected, err := res.RowsAffected()", block("if err != nil", fail))
}

func byRows(result, test string) resultTest {
	return func(m marker) operation {
		return keyed("claim", lines(countRows(m.claim), result+" := "+test)).deciding(result)
	}
}

// repeat is the condition under which a guard's operation says that the event was seen.
func (o operation) repeat() condition {
	if o.result == "first" {
		return is(o.result).not()
	}
	return is(o.result)
}

// errorPolicy is what the handler does when the guard's store returns an error.
type errorPolicy int

const (
	returnError errorPolicy = iota
	goOn
	dropEvent
)

var errorAxis = axis[errorPolicy]{"store-error", []option[errorPolicy]{
	{"returned", 14, returnError}, {"goes-on", 1, goOn}, {"taken-for-duplicate", 1, dropEvent},
}}

// consult returns statements that run one of the guard's operations under the policy.
func (w *writer) consult(o operation, on handle, policy errorPolicy) string {
	const logged = `log.Printf("guard: %v", err)`
	switch {
	case policy == returnError:
		return w.must(o, on)
	case policy == dropEvent:
		return w.try(o, on, lines(logged, skip))
	case o.result == "first":
		return w.try(o, on, lines(logged, "first = true"))
	}
	return w.try(o, on, logged)
}
