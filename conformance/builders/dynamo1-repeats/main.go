//lint:file-ignore SA1019 The case is about the first SDK.

package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/aws/session"
	"github.com/aws/aws-sdk-go/service/dynamodb"
	"github.com/aws/aws-sdk-go/service/dynamodb/dynamodbattribute"
	"github.com/aws/aws-sdk-go/service/dynamodb/dynamodbiface"
	"github.com/hibiken/asynq"
)

// Event is a task's payload.
type Event struct {
	ID      string
	Account string
	Amount  int
	Urgent  bool
}

type store struct{ db dynamodbiface.DynamoDBAPI }

type marker struct {
	Event string `json:"event_id"`
}

func (s *store) deposit(ctx context.Context, e Event) error {
	row, err := dynamodbattribute.MarshalMap(marker{e.ID})
	if err != nil {
		return err
	}
	_, err = s.db.PutItem(&dynamodb.PutItemInput{TableName: aws.String("inbox"), Item: row, ConditionExpression: aws.String("attribute_not_exists(event_id)")})
	if failure, ok := err.(awserr.Error); ok && failure.Code() == dynamodb.ErrCodeConditionalCheckFailedException {
		return nil
	} else if err != nil {
		return err
	}
	_, err = s.db.UpdateItemWithContext(ctx, &dynamodb.UpdateItemInput{
		TableName: aws.String("wallets"), Key: map[string]*dynamodb.AttributeValue{"id": {S: aws.String(e.Account)}}, UpdateExpression: aws.String("ADD balance :n"),
		ExpressionAttributeValues: map[string]*dynamodb.AttributeValue{":n": {N: aws.String("1")}},
	})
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
	s := &store{dynamodb.New(session.Must(session.NewSession()))}
	mux := asynq.NewServeMux()
	mux.HandleFunc("deposit", handle(s.deposit))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
