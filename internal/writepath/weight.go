package writepath

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/term"
)

// A large service does much beside its work: it tells its operators, keeps statistics and pokes other parts of itself.
// Such a path has its verdict in the receipt, and no finding.

// incidental reports whether repeating or losing an effect harms nobody.
func (j *judge) incidental(op *machine.Op, d *draft) bool {
	switch kind := d.Effect.Kind; {
	case j.reportsTrouble(op), j.inMiddleware(op) && (!kind.Irreversible() || kind == catalog.Notification && j.sizeable):
		return true
	case !j.sizeable:
		return false
	case d.Effect.Increment:
		return j.countsStatistic(op)
	case kind == catalog.Call && uploadsRecords.In(op.Action.What):
		return true
	case kind == catalog.Notification, kind == catalog.Call && throughChat(op):
		return j.tellsOperators(op) || len(j.partsSent(op, silentPushes.In)) > 0
	}
	return false
}

var (
	statisticTables = catalog.Phrases{"stats", "statistics", "metrics", "analytics"}
	// uploadsRecords are the ends of addresses that take a record of what has happened, and act on nothing.
	uploadsRecords   = catalog.Phrases{"analytics", "telemetry", "track $", "collect $", "backup $", "backups $"}
	statisticColumns = catalog.Phrases{"^ hits $", "^ hit count $", "^ sent count $"}
)

// countsStatistic reports whether an increment adds one to a figure that is only there to be looked at.
func (j *judge) countsStatistic(op *machine.Op) bool {
	column := j.incremented(op)
	return op.Access != nil && !holdings.In(column) && (statisticTables.In(op.Access.Store.Name) || statisticColumns.In(column)) && j.stepsByOne(op)
}

var (
	chats = catalog.Phrases{"slack*", "discord*", "telegram", "teams", "mattermost", "chat message", "pager duty"}
	// silentPushes names the option by which a push only wakes the app.
	silentPushes    = catalog.Phrases{"^ content available $"}
	pagers          = catalog.Phrases{"pager duty", "opsgenie"}
	operatorNotices = catalog.Phrases{"^ notify root", "^ notify operator*", "^ alert operator*", "^ notify ops", "^ alert ops", "^ notify on call"}
	addressees      = catalog.Phrases{"^ to $", "^ recipient $", "^ recipients $", "^ to addresses $", "^ channel $", "^ channel id $", "^ chat id $"}
)

// throughChat reports whether a call is made by a package or a type that is named for a chat service.
func throughChat(op *machine.Op) bool {
	return slices.ContainsFunc(op.Site.Route()[1:], func(site *machine.Site) bool {
		return chats.In(site.Func.Package.Name) || chats.In(site.Func.Named().Owner)
	})
}

// tellsOperators reports whether a message goes to an address that the settings fix, or by a function that is named for them.
func (j *judge) tellsOperators(op *machine.Op) bool {
	if pagers.In(op.Action.What) || slices.ContainsFunc(op.Site.Route(), func(site *machine.Site) bool { return operatorNotices.In(site.Func.Named().Name) }) {
		return true
	}
	var addresses []*term.Term
	for _, part := range j.partsSent(op, addressees.In) {
		addresses = append(addresses, part.Value)
	}
	for i, arg := range op.Action.Payload.Args {
		// The first argument of a chat message is its channel, or the address of its hook.
		if addresses == nil && (arg.Opaque() && addressees.In(arg.Label()) || i == 0 && (chats.In(op.Action.What) || throughChat(op))) {
			addresses = append(addresses, arg)
		}
	}
	key := j.keyOf(term.New(term.Tuple, "", addresses...), logic.True, nil)
	_, set := key.Find(effectkeys.Setting)
	return set && !slices.ContainsFunc(key.Inputs, func(in effectkeys.Input) bool {
		return in.Origin != effectkeys.Setting && in.Origin != effectkeys.Constant && (in.Origin != effectkeys.Unknown || !throughChat(op))
	})
}

// remote reports whether a reversible effect lies so far down a crowded delivery that much on the way may guard it.
func (j *judge) remote(op *machine.Op) bool {
	return j.large() && j.crowded && !op.IsIrreversible() && len(op.Site.Route()) > 2*farCalls
}

// outOfSight reports whether an effect is too remote for any finding. A call, or a row that orders work, must be farther.
func (j *judge) outOfSight(op *machine.Op, e Effect) bool {
	return j.remote(op) && !e.Increment && (e.Kind != catalog.Call && !queuesWork(op) || len(op.Site.Route()) > 3*farCalls)
}

var rowNames = catalog.Phrases{"^ id $", "no $", "number $", "serial $"}

// onlyNames reports whether a fresh id that a large service passes on is a name, and never meant as a key:
// that of a job, or of a row which the delivery has just made.
func (j *judge) onlyNames(op *machine.Op, part term.Part) bool {
	if !j.sizeable || op.Action.Kind.Irreversible() {
		return false
	}
	return op.Action.Kind == catalog.Publish && !catalog.Words().Keys.In(part.Name) && !strings.Contains(catalog.Fold(part.Name), "msgid") ||
		slices.ContainsFunc(j.Ops[:op.Index], func(insert *machine.Op) bool {
			return insert.Access != nil && insert.Access.Verb == machine.Insert && slices.ContainsFunc(insert.Access.Sets, func(set machine.Set) bool {
				if !rowNames.In(set.Column) {
					return false
				}
				name, _ := j.keyOf(set.Value, logic.True, nil).Find(effectkeys.Random, effectkeys.Clock)
				sent, fresh := j.keyOf(part.Value, logic.True, nil).Find(effectkeys.Random, effectkeys.Clock)
				return fresh && name == sent
			})
		})
}
