package main

import (
	"log"
	"os"

	"github.com/hibiken/asynq"

	"github.com/idemlint/idemlint/conformance/wiring/claims-payout-2/gateway"
	"github.com/idemlint/idemlint/conformance/wiring/claims-payout-2/insurance"
)

func main() {
	mux := asynq.NewServeMux()
	mux.Handle("claim:pay", insurance.Handler(gateway.New(os.Getenv("STRIPE_KEY"))))
	srv := asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{})
	log.Fatal(srv.Run(mux))
}
