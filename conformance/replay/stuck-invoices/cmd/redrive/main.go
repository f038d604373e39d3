package main

import (
	"context"
	"log"
	"os"
	"time"

	"cloud.google.com/go/pubsub/v2"
	"github.com/rs/xid"
)

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	client, err := pubsub.NewClient(ctx, os.Getenv("PROJECT"))
	if err != nil {
		log.Fatal(err)
	}
	live := client.Publisher("invoices")
	err = client.Subscriber("invoices-dead-letter").Receive(ctx, func(ctx context.Context, dead *pubsub.Message) {
		attributes := make(map[string]string, len(dead.Attributes))
		for k, v := range dead.Attributes {
			attributes[k] = v
		}
		attributes["event_id"] = xid.New().String()
		if _, err := live.Publish(ctx, &pubsub.Message{Data: dead.Data, Attributes: attributes}).Get(ctx); err != nil {
			dead.Nack()
			return
		}
		dead.Ack()
	})
	if err != nil {
		log.Fatal(err)
	}
}
