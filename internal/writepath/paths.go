package writepath

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
)

// draft is a path as its own trace shows it, with what the joins over all paths need.
type draft struct {
	*Path
	root *program.Func
	// funcs are the functions on the route, and blame the line where the effect is spelled out.
	funcs []*program.Func
	blame []Step
	// course tells the route from others, but for the line on which a middleware goes on.
	course string
	// fork is the call on the route that chooses among implementations, if one does.
	fork source.Position

	protections []*protection
	// together is set where the protections each cover some routes, so that the weakest counts.
	together bool
	// excuse is the flag or age check that stands in for a guard.
	excuse *protection
	// doubt says why a path with no protection is unknown rather than unguarded.
	doubt, advice string
	// quiet is set where having no guard is no finding, and hidden where the path is not worth listing.
	quiet, hidden bool
	// incidental is set where no fault of the path is worth a finding, and unsure where a guard may have been missed.
	incidental, unsure bool
	// sizeable is set on a path of a large service.
	sizeable bool
	// shared is set on the effect of a request's middleware, which is the same for every handler behind it.
	shared bool
	// rejected is set where the second delivery is answered with an error.
	rejected bool
	// unjudged is set where a limit of the analysis was reached.
	unjudged bool
	// presumed is set where nothing shows that the entry is ever delivered to twice.
	presumed bool

	traits
}

// effectWork bounds the steps that judging one effect may take.
const effectWork = 1_000_000

// maxRoutes is how many routes from one entry to one statement or request are judged.
// Past maxSafeRoutes, those on which it converges, or is not followed, add nothing.
const maxRoutes, maxSafeRoutes, maxCoarseRoutes = 16, 4, 2

// drafts judges every effect of the trace.
func (j *judge) drafts() []*draft {
	var all []*draft
	gaps := map[string]bool{}
	byOp := map[*machine.Op]*draft{}
	routes, courses, cut := map[[2]source.Position]int{}, map[string]int{}, map[[2]source.Position]bool{}
	// listed holds the calls that have a path for not being followed.
	listed := map[[2]source.Position]bool{}
	for _, op := range j.Ops {
		if !isEffect(op) {
			continue
		}
		at := [2]source.Position{op.Site.Pos(), op.Written.Pos()}
		if op.Repeated {
			if !gaps[op.Reason] && !op.OnlyReads {
				all, gaps[op.Reason] = append(all, j.undecided(op, "it is "+op.Reason)), true
			}
			continue
		}
		course := courseOf(op.Site.Route())
		if courses[course]++; courses[course] == 1 {
			routes[at]++
		}
		j.makeRoom()
		if routes[at] > maxSafeRoutes || courses[course] > maxSafeRoutes {
			if j.Logic.Allow(effectWork); op.Kind == machine.Unfollowed && listed[at] || op.Kind != machine.Unfollowed && j.converges(op) {
				continue
			}
		}
		// A coarse trace can say no more of one route than of another.
		if j.Coarse && routes[at] > maxCoarseRoutes && j.Delivery.Kind == catalog.Request {
			continue
		}
		if routes[at] > maxRoutes || courses[course] > maxRoutes {
			if !cut[at] {
				all, cut[at] = append(all, j.undecided(op, "more routes lead to it than are followed")), true
			}
			continue
		}
		j.Logic.Allow(effectWork)
		if stopped := withinBudget(func() {
			if j.scene = j.stage(j.happens(op), nil); j.scene.route == logic.False {
				return
			}
			d := j.draftOf(op)
			if all = append(all, j.retryDrafts(op, d)...); !j.Entry.Probe {
				all, byOp[op] = append(all, d), d
				listed[at] = listed[at] || op.Kind == machine.Unfollowed
			}
		}); stopped != "" {
			d := j.undecided(op, "the conditions on its route are too complex")
			all = append(all, d)
			// A retry around it may be plain to see all the same.
			j.makeRoom()
			j.scene = &scene{judge: j, route: logic.True}
			j.Logic.Allow(effectWork)
			withinBudget(func() { all = append(all, j.retryDrafts(op, d)...) })
		}
	}
	j.makeRoom()
	j.Logic.Allow(10 * effectWork)
	for op, d := range byOp {
		j.own[op] = j.own[op] || j.servesAsMarker(op) || j.takesRedisLock(op)
		d.hidden = d.hidden || j.own[op]
	}
	if stopped := withinBudget(func() { j.relate(byOp) }); stopped != "" {
		all = append(all, j.undecided(j.Ops[0], "the conditions are too complex to compare its effects with each other"))
	}
	return all
}

// converges reports whether an effect is its own sound guard, whatever the route.
func (j *judge) converges(op *machine.Op) (sound bool) {
	withinBudget(func() {
		sound = j.describeEffect(op).Converges && j.unreadableWrite(op) == "" && j.ownProtection(op).sound()
	})
	return sound
}

// undecided is the path of an effect that is not judged.
func (j *judge) undecided(op *machine.Op, reason string) *draft {
	d := &draft{Path: &Path{Entry: j.entryOf(op.Site.Route())}, root: j.root, doubt: reason, unjudged: true}
	d.Effect = Effect{Kind: catalog.Unfollowed, What: "work of " + d.Entry.Name, Pos: op.Site.Pos(), Again: "may repeat it"}
	j.Logic.Allow(effectWork)
	withinBudget(func() {
		if isEffect(op) {
			d.Effect = j.describeEffect(op)
		}
	})
	d.follow(op, op.Site.Route())
	d.hidden = j.Entry.Probe || d.Entry.Kind == catalog.Request && !d.Effect.Kind.Irreversible()
	return d
}

func (j *judge) newDraft(op *machine.Op, route []*machine.Site) *draft {
	d := &draft{Path: &Path{Effect: j.describeEffect(op), Provisional: j.Guessed}, root: j.root, sizeable: j.sizeable}
	d.follow(op, route)
	return d
}

func (d *draft) follow(op *machine.Op, route []*machine.Site) {
	for _, site := range route {
		d.Route, d.funcs = append(d.Route, stepOf(site)), append(d.funcs, site.Func)
		if site.Forks {
			d.fork = site.Pos()
		}
	}
	d.course = courseOf(route)
	for site := writtenAt(op); site != nil; site = site.Caller {
		if !site.Func.Generated() || site.Caller == nil {
			d.blame = append(d.blame, stepOf(site))
		}
	}
	if op.Tx != nil {
		d.Transaction = op.Tx.Site.Pos()
	}
}

// courseOf spells a route. Whether and where a middleware calls the next handler makes no other.
func courseOf(route []*machine.Site) string {
	var course []byte
	for i, site := range route {
		if i+1 == len(route) || !site.Hands || site.Func.Signature().Hash != route[i+1].Func.Signature().Hash {
			course = fmt.Appendf(course, "%s:%d:%d ", site.Func.Symbol, site.Line, site.Column)
		}
	}
	return string(course)
}

func (j *judge) draftOf(op *machine.Op) *draft {
	d := j.newDraft(op, op.Site.Route())
	d.Entry = j.entryOf(op.Site.Route())
	d.shared = d.Entry.Kind == catalog.Request && !j.inHandler(op) && !slices.ContainsFunc(op.Site.Route(), func(site *machine.Site) bool { return site.Queues })
	if op.Kind == machine.Unfollowed {
		d.doubt, d.advice, d.hidden = "it is "+op.Reason, op.Advice, d.Entry.Kind == catalog.Request
		return d
	}
	if j.resends(op) {
		d.doubt, d.hidden = "it sends again what an earlier call was given, which may hold a key", d.Entry.Kind == catalog.Request
		return d
	}
	route := j.scene.route
	// What a queue does to its own rows is an acknowledgement.
	d.hidden = op.Access != nil && op.Access.Verb != machine.Insert && j.queues[op.Access.Store]
	var cells []*cell
	// On a request, a coarse trace cannot show a guard, and what converges is not listed.
	if d.Entry.Kind != catalog.Request || !j.Coarse && (!d.Effect.Converges || d.Effect.Kind.Irreversible()) {
		cells = j.cellsOf(op, route)
	}
	guards, unreadable, together := guardsAmong(cells)
	if len(guards) == 0 && len(unreadable) > 0 && !j.Coarse && d.Entry.Kind != catalog.Request && !d.Effect.Converges && j.hiddenGuard(op, route) == "" &&
		!slices.ContainsFunc(unreadable, func(c *cell) bool { return !c.marksLate() }) && (!j.crowded || unreadable[0].looksMeant()) {
		guards = unreadable[:1]
	}
	optional := len(guards) == 0 && len(unreadable) == 0 && !j.Coarse && !d.Effect.Converges
	if optional {
		guards = optionalGuards(cells)
	}
	d.together = together
	for _, c := range guards {
		if p := c.protect(cells); j.counts(p, c, d) {
			if c.weighFaults(p, d.Effect, cells); optional && p.Key.Standing == Shown {
				p.Key.Standing, p.Key.Text = NotShown, onlySometimes
			}
			d.protections = append(d.protections, p)
			writes, _ := c.marks()
			d.rejected = d.rejected || j.rejects(c.after(writes, c.tests), c)
		}
	}
	j.addOwnProtections(op, d)
	j.noteInverted(op, d, cells)
	j.noteDropping(op, d, cells)
	if len(d.protections) == 0 {
		j.explainAbsence(op, d, cells, unreadable)
	}
	d.quiet = d.quiet || !d.Effect.Kind.Irreversible() && !d.Effect.Increment || d.Entry.Kind == catalog.Request || j.onFailureAlone(op) ||
		d.Entry.Kind == catalog.Cron && !j.worksThroughItems(op)
	if !d.Effect.Kind.Irreversible() && slices.ContainsFunc(op.Site.Route(), func(site *machine.Site) bool { return site.Drops }) {
		// The code itself gives such work up when it is busy, so losing it is no fault.
		for _, p := range d.protections {
			if p.loses() {
				p.faults = nil
			}
		}
	}
	if d.incidental = d.incidental || j.incidental(op, d) || j.outOfSight(op, d.Effect); d.incidental {
		d.quiet, d.excuse = true, nil
		for _, p := range d.protections {
			p.faults = nil
		}
	}
	if d.Entry.Kind == catalog.Request {
		j.judgeAsRequest(d)
	}
	return d
}

// counts reports whether a cell is a guard of its effect, rather than the effect's own key or a scheduler's lock.
func (j *judge) counts(p *protection, c *cell, d *draft) bool {
	quality, _ := p.Inputs.Judge()
	writes, _ := c.marks()
	switch marker := c.decisive(writes); {
	case d.Effect.Converges && (marker == c.effect || slices.Contains(c.writes, c.effect)):
		return false
	case marker.Access.Verb == machine.Delete && len(locator(marker.Access)) == 0 && !d.Effect.Kind.Irreversible():
		return false // the clearing of old rows, after a report on them
	case quality == effectkeys.Fixed && (d.Entry.Kind == catalog.Cron || d.Entry.Kind == catalog.Backfill || strings.Contains(p.keyShape, "lock") ||
		j.sizeable && d.Entry.Kind == catalog.Job && marker.Access.Expires):
		return false
	}
	return true
}

// rejects reports whether the duplicate that a guard stops is answered with an error.
func (j *judge) rejects(done state, c *cell) bool {
	reached := j.Logic.With(j.scene.reduce(c.tests[0].When), done.values)
	return j.Rejects != logic.False && reached != logic.False && j.Logic.Implies(reached, j.Logic.With(j.scene.reduce(j.Rejects), done.values))
}

// addOwnProtections adds what the effect itself brings: it converges, or passes a key.
func (j *judge) addOwnProtections(op *machine.Op, d *draft) {
	var own *protection
	switch doubt := j.unreadableWrite(op); {
	case doubt != "":
		d.doubt, d.Effect.Converges = doubt, false
	case d.Effect.Converges:
		own = j.ownProtection(op)
		if op.Access != nil && op.Access.Verb == machine.Insert && op.Access.Conflict == nil {
			d.rejected = j.rejects(state{values: logic.Values{op.Access.Found: true}}, &cell{tests: []*machine.Op{op}})
		}
	case op.Action != nil:
		if own = j.providerProtection(op, nil); own == nil && op.Action.Kind == catalog.Publish && j.Delivery.Kind != catalog.Request {
			own = j.publishedKey(op)
		}
		if likely := likelyGuard(op); own == nil && likely != nil {
			own = likely
			d.protections = slices.DeleteFunc(d.protections, func(p *protection) bool { return !p.sound() })
		}
	}
	if own != nil && d.together {
		d.protections, d.together = nil, false
	}
	if own != nil {
		d.protections = append(d.protections, own)
	}
}

// explainAbsence looks for what stands in the place of a guard.
func (j *judge) explainAbsence(op *machine.Op, d *draft, cells, unreadable []*cell) {
	switch {
	case d.doubt != "":
	case j.Coarse:
		d.doubt = "its routes are too many to follow in detail"
	case len(unreadable) > 0:
		if at := slices.IndexFunc(unreadable, (*cell).looksMeant); at >= 0 {
			d.protections = []*protection{unreadable[at].unproven()}
			return
		}
		test := unreadable[0].tests[0]
		_, storage := describeStore(test.Access.Store)
		d.doubt = "the first delivery changes " + storage + ", and the test of it (" + test.Written.Pos().Short() + ") could not be evaluated"
	default:
		j.seekUnseenGuard(op, d, cells)
	}
}

// seekUnseenGuard looks for signs of a guard that no test on the route shows, and failing that for a flag or an age check.
func (j *judge) seekUnseenGuard(op *machine.Op, d *draft, cells []*cell) {
	route := j.scene.route
	reference := ""
	if op.Action != nil {
		reference = j.reference(op, catalog.Words().References, nil)
	}
	likely := j.likelyCell(d.Effect, cells)
	unread, mark := j.unreadStatement(op), cmp.Or(j.unlinkedMark(op), j.claimBefore(op))
	switch hidden := j.hiddenGuard(op, route); {
	case hidden != "":
		d.doubt = hidden
	case unread != nil:
		d.doubt = "the same run has " + unread.Reason
	case mark != nil:
		d.protections = []*protection{j.lateMark(mark, op)}
	case slices.ContainsFunc(cells, (*cell).optional):
		p := cells[slices.IndexFunc(cells, (*cell).optional)].unproven()
		p.Key.Text = onlySometimes
		d.protections = []*protection{p}
	case reference != "":
		d.doubt = "the call carries the stable id " + reference + ", and the provider may deduplicate on it"
	case likely != nil && j.large() && likely.mayBeGuard() && d.Entry.Kind != catalog.Request:
		p := likely.unproven()
		p.Key.Text = "its test is not shown to stop a duplicate on every route"
		d.protections = []*protection{p}
	case likely != nil, j.remote(op), j.stoppedOtherwise(op, nil):
		d.quiet, d.unsure = true, true
	default:
		if d.excuse = j.excuse(route); d.excuse != nil {
			d.excuse = j.excuse(j.anyRouteAlong(op))
		}
		// In a large service, such a check refuses stale signatures, and a row or a job more does no harm.
		d.incidental = j.sizeable && d.excuse != nil && d.excuse.faults[0].Cause == OnlyAge && !d.Effect.Kind.Irreversible() && !d.Effect.Increment
	}
}

// onFailureAlone reports whether an effect only answers a failure, as an alert or a compensation does.
func (j *judge) onFailureAlone(op *machine.Op) bool {
	return j.scene.onlyAfterFailure() && (op.Action == nil || op.Action.Kind == catalog.Notification)
}

// reportsTrouble reports whether an effect only tells of an error. Repeating or losing that is no fault.
func (j *judge) reportsTrouble(op *machine.Op) bool {
	if op.Action == nil || op.Action.Kind != catalog.Notification && op.Action.Kind != catalog.Call {
		return false
	}
	return op.Action.Kind == catalog.Notification && j.scene.onlyAfterFailure() ||
		slices.ContainsFunc(op.Site.Route(), func(site *machine.Site) bool { return catalog.Words().ErrorReports.In(site.Func.String()) })
}

// inMiddleware reports whether an effect of a webhook is made on the way to its handler, as for any other request.
func (j *judge) inMiddleware(op *machine.Op) bool {
	return j.Delivery.Kind == catalog.Webhook && !j.inHandler(op)
}

func (j *judge) inHandler(op *machine.Op) bool {
	return op.Passes(j.Entry.Func)
}

// worksThroughItems reports whether a scheduled effect is done for each of some stored rows.
func (j *judge) worksThroughItems(op *machine.Op) bool {
	for turn := op.Turn; turn != nil; turn = turn.Outer {
		if turn.Feed != nil {
			return true
		}
	}
	if op.Access != nil {
		return op.Access.Store.Kind < machine.KeyValue && op.Access.Verb == machine.Update && len(op.Access.Equalities()) == 0 && op.Access.Where != nil && clockIn(op.Access.Where) == nil
	}
	return false
}

// trials names the handlers that send a sample, to try a setting out.
var trials = catalog.Phrases{"test"}

// judgeAsRequest keeps of an ordinary request's paths those that are irreversible or deliberately guarded.
// A check that happens to stop a repeat, such as a taken user name, is no promise about retries.
func (j *judge) judgeAsRequest(d *draft) {
	guarded := slices.ContainsFunc(d.protections, func(p *protection) bool {
		return isClientsKey(p.Inputs) || p.deliberate && p.store.Kind != machine.Memory && (p.inserts || p.provider || isMarkerTable(p.store))
	})
	d.hidden = !d.Effect.Kind.Irreversible() && (!guarded || d.Effect.Converges)
	d.excuse = nil
	for _, p := range d.protections {
		// A request that makes a new job or token gives it a new id, as it should.
		namesNew := !p.provider && (!isMarkerTable(p.store) || p.store.Kind == machine.KeyValue && !d.Effect.Kind.Irreversible()) || d.Effect.Kind == catalog.Publish
		// Nor does it promise anything about what follows the making of an ordinary row.
		ordinary := j.sizeable && !p.provider && !isMarkerTable(p.store) && !isClientsKey(p.Inputs) && (p.loses() || p.has(CheckThenWrite))
		if d.hidden || d.Effect.Kind != catalog.Payment && (trials.In(d.Entry.Name) || !p.deliberate || ordinary || namesNew && p.Key.Standing == Refuted) {
			p.faults = nil
		}
	}
}
