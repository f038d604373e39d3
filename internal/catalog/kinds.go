package catalog

// EntryKind is what can be delivered twice.
type EntryKind string

const (
	Consumer EntryKind = "consumer"
	Event    EntryKind = "event"
	Job      EntryKind = "job"
	Webhook  EntryKind = "webhook"
	Cron     EntryKind = "cron"
	Retry    EntryKind = "retry"
	Backfill EntryKind = "backfill"
	Request  EntryKind = "request"
)

// EntryKinds lists every kind of entry.
var EntryKinds = []EntryKind{Consumer, Event, Job, Webhook, Cron, Retry, Backfill, Request}

// EffectKind is what a write path does to the world.
type EffectKind string

const (
	Payment      EffectKind = "payment"
	Notification EffectKind = "notification"
	Provisioning EffectKind = "provisioning"
	Call         EffectKind = "call"
	Publish      EffectKind = "publish"
	Write        EffectKind = "write"
	Derived      EffectKind = "derived"
	// Unfollowed is a call or statement whose effect could not be worked out.
	Unfollowed EffectKind = "unknown"
)

// EffectKinds lists the kinds that code can be declared to have, gravest first.
var EffectKinds = []EffectKind{Payment, Notification, Provisioning, Call, Publish, Write, Derived}

// Irreversible reports whether the effect cannot be taken back once it has happened twice.
func (k EffectKind) Irreversible() bool {
	return k == Payment || k == Notification || k == Provisioning
}
