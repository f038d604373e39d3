package main

// plantedFaults are edits that each break the analyser. The file is given from the repository's root,
// and must hold the old text exactly once.
var plantedFaults = []struct{ name, file, old, new string }{
	{
		"a random key passes for stable", "effectkeys/effectkeys.go",
		"{Fresh, []Origin{Random, Clock, Counter}}", "{Stable, []Origin{Random, Clock, Counter}}",
	},
	{
		"a marker that commits apart from the work passes for atomic", "internal/writepath/facts.go",
		"marker.Tx != nil && marker.Tx == effect.Tx:", "marker != nil:",
	},
	{
		"a store's error passes for a duplicate", "internal/writepath/losses.go",
		"swallowed != nil {", "swallowed != nil && false {",
	},
}
