package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/hibiken/asynq"
	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/mongo"
	"go.mongodb.org/mongo-driver/mongo/options"
)

// Event is a task's payload.
type Event struct {
	ID      string
	Account string
	Amount  int
	Urgent  bool
}

type store struct {
	client         *mongo.Client
	inbox, wallets *mongo.Collection
}

func (s *store) manualTransaction(ctx context.Context, e Event) error {
	return s.client.UseSession(ctx, func(sc mongo.SessionContext) error {
		if err := sc.StartTransaction(); err != nil {
			return err
		}
		if _, err := s.inbox.InsertOne(sc, bson.M{"_id": e.ID}); err != nil {
			return err
		}
		if _, err := s.wallets.UpdateByID(sc, e.Account, bson.M{"$inc": bson.M{"balance": e.Amount}}); err != nil {
			return err
		}
		return sc.CommitTransaction(sc)
	})
}

func (s *store) callback(ctx context.Context, e Event) error {
	session, err := s.client.StartSession()
	if err != nil {
		return err
	}
	_, err = session.WithTransaction(ctx, func(sc mongo.SessionContext) (any, error) {
		claim, err := s.inbox.UpdateByID(sc, e.ID, bson.M{"$setOnInsert": bson.M{"seen": true}}, options.Update().SetUpsert(true))
		if err != nil || claim.UpsertedCount == 0 {
			return nil, err
		}
		return s.wallets.UpdateByID(sc, e.Account, bson.M{"$inc": bson.M{"stamps": 1}})
	})
	return err
}

func (s *store) toleratedDuplicate(ctx context.Context, e Event) error {
	_, err := s.wallets.InsertOne(ctx, bson.M{"_id": e.Account})
	if failure, ok := err.(mongo.WriteException); err != nil && (!ok || failure.WriteErrors[0].Code != 11000) {
		return err
	}
	_, err = s.wallets.UpdateOne(ctx, bson.M{"_id": e.Account, "events.id": bson.M{"$ne": e.ID}}, bson.M{"$push": bson.M{"events": bson.M{"$each": bson.A{e}}}})
	return err
}

func handle(work func(context.Context, Event) error) func(context.Context, *asynq.Task) error {
	return func(ctx context.Context, task *asynq.Task) error {
		var e Event
		if err := json.Unmarshal(task.Payload(), &e); err != nil {
			return err
		}
		return work(ctx, e)
	}
}

func main() {
	client, err := mongo.Connect(context.Background(), options.Client().ApplyURI(os.Getenv("MONGO_URL")))
	if err != nil {
		log.Fatal(err)
	}
	s := &store{client, client.Database("shop").Collection("inbox"), client.Database("shop").Collection("wallets")}
	mux := asynq.NewServeMux()
	mux.HandleFunc("manual-transaction", handle(s.manualTransaction))
	mux.HandleFunc("callback", handle(s.callback))
	mux.HandleFunc("tolerated-duplicate", handle(s.toleratedDuplicate))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
