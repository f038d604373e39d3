package guards

import "directives/platform"

type Fired struct{ EventID, Owner string }

//idemlint:entry consumer
func NoGuard(evt Fired) {
	platform.Page(evt.Owner) // want `\(unguarded\)`
}

//idemlint:entry consumer
func TrueIfNew(evt Fired) {
	if platform.First("new:" + evt.EventID) { // want `commits before.*\(guardtx\)`
		platform.Page(evt.Owner)
	}
}

//idemlint:entry consumer
func TrueIfPresent(evt Fired) {
	if !platform.Seen("present:" + evt.EventID) { // want `commits before.*\(guardtx\)`
		platform.Page(evt.Owner)
	}
}

//idemlint:entry consumer
func Inverted(evt Fired) {
	if platform.Seen("inverted:" + evt.EventID) { // want `wrong way round.*\(guardtx\)`
		platform.Page(evt.Owner)
	}
}

type Store interface {
	//idemlint:guard
	Claim(key string) bool

	//idemlint:harmless
	Count(name string)
}

//idemlint:entry consumer
func ThroughAnInterface(store Store, evt Fired) {
	store.Count("fired")
	if store.Claim(evt.EventID) { // want `commits before.*\(guardtx\)`
		platform.Page(evt.Owner)
	}
}
