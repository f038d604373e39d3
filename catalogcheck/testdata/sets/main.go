// Sets uses Redis sets as a queue.
package main

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/nsqio/go-nsq"
	"github.com/redis/go-redis/v9"
)

var client = redis.NewClient(nil)

func main() {
	ctx := context.Background()
	consumer, _ := nsq.NewConsumer("pages", "checks", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error {
		client.ZAdd(ctx, "due", redis.Z{Member: rand.Text()})     // want consumer derived unguarded
		return client.SAdd(ctx, "to check", string(m.Body)).Err() // want consumer derived idempotent-looking
	}))
	for range time.Tick(time.Second) {
		println(client.SPop(ctx, "to check").Val())
	}
}
