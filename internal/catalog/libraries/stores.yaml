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
  calls:
    - {symbols: ["*.Prepare*", "Prepare*", "Tx.Stmtx*", "Tx.NamedStmt*"], does: prepare}
    - {symbols: ["*.Rebind", Rebind, In], does: model, reader: rebind}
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
