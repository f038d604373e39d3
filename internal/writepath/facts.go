package writepath

import (
	"cmp"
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

// protection is one guard of a path, as far as its own trace shows it. Its lifetime is settled
// later, when the retry window and the jobs that prune its store are known.
type protection struct {
	Guard
	faults      []Fault
	crash       *CrashWindow
	assumptions []string
	at          Step

	store machine.Store
	// ttl is how long the guard lasts; with expires and no ttl, that is not known.
	ttl     time.Duration
	expires bool
	expiry  source.Position
	// provider is set for a key that a provider deduplicates on, and converges for a write that is its own guard.
	provider, converges bool
	// deliberate is set where the guard is plainly there to stop duplicates.
	deliberate bool
	// distance is one more than the calls between guard and effect, where only their meeting ties them together.
	distance int
	// pending is the status at which a crash leaves the row, for a sweeper to find.
	pending string
	// claimTime is the column in which the guard notes when it was written.
	claimTime string
	// due are the statuses at which a row is run, and relays is set if it is sent under its own id.
	due    []string
	relays bool
	// inserts is set where the guard is a row's being there, which a job can prune; pruner is that job's line.
	inserts bool
	pruner  Step
	// test and keyTerm belong to the trace, and are only valid while it is.
	test    *machine.Op
	keyTerm *term.Term
	// keyShape tells whether two handlers of one message claim the same key.
	keyShape string
}

const inMemory = " in one process's memory, which a restart empties"

func shown(text string, evidence ...Note) Fact { return Fact{Shown, text, evidence} }

func (p *protection) fault(cause Cause, other source.Position) *Fault {
	p.faults = append(p.faults, Fault{Cause: cause, At: p.at, Subject: p.What, Other: other})
	return &p.faults[len(p.faults)-1]
}

// setKey gives the guard its first fact, and reports whether that leaves the others worth asking.
func (j *judge) setKey(p *protection, key effectkeys.Key, subject string, effect *machine.Op) bool {
	var cause Cause
	var input effectkeys.Input
	p.Inputs = key
	if p.Key, cause, input = keyFact(key); cause == 0 {
		return true
	}
	fault := p.fault(cause, source.Position{})
	fault.Subject, fault.Input = subject, input
	j.proposeKey(fault, effect)
	return false
}

func describeStore(store machine.Store) (guard, storage string) {
	name := strings.ReplaceAll(store.Name, sqlfacts.Hole, "*")
	switch store.Kind {
	case machine.Table:
		return "row in " + name, "the table " + name
	case machine.Documents:
		return "document in " + name, "the collection " + name
	}
	return "marker in " + name, name
}

// protect works out the four facts of a cell that stops the second delivery.
func (c *cell) protect(siblings []*cell) *protection {
	writes, release := c.marks()
	marker := c.decisive(writes)
	done := c.after(writes, c.tests)
	store := marker.Access.Store
	p := &protection{store: store, at: stepOf(writtenAt(marker)), test: c.tests[0], inserts: writes[0].Access.Verb == machine.Insert}
	for _, set := range locator(c.tests[0].Access) {
		p.keyTerm = term.New(term.Tuple, "", cmp.Or(p.keyTerm, term.Nil), set.Value)
	}
	noun, storage := describeStore(store)
	p.What, p.Pos = "the "+noun, p.at.Pos
	if column := c.decidingColumn(marker); column != "" && !strings.Contains(column, sqlfacts.Hole) {
		p.What = "the column " + strings.TrimPrefix(noun[strings.Index(noun, " in "):], " in ") + "." + column
	}
	opens, closes := writes[0], writes[len(writes)-1]
	for _, set := range opens.Access.Sets {
		if clockIn(set.Value) != nil && (p.claimTime == "" || !catalog.Words().Bookkeeping.In(set.Column)) {
			p.claimTime = set.Column
		}
	}
	ledger := opens.Index < c.effect.Index && closes.Index > c.effect.Index && opens.Access.Store == closes.Access.Store && recordsRequest(opens) &&
		(!c.large() || statusOf(opens, closes) != "" || closes.Access.Verb == machine.Delete)
	p.deliberate = isMarkerTable(store) || ledger || marker.Access.Conflict != nil && marker.Access.Conflict.Ignore
	for _, write := range c.writes {
		if write != c.effect {
			c.markers[write] = true
			c.own[write] = c.own[write] || isMarkerTable(store) || writes[0].Access.Verb == machine.Insert && (ledger || write.Access.Verb == machine.Delete) && c.Logic.Meets(write.When, writes[0].When)
		}
	}

	p.Storage = shown(storage+", which outlives a restart and is shared by all instances", Note{p.Pos, "it is written here"})
	key, id := c.key(marker)
	p.keyShape, p.deliberate = key.Text, p.deliberate || isClientsKey(key)
	if quality, _ := key.Judge(); quality == effectkeys.Fixed && c.holdsWatermark(marker) {
		key.Inputs = append(key.Inputs, effectkeys.Input{Origin: effectkeys.Unknown, Name: "the stored watermark", Pos: p.Pos})
	}
	sound := c.setKey(p, key, "key of "+p.What, c.effect)
	if quality, _ := key.Judge(); quality == effectkeys.Fresh && id == nil && store.Kind == machine.Table && !isMarkerTable(store) && c.large() {
		p.faults = nil // a filter by time, and no key
	}
	switch {
	case id != nil && id.unproven != "":
		p.Storage.Standing, p.Storage.Text = NotShown, storage+", but "+id.unproven
	case id != nil && id.declared.IsValid():
		p.Storage.Evidence = append(p.Storage.Evidence, Note{id.declared, "the key is made unique here"})
	case store.Kind == machine.Memory:
		p.Storage.Standing, p.Storage.Text = Refuted, store.Name+inMemory
		if sound {
			p.fault(InMemory, source.Position{}).Subject = store.Name
		}
		sound = false
	}
	if !sound {
		p.Lifetime, p.Atomic = Fact{Standing: NotShown, Text: "does not matter until the key and its store hold"}, Fact{Standing: NotShown, Text: "does not matter until the key and its store hold"}
		if p.Key.Standing == Shown && marker.Index < c.effect.Index && !c.releasedOnFailure() {
			p.crash = &CrashWindow{p.Pos, c.effect.Site.Pos(), Lost}
		}
		return p
	}
	c.setLifetime(p, writes, done)
	if release != nil {
		p.Lifetime = Fact{Refuted, "is removed as soon as the work is done", []Note{{release.Written.Pos(), "it is removed here"}}}
		p.fault(RemovedOnDone, release.Written.Pos()).At = stepOf(writtenAt(release))
	}
	c.setAtomic(p, writes, marker, siblings)
	if p.Atomic.Standing == Shown && c.failsOpen(done) {
		p.Atomic.Standing, p.Atomic.Text = NotShown, "the effect goes ahead when the store cannot be asked"
	}
	return p
}

// unproven is the guard of a cell whose test could not be evaluated.
func (c *cell) unproven() *protection {
	writes, _ := c.marks()
	return unprovenBy(writes[len(writes)-1], Note{c.tests[0].Written.Pos(), "it is read here"})
}

func unprovenBy(marker *machine.Op, read Note) *protection {
	noun, storage := describeStore(marker.Access.Store)
	p := &protection{store: marker.Access.Store, at: stepOf(writtenAt(marker))}
	p.What, p.Pos = "the "+noun, p.at.Pos
	p.Key = Fact{NotShown, "the test of what the first delivery wrote could not be evaluated", []Note{read}}
	if p.Storage = shown(storage, Note{p.Pos, "it is written here"}); p.store.Kind == machine.Memory {
		p.Storage.Standing, p.Storage.Text = Refuted, storage+inMemory
	}
	p.Lifetime = Fact{Standing: NotShown, Text: "does not matter until the test is shown to stop a duplicate"}
	p.Atomic = p.Lifetime
	return p
}

// decidingColumn returns the column of an update that the route tests, or else its first. It is "" for other writes.
func (c *cell) decidingColumn(marker *machine.Op) string {
	sets := marker.Access.Sets
	if marker.Access.Verb != machine.Update || len(sets) == 0 {
		return ""
	}
	var tested []*term.Term
	for _, test := range c.tests {
		tested = append(tested, cmp.Or(test.Access.Where, term.Nil))
		for _, v := range c.variablesOn(test) {
			if _, onRoute := slices.BinarySearch(c.support(c.route), v); onRoute {
				tested = append(tested, c.Atoms[v].A, c.Atoms[v].B)
			}
		}
	}
	weight := func(set machine.Set) (n int) {
		value := set.Value.Unboxed()
		isTested := term.FindTelling(term.New(term.Tuple, "", tested...), func(t *term.Term) bool {
			return (t.Kind == term.Stored || t.Kind == term.Column) && term.SameName(t.Text, set.Column)
		}) != nil
		for _, holds := range []bool{!value.Empty() || !leases.In(set.Column), isTested, catalog.Words().Marks.In(set.Column), !value.Empty(), value.Constant()} {
			if n *= 2; holds {
				n++
			}
		}
		return n
	}
	return slices.MaxFunc(sets, func(a, b machine.Set) int { return weight(a) - weight(b) }).Column
}

// holdsWatermark reports whether the guard lies in the value that is stored and compared, and not in its name.
func (c *cell) holdsWatermark(marker *machine.Op) bool {
	varies := slices.ContainsFunc(marker.Access.Sets, func(set machine.Set) bool { return set.Column != "key" && !set.Value.Unboxed().Constant() })
	return varies && slices.ContainsFunc(c.tests, func(test *machine.Op) bool {
		return slices.ContainsFunc(c.variablesOn(test), func(v logic.Var) bool {
			return !c.Atoms[v].A.Constant() && !c.Atoms[v].B.Constant() && slices.Contains(c.support(c.route), v)
		})
	})
}

// isClientsKey reports whether a key comes in under a name that says what it is for.
func isClientsKey(key effectkeys.Key) bool {
	return slices.ContainsFunc(key.Inputs, func(in effectkeys.Input) bool {
		return in.Origin == effectkeys.Intent && catalog.Words().Keys.In(in.Name)
	})
}

// key returns the values by which the cell's row is found, and its unique key if an insert claims it.
func (c *cell) key(marker *machine.Op) (effectkeys.Key, *identity) {
	claims, _ := c.claims()
	for _, op := range slices.Concat(claims, c.tests, []*machine.Op{marker}) {
		if op.Access.Verb == machine.Insert && slices.Contains(claims, op) {
			return c.identityOf(op).key, c.identityOf(op)
		}
		var values []*term.Term
		for _, set := range locator(op.Access) {
			if op.Access.Store.Kind >= machine.KeyValue && set.Column == "key" || op.Access.Verb != machine.Insert && !set.Value.Unboxed().Constant() {
				values = append(values, set.Value)
			}
		}
		if len(values) > 0 && !strings.HasPrefix(op.Access.Store.Name, "the variable") && op.Access.Store.Name != "a sync.Once" {
			return c.keyOf(term.New(term.Tuple, "", values...), c.effect.When, nil), nil
		}
		if op.Access.Verb == machine.Read && isMarkerTable(op.Access.Store) && op.Access.Store.Kind == machine.Table && len(locator(op.Access)) > 0 && marker.Access.Verb == machine.Insert {
			return c.keyOf(locator(op.Access)[0].Value, c.effect.When, nil), nil
		}
	}
	return effectkeys.Key{Text: "the row's own state", Inputs: []effectkeys.Input{{Origin: effectkeys.Intent, Name: "the row"}}}, nil
}

func (c *cell) setLifetime(p *protection, writes []*machine.Op, done state) {
	for _, write := range writes {
		if a := write.Access; a.Verb == machine.Insert {
			p.ttl, p.expires, p.expiry = a.TTL, a.Expires, write.Written.Pos()
		}
	}
	for _, op := range c.Ops {
		if a := op.Access; a != nil && a.Verb == machine.Expire && a.Store == p.store && c.scene.allows(op.When) {
			// A set's expiry is given to the set, of which the marker is one member.
			if key := a.Equalities()[0].Value; strings.HasPrefix(p.keyShape, strings.TrimSuffix(term.Sketch(key), `"`)) {
				p.ttl, p.expires, p.expiry = a.TTL, a.Expires, op.Written.Pos()
			}
		}
	}
	if done.lapse != 0 {
		p.ttl, p.expires, p.expiry = max(done.lapse, 0), true, c.tests[0].Written.Pos()
	}
}

func (c *cell) setAtomic(p *protection, writes []*machine.Op, marker *machine.Op, siblings []*cell) {
	effect := c.effect
	_, through := c.claims()
	exclusive := c.Logic.Implies(c.route, through) || c.locked(marker, siblings)
	switch {
	case effect.Access == nil && writes[0].Index < effect.Index && c.committing(writes[0]).Index < effect.Index && c.settleLedger(p, writes, through != logic.False || exclusive):
	case marker.TxUnknown || effect.TxUnknown:
		p.Atomic = Fact{Standing: NotShown, Text: "the transaction begins out of sight"}
	case marker.Batch.Watched && marker.Batch == effect.Batch:
		p.Atomic = Fact{Standing: NotShown, Text: "guard and effect are in one MULTI block, but the key that is watched is not shown to be the guard's"}
	case marker == effect || !exclusive && marker.Batch != (machine.Batch{}) && marker.Batch == effect.Batch,
		effect.Access != nil && marker.Tx != nil && marker.Tx == effect.Tx:
		switch {
		case !exclusive:
			p.Atomic = Fact{Refuted, "the row is read and then written, with no lock or unique key in between", []Note{{c.tests[0].Written.Pos(), "it is read here"}}}
			p.fault(CheckThenWrite, c.tests[0].Written.Pos()).At = stepOf(writtenAt(c.tests[0]))
			p.crash = &CrashWindow{c.tests[0].Written.Pos(), p.Pos, Repeats}
		case !c.scene.ensures(marker.When):
			p.Atomic = Fact{Standing: NotShown, Text: "the guard is not written on every route"}
		case marker == effect || effect.Tx == nil:
			p.Atomic = shown("guard and effect are one statement")
		default:
			p.Atomic = shown("guard and effect commit in one transaction", Note{effect.Tx.Site.Pos(), "it begins here"})
		}
	case effect.Access != nil && marker.Index < effect.Index && writes[len(writes)-1].Index > effect.Index && c.after([]*machine.Op{marker}, c.tests).lapse != 0:
		c.markedAfter(p, writes[len(writes)-1]) // the first write is a lease, which runs out
	case c.committing(marker).Index < c.committing(effect).Index:
		p.Atomic = Fact{Refuted, "the guard commits before the effect, so a failure in between loses the work", []Note{{p.Pos, "it is written here"}}}
		p.fault(MarkedBefore, effect.Written.Pos())
		p.crash = &CrashWindow{c.committing(marker).Written.Pos(), effect.Written.Pos(), Lost}
	default:
		c.markedAfter(p, marker)
	}
}

func (c *cell) markedAfter(p *protection, marker *machine.Op) {
	effect := c.effect
	p.crash = &CrashWindow{effect.Written.Pos(), c.committing(marker).Written.Pos(), Repeats}
	p.Atomic = Fact{Refuted, "the guard commits after the effect, so a crash in between repeats it", []Note{{p.crash.Before, "it commits here"}}}
	switch {
	case c.relays(marker):
		p.Atomic.Standing = NotShown
		p.assumptions = append(p.assumptions, "The receiver must deduplicate: a crash before the row is marked sends the same id again.")
		return
	case marker.Tx != nil && marker.Tx.Index < effect.Index:
		fault := p.fault(OutsideTx, marker.Tx.Site.Pos())
		fault.At = stepOf(writtenAt(effect))
		if effect.Access != nil && effect.Access.Store.Kind == machine.Table && effect.Tx == nil && effect.Site.Func == marker.Tx.Site.Func {
			fault.Fix = &Fix{Call: effect.Site.Pos(), Begin: marker.Tx.Site.Pos()}
		}
	default:
		p.fault(MarkedAfter, effect.Written.Pos())
	}
	// A row that counts its attempts is run again on purpose, whatever became of the last one.
	for _, write := range c.writesIn(c.stage(effect.When, lost(effect))) {
		counts := slices.ContainsFunc(write.Access.Sets, func(set machine.Set) bool { return catalog.Words().Attempts.In(set.Column) })
		if counts && write.Index > effect.Index && !c.scene.ensures(write.When) && retriable(effect) && c.rerunsAfterTimeout() {
			fault := p.fault(RerunRequested, write.Written.Pos())
			_, fault.Subject = describeStore(write.Access.Store)
			fault.At = stepOf(writtenAt(write))
			return
		}
	}
}

// relays reports whether the effect sends a stored row on under a stable id, for the receiver to deduplicate.
func (c *cell) relays(marker *machine.Op) bool {
	action := c.effect.Action
	if action == nil || action.Kind.Irreversible() || marker.Access.Verb == machine.Insert {
		return false
	}
	sent := false
	term.Walk(action.Payload, func(t *term.Term) bool {
		if t.Kind == term.Column && slices.Contains(c.tests, c.OpOf(t)) {
			located := slices.ContainsFunc(locator(marker.Access), func(set machine.Set) bool {
				return term.Find(set.Value, func(part *term.Term) bool { return part.Hash == t.Hash }) != nil
			})
			sent = sent || located || catalog.Words().EventIDs.In(t.Text) || catalog.Words().Keys.In(t.Text)
		}
		return !sent
	})
	return sent
}

// retriable reports whether trying an operation again after a timeout can do harm.
func retriable(op *machine.Op) bool {
	return op.Action != nil && !op.Action.Converges && (op.Action.Kind.Irreversible() || op.Action.Kind == catalog.Call)
}

// writtenAt is the line that a reader would change for an operation: where it is spelled out, outside generated code.
func writtenAt(op *machine.Op) *machine.Site {
	site := op.Written
	for site.Func.Generated() && site.Caller != nil {
		site = site.Caller
	}
	return site
}

func stepOf(site *machine.Site) Step {
	return Step{Pos: site.Pos(), Func: site.Func.String(), Package: site.Func.Package.Path}
}

// proposeKey names a stable id of the delivery for a fault's remedy and, where that is certain, its fix.
func (j *judge) proposeKey(fault *Fault, effect *machine.Op) {
	var carried []*term.Term
	if effect.Action != nil {
		carried = []*term.Term{effect.Action.Payload}
	} else {
		for _, set := range slices.Concat(effect.Access.Sets, locator(effect.Access)) {
			carried = append(carried, set.Value)
		}
	}
	message := term.Find(term.New(term.Tuple, "", carried...), func(t *term.Term) bool {
		return (t.Kind == term.Decoded || t.Kind == term.Source && t.Origin == effectkeys.Intent) && t.Type != nil && j.prog.Owns(t.Type)
	})
	if message == nil {
		return
	}
	holder := message.Type.Base()
	for _, field := range j.prog.Underlying(holder).Fields {
		own := catalog.Words().EventIDs.In(field.Name)
		if own || fault.Instead == "" && strings.HasSuffix(field.Name, "ID") {
			fault.Instead = holder.Symbol().Name + "." + field.Name
		}
		if own && fault.Cause == FreshKey && fault.Input.Origin == effectkeys.Random && j.oncePerMessage(effect, message) {
			purpose := cmp.Or(j.describeEffect(effect).What, "effect")
			fault.Fix = &Fix{Call: fault.Input.Pos, Holder: holder.Name, ID: []string{field.Name}, Purpose: strings.ReplaceAll(catalog.Spaced(purpose), " ", "-")}
		}
		if own {
			return
		}
	}
}

// oncePerMessage reports whether no loop lies between a message's decoding and the effect.
func (j *judge) oncePerMessage(effect *machine.Op, message *term.Term) bool {
	for turn := effect.Turn; turn != nil; turn = turn.Outer {
		if !turn.Delivers && (turn.Feed != nil || !turn.Items || turn.Item == nil || term.Find(message, func(t *term.Term) bool { return t.Hash == turn.Item.Hash }) == nil) {
			return false
		}
	}
	return !slices.ContainsFunc(j.Ops, func(other *machine.Op) bool {
		return other != effect && other.Site.Pos() == effect.Site.Pos() && j.Logic.Meets(other.When, effect.When)
	})
}
