package main

// plantedFaults are edits that each break the analyser. The file is given from the repository's root,
// and must hold the old text exactly once.
var plantedFaults = []struct{ name, file, old, new string }{
	{
		"a random key passes for stable", "effectkeys/effectkeys.go",
		"{Fresh, []Origin{Random, Clock, Counter}}", "{Stable, []Origin{Random, Clock, Counter}}",
	},
}
