package writepath

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/term"
)

// retryDrafts returns a path for each retry around an effect, and tells the entry's own path of a blind one.
func (j *judge) retryDrafts(op *machine.Op, outer *draft) []*draft {
	var drafts []*draft
	for turn := op.Turn; turn != nil && op.Kind != machine.Unfollowed; turn = turn.Outer {
		again := j.Logic.And(turn.Again, op.When)
		// A retry is a loop that goes round after a failure and not after success.
		if turn.Items || turn.Delivers || turn.Source == nil && startsWorkers(turn, op) || namesItem(turn) || again == logic.False || turn.Source == nil && j.goesOn(again, op) && !j.namedRetry(turn, again, op) {
			continue
		}
		if d := j.retryDraft(op, turn, again, outer); d != nil {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// startsWorkers reports whether the loop's own body starts the goroutine that the effect is in.
func startsWorkers(turn *machine.Turn, op *machine.Op) bool {
	route, depth := op.Site.Route(), len(turn.Site.Route())
	return depth <= len(route) && route[depth-1].Spawns && route[depth-1].Func == turn.Site.Func
}

// namesItem reports whether a loop walks constant names, which are things to do, and neither waits nor hosts to fail over to.
func namesItem(turn *machine.Turn) bool {
	return turn.Item != nil && turn.Item.Unboxed().Kind == term.String && !strings.Contains(turn.Item.Unboxed().Text, ".")
}

// goesOn reports whether a loop takes another turn although nothing failed but what leads to the call. What the call answered may say that it did.
func (j *judge) goesOn(again logic.Cond, op *machine.Op) bool {
	calm := j.scene.reduce(again)
	if calm == logic.False && j.large() && op.Action != nil {
		// What went wrong before the call was made is no reason to make it again.
		calm = j.Logic.Given(again, func(v logic.Var) (value, assigned bool) {
			value, assigned = j.scene.value(v)
			return value, assigned && v >= op.Fails
		})
	}
	stops := j.Logic.Forget(calm.Not(), func(v logic.Var) bool { return op.Action != nil && slices.Contains(j.subjectsOf(v), op) })
	return stops != logic.True
}

// namedRetry reports whether a loop that a large trace leaves blurred is in a retry helper, and goes round after a timeout.
func (j *judge) namedRetry(turn *machine.Turn, again logic.Cond, op *machine.Op) bool {
	return j.large() && retriable(op) && (catalog.Phrases{"^ retry", "with retry $"}).In(turn.Site.Func.String()) &&
		(&scene{judge: j, given: lost(op)}).reduce(again) != logic.False
}

func (j *judge) retryDraft(op *machine.Op, turn *machine.Turn, again logic.Cond, outer *draft) *draft {
	route := op.Site.Route()
	asked := retryingSite(turn, route)
	route = route[min(len(asked.Route()), len(route))-1:]
	d := j.newDraft(op, route)
	sender := cmp.Or(turn.Source, &catalog.Source{Name: "the retry loop"})
	d.Entry = Entry{Kind: catalog.Retry, Name: asked.Func.String(), Pos: asked.Pos(), Source: sender.Name, Packages: []string{asked.Func.Package.Path, j.root.Package.Path}}
	if d.Entry.Window.Basis = NotKnown; sender.Window > 0 {
		d.Entry.Window = Window{Basis: Documented, Length: time.Duration(sender.Window)}
	}
	d.quiet, d.hidden, d.doubt = true, j.own[op], outer.doubt
	within := func(p *protection) bool {
		return p.converges || !p.provider && p.test != nil && p.test.Born > turn.Born
	}
	if at := slices.IndexFunc(outer.protections, within); at >= 0 {
		// The attempt holds a guard of its own, and the entry's path says what that is worth.
		inner := *outer.protections[at]
		inner.faults = nil
		d.protections, d.hidden = []*protection{&inner}, d.hidden || !inner.converges || op.Action == nil && outer.hidden
		return d
	}
	if op.Action != nil {
		if p := cmp.Or(j.providerProtection(op, turn), likelyGuard(op)); p != nil {
			d.protections = []*protection{p}
			return d
		}
	}
	classified := &protection{at: stepOf(turn.Site)}
	classified.Pos = classified.at.Pos
	switch {
	case op.Action == nil && (op.Tx == nil || op.Tx.Born < turn.Born):
		d.hidden = d.hidden || outer.hidden
	case op.Action == nil:
		d.hidden = d.hidden || outer.hidden
		classified.describe("the rollback before each attempt", NotShown, "a failed attempt is rolled back, but a commit whose answer is lost may have happened")
	case !j.repeatsUnknown(op, turn, again):
		if j.repeatsForOtherTrouble(op, again) || !j.decidesRetry(op, again) {
			classified.describe("the test of the error", NotShown, "an error that is not the call's own leads to another attempt")
		} else {
			classified.describe("the test of the error", Shown, "only a refusal, which is known to have done nothing, is tried again")
		}
	case slices.ContainsFunc(j.Ops, func(ask *machine.Op) bool { return j.reconciles(ask, op, turn) }):
		classified.describe("a look-up between attempts", NotShown, "the provider is asked before another attempt, which it may not have seen the first of yet")
	case j.eventID(op, turn) != "":
		classified.describe("the event's id", NotShown, "each attempt carries "+j.eventID(op, turn)+", and the receiver must deduplicate on it")
	case j.reference(op, catalog.Words().References, turn) != "":
		d.doubt = "the call carries the stable id " + j.reference(op, catalog.Words().References, turn) + ", and the provider may deduplicate on it"
	case j.needsCertainError(op, again):
		classified.describe("the test of the error", NotShown, "only an error with a certain text is tried again, which is not shown to be a refusal")
	case j.sizeable && slices.ContainsFunc(outer.Faults, func(f Fault) bool { return f.Cause == RetriedBlindly }):
		// The retry inside this one has the finding.
	case retriable(op) && !j.incidental(op, d) && (!j.sizeable || op.Action.Kind.Irreversible() || len(route) <= 3*farCalls && !j.startsUp()):
		d.doubt = ""
		fault := Fault{Cause: RetriedBlindly, At: stepOf(asked), Subject: sender.Name, Other: op.Written.Pos()}
		if asked.Line == asked.Func.At.Line {
			fault.At = stepOf(route[0]) // a function that calls itself
		}
		d.Faults, outer.Faults, outer.quiet = append(d.Faults, fault), append(outer.Faults, fault), true
		d.Crash = &CrashWindow{op.Written.Pos(), turn.Site.Pos(), Repeats}
	}
	if classified.What != "" {
		d.protections = []*protection{classified}
	}
	return d
}

// startsUp reports whether the trace is of a command, or of a program's start, which whoever runs it watches.
func (j *judge) startsUp() bool { return j.Entry.Probe || j.Delivery.Kind == catalog.Backfill }

// retryingSite returns where a retry is asked for: the loop or, if that is in a helper which is handed a closure, the helper's call.
func retryingSite(turn *machine.Turn, route []*machine.Site) *machine.Site {
	site := turn.Site
	inside := route[min(len(site.Route()), len(route)):]
	for site.Caller != nil && site.Func.Declaration() != site.Caller.Func.Declaration() && slices.ContainsFunc(inside, func(below *machine.Site) bool {
		return below.Func != below.Func.Declaration() && below.Func.Declaration() == site.Caller.Func.Declaration()
	}) {
		site = site.Caller
	}
	return site
}

// describe gives a guard that stores nothing the same standing on all four facts.
func (p *protection) describe(what string, standing Standing, text string) {
	p.What, p.converges = what, true
	p.Atomic = Fact{Standing: standing, Text: text, Evidence: []Note{{Pos: p.Pos, Text: "it is tried again here"}}}
	none := Fact{Standing: standing, Text: "none is needed"}
	if standing != Shown {
		none.Text = "none here"
	}
	p.Key, p.Storage, p.Lifetime = none, none, none
}

// repeatsUnknown reports whether another attempt follows one that may have happened.
func (j *judge) repeatsUnknown(op *machine.Op, turn *machine.Turn, again logic.Cond) bool {
	again = j.Logic.Given(again, func(v logic.Var) (value, assigned bool) { return false, j.Atoms[v].Kind == machine.Trouble })
	succeeded := j.Logic.With(again, logic.Values{op.Fails: false})
	troubled := j.Logic.With(again, logic.Values{op.Fails: true, op.Action.Refused: false, op.Action.Answered: true})
	// An answer that the code reads from the body, such as "try later" or an error code, is the provider's own word.
	unnamed := func(v logic.Var) (value, assigned bool) {
		atom := j.Atoms[v]
		return false, atom.Kind == machine.Equal && atom.A.Kind == term.Field && atom.B.Constant() && !atom.B.Empty() && slices.Contains(j.subjectsOf(v), op)
	}
	if j.Logic.Given(troubled, unnamed) == logic.False {
		troubled = logic.False
	}
	return j.Logic.With(again, lost(op)) != logic.False || troubled != logic.False && troubled != succeeded || slices.ContainsFunc(j.Ops, func(other *machine.Op) bool {
		return other.Site.Pos() != op.Site.Pos() && other.Born > turn.Born && other.Fails != 0 && other.Kind != machine.Asks &&
			j.Logic.Meets(succeeded, j.Logic.And(other.When, j.fails(other))) && (other.Index > op.Index || !j.Logic.Meets(succeeded, j.fails(other).Not()))
	})
}

// lostAnswers are the words of errors after which a call may have happened.
var lostAnswers = catalog.Phrases{"time*", "deadline", "eof", "reset", "broken", "closed", "unavailable", "temporar*", "connect*", "network", "gateway", "internal", "server", "5*", "again", "retry*"}

// needsCertainError reports whether another attempt needs the error's message to hold a text that says nothing of a lost answer.
func (j *judge) needsCertainError(op *machine.Op, again logic.Cond) bool {
	tested := false
	unmentioned := func(v logic.Var) (value, assigned bool) {
		atom := &j.Atoms[v]
		if atom.Kind == machine.StandIn && v > op.Fails && slices.ContainsFunc(j.support(atom.For), j.testsText) {
			tested = true
			return j.Logic.Given(atom.For, func(logic.Var) (value, assigned bool) { return false, true }) == logic.True, true
		}
		if v == op.Action.Refused {
			return false, true
		}
		certain := j.testsText(v)
		tested = tested || certain
		return false, certain
	}
	others := j.Logic.Given(again, unmentioned)
	return tested && others == logic.False
}

func (j *judge) testsText(v logic.Var) bool {
	text, mentions := j.Atoms[v].Mentions()
	return mentions && !lostAnswers.In(text)
}

// decidesRetry reports whether another attempt needs the call's refusal, or one particular answer. A loop that polls needs neither.
func (j *judge) decidesRetry(op *machine.Op, again logic.Cond) bool {
	return j.Logic.Given(again, func(v logic.Var) (value, assigned bool) {
		atom := j.Atoms[v]
		particular := atom.Kind == machine.Truth || atom.Kind == machine.Equal && !atom.B.Empty() && (atom.B.Num < 200 || atom.B.Num > 299)
		return false, v == op.Fails || atom.Kind == machine.Trouble || particular && slices.Contains(j.subjectsOf(v), op)
	}) == logic.False
}

// repeatsForOtherTrouble reports whether a call that has succeeded is made again only because some harmless step failed.
func (j *judge) repeatsForOtherTrouble(op *machine.Op, again logic.Cond) bool {
	succeeded := j.Logic.With(again, logic.Values{op.Fails: false})
	return succeeded != logic.False && j.calmly.Of(succeeded) == logic.False
}

// reconciles reports whether a look-up inside a retry decides if there is another call.
func (j *judge) reconciles(ask, op *machine.Op, turn *machine.Turn) bool {
	if ask.Kind != machine.Asks || ask.Born <= turn.Born {
		return false
	}
	afterFailure := ask.Index > op.Index && j.Logic.Implies(ask.When, j.fails(op))
	return afterFailure || (ask.Subject == op.Subject || !j.Logic.Implies(op.When, ask.When)) && slices.Contains(j.tested(op.When), ask) ||
		ask.Index > op.Index && slices.Contains(j.tested(turn.Again), ask)
}

// eventID returns the name under which an outgoing webhook carries its event's id, or "".
func (j *judge) eventID(op *machine.Op, turn *machine.Turn) string {
	if op.Action.Kind != catalog.Call {
		return ""
	}
	name := j.reference(op, catalog.Words().EventIDs, turn)
	hook := slices.ContainsFunc(op.Site.Route(), func(site *machine.Site) bool { return catalog.Words().Webhook.In(site.Func.Symbol) }) ||
		term.Find(op.Action.Payload, func(t *term.Term) bool {
			return t.Kind == term.Encoded && t.Args[0].Kind == term.Box && isOwnEvent(t.Args[0])
		}) != nil
	if len(name) <= len("uuid") && !hook {
		return ""
	}
	return name
}

// isOwnEvent reports whether a value is an event that the program has made itself.
func isOwnEvent(value *term.Term) bool {
	return value.Args[0].Kind == term.Struct && catalog.Words().EventTypes.In(value.Type.Symbol().Name)
}
