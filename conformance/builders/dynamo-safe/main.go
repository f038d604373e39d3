package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue"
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

type item struct {
	Key   string `dynamodbav:"id"`
	Event string `dynamodbav:"event"`
}

func key(id string) map[string]types.AttributeValue {
	return map[string]types.AttributeValue{"id": &types.AttributeValueMemberS{Value: id}}
}

func (s *store) builtCondition(ctx context.Context, e Event) error {
	update := expression.Add(expression.Name("total"), expression.Value(e.Amount))
	update.Set(expression.Name("status"), expression.Value("paid"))
	built, err := expression.NewBuilder().WithUpdate(update).WithCondition(expression.Name("status").NotEqual(expression.Value("paid"))).Build()
	if err != nil {
		return err
	}
	_, err = s.db.UpdateItem(ctx, &dynamodb.UpdateItemInput{
		TableName: aws.String("orders"), Key: key(e.ID), UpdateExpression: built.Update(), ConditionExpression: built.Condition(),
		ExpressionAttributeNames: built.Names(), ExpressionAttributeValues: built.Values(),
	})
	return err
}

func (s *store) appliedSet(ctx context.Context, e Event) error {
	_, err := s.db.UpdateItem(ctx, &dynamodb.UpdateItemInput{
		TableName: aws.String("wallets"), Key: key(e.Account),
		UpdateExpression: aws.String("ADD #b :amount, applied :ids"), ConditionExpression: aws.String("NOT contains(applied, :id)"),
		ExpressionAttributeNames: map[string]string{"#b": "balance"},
		ExpressionAttributeValues: map[string]types.AttributeValue{
			":amount": &types.AttributeValueMemberN{Value: strconv.Itoa(e.Amount)},
			":ids":    &types.AttributeValueMemberSS{Value: []string{e.ID}},
			":id":     &types.AttributeValueMemberS{Value: e.ID},
		},
	})
	return err
}

func (s *store) batch(ctx context.Context, e Event) error {
	row, err := attributevalue.MarshalMap(item{Key: e.ID})
	if err != nil {
		return err
	}
	_, err = s.db.BatchWriteItem(ctx, &dynamodb.BatchWriteItemInput{RequestItems: map[string][]types.WriteRequest{"events": {{PutRequest: &types.PutRequest{Item: row}}}}})
	return err
}

func (s *store) doubtfulKey(ctx context.Context, e Event) error {
	row, err := attributevalue.MarshalMap(item{Key: uuid.NewString(), Event: e.ID})
	if err != nil {
		return err
	}
	_, err = s.db.PutItem(ctx, &dynamodb.PutItemInput{TableName: aws.String("ledger"), Item: row, ConditionExpression: aws.String("attribute_not_exists(event)")})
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
	mux.HandleFunc("built-condition", handle(s.builtCondition))
	mux.HandleFunc("applied-set", handle(s.appliedSet))
	mux.HandleFunc("batch", handle(s.batch))
	mux.HandleFunc("doubtful-key", handle(s.doubtfulKey))
	log.Fatal(asynq.NewServer(asynq.RedisClientOpt{Addr: os.Getenv("REDIS_ADDR")}, asynq.Config{}).Run(mux))
}
