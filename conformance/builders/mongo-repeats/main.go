package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/hibiken/asynq"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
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

type marker struct {
	Event string `bson:"_id" db:"event"`
}

type note struct {
	ID    bson.ObjectID `bson:"_id,omitempty"`
	Event string
}

func (s *store) bulkIncrement(ctx context.Context, e Event) error {
	var models []mongo.WriteModel
	for range e.Amount {
		models = append(models, mongo.NewUpdateOneModel().SetFilter(bson.M{"_id": e.Account}).SetUpdate(bson.M{"$inc": bson.M{"views": 1}}))
	}
	_, err := s.wallets.BulkWrite(ctx, models)
	return err
}

func (s *store) omittedID(ctx context.Context, e Event) error {
	_, err := s.wallets.InsertMany(ctx, []note{{Event: e.ID}})
	return err
}

func (s *store) otherMember(ctx context.Context, e Event) error {
	_, err := s.wallets.UpdateOne(ctx, bson.M{"_id": e.Account, "applied": bson.M{"$ne": e.ID}}, bson.M{"$push": bson.M{"applied": e.Amount}})
	return err
}

func (s *store) sessionAlone(ctx context.Context, e Event) error {
	return s.client.UseSession(ctx, func(ctx context.Context) error {
		if _, err := s.inbox.InsertOne(ctx, marker{e.ID}); err != nil {
			return err
		}
		_, err := s.wallets.UpdateByID(ctx, e.Account, bson.M{"$inc": bson.M{"balance": e.Amount}})
		return err
	})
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
	client, err := mongo.Connect(options.Client().ApplyURI(os.Getenv("MONGO_URL")))
	if err != nil {
		log.Fatal(err)
	}
	s := &store{client, client.Database("shop").Collection("inbox"), client.Database("shop").Collection("wallets")}
	mux := asynq.NewServeMux()
	mux.HandleFunc("bulk-increment", handle(s.bulkIncrement))
	mux.HandleFunc("omitted-i-d", handle(s.omittedID))
	mux.HandleFunc("other-member", handle(s.otherMember))
	mux.HandleFunc("session-alone", handle(s.sessionAlone))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
