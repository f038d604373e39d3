package sqlfacts

import (
	"strings"
	"testing"
)

func read(t *testing.T, text string) []*Statement {
	t.Helper()
	statements, err := Parse(withHoles(text))
	if err != nil {
		t.Fatalf("Parse(%.80q): %v", text, err)
	}
	return statements
}

var statementCases = []struct{ text, want string }{
	// Inserts.
	{`INSERT INTO App."Inbox" (ID, at) VALUES ($2, now()), ($1, now()) RETURNING id`, "insert app.inbox set[id:#1, at:NOW] out[id]"},
	{"INSERT INTO t VALUES (?, DEFAULT)", "insert t set[#0, DEFAULT]"},
	{"INSERT INTO t DEFAULT VALUES", "insert t"},
	{"INSERT INTO t(a) VALUES($1) ON CONFLICT DO NOTHING", "insert t set[a:#0] conflict[ignore]"},
	{"INSERT INTO t(a) VALUES($1) ON CONFLICT ON CONSTRAINT k DO NOTHING", "insert t set[a:#0] conflict[on[k] ignore]"},
	{"INSERT INTO t(a) VALUES($1) ON CONFLICT (lower(a)) WHERE live DO NOTHING", "insert t set[a:#0] conflict[on[a] partial[live] ignore]"},
	{"INSERT INTO t AS x (a) VALUES ($1) ON CONFLICT (a) DO UPDATE SET n = x.n + excluded.n WHERE x.v < EXCLUDED.v RETURNING xmax = 0 AS fresh",
		"insert t set[a:#0] conflict[on[a] set[n:+(t.n, EXCLUDED.n)] where[<(t.v, EXCLUDED.v)]] out[fresh:=(xmax, '0')]"},
	{"INSERT IGNORE INTO `t` SET `a`=?, b=\"Done\"", "insert t set[a:#0, b:'Done'] conflict[ignore counts]"},
	{"INSERT OR IGNORE INTO [t] (a) VALUES (?2)", "insert t set[a:#1] conflict[ignore]"},
	{"REPLACE INTO t (a) VALUES (?)", "insert t set[a:#0] conflict[set[a:EXCLUDED.a]]"},
	{"INSERT INTO t (a) VALUES (?) ON DUPLICATE KEY UPDATE id=id", "insert t set[a:#0] conflict[ignore counts]"},
	{"INSERT INTO t (a) VALUES (?) ON DUPLICATE KEY UPDATE a=a+VALUES(a), b=(VALUES(b))", "insert t set[a:#0] conflict[set[a:+(a, EXCLUDED.a), b:EXCLUDED.b] counts]"},
	{"INSERT INTO t (a) VALUES (?) AS new ON DUPLICATE KEY UPDATE a=new.a", "insert t set[a:#0] conflict[set[a:EXCLUDED.a] counts]"},
	{"INSERT INTO t (a) SELECT $1 WHERE NOT EXISTS (SELECT 1 FROM t WHERE a = $1)",
		"insert t set[a:#0] from[select where[not(EXISTS{select t where[=(a, #0)] out['1']})] out[#0]]"},
	{"INSERT INTO t (a, b) SELECT * FROM u JOIN v ON true ON CONFLICT DO NOTHING", "insert t set[a:…, b:…] from[select u join[v] where['true'] out[*]] conflict[ignore]"},

	// Updates and deletes.
	{"UPDATE t SET n=n-1, m=?+1 WHERE v<? AND id=?", "update t set[n:-(n, '1'), m:+(#0, '1')] where[and(<(v, #1), =(id, #2))]"},
	{"UPDATE t SET (a, b) = ($1, $2), c[1] = 0", "update t set[a:#0, b:#1, c:…]"},
	{"UPDATE t SET (a, b) = (SELECT x, y FROM u)", "update t set[a:{select u out[x]}, b:{select u out[y]}]"},
	{"UPDATE t x SET a = y.b FROM u AS y WHERE x.id = y.id", "update t join[u] set[a:u.b] where[=(t.id, u.id)]"},
	{"UPDATE t x JOIN u y ON x.id = y.id SET y.n = 1 LIMIT 1", "update u join[t] set[n:'1'] where[=(t.id, u.id)]"},
	{"UPDATE t SET a = b IS DISTINCT FROM c", "update t set[a:<>(b, c)]"},
	{"DELETE FROM t USING u WHERE t.id = u.id RETURNING t.*", "delete t join[u] where[=(t.id, u.id)] out[*]"},
	{"DELETE y FROM t x JOIN u y USING (id)", "delete u join[t] where[=(t.id, u.id)]"},
	{"TRUNCATE TABLE a, b CASCADE", "delete a with[delete b]"},
	{"WITH c AS (INSERT INTO inbox (id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id) UPDATE t SET n = n + 1 FROM c",
		"update t join[c] with[c = insert inbox set[id:#0] conflict[ignore] out[id]] set[n:+(n, '1')]"},

	// Queries.
	{"SELECT id FROM t ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED", "select t out[id] locks"},
	{"SELECT id FROM t FOR NO KEY UPDATE", "select t out[id] locks"},
	{"SELECT id FROM t FOR KEY SHARE", "select t out[id]"},
	{"SELECT a FROM t UNION ALL (SELECT b FROM u)", "select t with[select u out[b]] out[a]"},
	{"SELECT d.k FROM (SELECT a FROM t) d(k), unnest($1) AS u(v)", "select d join[u] with[d = select t out[k:a]; u = select out[v:unnest(#0)]] out[d.k]"},
	{"SELECT count(*) n, EXISTS (SELECT 1) FROM t", "select t out[n:count(*), EXISTS{select out['1']}]"},
	{"SELECT pg_advisory_xact_lock(hashtext($1))", "lock out[pg_advisory_xact_lock(hashtext(#0))]"},
	{"SELECT GET_LOCK(?, 5) = 1", "lock out[=(get_lock(#0, '5'), '1')]"},
	{"SELECT pg_advisory_unlock(1)", "session out[pg_advisory_unlock('1')]"},

	// Other verbs, and the text between statements.
	{"BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE t; SAVEPOINT s; ROLLBACK TO s; ROLLBACK; END", "begin serializable; lock t; session; session; rollback; commit"},
	{"SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; CALL f(); DO $$ BEGIN x; END $$", "session serializable; routine; routine"},
	{"EXPLAIN ANALYZE DELETE FROM t; EXPLAIN DELETE FROM t", "routine; session"},
	{"CREATE TRIGGER g AFTER INSERT ON t BEGIN DELETE FROM u; END; COMMIT", "define; commit"},
	{"\uFEFF-- a; ?\r\nDELETE /* ? */ FROM t WHERE a = ?;\r\n# ?\r\nDELETE FROM u WHERE a = ?;", "delete t where[=(a, #0)]; delete u where[=(a, #1)]"},

	// Holes.
	{"INSERT INTO ¤.log_¤ (a, b_¤) VALUES ($1, $¤)", "insert ¤.log_¤ set[a:#0, b_¤:#1]"},
	{"INSERT INTO t (a, b) VALUES ¤ ON CONFLICT DO NOTHING", "insert t set[a:…, b:…] conflict[ignore]"},
	{"INSERT INTO t (a, b, c, d) VALUES ($1, ¤, $2)", "insert t set[a:#0, b:…, c:…, d:…]"},
	{"INSERT INTO t (a) VALUES¤", "insert t set[a:…] open"},
	{"INSERT INTO t (a) VALUES", "insert t set[a:…] open"},
	{"INSERT INTO t (a) VALUES ($1)¤ RETURNING a", "insert t set[a:#0] out[a] open"},
	{"INSERT ¤ INTO t (a) VALUES (?)", "insert t set[a:#0] open"},
	{"INSERT INTO t (a) VALUES ($1) ON CONFLICT (a) ¤", "insert t set[a:#0] conflict[on[a] set[¤:…]] open"},
	{"UPDATE t SET ¤ WHERE id = $1", "update t set[¤:…] where[=(id, #0)]"},
	{"UPDATE t SET a = 1 ¤", "update t set[a:'1', ¤:…] where[…]"},
	{"DELETE FROM t ¤", "delete t where[…]"},
	{"DELETE FROM t WHERE a IS NULL¤", "delete t where[and(is null(a), …)]"},
	{"DELETE FROM t WHERE a = '¤' AND ¤", "delete t where[and(=(a, …), …)]"},
}

func TestStatements(t *testing.T) {
	for _, c := range statementCases {
		if got := joined(read(t, c.text), "; ", renderStatement); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

var expressionCases = []struct{ text, want string }{
	{"a OR b AND NOT c = 1", "or(a, and(b, not(=(c, '1'))))"},
	{"a/b*-2 != 1.5e3", "<>(*(/(a, b), '-2'), '1.5e3')"},
	{"a=:Id AND b=@x AND c=:Id AND d=@p3", "and(and(and(=(a, #0Id), =(b, #1x)), =(c, #0Id)), =(d, #2p3))"},
	{"?0 < ?1", "<(#0, #1)"},
	{"?::timestamp with time zone > CAST(? AS numeric(4, 2))", ">(#0, #1)"},
	{"a IS NOT NULL AND b IS TRUE", "and(not(is null(a)), =(b, 'true'))"},
	{"a NOTNULL::bool", "not(is null(a))"},
	{"a NOT IN (1, 2)", "not(in(a, '1', '2'))"},
	{"a = ANY($1::uuid[]) OR a <> ALL(ARRAY[1])", "or(in(a, #0), not(in(a, '1')))"},
	{"a BETWEEN 1 AND 2 AND b", "and(and(>=(a, '1'), <=(a, '2')), b)"},
	{`a NOT LIKE 'x' ESCAPE '\' AND b`, "and(not(like(a, 'x')), b)"},
	{`a IN ('it''s', 'it\'s', E'\'', $q$;'$q$)`, `in(a, 'it's', 'it\'s', '\'', ';'')`},
	{"a->'b'->>'c' = ? AND a ? 'k' AND a ?| ?", "and(and(=(->>(->(a, 'b'), 'c'), #0), ?(a, 'k')), ?|(a, #1))"},
	{"a[1] @> b#>'{c}'", "#>(@>([](a, '1'), b), '{c}')"},
	{"CASE a WHEN 1 THEN b END", "case(=(a, '1'), b, NULL)"},
	{"CASE WHEN a AND b THEN 1 ELSE coalesce(c, 0) END", "case(and(a, b), '1', coalesce(c, '0'))"},
	{"count(*) FILTER (WHERE a) OVER (PARTITION BY b)", "over(filter(count(*), a))"},
	{"extract(epoch FROM now() AT TIME ZONE 'utc')", "extract('epoch', NOW)"},
	{"a = gen_random_uuid() OR a = nextval('s')", "or(=(a, RANDOM), =(a, RANDOM))"},
	{"a = 1 AND what is this thing AND b", "and(and(=(a, '1'), …), b)"},

	{"CURRENT_TIMESTAMP - interval '1 day 02:30:00'", "-(NOW, 26h30m0s)"},
	{"NOW(6) - INTERVAL 15 MINUTE", "-(NOW, 15m0s)"},
	{"INTERVAL '2' HOUR", "2h0m0s"},
	{"'1 hour'::interval * 3", "3h0m0s"},
	{"$1 * interval '1 second'", "*(#0, 1s)"},
	{"($1 || ' days')::interval", "*(#0, 24h0m0s)"},
	{"DATE_SUB(NOW(), INTERVAL ? DAY)", "-(NOW, *(#0, 24h0m0s))"},
	{"make_interval(hours => 1, mins => 5)", "1h5m0s"},
	{"make_interval(secs => $1)", "*(#0, 1s)"},
	{"datetime('now', '-1 day')", "-(NOW, 24h0m0s)"},
	{"datetime('now', '-' || ? || ' hours')", "-(NOW, *(#0, 1h0m0s))"},
	{"interval '¤ days'", "…"},
	{"interval '9999 years'", "…"},
	{"interval > 1", ">(interval, '1')"},
}

func TestExpressions(t *testing.T) {
	for _, c := range expressionCases {
		if got := renderExpr(read(t, "SELECT 1 WHERE "+c.text)[0].Where); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestUnknownVerb(t *testing.T) {
	for _, text := range []string{"", "-- nothing", "¤ FROM t", "hello", "SELECT 1; ¤", "WITH a AS (SELECT 1) ¤"} {
		if statements, err := Parse(withHoles(text)); err == nil {
			t.Errorf("Parse(%q) = %s, want an error", text, joined(statements, "; ", renderStatement))
		}
	}
}

func TestDeepTextIsOpaque(t *testing.T) {
	for _, piece := range []string{"(", "NOT ", "- ", "a + ", "a AND ", "f(", "(SELECT ", "CASE WHEN ", "a BETWEEN 1 AND ", "a[1]."} {
		got := renderStatement(read(t, "SELECT 1 WHERE "+strings.Repeat(piece, 20000)+"a")[0])
		if !strings.Contains(got, "…") {
			t.Errorf("%q repeated has no Opaque part: %.80s", piece, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range statementCases {
		f.Add(withHoles(c.text))
	}
	for _, c := range expressionCases {
		f.Add(withHoles("SELECT " + c.text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		statements, err := Parse(text)
		if (err == nil) == (len(statements) == 0) {
			t.Fatalf("%d statements with error %v", len(statements), err)
		}
		for _, st := range statements {
			// Rendering visits every node, so it panics on a nil one.
			if got := renderStatement(st); verbNames[st.Verb] == "" {
				t.Fatalf("no verb in %s", got)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	const text = `INSERT INTO balances AS b (account_id, amount, updated_at) VALUES ($1, $2, now())
		ON CONFLICT (account_id) DO UPDATE SET amount = b.amount + EXCLUDED.amount WHERE b.status <> 'closed' RETURNING amount`
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Parse(text); err != nil {
			b.Fatal(err)
		}
	}
}
