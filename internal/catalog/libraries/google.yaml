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
- name: Google Cloud Tasks
  path: cloud.google.com/go/cloudtasks
  calls:
    - {symbols: [/apiv2.Client.CreateTask], does: effect, effect: publish, what: Cloud Tasks task, key: [Name], lifetime: 1h}
- name: Google Cloud KMS
  path: cloud.google.com/go/kms
  calls:
    # The caller names a key or a ring, and a second one of that name is refused.
    - &kmsKey {symbols: [/apiv1.KeyManagementClient.CreateCryptoKey], if: CryptoKeyId, does: effect, effect: call, what: KMS key, converges: true}
    - {<<: *kmsKey, symbols: [/apiv1.KeyManagementClient.CreateKeyRing], if: KeyRingId, what: KMS key ring}
    - {symbols: [/apiv1.KeyManagementClient.CreateCryptoKeyVersion], does: effect, effect: provisioning, what: KMS key version}
    - {symbols: [/apiv1.KeyManagementClient.GenerateRandomBytes], does: random}
    - {symbols: ["/apiv1.KeyManagementClient.*crypt", "/apiv1.KeyManagementClient.*Sign", /apiv1.KeyManagementClient.MacVerify, /apiv1.KeyManagementClient.GetPublicKey], does: harmless}
- name: Google Cloud IAM
  path: cloud.google.com/go/iam
  calls:
    # A token is signed and not stored.
    - {symbols: ["/credentials/apiv1.IamCredentialsClient.Generate*Token", "/credentials/apiv1.IamCredentialsClient.Sign*", "Handle*.Policy"], does: lookup}
# BigQuery drops a repeated insert id on a best-effort basis only, so that is no key.
- name: BigQuery
  path: cloud.google.com/go/bigquery
  calls:
    - {symbols: [Inserter.Put], does: effect, effect: write, what: insert into BigQuery}
    - {symbols: [Query.Run, Loader.Run, Copier.Run], does: unknown}
    - {symbols: [Dataset.Metadata, Table.Metadata], does: lookup}
# A cell is set again under the same timestamp, but gains a version under a new one. A condition may be a guard.
- name: Bigtable
  path: cloud.google.com/go/bigtable
  calls:
    - {symbols: [Table.ApplyReadModifyWrite, Mutation.AddIntToCell, Mutation.MergeBytesToCell, GetCondMutationResult], does: unknown}
    - {symbols: [Table.Apply], if: NewCondMutation, does: unknown}
    - {symbols: [Table.Apply, Table.ApplyBulk], does: effect, effect: write, what: Bigtable mutation, settles: true}
- name: Firestore
  path: cloud.google.com/go/firestore
  calls:
    - symbols: [CollectionRef.Add, DocumentRef.Create, DocumentRef.Set, DocumentRef.Update, DocumentRef.Delete, DocumentRef.Get,
        Transaction.Create, Transaction.Set, Transaction.Update, Transaction.Delete, Transaction.Get,
        WriteBatch.Create, WriteBatch.Set, WriteBatch.Update, WriteBatch.Delete, BulkWriter.Create, BulkWriter.Set, BulkWriter.Update, BulkWriter.Delete]
      does: unknown
    - {symbols: [Client.RunTransaction], does: transaction}
    - {symbols: ["..."], does: harmless}
- name: Spanner and Datastore
  path: cloud.google.com/go/spanner
  aliases: [cloud.google.com/go/datastore]
  calls:
    - {symbols: ["Client.ReadWriteTransaction*", Client.RunInTransaction], does: transaction}
    - {symbols: ["Client.BatchWrite*", "*Transaction.BufferWrite", "Transaction.Put*", "Transaction.Delete*", Transaction.Mutate], does: unknown}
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
- name: Firebase Authentication
  path: firebase.google.com/go/auth
  calls:
    # A second user with the same id, address or number is refused.
    - &firebaseUser {symbols: ["*Client.CreateUser"], if: UID, does: effect, effect: call, what: Firebase user, converges: true}
    - {<<: *firebaseUser, if: Email}
    - {<<: *firebaseUser, if: PhoneNumber}
    - {symbols: ["*Client.UpdateUser", "*Client.SetCustomUserClaims", "*Client.DeleteUser"], does: effect, effect: call, what: Firebase user update, converges: true}
    # These return a link or a token, and send nothing.
    - {symbols: ["*Client.*Link", "*Client.*LinkWithSettings", "*Client.CustomToken*", "*Client.SessionCookie"], does: lookup}
- name: go-fcm
  path: github.com/appleboy/go-fcm
  calls:
    - {symbols: ["Client.Send*DryRun"], does: harmless}
    # A message with a collapse key replaces one that is still waiting, and is meant to be sent again.
    - {symbols: ["Client.Send*"], if: CollapseKey, does: effect, effect: call, what: collapsible push message, settles: true}
    - {symbols: ["Client.Send*"], does: effect, effect: notification, what: push notification}
    - {symbols: ["Client.*ubscribeTopic"], does: effect, effect: call, what: topic subscription, converges: true}
- name: Go CDK
  path: gocloud.dev
  calls:
    - {symbols: [/pubsub.Subscription.Receive], does: receive, source: {name: the subscription}}
    - {symbols: [/pubsub.Topic.Send], does: effect, effect: publish, what: message}
    - {symbols: [/blob.Bucket.WriteAll, /blob.Bucket.Upload, /blob.Bucket.NewWriter, /blob.Bucket.Copy], does: effect, effect: call, what: blob upload, converges: true}
    - {symbols: [/blob.Bucket.Delete], does: effect, effect: call, what: blob delete, converges: true}
    - {symbols: [/pubsub..., /blob..., /gcp.DefaultCredentials], does: harmless}
