package rule

import (
	"slices"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
)

// Wording says what is wrong and what to do about it. It returns "" for a fault that is another rule's.
type Wording func(*writepath.Path, writepath.Fault) (problem, remedy string)

// New returns the rule that reports the faults which its wording has words for.
// One cause gives one finding, which speaks of the gravest path that it spoils.
func New(name, doc string, wording Wording) *Rule {
	return &Rule{Name: name, Doc: doc, Check: func(a *writepath.Analysis) []Finding {
		paths := slices.Clone(a.Paths)
		slices.SortStableFunc(paths, func(a, b *writepath.Path) int { return gravity(a) - gravity(b) })
		var findings []Finding
		index := map[source.Position]int{}
		for _, path := range paths {
			for _, fault := range path.Faults {
				problem, remedy := wording(path, fault)
				if problem == "" {
					continue
				}
				at, known := index[fault.At.Pos]
				if !known {
					at, index[fault.At.Pos] = len(findings), len(findings)
					findings = append(findings, Finding{
						Rule: name, Pos: fault.At.Pos, Func: fault.At.Func, Package: fault.At.Package,
						Message: problem + "; " + remedy, Remedy: remedy, Fix: fault.Fix,
					})
				}
				if !slices.Contains(findings[at].Paths, path) {
					findings[at].Paths = append(findings[at].Paths, path)
				}
				if known && fault.Fix == nil {
					findings[at].Fix = nil
				}
			}
		}
		slices.SortFunc(findings, func(a, b Finding) int { return a.Pos.Compare(b.Pos) })
		return findings
	}}
}

func gravity(p *writepath.Path) int {
	if p.Effect.Increment {
		return 2*slices.Index(catalog.EffectKinds, catalog.Payment) + 1 // it is often money too
	}
	return 2 * slices.Index(catalog.EffectKinds, p.Effect.Kind)
}

// Delivery names a second delivery to an entry: "a redelivered Kafka message".
func Delivery(e writepath.Entry) string {
	named := ""
	if e.Source != "" && e.Source[0] != 't' && e.Source[0] != 'a' || e.Source == "asynq" {
		named = e.Source + " "
	}
	switch e.Kind {
	case catalog.Consumer:
		return "a redelivered " + named + "message"
	case catalog.Event:
		return "a replayed event"
	case catalog.Job:
		return "a retried " + named + "job"
	case catalog.Webhook:
		return "a retried " + named + "webhook"
	case catalog.Cron:
		return "the next run"
	case catalog.Retry:
		return "the next attempt"
	case catalog.Backfill:
		return "a second run"
	}
	return "a retried request"
}

// Guard says how an effect of this kind is made safe.
func Guard(e writepath.Effect) string {
	switch e.Kind {
	case catalog.Write, catalog.Derived:
		return "claim the event's id in the same transaction"
	case catalog.Notification:
		return "record it in an effect ledger under the event's id"
	case catalog.Publish:
		return "write it to an outbox in the guard's transaction"
	}
	return "pass the provider an idempotency key made from the event, or keep an effect ledger"
}
