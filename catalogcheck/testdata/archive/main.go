// Archive copies SQS messages to S3 and SNS.
package main

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/rs/xid"
)

func main() {
	ctx := context.Background()
	queue, bucket, topics := sqs.New(sqs.Options{}), s3.New(s3.Options{}), sns.New(sns.Options{})
	for {
		out, err := queue.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{QueueUrl: aws.String("orders")})
		if err != nil {
			continue
		}
		for _, m := range out.Messages {
			bucket.PutObject(ctx, &s3.PutObjectInput{Key: m.MessageId})                    // want consumer call idempotent
			bucket.PutObject(ctx, &s3.PutObjectInput{Key: aws.String(xid.New().String())}) // want consumer call unguarded
			bucket.PutObject(ctx, &s3.PutObjectInput{Key: m.ReceiptHandle})                // want consumer call unguarded
			topics.Publish(ctx, &sns.PublishInput{PhoneNumber: m.Body})                    // want consumer notification unguarded unguarded
			topics.Publish(ctx, &sns.PublishInput{MessageDeduplicationId: m.MessageId})    // want consumer publish idempotent-looking
			queue.DeleteMessage(ctx, &sqs.DeleteMessageInput{ReceiptHandle: m.ReceiptHandle})
		}
	}
}
