# Amazon Web Services.
- name: AWS SDK for Go v2
  path: github.com/aws/aws-sdk-go-v2
  per_delivery: [/service/sqs/types.Message.ReceiptHandle]
  calls:
    - {symbols: [/aws.String, /aws.ToString, "/aws.Int*", "/aws.ToInt*", /aws.Bool, /aws.ToBool], does: same}
    - {symbols: [/service/sqs.Client.ReceiveMessage], does: receive, source: &sqs {name: SQS, window: 4d, unordered: true}}
    - {symbols: ["/service/sqs.Client.SendMessage*"], does: effect, effect: publish, what: SQS message, key: [MessageDeduplicationId], lifetime: 5m}
    - {symbols: ["/service/sqs.Client.DeleteMessage*", "/service/sqs.Client.ChangeMessageVisibility*"], does: harmless}
    - {symbols: ["/service/ses.Client.Send*", "/service/sesv2.Client.Send*"], does: effect, effect: notification, what: email}
- name: AWS Lambda
  path: github.com/aws/aws-lambda-go
  per_delivery: [/events.SQSMessage.ReceiptHandle, /lambdacontext.LambdaContext.AwsRequestID]
  calls:
    - {symbols: &start ["/lambda.Start*"], does: entry, if: SQSEvent, entry: consumer, source: *sqs}
    - {symbols: *start, does: entry, if: APIGatewayProxyRequest, entry: request}
    - {symbols: *start, does: entry, if: APIGatewayV2HTTPRequest, entry: request}
    - {symbols: *start, does: entry, entry: consumer, method: Invoke, source: {name: Lambda}}
