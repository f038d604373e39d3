// Counters keeps totals, statistics and markers in Redis.
package main

import (
	"context"
	"net/smtp"
	"time"

	"github.com/google/uuid"
	"github.com/nsqio/go-nsq"
	"github.com/redis/go-redis/v9"
)

var (
	ctx = context.Background()
	rdb = redis.NewClient(&redis.Options{})
)

func consume(topic string, handle func(id string) error) {
	consumer, _ := nsq.NewConsumer(topic, "counters", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error { return handle(string(m.Body)) }))
}

func main() {
	consume("likes", func(id string) error {
		return rdb.Incr(ctx, "likes:"+id).Err() // want consumer write unguarded unguarded
	})
	consume("handled", func(string) error {
		return rdb.Incr(ctx, "messages").Err() // want consumer write unguarded
	})
	consume("health", func(id string) error {
		return rdb.Incr(ctx, "health:"+id).Err() // want consumer write unguarded
	})
	consume("queues", func(id string) error { return route(id) })
	consume("snoozes", func(id string) error {
		since, _ := rdb.Get(ctx, "muted:"+id).Int64()
		return rdb.Set(ctx, "wake:"+id, since+60, 0).Err() // want consumer derived idempotent
	})
	consume("votes", func(id string) error {
		if rdb.Exists(ctx, "seen:"+id).Val() > 0 {
			return nil
		}
		pipe := rdb.TxPipeline()
		pipe.Set(ctx, "seen:"+id, 1, 0)
		pipe.Incr(ctx, "votes:"+id) // want consumer write idempotent-looking guardtx
		_, err := pipe.Exec(ctx)
		return err
	})
	consume("watched", func(id string) error {
		return rdb.Watch(ctx, func(tx *redis.Tx) error {
			if tx.Exists(ctx, "seen:"+id).Val() > 0 {
				return nil
			}
			_, err := tx.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
				pipe.Set(ctx, "seen:"+id, 1, 0)
				return pipe.Incr(ctx, "votes:"+id).Err() // want consumer write idempotent-looking
			})
			return err
		}, "seen:"+id)
	})
	consume("tokens", func(id string) error {
		if rdb.Get(ctx, "token:"+id).Err() != nil {
			return nil
		}
		rdb.Del(ctx, "token:"+id)
		return smtp.SendMail("", nil, "", nil, []byte(id)) // want consumer notification idempotent-looking
	})
	consume("locks", func(id string) error {
		if !lock(id) {
			return nil
		}
		if err := smtp.SendMail("", nil, "", nil, []byte(id)); err != nil { // want consumer notification unguarded unguarded
			return err
		}
		return rdb.Del(ctx, id).Err() // want consumer derived idempotent-looking
	})
	consume("greetings", func(id string) error {
		if !rdb.SetNX(ctx, id, "busy", 0).Val() {
			return nil
		}
		if err := smtp.SendMail("", nil, "", nil, []byte(id)); err != nil || len(id) > 80 { // want consumer notification idempotent-looking guardtx
			return rdb.Del(ctx, id).Err()
		}
		return rdb.Set(ctx, id, "done", 0).Err()
	})
	for message := range rdb.Subscribe(ctx, "news").Channel() {
		smtp.SendMail("", nil, "", nil, []byte(message.Payload)) // want consumer notification unguarded
	}
}

func lock(id string) bool {
	return rdb.SetNX(ctx, id, uuid.NewString(), time.Minute).Val()
}

func route(id string) error   { return queue(id) }
func queue(id string) error   { return enqueue(id) }
func enqueue(id string) error { return measure(id) }

func measure(id string) error {
	return rdb.Incr(ctx, "depth:"+id).Err() // want consumer write unguarded
}
