# Caches in the process, and key-value stores other than Redis.
- name: golang-lru
  path: github.com/hashicorp/golang-lru
  calls:
    - {symbols: ["*.ContainsOrAdd", "*.PeekOrAdd"], does: claim, memory: true, answers: present, what: &lru an LRU cache}
    - {symbols: ["*.Contains", "*.Get", "*.Peek", /expirable.LRU.Contains, /expirable.LRU.Get, /expirable.LRU.Peek], does: get, memory: true, what: *lru}
    - {symbols: ["*.Add", /expirable.LRU.Add], does: put, memory: true, what: *lru}
    - {symbols: ["*.Remove", /expirable.LRU.Remove], does: remove, memory: true, what: *lru}
- name: go-cache
  path: github.com/patrickmn/go-cache
  calls:
    - {symbols: ["*ache.Add"], does: claim, fails: true, memory: true, what: &cache a cache}
    - {symbols: ["*ache.Get"], does: get, memory: true, what: *cache}
    - {symbols: ["*ache.Set", "*ache.SetDefault"], does: put, memory: true, what: *cache}
    - {symbols: ["*ache.Delete"], does: remove, memory: true, what: *cache}
- name: ttlcache
  path: github.com/jellydator/ttlcache
  calls:
    - {symbols: ["Cache.GetOrSet*"], does: claim, answers: present, memory: true, what: *cache}
    - {symbols: [Cache.Get, Cache.Has], does: get, memory: true, what: *cache}
    - {symbols: [Cache.Set], does: put, memory: true, what: *cache}
    - {symbols: [Cache.Delete], does: remove, memory: true, what: *cache}
- name: ristretto
  path: github.com/dgraph-io/ristretto
  calls:
    - {symbols: [Cache.Get], does: get, memory: true, what: *cache}
    - {symbols: [Cache.Set, Cache.SetWithTTL], does: put, memory: true, what: *cache}
    - {symbols: [Cache.Del], does: remove, memory: true, what: *cache}
- name: bigcache
  path: github.com/allegro/bigcache
  errors:
    missing: [ErrEntryNotFound]
  calls:
    - {symbols: [BigCache.Get], does: get, fails: true, memory: true, what: *cache}
    - {symbols: [BigCache.Set], does: put, memory: true, what: *cache}
    - {symbols: [BigCache.Delete], does: remove, memory: true, what: *cache}
- name: gomemcache
  path: github.com/bradfitz/gomemcache/memcache
  errors:
    missing: [ErrCacheMiss]
    duplicate: [ErrNotStored]
  calls:
    - {symbols: [Client.Get], does: get, fails: true, what: Memcached}
    - {symbols: [Client.Set, Client.Replace], does: put, key: [Key], what: Memcached}
    - {symbols: [Client.Increment, Client.Decrement], does: increment, what: Memcached}
    - {symbols: [Client.Delete], does: remove, what: Memcached}
    - {symbols: [Client.Add], does: claim, fails: true, key: [Key], what: Memcached}
    - {symbols: [Client.CompareAndSwap, Client.Append, Client.Prepend], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: etcd
  path: go.etcd.io/etcd/client/v3
  aliases: [go.etcd.io/etcd/clientv3, github.com/coreos/etcd/clientv3]
  calls:
    - {symbols: [KV.Put], if: WithLease, does: unknown}
    - {symbols: [KV.Put], does: put, what: etcd}
    - {symbols: [KV.Get], does: get, what: etcd}
    - {symbols: [KV.Delete], does: remove, what: etcd}
    - {symbols: [KV.Do, Txn.Commit, "/concurrency.NewSTM*", "/experimental/recipes.*.Enqueue"], does: unknown}
    - {symbols: [/concurrency.Mutex.Lock, /concurrency.Mutex.TryLock], does: lock, what: etcd}
    - {symbols: ["..."], does: harmless}
- name: bbolt
  path: go.etcd.io/bbolt
  aliases: [github.com/boltdb/bolt]
  calls:
    - {symbols: [DB.Update, DB.Batch], does: transaction}
    - {symbols: [DB.View], does: call}
    - {symbols: [DB.Begin], does: begin}
    - {symbols: [Tx.Commit], does: commit}
    - {symbols: [Tx.Rollback], does: rollback}
    - {symbols: [Bucket.Get], does: get, what: Bolt}
    - {symbols: [Bucket.Put], does: put, what: Bolt}
    - {symbols: [Bucket.Delete], does: remove, what: Bolt}
    - {symbols: [Bucket.NextSequence], does: counter}
    - {symbols: ["..."], does: harmless}
- name: Badger
  path: github.com/dgraph-io/badger
  errors:
    missing: [ErrKeyNotFound]
  calls:
    - {symbols: [DB.Update], does: transaction}
    - {symbols: [DB.View], does: call}
    - {symbols: [DB.NewTransaction], does: begin}
    - {symbols: [Txn.Commit], does: commit}
    - {symbols: [Txn.Get], does: get, fails: true, what: Badger}
    - {symbols: [Txn.Set, WriteBatch.Set], does: put, what: Badger}
    - {symbols: [Txn.SetEntry, WriteBatch.SetEntry], does: put, key: [Key], keeps: [WithTTL], what: Badger}
    - {symbols: [Txn.Delete, WriteBatch.Delete], does: remove, what: Badger}
    - {symbols: [NewEntry], does: build, fields: [Key, Value]}
    - {symbols: [Sequence.Next], does: counter}
    - {symbols: ["..."], does: harmless}
