package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/expression"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/google/uuid"
	"github.com/hibiken/asynq"
)

// Event is a task's payload.
type Event struct {
	ID      string
	Account string
	Amount  int
	Urgent  bool
}

type store struct{ db *dynamodb.Client }

func key(id string) map[string]types.AttributeValue {
	return map[string]types.AttributeValue{"id": &types.AttributeValueMemberS{Value: id}}
}

func (s *store) builtIncrement(ctx context.Context, e Event) error {
	built, err := expression.NewBuilder().WithUpdate(expression.Set(expression.Name("views"), expression.Plus(expression.Name("views").IfNotExists(expression.Value(0)), expression.Value(1)))).Build()
	if err != nil {
		return err
	}
	_, err = s.db.UpdateItem(ctx, &dynamodb.UpdateItemInput{TableName: aws.String("pages"), Key: key(e.Account), UpdateExpression: built.Update()})
	return err
}

func (s *store) freshBatch(ctx context.Context, e Event) error {
	_, err := s.db.BatchWriteItem(ctx, &dynamodb.BatchWriteItemInput{RequestItems: map[string][]types.WriteRequest{"events": {{PutRequest: &types.PutRequest{Item: key(uuid.NewString())}}}}})
	return err
}

func (s *store) queriedFirst(ctx context.Context, e Event) error {
	built, err := expression.NewBuilder().WithKeyCondition(expression.Key("id").Equal(expression.Value(e.ID))).Build()
	if err != nil {
		return err
	}
	seen, err := s.db.Query(ctx, &dynamodb.QueryInput{TableName: aws.String("inbox"), KeyConditionExpression: built.KeyCondition()})
	if err != nil || len(seen.Items) > 0 {
		return err
	}
	if _, err := s.db.UpdateItem(ctx, &dynamodb.UpdateItemInput{
		TableName: aws.String("wallets"), Key: key(e.Account), UpdateExpression: aws.String("ADD balance :n"),
		ExpressionAttributeValues: map[string]types.AttributeValue{":n": &types.AttributeValueMemberN{Value: "1"}},
	}); err != nil {
		return err
	}
	_, err = s.db.PutItem(ctx, &dynamodb.PutItemInput{TableName: aws.String("inbox"), Item: key(e.ID)})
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
	s := &store{dynamodb.New(dynamodb.Options{Region: os.Getenv("AWS_REGION")})}
	mux := asynq.NewServeMux()
	mux.HandleFunc("built-increment", handle(s.builtIncrement))
	mux.HandleFunc("fresh-batch", handle(s.freshBatch))
	mux.HandleFunc("queried-first", handle(s.queriedFirst))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
