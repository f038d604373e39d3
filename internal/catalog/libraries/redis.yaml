# Redis clients and locks.
- name: go-redis
  path: github.com/redis/go-redis
  aliases: [github.com/go-redis/redis, github.com/redis/rueidis/rueidiscompat]
  per_delivery: [XMessage.DeliveredCount, XMessage.MillisElapsedFromDelivery]
  errors:
    missing: [Nil]
  calls:
    # Commands are declared on many types, so the rows below name no receiver. These others have methods of the same names.
    - {symbols: ["*Cmd.*", "ConsistentHash.*", "*Builder.*"], does: harmless}
    - {symbols: ["*.XReadGroup", "*.XRead", "*.XReadStreams", "*.XAutoClaim", "*.XClaim"], does: receive, source: {name: a Redis stream}}
    - {symbols: ["*.BLPop", "*.BRPop", "*.BRPopLPush", "*.BLMove", "*.BLMPop", "*.BZPopM*", "*.BZMPop"], does: receive, source: {name: a Redis list}}
    - {symbols: [PubSub.Channel, PubSub.ReceiveMessage], does: receive, source: {name: Redis Pub/Sub}}
    - {symbols: ["*.XAdd", "*.Publish", "*.SPublish", "*.LPush*", "*.RPush*"], does: effect, effect: publish, what: Redis message}
    - {symbols: ["*.SetNX"], does: claim, what: &redis Redis}
    - {symbols: ["*.SAdd", "*.HSetNX"], does: claim, key_args: 2, what: *redis}
    - {symbols: ["*.SetArgs"], if: Mode, does: claim, fails: true, keeps: [TTL], what: *redis}
    - {symbols: ["*.Get", "*.GetEx"], does: get, fails: true, what: *redis}
    - {symbols: ["*.HGet", "*.ZScore"], does: get, fails: true, key_args: 2, what: *redis}
    - {symbols: ["*.Exists"], does: get, what: *redis}
    - {symbols: ["*.SIsMember", "*.HExists"], does: get, key_args: 2, what: *redis}
    - {symbols: ["*.Set", "*.SetEx", "*.SetEX", "*.SetXX", "*.SetArgs", "*.MSet", "*.ZAdd", "*.PFAdd", "*.GeoAdd"], does: put, keeps: [TTL], what: *redis}
    - {symbols: ["*.HSet", "*.HMSet", "*.JSONSet"], does: put, key_args: 2, what: *redis}
    - {symbols: ["*.Incr*", "*.Decr*", "*.HIncrBy*", "*.ZIncr*", "*.Append", "*.JSONNumIncrBy", "*.JSONArrAppend"], does: increment, what: *redis}
    - {symbols: ["*.Del", "*.Unlink"], does: remove, what: *redis}
    - {symbols: ["*.SRem", "*.HDel", "*.ZRem"], does: remove, key_args: 2, what: *redis}
    - {symbols: ["*.Expire", "*.PExpire", "*.ExpireNX"], does: expire, what: *redis}
    - {symbols: ["*.Eval", Script.Run, Script.EvalSha], does: model, reader: redis script, what: *redis}
    # Any of these may be a guard or a write.
    - symbols: ["*.EvalSha", "*.FCall", "*.Do", "*.GetSet", "*.GetDel", "*.MSetNX", "*.ZAddNX", "*.ZAddArgs*", "*.SetBit", "*.BFAdd", "*.CFAddNX",
        "*.ExpireAt", "*.PExpireAt", "*.LInsert*"]
      does: unknown
    - {symbols: ["..."], does: harmless}
# These clients take the command as a value, which no row can read.
- name: redigo
  path: github.com/gomodule/redigo/redis
  aliases: [github.com/garyburd/redigo/redis]
  calls:
    - {symbols: ["Conn*.Do*", "Conn*.Send", "Do*", "Script.Do*", "Script.Send*"], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: rueidis
  path: github.com/redis/rueidis
  aliases: [github.com/valkey-io/valkey-go]
  calls:
    - {symbols: ["*Client.Do", "*Client.DoMulti", "Lua.Exec*"], does: unknown}
    - {symbols: ["*Client.Receive"], does: entry, entry: consumer, source: {name: Redis Pub/Sub}}
- name: redsync
  path: github.com/go-redsync/redsync
  calls:
    - {symbols: ["Mutex.Lock*", "Mutex.TryLock*"], does: lock, what: *redis}
    - {symbols: ["..."], does: harmless}
- name: redislock
  path: github.com/bsm/redislock
  calls:
    - {symbols: [Client.Obtain], does: lock, what: *redis}
    - {symbols: ["Lock.*"], does: harmless}
