package main

import (
	"context"
	"encoding/json"
	"errors"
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

func (s *store) manualTransaction(ctx context.Context, e Event) error {
	session, err := s.client.StartSession()
	if err != nil {
		return err
	}
	defer session.EndSession(ctx)
	return mongo.WithSession(ctx, session, func(ctx context.Context) error {
		if err := session.StartTransaction(); err != nil {
			return err
		}
		if _, err := s.inbox.InsertOne(ctx, marker{e.ID}); err != nil {
			return errors.Join(err, session.AbortTransaction(ctx))
		}
		if _, err := s.wallets.UpdateByID(ctx, e.Account, bson.M{"$inc": bson.M{"balance": e.Amount}}); err != nil {
			return err
		}
		return session.CommitTransaction(ctx)
	})
}

func (s *store) bulkUpserts(ctx context.Context, e Event) error {
	_, err := s.wallets.BulkWrite(ctx, []mongo.WriteModel{
		mongo.NewUpdateOneModel().SetFilter(bson.M{"_id": e.Account}).SetUpdate(bson.M{"$set": bson.M{"limit": e.Amount}}).SetUpsert(true),
		&mongo.DeleteOneModel{Filter: bson.D{{Key: "_id", Value: e.ID}}},
	})
	return err
}

func (s *store) appliedEvents(ctx context.Context, e Event) error {
	_, err := s.wallets.UpdateOne(ctx, bson.M{"_id": e.Account, "applied": bson.M{"$ne": e.ID}}, bson.M{"$inc": bson.M{"points": 1}, "$push": bson.M{"applied": e.ID}})
	return err
}

func (s *store) documentBefore(ctx context.Context, e Event) error {
	session, err := s.client.StartSession()
	if err != nil {
		return err
	}
	_, err = session.WithTransaction(ctx, func(ctx context.Context) (any, error) {
		err := s.inbox.FindOneAndUpdate(ctx, bson.M{"_id": e.ID}, bson.M{"$set": bson.M{"seen": true}}, options.FindOneAndUpdate().SetUpsert(true)).Err()
		if !errors.Is(err, mongo.ErrNoDocuments) {
			return nil, err
		}
		return s.wallets.UpdateByID(ctx, e.Account, bson.M{"$inc": bson.M{"stamps": 1}})
	})
	return err
}

func (s *store) pipeline(ctx context.Context, e Event) error {
	_, err := s.wallets.UpdateByID(ctx, e.Account, mongo.Pipeline{{{Key: "$set", Value: bson.M{"n": bson.M{"$add": bson.A{"$n", 1}}}}}})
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
	client, err := mongo.Connect(options.Client().ApplyURI(os.Getenv("MONGO_URL")))
	if err != nil {
		log.Fatal(err)
	}
	s := &store{client, client.Database("shop").Collection("inbox"), client.Database("shop").Collection("wallets")}
	mux := asynq.NewServeMux()
	mux.HandleFunc("manual-transaction", handle(s.manualTransaction))
	mux.HandleFunc("bulk-upserts", handle(s.bulkUpserts))
	mux.HandleFunc("applied-events", handle(s.appliedEvents))
	mux.HandleFunc("document-before", handle(s.documentBefore))
	mux.HandleFunc("pipeline", handle(s.pipeline))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
