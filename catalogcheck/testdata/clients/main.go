// Clients calls out through request builders, from an rmq queue and a GitHub app, and keeps a marker in Bolt.
package main

import (
	"context"
	"net/http"

	"github.com/adjust/rmq/v5"
	"github.com/carlmjohnson/requests"
	"github.com/google/go-github/v60/github"
	"github.com/google/uuid"
	fastshot "github.com/opus-domini/fast-shot"
	"github.com/palantir/go-githubapp/githubapp"
	"go.etcd.io/bbolt"
)

type merger struct{ client *github.Client }

func (merger) Handles() []string { return []string{"status"} }

func (m merger) Handle(ctx context.Context, _, _ string, payload []byte) error {
	m.client.PullRequests.Merge(ctx, "owner", string(payload), 1, "", nil)         // want webhook call idempotent
	m.client.Repositories.CreateFile(ctx, "owner", "notes", uuid.NewString(), nil) // want webhook call unguarded
	m.client.Issues.CreateComment(ctx, "owner", string(payload), 1, nil)           // want webhook notification unguarded unguarded
	return nil
}

func main() {
	ctx := context.Background()
	connection, _ := rmq.OpenConnection("", "", "", 0, nil)
	queue, _ := connection.OpenQueue("orders")
	bank := fastshot.NewClient("https://bank.example").Header().Add("Accept", "*/*").Build()
	queue.AddConsumerFunc("builders", func(d rmq.Delivery) {
		bank.GET("/balance").Send()
		bank.PUT("/orders/" + d.Payload()).Send()                                          // want consumer call idempotent
		bank.POST("/payouts").Body().AsJSON(d.Payload()).Send()                            // want consumer payment unguarded unguarded
		bank.POST("/refunds").Header().Set("Idempotency-Key", uuid.NewString()).Send()     // want consumer payment idempotent-looking randomkey
		requests.URL("https://shop.example").Path("/sms").BodyJSON(d.Payload()).Fetch(ctx) // want consumer notification unguarded unguarded
		request := requests.URL("https://shop.example/carts/" + d.Payload())
		request.Fetch(ctx)
		request.Delete()
		request.Fetch(ctx)         // want consumer call idempotent
		queue.Publish(d.Payload()) // want consumer publish unguarded
	})

	db, _ := bbolt.Open("state.db", 0o600, nil)
	queue.AddConsumerFunc("bolt", func(d rmq.Delivery) {
		db.Update(func(tx *bbolt.Tx) error {
			seen := tx.Bucket([]byte("seen"))
			if seen.Get([]byte(d.Payload())) != nil {
				return nil
			}
			if _, err := bank.POST("/charges").Send(); err != nil { // want consumer payment idempotent-looking guardtx
				return err
			}
			return seen.Put([]byte(d.Payload()), []byte("yes"))
		})
	})

	http.Handle("/github", githubapp.NewEventDispatcher([]githubapp.EventHandler{merger{github.NewClient(nil)}}, "secret"))
	http.ListenAndServe("", nil)
}
