# SQL drivers and their helpers.
- name: pgx
  path: github.com/jackc/pgx
  errors:
    missing: [ErrNoRows]
    driver: [/pgconn.PgError]
  calls:
    - {symbols: [Batch.BeginTx], does: harmless}
    - {symbols: ["/pgconn.PgConn.Exec*", /pgconn.PgConn.CopyFrom], does: unknown}
    - {symbols: ["*.Exec", "*.Query", "*.QueryRow", "/pgxpool.*.Exec", "/pgxpool.*.Query", "/pgxpool.*.QueryRow"], does: sql}
    - {symbols: ["*.Begin", "*.BeginTx", "/pgxpool.*.Begin", "/pgxpool.*.BeginTx"], does: begin}
    - {symbols: [BeginFunc, BeginTxFunc, "*.BeginFunc", "*.BeginTxFunc", "/pgxpool.*.BeginFunc", "/pgxpool.*.BeginTxFunc"], does: transaction}
    - {symbols: [Tx.Commit, /pgxpool.Tx.Commit], does: commit}
    - {symbols: [Tx.Rollback, /pgxpool.Tx.Rollback], does: rollback}
    - {symbols: ["..."], does: harmless}
- name: lib/pq
  path: github.com/lib/pq
  errors:
    driver: [Error]
  calls:
    - {symbols: [Array], does: same}
    - {symbols: [CopyIn, CopyInSchema], does: model, reader: copy}
- name: sqlx
  path: github.com/jmoiron/sqlx
  aliases: [github.com/vinovest/sqlx]
  calls:
    - {symbols: ["*.Prepare*", "Prepare*", "Tx.Stmtx*", "Tx.NamedStmt*"], does: prepare}
    - {symbols: ["*.Rebind", Rebind, In, Named, "*.BindNamed", BindNamed], does: model, reader: rebind}
    - {symbols: ["*.Begin*", "*.MustBegin*"], does: begin}
    - symbols: ["*.Exec*", "*.MustExec*", "*.NamedExec*", "*.Query*", "*.NamedQuery*", "*.Get", "*.GetContext", "*.Select", "*.SelectContext",
        "MustExec*", "NamedExec*", "NamedQuery*", Get, GetContext, Select, SelectContext]
      does: sql
    - {symbols: ["..."], does: harmless}
- name: pgconn
  path: github.com/jackc/pgconn
  errors:
    driver: [PgError]
- name: MySQL driver
  path: github.com/go-sql-driver/mysql
  errors:
    driver: [MySQLError]
- name: SQLite drivers
  path: github.com/mattn/go-sqlite3
  aliases: [modernc.org/sqlite, github.com/glebarez/go-sqlite]
  errors:
    driver: [Error]
- name: goyesql
  path: github.com/knadh/goyesql
  aliases: [github.com/nleof/goyesql]
  calls:
    - {symbols: ["*Parse*", ScanToStruct, "/sqlx.Scan*"], does: model, reader: named sql}
- name: dotsql
  path: github.com/qustavo/dotsql
  aliases: [github.com/gchaincl/dotsql]
  calls:
    - {symbols: ["DotSql.Exec*", DotSql.Query, DotSql.QueryContext, "DotSql.QueryRow*", "DotSql.Prepare*", DotSql.Raw], does: model, reader: named sql}
- name: Nyaruka's gocommon
  path: github.com/nyaruka/gocommon
  calls:
    - {symbols: [/dbutil.BulkQuery, /dbutil.BulkSQL], does: model, reader: bulk sql}
    - {symbols: [/aws/s3x.Service.PutObject], does: effect, effect: call, what: S3 upload, converges: true, key_args: 2}
    - {symbols: [/aws/cwatch.Service.Send], does: ignore}
    - {symbols: ["/uuids.NewV*", /random.IntN, /random.Float64, /random.Decimal, "/random.*String"], does: random}
    - {symbols: [/dates.Now], does: clock}
# ClickHouse's own dialect is not read, except for the insert of a batch.
- name: ClickHouse
  path: github.com/ClickHouse/clickhouse-go
  calls:
    - {symbols: [/lib/driver.Conn.Exec, /lib/driver.Conn.AsyncInsert], does: unknown}
    - symbols: [/lib/driver.Conn.PrepareBatch, "/lib/driver.Batch.Append*", /lib/driver.Batch.Column, /lib/driver.Batch.Flush, /lib/driver.Batch.Send]
      does: model
      reader: clickhouse batch
    - {symbols: ["..."], does: harmless}
# Whether Cassandra keeps a second row depends on the table's key, which is not read.
- name: gocql
  path: github.com/gocql/gocql
  aliases: [github.com/apache/cassandra-gocql-driver]
  calls:
    - {symbols: ["Query.Exec*", "Query.*ScanCAS*", "Session.*ExecuteBatch*"], does: unknown}
    - {symbols: [TimeUUID, RandomUUID, MustRandomUUID], does: random}
    - {symbols: ["..."], does: harmless}
# These ORMs' writes are not read. Most take no context, so they would not look remote.
- name: upper/db
  path: github.com/upper/db
  calls:
    - {symbols: ["Collection.Insert*", Collection.UpdateReturning, Result.Update, Result.Delete, Session.Save, Session.Delete, "*.Exec"], does: unknown}
    - {symbols: ["Session.Tx*"], does: transaction}
- name: Jet
  path: github.com/go-jet/jet
  calls:
    - {symbols: ["/internal/jet.Statement.Exec*"], does: unknown}
