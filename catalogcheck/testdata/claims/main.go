// Claims reads the answers of Redis. Nil is a constant: GET gives it for a free key, and SET NX for one that is taken.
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

func confirm(m *nsq.Message) error {
	ctx, to := context.Background(), string(m.Body)
	if client.Exists(ctx, "seen:"+to).Val() == 1 {
		return nil
	}
	smtp.SendMail("relay:25", nil, "shop", []string{to}, nil) // want consumer notification idempotent-looking guardtx
	return client.Set(ctx, "seen:"+to, 1, 0).Err()
}

func thank(m *nsq.Message) error {
	ctx, to := context.Background(), string(m.Body)
	if client.Get(ctx, "handled:"+to).Val() == "1" {
		return nil
	}
	smtp.SendMail("relay:25", nil, "shop", []string{to}, nil) // want consumer notification idempotent-looking guardtx
	return client.Set(ctx, "handled:"+to, 1, 0).Err()
}

func main() {
	for _, handle := range []nsq.HandlerFunc{welcome, remind, confirm, thank} {
		consumer, _ := nsq.NewConsumer("members", "mail", nsq.NewConfig())
		consumer.AddHandler(handle)
	}
	select {}
}
