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
- name: squirrel
  path: github.com/Masterminds/squirrel
  calls:
    - {symbols: ["*Builder.Exec*", "*Builder.Query*", "*Builder.Scan*", "*Builder.ToSql", "*Builder.MustSql"], does: model, reader: squirrel}
- name: GORM
  path: gorm.io/gorm
  errors:
    missing: [ErrRecordNotFound]
    duplicate: [ErrDuplicatedKey]
  calls:
    - symbols: [DB.Create, DB.CreateInBatches, DB.Save, DB.Update, DB.Updates, DB.UpdateColumn, DB.UpdateColumns, DB.Delete, DB.Exec,
        DB.First, DB.Take, DB.Last, DB.Find, DB.Scan, DB.Count, DB.Pluck, DB.FirstOrCreate, DB.Row, DB.Rows]
      does: model
      reader: gorm
    - {symbols: [DB.Transaction], does: transaction}
    - {symbols: [DB.Begin], does: begin}
    - {symbols: [DB.Commit], does: commit}
    - {symbols: [DB.Rollback], does: rollback}
    - {symbols: [DB.AutoMigrate], does: ignore}
- name: MongoDB
  path: go.mongodb.org/mongo-driver
  errors:
    missing: [/mongo.ErrNoDocuments]
    duplicate: [/mongo.IsDuplicateKeyError]
    driver: [/mongo.WriteException, /mongo.BulkWriteException]
  calls:
    - symbols: ["/mongo.Collection.Insert*", "/mongo.Collection.Update*", /mongo.Collection.ReplaceOne, "/mongo.Collection.Delete*", "/mongo.Collection.Find*",
        /mongo.Collection.CountDocuments, /mongo.Collection.Aggregate, "/mongo.IndexView.Create*"]
      does: model
      reader: mongo
    - {symbols: [/mongo.Collection.BulkWrite], does: unknown}
    - {symbols: [/mongo.Session.WithTransaction], does: transaction, source: {name: the MongoDB transaction, window: 2m}}
    - {symbols: ["/bson.NewObjectID*", "/bson/primitive.NewObjectID*"], does: random}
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
