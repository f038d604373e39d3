package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"time"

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

func (s *store) deposit(ctx context.Context, e Event) error {
	session, err := s.client.StartSession()
	if err != nil {
		return err
	}
	if err := session.StartTransaction(); err != nil {
		return err
	}
	sc := mongo.NewSessionContext(ctx, session)
	if _, err := s.inbox.InsertOne(sc, bson.M{"_id": e.ID, "at": time.Now()}); err != nil {
		return err
	}
	if _, err := s.wallets.UpdateByID(sc, e.Account, bson.M{"$inc": bson.M{"balance": e.Amount}}); err != nil {
		return err
	}
	return session.CommitTransaction(ctx)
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
	if _, err := s.inbox.Indexes().CreateOne(context.Background(), mongo.IndexModel{Keys: bson.M{"at": 1}, Options: options.Index().SetExpireAfterSeconds(3600)}); err != nil {
		log.Fatal(err)
	}
	mux := asynq.NewServeMux()
	mux.HandleFunc("deposit", handle(s.deposit))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
