# Amazon Web Services. A service's rows cover both SDKs: a name ends in "*" for the first one's WithContext form.
- name: Amazon SQS
  path: github.com/aws/aws-sdk-go-v2/service/sqs
  aliases: [github.com/aws/aws-sdk-go/service/sqs, github.com/aws/aws-sdk-go/service/sqs/sqsiface]
  per_delivery: [/types.Message.ReceiptHandle, Message.ReceiptHandle]
  calls:
    - {symbols: ["*.ReceiveMessage", "*.ReceiveMessageWithContext"], does: receive, source: &sqs {name: SQS, window: 4d, unordered: true}}
    - {symbols: ["*.SendMessage*"], does: effect, effect: publish, what: SQS message, key: [MessageDeduplicationId], lifetime: 5m}
    - {symbols: ["*.DeleteMessage*", "*.ChangeMessageVisibility*"], does: harmless}
- name: Amazon SNS
  path: github.com/aws/aws-sdk-go-v2/service/sns
  aliases: [github.com/aws/aws-sdk-go/service/sns, github.com/aws/aws-sdk-go/service/sns/snsiface]
  calls:
    - {symbols: ["*.Publish", "*.PublishWithContext"], if: PhoneNumber, does: effect, effect: notification, what: SMS}
    - {symbols: ["*.Publish*"], does: effect, effect: publish, what: SNS message, key: [MessageDeduplicationId], lifetime: 5m}
    - {symbols: ["*.CreateTopic*", "*.DeleteTopic*", "*.ConfirmSubscription*", "*.Unsubscribe*"], does: effect, effect: call, what: SNS setting, converges: true}
- name: Amazon SES
  path: github.com/aws/aws-sdk-go-v2/service/ses
  aliases: [github.com/aws/aws-sdk-go-v2/service/sesv2, github.com/aws/aws-sdk-go/service/ses, github.com/aws/aws-sdk-go/service/ses/sesiface,
    github.com/aws/aws-sdk-go/service/sesv2, github.com/aws/aws-sdk-go/service/sesv2/sesv2iface]
  calls:
    - {symbols: ["*.Send*"], does: effect, effect: notification, what: email}
    - {symbols: ["*.PutSuppressedDestination", "*.PutSuppressedDestinationWithContext", "*.DeleteSuppressedDestination", "*.DeleteSuppressedDestinationWithContext"],
        does: effect, effect: call, what: SES suppression, converges: true}
- name: AWS KMS
  path: github.com/aws/aws-sdk-go-v2/service/kms
  calls:
    - {symbols: [Client.CreateKey], does: effect, effect: provisioning, what: KMS key}
    - {symbols: [Client.EnableKey, Client.DisableKey, Client.ScheduleKeyDeletion, "Client.*Alias", Client.TagResource, Client.UntagResource], does: effect, effect: call, what: KMS setting, converges: true}
    - {symbols: ["Client.GenerateDataKey*", Client.GenerateRandom], does: random}
    - {symbols: [Client.Encrypt, Client.ReEncrypt, Client.Decrypt, Client.Sign, "Client.Verify*", Client.GenerateMac, Client.GetPublicKey], does: harmless}
- name: AWS Secrets Manager
  path: github.com/aws/aws-sdk-go-v2/service/secretsmanager
  calls:
    - {symbols: [Client.DeleteSecret], if: SecretId, does: effect, effect: call, what: secret delete, converges: true}
- name: Amazon Kinesis and Firehose
  path: github.com/aws/aws-sdk-go-v2/service/kinesis
  aliases: [github.com/aws/aws-sdk-go-v2/service/firehose, github.com/aws/aws-sdk-go/service/kinesis, github.com/aws/aws-sdk-go/service/kinesis/kinesisiface,
    github.com/aws/aws-sdk-go/service/firehose]
  calls:
    - {symbols: ["*.GetRecords", "*.GetRecordsWithContext"], does: receive, source: &kinesis {name: Kinesis}}
    - {symbols: ["*.PutRecord*"], does: effect, effect: publish, what: Kinesis record}
- name: Amazon EventBridge
  path: github.com/aws/aws-sdk-go-v2/service/eventbridge
  aliases: [github.com/aws/aws-sdk-go/service/eventbridge, github.com/aws/aws-sdk-go/service/eventbridge/eventbridgeiface]
  calls:
    - {symbols: ["*.PutEvents*"], does: effect, effect: publish, what: EventBridge event}
- name: Amazon S3
  path: github.com/aws/aws-sdk-go-v2/service/s3
  aliases: [github.com/aws/aws-sdk-go-v2/feature/s3/manager, github.com/aws/aws-sdk-go/service/s3, github.com/aws/aws-sdk-go/service/s3/s3iface,
    github.com/aws/aws-sdk-go/service/s3/s3manager]
  calls:
    # With a condition the write may be a guard, which no row can say.
    - {symbols: ["*.PutObject", Uploader.Upload], if: IfNoneMatch, does: unknown}
    - symbols: ["*.PutObject", "*.PutObjectWithContext", "*.CopyObject", "*.CopyObjectWithContext", Uploader.Upload, Uploader.UploadWithContext]
      does: effect
      effect: call
      what: S3 upload
      converges: true
    - {symbols: ["*.DeleteObject", "*.DeleteObjects", "*.DeleteObject*WithContext"], does: effect, effect: call, what: S3 delete, converges: true}
    - {symbols: ["*.PutObjectRequest"], does: harmless} # mostly presigned
- name: Amazon EC2
  path: github.com/aws/aws-sdk-go-v2/service/ec2
  aliases: [github.com/aws/aws-sdk-go/service/ec2]
  calls:
    - {symbols: ["*.RunInstances*", "*.CreateVolume", "*.CreateVolumeWithContext"], does: effect, effect: provisioning, what: EC2 resource, key: [ClientToken]}
    - {symbols: ["*.TerminateInstances*", "*.StopInstances*", "*.StartInstances*"], does: effect, effect: call, what: EC2 state change, converges: true}
- name: AWS SDK for Go
  path: github.com/aws/aws-sdk-go-v2
  aliases: [github.com/aws/aws-sdk-go]
  calls:
    - {symbols: [/aws.String, /aws.ToString, /aws.StringValue, "/aws.Int*", "/aws.ToInt*", /aws.Bool, /aws.ToBool, /aws.BoolValue], does: same}
    - {symbols: [/service/lambda.Client.Invoke, "/service/lambda.Lambda.Invoke*"], does: effect, effect: call, what: Lambda invocation}
# The first SDK's calls take no context, so they would not look remote. The short path puts this row after all others.
- name: AWS SDK for Go
  path: github.com/aws
  calls:
    - symbols: ["/aws-sdk-go/service/*.*.Create*", "/aws-sdk-go/service/*.*.Put*", "/aws-sdk-go/service/*.*.Update*", "/aws-sdk-go/service/*.*.Delete*",
        "/aws-sdk-go/service/*.*.Send*", "/aws-sdk-go/service/*.*.Start*", "/aws-sdk-go/service/*.*.Run*", "/aws-sdk-go/service/*.*.Admin*",
        "/aws-sdk-go/service/*.*.Execute*", "/aws-sdk-go/service/*.*.Submit*"]
      does: unknown
- name: AWS Lambda
  path: github.com/aws/aws-lambda-go
  per_delivery: [/events.SQSMessage.ReceiptHandle, /lambdacontext.LambdaContext.AwsRequestID]
  calls:
    - &lambda {symbols: ["/lambda.Start*"], does: entry, method: Invoke, if: SQSEvent, entry: consumer, source: *sqs}
    - {<<: *lambda, if: SNSEvent, source: &async {name: Lambda's event queue, window: 6h, unordered: true}}
    - {<<: *lambda, if: S3Event, source: *async}
    - {<<: *lambda, if: CloudWatchEvent, source: {name: EventBridge, window: 30h, unordered: true}}
    - {<<: *lambda, if: KinesisEvent, source: *kinesis}
    - {<<: *lambda, if: DynamoDBEvent, source: {name: a DynamoDB stream, window: 24h}}
    - {<<: *lambda, if: KafkaEvent, source: {name: Kafka}}
    - &gateway {symbols: ["/lambda.Start*"], does: entry, method: Invoke, if: APIGatewayProxyRequest, entry: request}
    - {<<: *gateway, if: APIGatewayV2HTTPRequest}
    - {<<: *gateway, if: ALBTargetGroupRequest}
    - {<<: *gateway, if: LambdaFunctionURLRequest}
    - {<<: *lambda, if: "", source: {name: Lambda}}
