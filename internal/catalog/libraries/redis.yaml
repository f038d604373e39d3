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
    - {symbols: [PubSub.Channel, PubSub.ReceiveMessage], does: receive, source: {name: Redis Pub/Sub, at_most_once: true}}
    - {symbols: ["*.XAdd", "*.LPush*", "*.RPush*"], does: effect, effect: publish, what: Redis message}
    - {symbols: ["*.Publish", "*.SPublish"], does: effect, effect: publish, what: Redis message, source: {name: Redis, at_most_once: true}}
    - {symbols: ["*.SetNX"], does: claim, what: &redis Redis}
    - {symbols: ["*.SAdd", "*.HSetNX"], does: claim, key_args: 2, what: *redis}
    - {symbols: ["*.SetArgs"], if: Mode, does: claim, fails: true, keeps: [TTL], what: *redis}
    - {symbols: ["*.Get", "*.GetEx"], does: get, fails: true, what: *redis}
    - {symbols: ["*.HGet", "*.ZScore"], does: get, fails: true, key_args: 2, what: *redis}
    - {symbols: ["*.Exists"], does: get, what: *redis}
    - {symbols: ["*.SIsMember", "*.HExists"], does: get, key_args: 2, what: *redis}
    - {symbols: ["*.Set", "*.SetEx", "*.SetEX", "*.SetXX", "*.SetArgs", "*.MSet", "*.MSetEX", "*.SetRange", "*.LSet", "*.PFAdd", "*.GeoAdd", "*.JSONMerge"], does: put, keeps: [TTL], what: *redis}
    - {symbols: ["*.ZAdd", "*.ZAddXX", "*.ZAddGT", "*.ZAddLT", "*.BFMAdd", "*.BFInsert", "*.CFInsert", "*.VAdd*"], does: put, what: *redis}
    - {symbols: ["*.HSet", "*.HMSet", "*.HSetEX*", "*.JSONSet*", "*.CFAdd"], does: put, key_args: 2, what: *redis}
    - symbols: ["*.Incr*", "*.Decr*", "*.HIncrBy*", "*.ZIncr*", "*.ZAddArgsIncr", "*.Append", "*.LInsert*", "*.JSONNumIncrBy", "*.JSONArrAppend", "*.JSONArrInsert", "*.JSONStrAppend",
        "*.CMSIncrBy", "*.TopKAdd", "*.TopKIncrBy", "*.TDigestAdd", "*.TSIncrBy*", "*.TSDecrBy*"]
      does: increment
      what: *redis
    - {symbols: ["*.Del", "*.Unlink", "*.JSONDel", "*.JSONForget"], does: remove, what: *redis}
    - {symbols: ["*.SRem", "*.HDel", "*.ZRem", "*.CFDel", "*.VRem"], does: remove, key_args: 2, what: *redis}
    - {symbols: ["*.Expire", "*.PExpire", "*.ExpireNX", "*.ExpireXX", "*.ExpireGT", "*.ExpireLT", "*.ExpireAt", "*.PExpireAt"], does: expire, what: *redis}
    - {symbols: ["*.EvalRO", "*.EvalShaRO", Script.RunRO], does: harmless}
    - {symbols: ["*.Eval", "*.EvalSha", Script.Run], does: model, reader: redis script}
    - {symbols: ["*.Do", "*.GetSet", "*.GetDel", "*.MSetNX", "*.SetBit", "*.GetBit", "*.BFAdd", "*.BFExists", "*.CFAddNX", "*.CFExists"], does: model, reader: redis}
    # Any of these may be a guard or a write.
    - {symbols: ["*.FCall", "*.ZAddNX", "*.ZAddArgs", "*.SetIF*", "*.SAddEX*", "*.SMove", "*.RenameNX", "*.BitField", "*.JSONToggle", "*.CFInsertNX", "*.TSAdd*", "*.TSMAdd"], does: unknown}
    # The rest read, administer, rebuild a key from others, or acknowledge, pop and trim a queue.
    - {symbols: ["..."], does: harmless}
- name: redigo
  path: github.com/gomodule/redigo/redis
  aliases: [github.com/garyburd/redigo/redis, github.com/opencensus-integrations/redigo/redis]
  errors:
    missing: [ErrNil]
  calls:
    - {symbols: ["Conn*.Do*", "Conn*.Send*", "Do*"], does: model, reader: redis}
    - {symbols: ["Script.Do*", "Script.Send*"], does: model, reader: redis script}
    - {symbols: [Bool, Bytes, Int, Int64, Uint64, Float64, String, Strings, Values], does: model, reader: redis reply}
    - {symbols: ["..."], does: harmless}
- name: rueidis
  path: github.com/redis/rueidis
  aliases: [github.com/valkey-io/valkey-go]
  errors:
    missing: [Nil, "Is*Nil"]
  calls:
    - {symbols: ["*Client.Do", "*Client.DoMulti"], does: model, reader: redis builder}
    - {symbols: [Lua.Exec], does: model, reader: redis script}
    - {symbols: [Lua.ExecMulti], does: unknown}
    - {symbols: ["*Client.DoCache", "*Client.DoMultiCache"], does: harmless}
    - {symbols: ["*Client.Receive"], does: entry, entry: consumer, source: {name: Redis Pub/Sub, at_most_once: true}}
    - {symbols: [/internal/cmds...], does: model, reader: expression}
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
