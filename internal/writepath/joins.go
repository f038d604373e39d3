package writepath

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
)

// joins settles what only shows when all paths are seen together.
type joins struct {
	opts    *Options
	drafts  []*draft
	byStore map[machine.Store][]*draft
	folders *folders
}

func join(drafts []*draft, opts *Options, folders *folders) {
	j := &joins{opts: opts, drafts: drafts, byStore: map[machine.Store][]*draft{}, folders: folders}
	for _, d := range drafts {
		if d.store.Name != "" {
			j.byStore[d.store] = append(j.byStore[d.store], d)
		}
	}
	j.limitAttempts()
	j.shareKeys()
	j.followKeys()
	keepNearest(drafts)
	for _, d := range drafts {
		opts.configure(&d.Entry)
		for _, p := range d.protections {
			j.prune(d, p)
			j.sweep(d, p)
			j.excuse(d, p)
		}
		d.settle()
		j.doubtWindow(d)
	}
	for _, d := range drafts {
		j.mix(d)
		j.overwrite(d)
		j.redrive(d)
		j.replay(d)
	}
	j.foldLiveTargets()
	for _, d := range drafts {
		if d.presumed {
			d.Faults = slices.DeleteFunc(d.Faults, func(f Fault) bool { return f.Cause != OnlyFlag && f.Cause != OnlyAge && f.Cause != RetriedBlindly })
		}
	}
}

// related reports whether two paths belong to one service, and so mean the same table by one name.
func (j *joins) related(a, b *draft) bool {
	uses := func(a, b *draft) bool {
		return a.root.Package.Sees()[b.funcs[len(b.funcs)-1].Package] && (a.root.Package.Name != "main" || b.root.Package.Name != "main")
	}
	return a.root.Package == b.root.Package || uses(a, b) || uses(b, a) || j.folders.shared(a.root.Package, b.root.Package)
}

func (j *joins) others(d *draft, store machine.Store, wanted func(*draft) bool) *draft {
	for _, other := range j.byStore[store] {
		if other != d && wanted(other) && j.related(d, other) {
			return other
		}
	}
	return nil
}

// limitAttempts narrows a job's window where every place that enqueues it sets a limit.
func (j *joins) limitAttempts() {
	enqueued := map[string][]*draft{}
	for _, d := range j.drafts {
		if d.task != "" {
			enqueued[d.task] = append(enqueued[d.task], d)
		}
	}
	for _, d := range j.drafts {
		from := slices.DeleteFunc(slices.Clone(enqueued[d.Entry.Label]), func(other *draft) bool { return !j.related(d, other) })
		if d.Entry.Kind == catalog.Job && d.sender != nil && len(from) > 0 && !slices.ContainsFunc(from, func(other *draft) bool { return other.attempts == 0 }) {
			most := slices.MaxFunc(from, func(a, b *draft) int { return int(a.attempts - b.attempts) })
			d.Entry.Window = Window{FromCode, spread(d.sender, most.attempts-1, nil), most.Effect.Pos}
			if slices.ContainsFunc(from, func(other *draft) bool { return other.attempts < 0 }) {
				d.Entry.Window = Window{Basis: NotKnown}
			}
		}
	}
}

// doubtWindow drops a finding against a queue's default window, where a large service limits attempts somewhere out of sight.
func (j *joins) doubtWindow(d *draft) {
	if !d.sizeable || d.Entry.Kind != catalog.Job || d.Entry.Window.Basis != Documented || d.sender == nil || !slices.ContainsFunc(d.Faults, expires) {
		return
	}
	for symbol := range j.folders.prog.Symbols() {
		if slices.Contains(d.sender.Attempts, symbol.Name) {
			d.Faults = slices.DeleteFunc(d.Faults, expires)
		}
	}
}

func expires(f Fault) bool { return f.Cause == Expires }

// shareKeys finds handlers of one message that claim one key for different effects.
func (j *joins) shareKeys() {
	byTopic := map[string][]*draft{}
	for _, d := range j.drafts {
		if d.topic != "" && d.Entry.Kind != catalog.Job && d.Entry.Kind != catalog.Backfill && len(d.protections) > 0 && !d.hidden {
			for _, other := range byTopic[d.topic] {
				sameEvent := d.occasion == other.occasion || d.occasion == "" || other.occasion == ""
				if other.Entry.Pos != d.Entry.Pos && other.Effect.Pos != d.Effect.Pos && sameEvent && other.root == d.root {
					shareKeys(other, d, func(p *protection) bool { return p.deliberate && (p.inserts || p.provider) })
				}
			}
			byTopic[d.topic] = append(byTopic[d.topic], d)
		}
	}
}

// followKeys blames a publisher for a fresh or empty field that a consumer in the program uses as its key.
func (j *joins) followKeys() {
	used := map[string]bool{}
	for _, d := range j.drafts {
		for _, field := range d.keyFields {
			used[field] = true
		}
	}
	for _, d := range j.drafts {
		var fields []string
		for field := range d.published {
			if used[field] {
				fields = append(fields, field)
			}
		}
		if len(fields) > 0 && len(d.protections) == 0 && !d.redrives {
			d.protections = []*protection{d.published[slices.Min(fields)]}
		}
	}
}

// prune shortens a guard's lifetime to the age at which some job deletes its rows.
func (j *joins) prune(d *draft, p *protection) {
	if p.converges && d.ordersWork && j.others(d, d.store, func(other *draft) bool { return other.pruneAge != 0 }) != nil {
		p.Lifetime = Fact{Standing: NotShown, Text: "a job deletes old rows, after which a late delivery orders the work again"}
	}
	if p.provider || p.converges || p.store.Kind >= machine.KeyValue {
		return
	}
	for _, other := range j.byStore[p.store] {
		if other.pruneAge != 0 && p.inserts && (!p.expires || other.pruneAge < p.ttl) && j.related(d, other) {
			p.ttl, p.expires, p.expiry, p.pruner = max(other.pruneAge, 0), true, other.blame[0].Pos, other.blame[0]
		}
	}
}

// sweep looks for a job that takes up the rows which a crash has left unconfirmed.
func (j *joins) sweep(d *draft, p *protection) {
	if p.pending == "" {
		return
	}
	sweeper := j.others(d, p.store, func(other *draft) bool { return other.sweeps == p.pending && !sameRoute(d, other) })
	if sweeper == nil {
		return
	}
	p.faults = slices.DeleteFunc(p.faults, func(f Fault) bool { return f.Cause == MarkedBefore })
	evidence := []Note{{p.Pos, "the request is recorded here"}, {sweeper.blame[0].Pos, "unconfirmed rows are taken up here"}}
	if !slices.Contains(p.due, sweeper.sweepsTo) {
		p.Atomic, p.crash = shown("a ledger records the request first, and a job settles or parks the rows left unconfirmed", evidence...), nil
		return
	}
	p.Atomic = Fact{Refuted, "a row whose outcome is unknown is put back and run again", evidence}
	p.crash = &CrashWindow{d.Effect.Pos, sweeper.blame[0].Pos, Repeats}
	if d.Effect.Kind != catalog.Publish && !p.relays {
		p.fault(RerunRequested, d.Effect.Pos).At = sweeper.blame[0]
	}
}

// sameRoute reports whether another path is a later step of the same delivery, and no sweep.
func sameRoute(a, b *draft) bool { return compareEntries(a.Entry, b.Entry) == 0 && b.marks }

func (j *joins) mix(d *draft) {
	projection := d.mixedWith
	if projection == nil || d.incidental {
		return
	}
	replayed := d.Entry.Kind == catalog.Consumer || d.Entry.Kind == catalog.Event
	if d.Entry.Kind == catalog.Webhook || d.Entry.Kind == catalog.Job {
		replayed = j.others(d, projection.store, func(other *draft) bool {
			return other.Entry.Kind == catalog.Backfill && other.Effect.Pos == projection.Effect.Pos && slices.ContainsFunc(other.funcs, func(fn *program.Func) bool {
				return slices.Contains(d.funcs, fn)
			})
		}) != nil
	}
	if replayed {
		// The line to change is where the route to the effect leaves the one to the projection.
		at := 0
		for at < len(d.Route)-1 && at < len(projection.Route) && d.Route[at] == projection.Route[at] {
			at++
		}
		d.Faults = append(d.Faults, Fault{Cause: MixedWith, At: d.Route[at], Subject: projection.Effect.What, Other: projection.blame[0].Pos})
	}
}

func (j *joins) redrive(d *draft) {
	if !d.redrives || d.incidental {
		return
	}
	if d.newID != nil {
		d.Faults = slices.DeleteFunc(d.Faults, func(f Fault) bool { return f.Cause == FreshKey })
		d.Faults = append(d.Faults, *d.newID)
	}
	inbox := d.deletes && slices.ContainsFunc(j.drafts, func(other *draft) bool {
		return other.Entry.Pos != d.Entry.Pos && !other.Effect.Converges && j.related(d, other) &&
			slices.ContainsFunc(other.protections, func(p *protection) bool { return p.store == d.store && p.deliberate && p.inserts })
	})
	if inbox || d.deletes && d.store.Kind == machine.Table && (catalog.Phrases{"inbox*", "processed", "dedup*"}).In(d.store.Name) {
		d.Faults = append(d.Faults, Fault{Cause: MarkerDeleted, At: d.blame[0], Subject: d.store.Name})
	}
}

func (j *joins) replay(d *draft) {
	var manifest Manifest
	for _, m := range j.opts.Manifests {
		if names(m.Runner, d.runner) || names(m.Runner, d.root.Package.Path) {
			manifest = m
		}
	}
	if d.Entry.Kind != catalog.Backfill || !d.replays && manifest.Runner == "" {
		return
	}
	// The line to change is the runner's last own call.
	at := d.Route[0]
	for _, step := range d.Route {
		if step.Package != at.Package {
			break
		}
		at = step
	}
	allowed := slices.ContainsFunc(d.funcs, func(fn *program.Func) bool {
		plain := strings.NewReplacer("(*", "", ")", "").Replace(fn.String())
		return slices.ContainsFunc(manifest.Allow, func(consumer string) bool { return names(consumer, plain) || names(consumer, fn.Symbol) })
	})
	if d.Effect.Kind.Irreversible() && !allowed {
		d.Faults = append(d.Faults, Fault{Cause: NotAllowed, At: at, Subject: d.Entry.Name})
	}
	if !d.projects || strings.Contains(d.Effect.What, "*") || d.store.Kind >= machine.KeyValue || d.store.Name == "" {
		return
	}
	live := j.others(d, d.store, func(other *draft) bool {
		return other.projects && other.Entry.Kind != catalog.Backfill && other.Entry.Kind != catalog.Retry && other.Entry.Kind != catalog.Request
	})
	// A write that a sound guard skips for the events that it has seen rebuilds nothing.
	skipped := d.Verdict == Idempotent && d.Effect.Increment
	if live != nil && !skipped && (!d.Effect.Increment || !allowed) || manifest.Live == d.store.Name {
		d.Faults = append(d.Faults, Fault{Cause: LiveTarget, At: at, Subject: d.store.Name})
	}
}

// foldLiveTargets gives one runner's writes to one live projection a single place: the first.
func (j *joins) foldLiveTargets() {
	first := map[[2]string]Step{}
	var faults []*Fault
	var keys [][2]string
	for _, d := range j.drafts {
		for i := range d.Faults {
			if fault := &d.Faults[i]; fault.Cause == LiveTarget {
				key := [2]string{d.runner, fault.Subject}
				if at, known := first[key]; !known || fault.At.Pos.Compare(at.Pos) < 0 {
					first[key] = fault.At
				}
				faults, keys = append(faults, fault), append(keys, key)
			}
		}
	}
	for i, fault := range faults {
		fault.At = first[keys[i]]
	}
}

// names reports whether a name from the configuration is a whole run of a symbol's parts.
func names(name, symbol string) bool {
	separate := strings.NewReplacer("(*", "", ")", "", "/", ".")
	return name != "" && strings.Contains("."+separate.Replace(symbol)+".", "."+separate.Replace(name)+".")
}
