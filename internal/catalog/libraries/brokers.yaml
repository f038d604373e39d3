# Message brokers: where deliveries come in, and what a publish deduplicates on.
- name: kafka-go
  path: github.com/segmentio/kafka-go
  per_delivery: [Message.HighWaterMark]
  calls:
    - {symbols: [Reader.FetchMessage, Reader.ReadMessage, Conn.ReadMessage, Batch.ReadMessage], does: receive, source: &kafka {name: Kafka}}
    - {symbols: [Writer.WriteMessages, "Conn.Write*Messages*", Client.Produce], does: effect, effect: publish, what: Kafka message}
    - {symbols: ["..."], does: harmless}
- name: sarama
  path: github.com/IBM/sarama
  aliases: [github.com/Shopify/sarama]
  calls:
    - {symbols: [ConsumerGroup.Consume], does: entry, entry: consumer, method: ConsumeClaim, source: *kafka}
    - {symbols: [ConsumerGroupClaim.Messages, PartitionConsumer.Messages], does: receive, source: *kafka}
    - {symbols: ["SyncProducer*.SendMessage*", AsyncProducer.Input], does: effect, effect: publish, what: Kafka message}
    - {symbols: ["..."], does: harmless}
- name: franz-go
  path: github.com/twmb/franz-go/pkg/kgo
  calls:
    - {symbols: ["Client.Poll*", "GroupTransactSession.Poll*"], does: receive, source: *kafka}
    - {symbols: [Client.Produce, Client.ProduceSync, Client.TryProduce, "GroupTransactSession.*Produce*"], does: effect, effect: publish, what: Kafka message}
    - {symbols: [Record.DeliveryCount], does: attempt}
    - {symbols: ["..."], does: harmless}
- name: NATS
  path: github.com/nats-io/nats.go
  per_delivery: [SequencePair.Consumer, MsgMetadata.NumDelivered, MsgMetadata.NumPending, /jetstream.SequencePair.Consumer, /jetstream.MsgMetadata.NumDelivered, /jetstream.MsgMetadata.NumPending]
  errors:
    duplicate: [ErrKeyExists, /jetstream.ErrKeyExists]
    missing: [ErrKeyNotFound, /jetstream.ErrKeyNotFound]
  calls:
    - {symbols: ["*Conn.Subscribe", "*Conn.QueueSubscribe"], does: entry, entry: consumer, source: {name: NATS}}
    - {symbols: ["Conn.Chan*Subscribe", Conn.QueueSubscribeSyncWithChan], does: receive, source: {name: NATS}}
    - symbols: ["JetStream*.Subscribe", "JetStream*.QueueSubscribe", /jetstream.Consumer.Consume, /jetstream.PushConsumer.Consume]
      does: entry
      entry: consumer
      source: &jetstream {name: JetStream, unbounded: true, attempts: [MaxDeliver], gaps: [BackOff, AckWait], gap: 30s, retention: [MaxAge]}
    - symbols: ["JetStream*.Chan*Subscribe", "Subscription.NextMsg*", Subscription.Fetch, Subscription.FetchBatch, "/jetstream.Consumer.Fetch*", /jetstream.Consumer.Next, /jetstream.MessagesContext.Next]
      does: receive
      source: *jetstream
    - {symbols: [/jetstream.Stream.GetMsg], does: lookup}
    - {symbols: ["*Conn.Publish*", "*Conn.Request*"], does: effect, effect: publish, what: NATS message}
    - symbols: ["JetStream*.Publish", "JetStream*.PublishMsg", "JetStream*.PublishAsync", "JetStream*.PublishMsgAsync",
        "/jetstream.*.Publish", "/jetstream.*.PublishMsg", "/jetstream.*.PublishAsync", "/jetstream.*.PublishMsgAsync"]
      does: effect
      effect: publish
      what: JetStream message
      key: [MsgId, WithMsgID, Nats-Msg-Id]
      lifetime: 2m
    - {symbols: [KeyValue.Create, /jetstream.KeyValue.Create], does: claim, fails: true, what: &bucket a JetStream bucket, keeps: [KeyTTL, TTL]}
    - {symbols: [KeyValue.Get, /jetstream.KeyValue.Get], does: get, fails: true, what: *bucket}
    - {symbols: ["KeyValue.Put*", KeyValue.Update, "/jetstream.KeyValue.Put*", /jetstream.KeyValue.Update], does: put, what: *bucket, keeps: [TTL]}
    - {symbols: [KeyValue.Delete, KeyValue.Purge, /jetstream.KeyValue.Delete, /jetstream.KeyValue.Purge], does: remove, what: *bucket}
    - {symbols: ["ObjectStore.Put*", "/jetstream.ObjectStore.Put*"], does: unknown}
    - {symbols: [NewMsg], does: build, fields: [Subject]}
    - {symbols: ["..."], does: harmless}
- name: AMQP
  path: github.com/rabbitmq/amqp091-go
  aliases: [github.com/streadway/amqp]
  per_delivery: [Delivery.DeliveryTag, Delivery.ConsumerTag, Delivery.MessageCount]
  calls:
    - {symbols: ["Channel.Consume*", Channel.Get], does: receive, source: {name: RabbitMQ}}
    - {symbols: ["Channel.Publish*"], does: effect, effect: publish, what: AMQP message}
    - {symbols: ["..."], does: harmless}
- name: confluent-kafka-go
  path: github.com/confluentinc/confluent-kafka-go/kafka
  aliases: [gopkg.in/confluentinc/confluent-kafka-go.v1/kafka]
  calls:
    - {symbols: [Consumer.ReadMessage, Consumer.Poll, Consumer.Events], does: receive, source: *kafka}
    - {symbols: [Producer.Produce, Producer.ProduceChannel], does: effect, effect: publish, what: Kafka message}
    - {symbols: ["..."], does: harmless}
- name: NSQ
  path: github.com/nsqio/go-nsq
  per_delivery: [Message.Attempts]
  calls:
    - {symbols: [Consumer.AddHandler, Consumer.AddConcurrentHandlers], does: entry, entry: consumer, method: HandleMessage, source: {name: NSQ, unordered: true}}
    - {symbols: ["Producer.*Publish*"], does: effect, effect: publish, what: NSQ message}
    - {symbols: ["..."], does: harmless}
- name: Pulsar
  path: github.com/apache/pulsar-client-go/pulsar
  calls:
    - {symbols: [Consumer.Receive, Consumer.Chan, Reader.Next], does: receive, source: {name: Pulsar}}
    - {symbols: [Producer.Send, Producer.SendAsync], does: effect, effect: publish, what: Pulsar message}
    - {symbols: [Message.RedeliveryCount], does: attempt}
    - {symbols: ["..."], does: harmless}
# Service Bus drops a repeated MessageID only where the queue is set up to, so that is no key.
- name: Azure Service Bus
  path: github.com/Azure/azure-sdk-for-go/sdk/messaging/azservicebus
  per_delivery: [ReceivedMessage.DeliveryCount, ReceivedMessage.LockToken, ReceivedMessage.LockedUntil]
  calls:
    - {symbols: ["*Receiver.ReceiveMessages", "*Receiver.ReceiveDeferredMessages"], does: receive, source: {name: Service Bus, unordered: true}}
    - {symbols: ["Sender.Send*", "Sender.Schedule*"], does: effect, effect: publish, what: Service Bus message}
    - {symbols: ["..."], does: harmless}
- name: Paho MQTT
  path: github.com/eclipse/paho.mqtt.golang
  calls:
    - {symbols: ["Client.Subscribe*", Client.AddRoute], does: entry, entry: consumer, source: {name: MQTT}}
    - {symbols: [Client.Publish], does: effect, effect: publish, what: MQTT message}
    - {symbols: ["..."], does: harmless}
- name: go-queue
  path: github.com/zeromicro/go-queue
  calls:
    - {symbols: [/kq.MustNewQueue, /kq.NewQueue], does: entry, entry: consumer, method: Consume, source: *kafka}
    - {symbols: [/kq.WithHandle], does: same}
    - {symbols: ["/kq.Pusher.*Push*"], does: effect, effect: publish, what: Kafka message}
- name: Paho MQTT 5
  path: github.com/eclipse/paho.golang
  calls:
    - {symbols: ["/*paho.*.AddOnPublishReceived", "/paho.*Router.RegisterHandler"], does: entry, entry: consumer, source: {name: MQTT}}
    - {symbols: ["/paho.Client.Publish*", "/autopaho.ConnectionManager.Publish*"], does: effect, effect: publish, what: MQTT message}
- name: RocketMQ
  path: github.com/apache/rocketmq-client-go
  per_delivery: [/primitive.MessageExt.ReconsumeTimes]
  calls:
    - {symbols: [PushConsumer.Subscribe], does: entry, entry: consumer, source: {name: RocketMQ, unordered: true}}
    - {symbols: ["*Producer.Send*", "Producer.Request*"], does: effect, effect: publish, what: RocketMQ message}
    - {symbols: ["..."], does: harmless}
- name: CloudEvents
  path: github.com/cloudevents/sdk-go
  calls:
    - {symbols: [/client.Client.StartReceiver, /client.NewHTTPReceiveHandler], does: entry, entry: consumer, source: {name: the sender of CloudEvents, unordered: true}}
    - {symbols: [/client.Client.Send, /client.Client.Request], does: effect, effect: publish, what: CloudEvent}
