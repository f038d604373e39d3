package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/gorilla/mux"
	"github.com/sethvargo/go-retry"
	"github.com/twilio/twilio-go/client"
	twilio "github.com/twilio/twilio-go/rest/api/v2010"
)

func text(ctx context.Context, api *twilio.ApiService, to, body string) error {
	params := &twilio.CreateMessageParams{To: &to, Body: &body}
	policy := retry.WithMaxRetries(4, retry.NewFibonacci(time.Second))
	return retry.Do(ctx, policy, func(context.Context) error {
		if _, err := api.CreateMessage(params); err != nil {
			return retry.RetryableError(err)
		}
		return nil
	})
}

func main() {
	api := twilio.NewApiServiceWithClient(&client.Client{Credentials: client.NewCredentials(os.Getenv("TWILIO_SID"), os.Getenv("TWILIO_TOKEN"))})
	r := mux.NewRouter()
	r.HandleFunc("/orders/{id}/ready", func(w http.ResponseWriter, req *http.Request) {
		if err := text(req.Context(), api, req.FormValue("phone"), "Order "+mux.Vars(req)["id"]+" is ready"); err != nil {
			http.Error(w, "not sent", http.StatusBadGateway)
		}
	}).Methods("POST")
	log.Fatal(http.ListenAndServe(os.Getenv("ADDR"), r))
}
