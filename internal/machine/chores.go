package machine

import (
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
)

// A request often wakes a background worker by calling what the schedule calls. That is left to the schedule's own
// paths where it is given nothing of the request, or has done nothing there that a request would have a path for.

// Chore is a costly flow that a schedule has been seen to run.
type Chore struct {
	// Promises is set if it has made a call or claimed a marker that counts even on an ordinary request.
	Promises bool
}

// Chores holds them by their function.
type Chores map[*program.Func]Chore

// Add merges in what other walks have seen.
func (chores Chores) Add(more Chores) {
	for fn, chore := range more {
		chores[fn] = Chore{chore.Promises || chores[fn].Promises}
	}
}

// choreSteps is the cost from which a flow is worth leaving to its schedule.
const choreSteps = 10_000

// noteChores adds those of the run that has just ended.
func (m *Machine) noteChores() {
	seen := Chores{}
	for fn, use := range m.usage {
		if use.acts && use.steps > choreSteps*use.calls {
			seen[fn] = Chore{}
		}
	}
	for _, op := range m.ops {
		if op.Kind == Acts && op.promises() || op.claimsMarker() {
			for site := op.Site; site != nil; site = site.Caller {
				if _, ok := seen[site.Func]; ok {
					seen[site.Func] = Chore{Promises: true}
				}
			}
		}
	}
	m.Chores.Add(seen)
}

// wakesWorker reports whether an ordinary request's call is left to a schedule.
func (m *Machine) wakesWorker(a activation) bool {
	if m.run == nil || m.run.delivery.Kind != catalog.Request {
		return false
	}
	chore, ok := m.Chores[a.fn]
	if !ok || len(a.free) > 0 {
		return false
	}
	params := a.fn.Signature().Params()
	for i, arg := range a.args {
		at := i - (len(a.args) - len(params))
		if arg.Born > m.frozen && (at < 0 || !params[at].IsContext() && (chore.Promises || !isString(params[at]) && params[at].Kind != summary.Int && params[at].Name != "time.Time")) {
			return false
		}
	}
	return true
}
