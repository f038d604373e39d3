# Event routers, event stores and buses in the process.
- name: Watermill
  path: github.com/ThreeDotsLabs/watermill
  calls:
    - {symbols: [/message.Router.AddHandler], does: entry, entry: consumer, topic: 1, publishes: true, source: &watermill {name: Watermill}}
    - {symbols: [/message.Router.AddConsumerHandler, /message.Router.AddNoPublisherHandler], does: entry, entry: consumer, topic: 1, source: *watermill}
    - {symbols: [/message.Router.AddMiddleware, /message.Handler.AddMiddleware], does: middleware}
    - {symbols: [/message.Subscriber.Subscribe, "/*/*.*.Subscribe"], does: receive, source: *watermill}
    - {symbols: [/components/cqrs.NewEventHandler], does: entry, entry: event, topic: 1, source: *watermill}
    - {symbols: [/components/cqrs.NewGroupEventHandler], does: entry, entry: event, source: *watermill}
    - {symbols: [/components/cqrs.NewCommandHandler, "/components/requestreply.NewCommandHandler*"], does: entry, entry: consumer, topic: 1, source: *watermill}
    - {symbols: ["/components/cqrs.*Processor.AddHandlersToRouter"], does: harmless}
    - {symbols: ["/components/cqrs.*Processor.AddHandler*"], does: entry, entry: event, method: Handle, source: *watermill}
    - symbols: [/message.Publisher.Publish, "/*/*.*.Publish", "/components/cqrs.CommandBus.Send*", "/components/requestreply.SendWith*"]
      does: effect
      effect: publish
      what: message
    - {symbols: [/message.NewMessage, /message.NewMessageWithContext], does: build, fields: [UUID, Payload]}
    - {symbols: [NewUUID, NewShortUUID, NewULID], does: random}
    - {symbols: ["..."], does: harmless}
# A publisher that is made from a transaction, as watermill-sql's can be, writes to an outbox.
- name: Watermill's Pub/Subs
  path: github.com/ThreeDotsLabs
  calls:
    - {symbols: ["/*/*/*.*Publisher*.Publish"], does: effect, effect: publish, what: message}
    - {symbols: ["/*/*/*.*Subscriber*.Subscribe"], does: receive, source: *watermill}
    - {symbols: ["/watermill-sql/pkg/sql.*.ExecContext", "/watermill-sql/pkg/sql.*.Query*Context"], does: sql}
    - {symbols: ["/watermill-*/pkg/*.*", "/watermill-*/pkg/*.*.*"], does: harmless}
- name: EventStoreDB and KurrentDB
  path: github.com/kurrent-io/KurrentDB-Client-Go/kurrentdb
  aliases: [github.com/EventStore/EventStore-Client-Go/esdb]
  per_delivery: [EventAppeared.RetryCount]
  calls:
    - {symbols: [Subscription.Recv, PersistentSubscription.Recv], does: receive, entry: event, source: {name: the event store, unbounded: true}}
    # An expected revision may make an append a guard, which no row can say.
    - {symbols: ["Client.Append*", Client.MultiStreamAppend], does: unknown}
    - {symbols: [Client.DeleteStream, Client.TombstoneStream, Client.SetStreamMetadata], does: effect, effect: call, what: change of a stream, converges: true}
    - {symbols: ["..."], does: harmless}
- name: Go-MediatR
  path: github.com/mehdihadeli/go-mediatr
  calls:
    - {symbols: ["Register*", Send, Publish], does: model, reader: mediator}
- name: message-bus
  path: github.com/vardius/message-bus
  calls:
    - {symbols: [MessageBus.Subscribe], does: entry, entry: event, source: &bus {name: the event bus}}
    - {symbols: ["..."], does: harmless}
- name: EventBus
  path: github.com/asaskevich/EventBus
  calls:
    - {symbols: ["*Bus*.Subscribe*"], does: entry, entry: event, source: *bus}
    - {symbols: ["..."], does: harmless}
