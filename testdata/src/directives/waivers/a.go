package waivers

import "directives/platform"

//idemlint:entry consumer
//idemlint:accept unguarded a second page does no harm
func OnTheFunction(owner string) { platform.Page(owner) }

//idemlint:entry consumer
func OnLines(owner, deputy, manager, director string) {
	//idemlint:accept unguarded a second page does no harm
	platform.Page(owner)
	platform.Page(deputy)   //idemlint:accept unguarded nor does this one
	platform.Page(manager)  //nolint:idemlint
	platform.Page(director) // want `\(unguarded\)`
}

//idemlint:entry consumer
//idemlint:accept guardtx this is another rule
func OfAnotherRule(owner string) {
	platform.Page(owner) // want `\(unguarded\)`
}
