package main

import (
	"context"
	"errors"
	"log"
	"net/smtp"
	"os"
	"time"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
)

var (
	client  = redis.NewClient(&redis.Options{Addr: os.Getenv("REDIS_ADDR")})
	release = redis.NewScript(`
if redis.call("GET", KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call("DEL", KEYS[1])`)
)

const (
	extend = `if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('pexpire', KEYS[1], ARGV[2]) end return 0`
	tally  = `redis.call('incr', KEYS[2]) return redis.call('del', KEYS[1])`
)

func remind(ctx context.Context, task *asynq.Task) error {
	key, holder := "busy:"+string(task.Payload()), uuid.NewString()
	if free, err := client.SetNX(ctx, key, holder, time.Minute).Result(); err != nil || !free {
		return errors.New("busy")
	}
	defer func() { release.Run(ctx, client, []string{key}, holder) }()
	client.Eval(ctx, extend, []string{key}, holder, 90000)
	return smtp.SendMail("mail:25", nil, "desk", []string{string(task.Payload())}, []byte("a reminder"))
}

func count(ctx context.Context, task *asynq.Task) error {
	return client.Eval(ctx, tally, []string{string(task.Payload()), "total"}).Err()
}

func main() {
	mux := asynq.NewServeMux()
	mux.HandleFunc("remind", remind)
	mux.HandleFunc("count", count)
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
