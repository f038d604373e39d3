package writepath

import (
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
)

// Options are what the configuration and the driver add to the code.
type Options struct {
	Catalog *catalog.Catalog
	// Windows maps an entry's name, label, source or kind, tried in that order and in any
	// letter case, to its retry window.
	Windows map[string]time.Duration
	// ReplayHorizon is how far back a replay can reach: the least window of consumers and event handlers.
	ReplayHorizon time.Duration
	// KeyFields are further field and header names that providers deduplicate on.
	KeyFields []string
	Manifests []Manifest
	// Only limits the roots to one package, whose importers are out of sight, as under go vet.
	Only string
}

// Manifest says what one replay runner may do.
type Manifest struct {
	// Runner is the runner's package path, or the end of it, or its function.
	Runner string
	// Allow names the consumers, as types or functions, whose irreversible effects the replay may reach.
	Allow []string
	// Target and Live are the tables of the generation being built and of the live projection.
	Target, Live string
}
