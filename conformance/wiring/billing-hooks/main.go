package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/slack-go/slack"
	"github.com/stripe/stripe-go/v82"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/idemlint/idemlint/conformance/wiring/billing-hooks/billing"
	"github.com/idemlint/idemlint/conformance/wiring/billing-hooks/hooks"
)

func main() {
	mc, err := mongo.Connect(options.Client().ApplyURI(os.Getenv("MONGO_URL")))
	if err != nil {
		log.Fatal(err)
	}
	svc := &billing.Service{Customers: mc.Database("billing").Collection("customers"), Chat: slack.New(os.Getenv("SLACK_TOKEN"))}
	endpoint := &hooks.Endpoint{
		Secret: os.Getenv("STRIPE_WEBHOOK_SECRET"),
		Table: map[stripe.EventType]hooks.Func{
			stripe.EventTypeCustomerUpdated:      svc.CustomerUpdated,
			stripe.EventTypeChargeDisputeCreated: svc.DisputeOpened,
		},
	}
	q := sqs.New(sqs.Options{Region: os.Getenv("AWS_REGION")})
	go func() { log.Fatal(endpoint.Poll(context.Background(), q, os.Getenv("STRIPE_EVENTS_URL"))) }()
	http.Handle("POST /stripe", endpoint)
	log.Fatal(http.ListenAndServe(":8080", nil))
}
