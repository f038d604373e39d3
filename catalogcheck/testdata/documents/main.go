// Documents writes to MongoDB, once through a session that it holds in an interface of its own.
package main

import (
	"context"

	"github.com/nsqio/go-nsq"
	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/bson/primitive"
	"go.mongodb.org/mongo-driver/mongo"
	"go.mongodb.org/mongo-driver/mongo/options"
)

type parcel struct {
	Key primitive.ObjectID `bson:"_id"`
	ID  string             `bson:"id"`
}

type unit interface {
	context.Context
	StartTransaction(...*options.TransactionOptions) error
	AbortTransaction(context.Context) error
	CommitTransaction(context.Context) error
}

func count(work unit, db *mongo.Database, id string) error {
	if err := work.StartTransaction(); err != nil {
		return err
	}
	defer work.AbortTransaction(work)
	if _, err := db.Collection("inbox").InsertOne(work, bson.M{"_id": id}); err != nil {
		return err
	}
	if _, err := db.Collection("depots").UpdateByID(work, "north", bson.M{"$inc": bson.M{"parcels": 1}}); err != nil { // want consumer write idempotent
		return err
	}
	return work.CommitTransaction(work)
}

func main() {
	ctx := context.Background()
	client, _ := mongo.Connect(ctx)
	db := client.Database("post")
	consumer, _ := nsq.NewConsumer("parcels", "depot", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error {
		db.Collection("parcels").InsertOne(ctx, parcel{primitive.NewObjectID(), string(m.Body)}) // want consumer write unguarded
		db.Collection("labels").InsertOne(ctx, bson.M{"id": string(m.Body)})                     // want consumer write unguarded
		session, _ := client.StartSession()
		return count(mongo.NewSessionContext(ctx, session), db, string(m.Body))
	}))
	select {}
}
