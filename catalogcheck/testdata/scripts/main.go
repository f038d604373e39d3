// Scripts guards consumers with Lua scripts and with commands that are passed by name.
package main

import (
	"context"
	_ "embed"
	"net/smtp"
	"os"
	"time"

	redigo "github.com/gomodule/redigo/redis"
	"github.com/nsqio/go-nsq"
	"github.com/redis/go-redis/v9"
	"github.com/redis/rueidis"
)

//go:embed credit.lua
var creditSource string

var (
	ctx    = context.Background()
	credit = redis.NewScript(creditSource)
	claim  = redis.NewScript(`if redis.call("set", KEYS[1], 1, "nx", "ex", ARGV[1]) then return 1 end return 0`)
	unlock = redis.NewScript(`if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) else return 0 end`)
	limit  = redis.NewScript(`local n = redis.call("incr", KEYS[1]); if n == 1 then redis.call("expire", KEYS[1], 60) end; return n <= 100 and 1 or 0`)
	listed = redis.NewScript(`return {redis.call("sadd", KEYS[1], ARGV[1]), redis.call("scard", KEYS[1])}`)
)

func consume(topic string, handle func(id string) error) {
	consumer, _ := nsq.NewConsumer(topic, "mail", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error { return handle(string(m.Body)) }))
}

func main() {
	rdb := redis.NewClient(&redis.Options{})
	consume("credits", func(id string) error {
		return credit.Run(ctx, rdb, []string{"wallet", "seen:" + id}, 5).Err() // want consumer write idempotent
	})
	consume("points", func(id string) error {
		return rdb.Eval(ctx, `return redis.call("hincrby", KEYS[1], "points", 5)`, []string{id}).Err() // want consumer write unguarded unguarded
	})
	consume("claims", func(id string) error {
		if won, err := claim.Run(ctx, rdb, []string{id}, 3600).Int(); err != nil || won == 0 {
			return err
		}
		return smtp.SendMail("", nil, "", nil, []byte(id)) // want consumer notification idempotent-looking guardtx
	})
	consume("members", func(id string) error {
		if reply, err := listed.Run(ctx, rdb, []string{"members"}, id).Int64Slice(); err != nil || reply[0] == 0 {
			return err
		}
		return smtp.SendMail("", nil, "", nil, []byte(id)) // want consumer notification idempotent-looking guardtx
	})
	consume("locks", func(id string) error {
		if won, err := rdb.SetNX(ctx, id, "mine", time.Minute).Result(); !won {
			return err
		}
		defer unlock.Run(ctx, rdb, []string{id}, "mine")
		return smtp.SendMail("", nil, "", nil, []byte(id)) // want consumer notification unguarded unguarded
	})
	consume("limits", func(id string) error {
		if allowed, err := limit.Run(ctx, rdb, []string{"rate:" + id}).Bool(); !allowed { // want consumer write unguarded
			return err
		}
		return smtp.SendMail("", nil, "", nil, []byte(id)) // want consumer notification unguarded unguarded
	})
	digest, _ := rdb.ScriptLoad(ctx, `local fresh = {}
		for _, id in ipairs(ARGV) do if redis.call("setnx", KEYS[1] .. id, 1) == 1 then table.insert(fresh, id) end end
		return fresh`).Result()
	consume("batches", func(id string) error {
		fresh, err := rdb.EvalSha(ctx, digest, []string{"sent:"}, id).StringSlice()
		for _, id := range fresh {
			err = smtp.SendMail("", nil, "", nil, []byte(id)) // want consumer notification idempotent-looking guardtx
		}
		return err
	})
	consume("reads", func(id string) error {
		rdb.Eval(ctx, `return redis.call("zcard", KEYS[1]) + redis.call("llen", KEYS[1])`, []string{id})
		rdb.Do(ctx, "bf.exists", "filter", id)
		rdb.ExpireAt(ctx, id, time.Now().Add(time.Hour))
		rdb.Eval(ctx, `redis.call("migrate", KEYS[1])`, []string{id}) // want consumer unknown unknown
		rdb.Eval(ctx, `if then`, nil)                                 // want consumer unknown unknown
		return rdb.Eval(ctx, os.Getenv("SCRIPT"), nil).Err()          // want consumer unknown unknown
	})

	pool := &redigo.Pool{}
	consume("redigo", func(id string) error {
		if _, err := redigo.String(pool.Get().Do("SET", id, 1, "EX", 60, "NX")); err == redigo.ErrNil {
			return nil
		} else if err != nil {
			return err
		}
		return smtp.SendMail("", nil, "", nil, []byte(id)) // want consumer notification idempotent-looking guardtx
	})
	add := redigo.NewScript(1, `return redis.call("incrby", KEYS[1], ARGV[1])`)
	consume("redigo script", func(id string) error {
		_, err := add.Do(pool.Get(), id, 5) // want consumer write unguarded unguarded
		return err
	})

	client, _ := rueidis.NewClient(rueidis.ClientOption{})
	consume("rueidis", func(id string) error {
		if err := client.Do(ctx, client.B().Set().Key(id).Value("1").Nx().Ex(time.Hour).Build()).Error(); rueidis.IsRedisNil(err) {
			return nil
		} else if err != nil {
			return err
		}
		return smtp.SendMail("", nil, "", nil, []byte(id)) // want consumer notification idempotent-looking guardtx
	})
	select {}
}
