# Google Cloud, Firebase and the Go CDK.
- name: Google Cloud Pub/Sub
  path: cloud.google.com/go
  per_delivery: [/internal/pubsub.Message.DeliveryAttempt]
  calls:
    - {symbols: [/pubsub.Subscription.Receive, /pubsub.Subscriber.Receive], does: entry, entry: consumer, source: {name: Pub/Sub, window: 7d, unordered: true}}
    - {symbols: [/pubsub.Topic.Publish, /pubsub.Publisher.Publish], does: effect, effect: publish, what: Pub/Sub message}
    - {symbols: ["/pubsub.*", "/pubsub.*.*", /internal/pubsub...], does: harmless}
- name: Google Cloud Storage
  path: cloud.google.com/go/storage
  calls:
    - {symbols: [ObjectHandle.NewWriter], does: effect, effect: call, what: Cloud Storage upload, converges: true}
    - {symbols: [ObjectHandle.Delete], does: effect, effect: call, what: Cloud Storage delete, converges: true}
    - {symbols: ["*Handle.Attrs"], does: lookup}
    - {symbols: [BucketHandle.SignedURL], does: harmless}
- name: Google Cloud Functions
  path: github.com/GoogleCloudPlatform/functions-framework-go
  calls:
    - {symbols: [/functions.CloudEvent, "/funcframework.Register*EventFunction*"], does: entry, entry: consumer, source: {name: Eventarc, unordered: true}}
    - {symbols: ["..."], does: harmless}
- name: Firebase Cloud Messaging
  path: firebase.google.com/go
  calls:
    - {symbols: ["/messaging.*.Send*DryRun", App.Messaging], does: harmless}
    - {symbols: ["/messaging.*.Send*"], does: effect, effect: notification, what: push notification}
    - {symbols: ["/messaging.*.*ubscribe*Topic"], does: effect, effect: call, what: topic subscription, converges: true}
- name: Go CDK
  path: gocloud.dev
  calls:
    - {symbols: [/pubsub.Subscription.Receive], does: receive, source: {name: the subscription}}
    - {symbols: [/pubsub.Topic.Send], does: effect, effect: publish, what: message}
    - {symbols: [/blob.Bucket.WriteAll, /blob.Bucket.Upload, /blob.Bucket.NewWriter, /blob.Bucket.Copy], does: effect, effect: call, what: blob upload, converges: true}
    - {symbols: [/blob.Bucket.Delete], does: effect, effect: call, what: blob delete, converges: true}
    - {symbols: [/pubsub..., /blob...], does: harmless}
