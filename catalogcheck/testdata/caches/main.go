// Caches guards NSQ consumers with stores that are not enough.
package main

import (
	"net/smtp"
	"time"

	"github.com/bradfitz/gomemcache/memcache"
	"github.com/gomodule/redigo/redis"
	"github.com/jellydator/ttlcache/v3"
	"github.com/nsqio/go-nsq"
	"github.com/patrickmn/go-cache"
)

func consume(topic string, handle nsq.HandlerFunc) {
	consumer, _ := nsq.NewConsumer(topic, "mail", nsq.NewConfig())
	consumer.AddHandler(handle)
}

func main() {
	seen := cache.New(time.Hour, time.Hour)
	consume("signups", func(m *nsq.Message) error {
		if err := seen.Add(string(m.Body), true, time.Hour); err != nil {
			return nil
		}
		return smtp.SendMail("", nil, "", nil, m.Body) // want consumer notification idempotent-looking memoryguard
	})
	recent := ttlcache.New[string, bool]()
	consume("resets", func(m *nsq.Message) error {
		if _, found := recent.GetOrSet(string(m.Body), true); found {
			return nil
		}
		return smtp.SendMail("", nil, "", nil, m.Body) // want consumer notification idempotent-looking memoryguard
	})
	shared := memcache.New()
	consume("invites", func(m *nsq.Message) error {
		if err := shared.Add(&memcache.Item{Key: string(m.Body)}); err != nil {
			return nil
		}
		return smtp.SendMail("", nil, "", nil, m.Body) // want consumer notification idempotent-looking guardtx
	})
	pool := &redis.Pool{}
	consume("receipts", func(m *nsq.Message) error {
		if first, _ := redis.Bool(pool.Get().Do("SETNX", m.Body, 1)); !first {
			return nil
		}
		return smtp.SendMail("", nil, "", nil, m.Body) // want consumer notification idempotent-looking guardtx
	})
	select {}
}
