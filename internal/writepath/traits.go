package writepath

import (
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// traits is what the joins over all paths need to know of one.
type traits struct {
	store machine.Store
	// projects is set on a write of state that is built from the event.
	projects bool
	// marks is set on a write that guards another effect, and logs on one that only records what happened.
	marks, logs bool
	// bookkeeping is set on an increment that counts the work, and not the business.
	bookkeeping bool
	// ordersWork is set on an insert that is skipped where its row, a job or a delivery to make, is there already.
	ordersWork bool
	// own is set on a write that is nothing but a guard's, and schemaKnown where its table's keys were found.
	own, schemaKnown bool
	// mixedWith is a projection that the same delivery writes.
	mixedWith *draft
	// topic names what is delivered, and occasion the kind of event that takes the route.
	topic, occasion string
	// assignments are the columns that a write on an unordered source sets with no check.
	assignments []assignment
	// pruneAge is the age at which a delete takes rows; it is negative where that is not known.
	pruneAge time.Duration
	// deletes is set on a delete of chosen rows, and sweeps on a write that takes up rows left at that status.
	deletes bool
	sweeps  string
	// agedBy are the columns by whose age an update chooses its rows.
	agedBy []string
	// sweepsTo is the status that it gives them.
	sweepsTo string
	// runner is the function that makes the entry a backfill; replays and redrives say what sort it is.
	runner            string
	replays, redrives bool
	// newID is the event id that a publish makes afresh.
	newID *Fault
	// published holds the message's fields by "Type.Field", and keyFields those that the path's guards use.
	published map[string]*protection
	keyFields []string
	// task and attempts are the type and the limit of a job that is enqueued. A limit that a setting gives is negative.
	task     string
	attempts int64
	sender   *catalog.Source
}

// relate fills in the traits, which need the trace, for the joins, which do not have it.
func (j *judge) relate(drafts map[*machine.Op]*draft) {
	ops := slices.DeleteFunc(slices.Clone(j.Ops), func(op *machine.Op) bool { return drafts[op] == nil })
	for _, op := range ops {
		d := drafts[op]
		j.scene = j.stage(j.happens(op), nil)
		d.topic, d.sender = j.topic(), j.Delivery.Source
		j.noteRunner(op, d)
		if kind := d.Entry.Kind; kind != catalog.Request && kind != catalog.Cron {
			d.occasion = j.occasion(j.scene.route)
			d.keyFields = j.keyFields(d)
		}
		switch {
		case op.Access != nil:
			d.store, d.projects, d.marks = op.Access.Store, j.projects(op), j.markers[op]
			_, d.schemaKnown = j.schemas.table(d.store.Name, op.Site.Func.Package)
			d.own = j.own[op]
			d.ordersWork = op.Access.Verb == machine.Insert && (op.Access.Conflict == nil || op.Access.Conflict.Ignore) && (queuesWork(op) || (catalog.Phrases{"deliveries $"}).In(d.store.Name))
			d.logs = catalog.Words().LogTables.In(d.store.Name) && !d.Effect.Increment
			d.bookkeeping = !d.Effect.Increment && (op.Access.Verb == machine.Update || d.store.Kind == machine.KeyValue) && j.incremented(op) != ""
			j.noteCleaning(op, d)
			j.noteAssignments(op, d, ops)
		case op.Action != nil && op.Action.Kind == catalog.Publish:
			j.notePublished(op, d)
		case op.Action != nil:
			d.projects = op.Action.Kind == catalog.Derived
		}
	}
	for _, op := range ops {
		if !retriable(op) {
			continue
		}
		j.scene = j.stage(j.happens(op), nil)
		for _, other := range ops {
			if drafts[other].projects && !j.isRecord(other, op) && j.scene.allows(j.happens(other)) && !j.recordsOutcome(other, op) && drafts[op].mixedWith == nil {
				drafts[op].mixedWith = drafts[other]
			}
			if other.Index < op.Index && other.Site.Pos() != op.Site.Pos() && j.scene.allows(other.When) {
				shareKeys(drafts[other], drafts[op], func(p *protection) bool { return p.provider || p.deliberate && isMarkerTable(p.store) })
			}
		}
	}
}

// topic names the messages that the entry gets: by the subscription, or else by the handler's own type for them.
func (j *judge) topic() string {
	if j.Delivery.Topic != "" {
		return j.Delivery.Topic
	}
	if j.Delivery.Kind == catalog.Event {
		for _, t := range j.Entry.Func.Signature().Params() {
			if j.prog.Owns(t) && !catalog.Words().EventTypes.In(t.Symbol().Name) {
				return t.Base().Name
			}
		}
	}
	return ""
}

// occasion spells the values that the event's own fields must have on a route: its type, mostly.
func (j *judge) occasion(route logic.Cond) string {
	var values []string
	for _, v := range j.support(route) {
		atom := j.Atoms[v]
		if atom.Kind != machine.Equal || atom.B.Empty() || !atom.B.Constant() && atom.B.Kind != term.TypeOf || !j.Delivered(atom.A) || len(j.subjectsOf(v)) > 0 {
			continue
		}
		// A value selects the route if the route is open with it and shut when nothing matches.
		none := func(other logic.Var) (value, assigned bool) {
			return false, j.Atoms[other].Kind == machine.Equal && j.Atoms[other].A.Hash == atom.A.Hash
		}
		only := func(other logic.Var) (value, assigned bool) {
			_, assigned = none(other)
			return other == v, assigned
		}
		if j.Logic.Given(route, none) == logic.False && j.Logic.Given(route, only) != logic.False {
			if values = append(values, term.Sketch(atom.B)); atom.B.Kind == term.TypeOf {
				values[len(values)-1] = atom.B.Type.String()
			}
		}
	}
	return strings.Join(values, " ")
}

var storedFiles = catalog.Phrases{"^ files $", "attachments $", "uploads $", "exports $"}

// projects reports whether a write builds state from the event, and is no guard, ledger, outbox or log.
func (j *judge) projects(op *machine.Op) bool {
	a, words := op.Access, catalog.Words()
	if j.scene.onlyAfterFailure() {
		return false
	}
	if a.Store.Kind == machine.KeyValue {
		key := term.Sketch(locator(a)[0].Value)
		fillsCache := j.sizeable && j.incremented(op) == "" && slices.ContainsFunc(j.readsBefore(op, a.Store), func(read *machine.Op) bool {
			return slices.Contains(j.writesTo(read), op)
		})
		return a.Verb == machine.Insert && !fillsCache && !j.markers[op] && !j.countsAll(op) && a.Conflict != nil && !a.Conflict.Ignore && !words.MarkerTables.In(key) && !strings.Contains(key, "rate")
	}
	if a.Verb == machine.Update && len(a.Sets) == 1 && words.Checkpoints.In(a.Sets[0].Column) {
		return false
	}
	return !j.markers[op] && !storedFiles.In(a.Store.Name) && !isMarkerTable(a.Store) && !words.LogTables.In(a.Store.Name) && !words.SettingTables.In(a.Store.Name) && !words.OutboxTables.In(a.Store.Name)
}

// isRecord reports whether a write changes the system of record, which no replay rebuilds: a row that the
// delivery has loaded first, or any row amid much other work, unless the names around it speak of a projection.
func (j *judge) isRecord(write, call *machine.Op) bool {
	a, words := write.Access, catalog.Words().Projections
	if a == nil || words.In(a.Store.Name) || slices.ContainsFunc(write.Site.Route(), func(site *machine.Site) bool { return words.In(site.Func.String()) }) {
		return false
	}
	plainCall := !call.Action.Kind.Irreversible() && j.incremented(write) == ""
	return j.crowded || a.Verb == machine.Update && plainCall || a.Verb != machine.Insert && len(j.readsBefore(write, a.Store)) > 0
}

var outcomeTables = catalog.Phrases{"payment*", "charge*", "refund*", "payout*", "transfer*", "notification*", "email*", "mail*", "sms*", "message*", "verif*", "token*", "otp*"}

// recordsOutcome reports whether a write is the record of a call, or serves it, rather than state built from the event.
func (j *judge) recordsOutcome(write, call *machine.Op) bool {
	a := write.Access
	if a == nil {
		return false
	}
	plain := a.Verb != machine.Insert && write.Index > call.Index
	for _, set := range a.Sets {
		if term.Find(set.Value, func(t *term.Term) bool { op := j.OpOf(t); return op != nil && op.Kind == machine.Acts }) != nil {
			return true
		}
		if set.Value.Kind == term.Choice && slices.ContainsFunc(set.Value.Conds, func(c logic.Cond) bool { return j.Logic.Implies(j.Logic.And(c, write.When), j.fails(call)) }) {
			return true
		}
		plain = plain && (set.Value.Unboxed().Constant() || clockIn(set.Value) != nil)
	}
	return plain && a.Verb == machine.Update || outcomeTables.In(a.Store.Name) && call.Action.Kind.Irreversible()
}

// noteCleaning finds the deletes that end a guard's lifetime, and the updates that take up unconfirmed rows.
func (j *judge) noteCleaning(op *machine.Op, d *draft) {
	a := op.Access
	filter := a.Where
	if filter == nil {
		filter = term.Nil
	}
	// A job may select the rows first, and then change them one by one.
	for _, set := range a.Equalities() {
		if read := j.OpOf(set.Value.Root()); read != nil && read.Access != nil && read.Access.Store == a.Store && read.Access.Where != nil {
			filter = term.New(term.Apply, sqlfacts.OpAnd, filter, read.Access.Where)
		}
	}
	switch {
	case a.Verb == machine.Delete && clockIn(filter) != nil:
		if d.pruneAge = -machine.Offset(filter); d.pruneAge <= 0 || unknownStep(filter) {
			d.pruneAge = -1
		}
	case a.Verb == machine.Delete && a.Where == nil && d.Entry.Kind == catalog.Cron:
		d.pruneAge = -1
	case a.Verb == machine.Delete:
		d.deletes = true
	case a.Verb == machine.Update && (d.Entry.Kind == catalog.Cron || d.Entry.Kind == catalog.Job || d.Entry.Kind == catalog.Backfill):
		term.Walk(filter, func(t *term.Term) bool {
			if t.Kind == term.Apply && len(t.Args) == 2 && t.Args[0].Kind == term.Stored && clockIn(t.Args[1]) != nil && !j.own[op] {
				d.agedBy = append(d.agedBy, t.Args[0].Text)
			}
			return true
		})
		for _, set := range machine.Equalities(filter) {
			if to := valueOf(a.Sets, set.Column); to != nil && set.Value.Unboxed().Kind == term.String && (clockIn(filter) != nil || !j.markers[op]) {
				d.sweeps, d.sweepsTo = set.Value.Unboxed().Text, to.Unboxed().Text
			}
		}
	}
}

var pastEvents = catalog.Phrases{"event $", "events $", "event store", "event log", "journal", "dead letter*", "dlq", "data lake"}

// noteRunner works out whether an entry feeds past events to handlers, or sends them out again.
func (j *judge) noteRunner(op *machine.Op, d *draft) {
	names := d.Entry.Name
	// A topic that is named for replays is where they are sent to, and its consumer an ordinary one.
	if d.Entry.Kind != catalog.Consumer || !j.sizeable || !catalog.Words().Replay.In(d.Entry.Label) {
		names += " " + d.Entry.Label
	}
	if j.Runner != nil {
		d.runner = j.Runner.Package.Path + "." + strings.TrimPrefix(j.Runner.String(), j.Runner.Package.Name+".")
		names += " " + j.Runner.Package.Path[strings.LastIndexByte(j.Runner.Package.Path, '/')+1:] + " " + j.Runner.String() + " " + firstWords(j.Runner.Package.Doc)
	}
	fromEvents := false
	for turn := op.Turn; turn != nil; turn = turn.Outer {
		fromEvents = fromEvents || turn.Feed != nil && turn.Feed.Access != nil && pastEvents.In(turn.Feed.Access.Store.Name)
	}
	backfill := d.Entry.Kind == catalog.Backfill
	d.redrives = catalog.Words().Redrive.In(names) || backfill && fromEvents
	d.replays = backfill && (fromEvents || catalog.Phrases{"replay*", "rebuild*", "reproject*", "rehydrat*", "read model"}.In(names))
	if backfill && d.runner == "" {
		d.runner = j.root.Package.Path + ".main"
	}
}

func firstWords(sentence string) string {
	words := strings.Fields(sentence)
	return strings.Join(words[:min(len(words), 2)], " ")
}

// keyLike names the fields that are worth following in a large trace.
var keyLike = catalog.Phrases{"key $", "^ id $", "event id", "message id", "uuid $"}

func (j *judge) notePublished(op *machine.Op, d *draft) {
	if task := term.PartNamed(op.Action.Payload, "Type"); task != nil {
		d.task, _ = task.Literal()
		if limit := numbersNamed(op.Action.Payload, []string{"MaxRetry"}); len(limit) > 0 {
			d.attempts = limit[0] + 1
		} else if limit := term.PartNamed(op.Action.Payload, "MaxRetry"); limit != nil && !limit.Unboxed().Constant() {
			d.attempts = -1
		}
	}
	kept := false
	for _, part := range j.partsSent(op, catalog.Words().EventIDs.In) {
		quality, input := j.keyOf(part.Value, op.When, nil).Judge()
		kept = kept || quality == effectkeys.Stable && len(part.Name) > len("uuid") || j.sizeable && part.InBody && (quality == effectkeys.Stable || quality == effectkeys.Unproven)
		if quality == effectkeys.Fresh && d.newID == nil && !(j.sizeable && strings.HasSuffix(op.Action.What, "workflow")) {
			d.newID = &Fault{Cause: NewEventID, At: stepOf(writtenAt(op)), Subject: part.Name, Input: input}
		}
	}
	if kept || j.sizeable && sendsWholeRecord(op) {
		d.newID = nil
	}
	if d.Entry.Kind == catalog.Request {
		return
	}
	d.published = map[string]*protection{}
	term.Walk(op.Action.Payload, func(t *term.Term) bool {
		if t.Kind != term.Box || !j.prog.Owns(t.Type) {
			return true
		}
		for _, part := range term.Parts(t.Args[0], func(name string) bool { return !j.large() || keyLike.In(name) }) {
			key := j.keyOf(part.Value, op.When, nil)
			if quality, _ := key.Judge(); part.Value.Kind != term.Struct && (quality == effectkeys.Fresh || part.Value.Empty()) {
				d.published[t.Type.Base().Name+"."+part.Name] = j.consumersKey(op, part.Name, key)
			}
		}
		return false
	})
}

// sendsWholeRecord reports whether a message's body is a value that came in or was loaded, encoded as it is, or one whose id does not show. That may go with it.
func sendsWholeRecord(op *machine.Op) bool {
	return term.Find(op.Action.Payload, func(t *term.Term) bool {
		return t.Kind == term.Encoded && (objectIn(t).Opaque() || objectIn(t).Kind == term.Struct && term.FieldOf(objectIn(t), "ID").Kind == term.Zero)
	}) != nil
}

// keyFields names the fields of a typed message that the path's key is made of, where it is made of one.
func (j *judge) keyFields(d *draft) (fields []string) {
	for _, p := range d.protections {
		if p.converges || p.keyTerm == nil {
			continue
		}
		message := term.Find(p.keyTerm, func(t *term.Term) bool {
			return (t.Kind == term.Decoded || t.Kind == term.Source) && t.Type != nil && j.prog.Owns(t.Type)
		})
		inputs := slices.DeleteFunc(slices.Clone(p.Inputs.Inputs), func(in effectkeys.Input) bool { return in.Origin != effectkeys.Intent })
		if message != nil && len(inputs) == 1 {
			fields = append(fields, message.Type.Base().Name+"."+inputs[0].Name)
		}
	}
	return fields
}

// shareKeys marks two effects whose guards claim the very same key.
func shareKeys(a, b *draft, among func(*protection) bool) {
	for _, p := range a.protections {
		for _, q := range b.protections {
			if among(p) && (p.test == nil || q.test == nil || courseOf(p.test.Site.Route()) != courseOf(q.test.Site.Route())) && p.keyShape != "" && p.keyShape == q.keyShape && p.store == q.store && p.Key.Standing != Refuted == (q.Key.Standing != Refuted) && p.Inputs.Text == q.Inputs.Text {
				p.share(b.Effect.Pos, q.at)
				q.share(a.Effect.Pos, q.at)
			}
		}
	}
}

func (p *protection) share(other source.Position, at Step) {
	if p.Key.Standing == Shown {
		p.Key.Standing, p.Key.Text = Refuted, p.Inputs.Text+", which another effect of the same event claims too"
		p.faults = nil
		p.fault(SharedKey, other).At = at
	}
}
