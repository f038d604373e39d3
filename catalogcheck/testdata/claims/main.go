// Claims tests for redis.Nil, which is a constant: GET answers it for a free key, and SET NX for one that is taken.
package main

import (
	"context"
	"errors"
	"net/smtp"

	"github.com/nsqio/go-nsq"
	"github.com/redis/go-redis/v9"
)

var client = redis.NewClient(nil)

func welcome(m *nsq.Message) error {
	to := string(m.Body)
	_, err := client.SetArgs(context.Background(), "dedupe:"+to, 1, redis.SetArgs{Mode: "NX"}).Result()
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return smtp.SendMail("relay:25", nil, "shop", []string{to}, nil) // want consumer notification idempotent-looking guardtx
}

func remind(m *nsq.Message) error {
	ctx, to := context.Background(), string(m.Body)
	if err := client.Get(ctx, "sent:"+to).Err(); err != redis.Nil {
		return err
	}
	if err := smtp.SendMail("relay:25", nil, "shop", []string{to}, nil); err != nil { // want consumer notification idempotent-looking guardtx
		return err
	}
	return client.Set(ctx, "sent:"+to, 1, 0).Err()
}

func main() {
	for _, handle := range []nsq.HandlerFunc{welcome, remind} {
		consumer, _ := nsq.NewConsumer("members", "mail", nsq.NewConfig())
		consumer.AddHandler(handle)
	}
	select {}
}
