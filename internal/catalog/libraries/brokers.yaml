# Message brokers: where deliveries come in, and what a publish deduplicates on.
- name: kafka-go
  path: github.com/segmentio/kafka-go
  per_delivery: [Message.HighWaterMark]
  calls:
    - {symbols: [Reader.FetchMessage, Reader.ReadMessage, Conn.ReadMessage, Batch.ReadMessage], does: receive, source: &kafka {name: Kafka}}
    - {symbols: [Writer.WriteMessages, Conn.WriteMessages], does: effect, effect: publish, what: Kafka message}
    - {symbols: ["..."], does: harmless}
- name: sarama
  path: github.com/IBM/sarama
  aliases: [github.com/Shopify/sarama]
  calls:
    - {symbols: [ConsumerGroup.Consume], does: entry, entry: consumer, method: ConsumeClaim, source: *kafka}
    - {symbols: [ConsumerGroupClaim.Messages, PartitionConsumer.Messages], does: receive, source: *kafka}
    - {symbols: [SyncProducer.SendMessage, SyncProducer.SendMessages, AsyncProducer.Input], does: effect, effect: publish, what: Kafka message}
    - {symbols: ["..."], does: harmless}
- name: franz-go
  path: github.com/twmb/franz-go/pkg/kgo
  calls:
    - {symbols: [Client.PollFetches, Client.PollRecords], does: receive, source: *kafka}
    - {symbols: [Client.Produce, Client.ProduceSync, Client.TryProduce], does: effect, effect: publish, what: Kafka message}
    - {symbols: [Record.DeliveryCount], does: attempt}
    - {symbols: ["..."], does: harmless}
- name: NATS
  path: github.com/nats-io/nats.go
  per_delivery: [SequencePair.Consumer, MsgMetadata.NumDelivered, MsgMetadata.NumPending, /jetstream.SequencePair.Consumer, /jetstream.MsgMetadata.NumDelivered, /jetstream.MsgMetadata.NumPending]
  errors:
    duplicate: [ErrKeyExists, /jetstream.ErrKeyExists]
    missing: [ErrKeyNotFound, /jetstream.ErrKeyNotFound]
  calls:
    - {symbols: [Conn.Subscribe, Conn.QueueSubscribe], does: entry, entry: consumer, source: {name: NATS}}
    - symbols: ["JetStream*.Subscribe", "JetStream*.QueueSubscribe", /jetstream.Consumer.Consume, /jetstream.PushConsumer.Consume]
      does: entry
      entry: consumer
      source: &jetstream {name: JetStream, unbounded: true, attempts: [MaxDeliver], gaps: [BackOff, AckWait], gap: 30s, retention: [MaxAge]}
    - symbols: ["Subscription.NextMsg*", Subscription.Fetch, Subscription.FetchBatch, "/jetstream.Consumer.Fetch*", /jetstream.Consumer.Next, /jetstream.MessagesContext.Next]
      does: receive
      source: *jetstream
    - {symbols: [/jetstream.Stream.GetMsg], does: lookup}
    - {symbols: [Conn.Publish, Conn.PublishMsg, Conn.PublishRequest, "Conn.Request*"], does: effect, effect: publish, what: NATS message}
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
- name: Watermill
  path: github.com/ThreeDotsLabs/watermill
  calls:
    - {symbols: [/message.Router.AddHandler], does: entry, entry: consumer, topic: 1, publishes: true, source: &watermill {name: Watermill}}
    - {symbols: [/message.Router.AddConsumerHandler, /message.Router.AddNoPublisherHandler], does: entry, entry: consumer, topic: 1, source: *watermill}
    - {symbols: [/message.Router.AddMiddleware, /message.Handler.AddMiddleware], does: middleware}
    - {symbols: [/message.Subscriber.Subscribe], does: receive, source: *watermill}
    - {symbols: [/components/cqrs.NewEventHandler, /components/cqrs.NewGroupEventHandler], does: entry, entry: event, topic: 1, source: *watermill}
    - {symbols: [/components/cqrs.NewCommandHandler], does: entry, entry: consumer, topic: 1, source: *watermill}
    - {symbols: ["/components/cqrs.*Processor.AddHandler*"], does: entry, entry: event, method: Handle, source: *watermill}
    - {symbols: [/message.Publisher.Publish, /components/cqrs.EventBus.Publish, "/components/cqrs.CommandBus.Send*"], does: effect, effect: publish, what: message}
    - {symbols: [/message.NewMessage, /message.NewMessageWithContext], does: build, fields: [UUID, Payload]}
    - {symbols: [NewUUID, NewShortUUID, NewULID], does: random}
    - {symbols: ["..."], does: harmless}
