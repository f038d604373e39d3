// Hooks pays out through resty when a signed event arrives, and mails from a Connect handler.
package main

import (
	"context"
	"io"
	"net/http"
	"net/smtp"
	"time"

	"connectrpc.com/connect"
	"github.com/go-resty/resty/v2"
	"github.com/julienschmidt/httprouter"
	"github.com/sony/gobreaker/v2"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

var (
	bank    = resty.New()
	breaker = gobreaker.NewCircuitBreaker[bool](gobreaker.Settings{})
)

func approved(_ http.ResponseWriter, r *http.Request, _ httprouter.Params) {
	verifier, _ := webhooks.NewWebhook("")
	body, _ := io.ReadAll(r.Body)
	if verifier.Verify(body, r.Header) != nil {
		return
	}
	id := r.Header.Get("webhook-id")
	bank.R().SetHeader("Idempotency-Key", id).Post("/payouts") // want webhook payment idempotent-looking
	bank.R().SetBody(body).Post("/payouts")                    // want webhook payment unguarded unguarded
	bank.R().SetBody(body).Put("/orders/" + id)                // want webhook call idempotent
	resty.New().SetRetryCount(3).R().Post("/charges")          // want retry payment unguarded blindretry; webhook payment unguarded blindretry
	refund := bank.R()
	refund.SetHeader("Idempotency-Key", time.Now().String())
	refund.Post("/refunds") // want webhook payment idempotent-looking randomkey
}

func invite(_ context.Context, r *connect.Request[[]byte]) (*connect.Response[bool], error) {
	sent, err := breaker.Execute(func() (bool, error) {
		return true, smtp.SendMail("", nil, "", nil, *r.Msg) // want request notification unguarded
	})
	return connect.NewResponse(&sent), err
}

func main() {
	router := httprouter.New()
	router.POST("/approved", approved)
	router.Handler("POST", "/Invite", connect.NewUnaryHandler("/Invite", invite))
	http.ListenAndServe("localhost:0", router)
}
