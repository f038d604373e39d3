# Databases, query builders and key-value stores.
- name: pgx
  path: github.com/jackc/pgx
  errors:
    missing: [ErrNoRows]
    driver: [/pgconn.PgError]
  calls:
    - {symbols: ["*.Exec", "*.Query", "*.QueryRow", "/pgxpool.*.Exec", "/pgxpool.*.Query", "/pgxpool.*.QueryRow"], does: sql}
    - {symbols: ["*.Begin", "*.BeginTx", "/pgxpool.*.Begin", "/pgxpool.*.BeginTx"], does: begin}
    - {symbols: [BeginFunc, BeginTxFunc, "*.BeginFunc", "*.BeginTxFunc", "/pgxpool.*.BeginFunc", "/pgxpool.*.BeginTxFunc"], does: transaction}
    - {symbols: [Tx.Commit, /pgxpool.Tx.Commit], does: commit}
    - {symbols: [Tx.Rollback, /pgxpool.Tx.Rollback], does: rollback}
    - {symbols: ["*.CopyFrom", "*.SendBatch", "/pgxpool.*.CopyFrom", "/pgxpool.*.SendBatch"], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: lib/pq
  path: github.com/lib/pq
  errors:
    driver: [Error]
  calls:
    - {symbols: [Array], does: same}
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
- name: go-redis
  path: github.com/redis/go-redis
  aliases: [github.com/go-redis/redis]
  per_delivery: [XMessage.DeliveredCount, XMessage.MillisElapsedFromDelivery]
  errors:
    missing: [Nil]
  calls:
    - {symbols: ["*.XReadGroup", "*.XRead", "*.XAutoClaim", "*.XClaim"], does: receive, source: {name: a Redis stream}}
    - {symbols: ["*.XAdd", "*.Publish", "*.LPush", "*.RPush"], does: effect, effect: publish, what: Redis message}
    - {symbols: ["*.SetNX"], does: claim, what: &redis Redis}
    - {symbols: ["*.SAdd", "*.HSetNX"], does: claim, key_args: 2, what: *redis}
    - {symbols: ["*.SetArgs"], if: Mode, does: claim, fails: true, keeps: [TTL], what: *redis}
    - {symbols: ["*.Get"], does: get, fails: true, what: *redis}
    - {symbols: ["*.HGet"], does: get, fails: true, key_args: 2, what: *redis}
    - {symbols: ["*.Exists"], does: get, what: *redis}
    - {symbols: ["*.SIsMember", "*.HExists"], does: get, key_args: 2, what: *redis}
    - {symbols: ["*.Set", "*.SetEx", "*.SetEX", "*.SetArgs", "*.ZAdd"], does: put, keeps: [TTL], what: *redis}
    - {symbols: ["*.HSet"], does: put, key_args: 2, what: *redis}
    - {symbols: ["*.Incr*", "*.Decr*", "*.HIncrBy*", "*.ZIncrBy", "*.Append"], does: increment, what: *redis}
    - {symbols: ["*.Del", "*.Unlink"], does: remove, what: *redis}
    - {symbols: ["*.SRem", "*.HDel"], does: remove, key_args: 2, what: *redis}
    - {symbols: ["*.Expire", "*.PExpire", "*.ExpireNX"], does: expire, what: *redis}
    - {symbols: ["*.Eval", "*.EvalSha", Script.Run], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: golang-lru
  path: github.com/hashicorp/golang-lru
  calls:
    - {symbols: ["*.ContainsOrAdd", "*.PeekOrAdd"], does: claim, memory: true, answers: present, what: &lru an LRU cache}
    - {symbols: ["*.Contains", "*.Get", "*.Peek", /expirable.LRU.Contains, /expirable.LRU.Get, /expirable.LRU.Peek], does: get, memory: true, what: *lru}
    - {symbols: ["*.Add", /expirable.LRU.Add], does: put, memory: true, what: *lru}
    - {symbols: ["*.Remove", /expirable.LRU.Remove], does: remove, memory: true, what: *lru}
