// Package report holds the replay receipt: one versioned model, and the formats that it is written in.
//
// [Write] writes a [Receipt] in a [Format]; [FormatOf] picks the format for a file name; [ReadJSON] reads
// a receipt back. [WritePath] writes one path's full evidence, and [WriteChanges] what differs between
// two receipts. The same receipt always gives the same bytes.
package report

// Version is the version of the model, whose JSON form receipt.schema.json describes.
// It rises when a field is removed or changes its meaning.
const Version = 1

// Receipt says what the second delivery does on every write path of a program.
type Receipt struct {
	Version    int        `json:"version"`
	Provenance Provenance `json:"provenance"`
	Summary    Summary    `json:"summary"`
	// Paths are grouped by entry, money and messages first.
	Paths         []Path         `json:"paths"`
	Consumers     []Consumer     `json:"consumers"`
	Claims        []Claim        `json:"claims"`
	AcceptedRisks []AcceptedRisk `json:"accepted_risks"`
	Assumptions   []Assumption   `json:"assumptions"`
	Gaps          []Gap          `json:"not_analysed"`
	// Orphans are the observations whose path is not in Paths.
	Orphans []Orphan `json:"orphaned_observations"`
	// Excerpts hold the lines around the receipt's positions, ordered by file and line. No two overlap.
	Excerpts []Excerpt `json:"excerpts"`
}

// Provenance says what the receipt was made from.
type Provenance struct {
	Module string `json:"module"`
	// Packages are the patterns that were asked for.
	Packages []string `json:"packages"`
	// Revision is the git commit, if there is one. Modified is set where the code differs from it.
	Revision string `json:"revision"`
	Modified bool   `json:"modified"`
	// SourceURL is the web address that the files of positions are relative to, if there is one.
	SourceURL    string `json:"source_url,omitempty"`
	ToolVersion  string `json:"tool_version"`
	ConfigDigest string `json:"configuration_digest"`
}

// Tally counts paths by verdict.
type Tally struct {
	Paths             int `json:"paths"`
	Idempotent        int `json:"idempotent"`
	IdempotentLooking int `json:"idempotent_looking"`
	Unguarded         int `json:"unguarded"`
	Unknown           int `json:"unknown"`
}

// Add counts one more path.
func (t *Tally) Add(v Verdict) {
	t.Paths++
	*t.of(v)++
}

// Count returns how many paths have the verdict.
func (t Tally) Count(v Verdict) int { return *t.of(v) }

func (t *Tally) of(v Verdict) *int {
	switch v {
	case Idempotent:
		return &t.Idempotent
	case IdempotentLooking:
		return &t.IdempotentLooking
	case Unguarded:
		return &t.Unguarded
	}
	return &t.Unknown
}

// Summary holds the receipt's counts. The headline is Idempotent out of Paths.
type Summary struct {
	Tally
	Entries int `json:"entries"`
	// Observed counts the paths that have an observation, and Stale those of them whose guard has changed since.
	Observed int `json:"observed"`
	Stale    int `json:"stale"`
}

// Class says whether a consumer may take part in a replay.
type Class string

const (
	Irreversible Class = "irreversible" // barred from a replay
	Unclassified Class = "unknown"
	Rebuildable  Class = "rebuildable"
)

// Consumer is a handler that past events could be fed to.
type Consumer struct {
	Name   string   `json:"name"`
	Pos    Position `json:"pos"`
	Class  Class    `json:"class"`
	Reason string   `json:"reason"`
}

// Claim is a function that says it is idempotent.
type Claim struct {
	Func     string   `json:"func"`
	Pos      Position `json:"pos"`
	Text     string   `json:"text"`
	Standing Standing `json:"standing"`
	Reason   string   `json:"reason,omitempty"`
	Paths    []string `json:"paths"`
}

// AcceptedRisk is a finding that a comment in the code accepts.
type AcceptedRisk struct {
	Rule    string `json:"rule"`
	Message string `json:"message"`
	// Pos is the comment that gives Reason.
	Pos    Position `json:"pos"`
	Reason string   `json:"reason"`
	Paths  []string `json:"paths"`
}

// Assumption is something that verdicts take on trust.
type Assumption struct {
	Text  string   `json:"text"`
	Paths []string `json:"paths"`
}

// Gap is something that was not analysed.
type Gap struct {
	Note
	// Advice holds the lines of configuration that would close the gap.
	Advice string `json:"advice,omitempty"`
}

// Observation is the fourth column: what a person saw after the last replay.
type Observation struct {
	Text string `json:"text"`
	By   string `json:"by,omitempty"`
	// On is a day, as 2006-01-02.
	On string `json:"on,omitempty"`
	// Stale is set where the path's guard has changed since.
	Stale bool `json:"stale"`
}

// Orphan is an observation whose path is gone, or lies outside the packages asked for.
type Orphan struct {
	ID string `json:"id"`
	// Path describes the path as it was.
	Path     string      `json:"path"`
	Observed Observation `json:"observed"`
}

// Excerpt is a run of lines from one file.
type Excerpt struct {
	File      string   `json:"file"`
	FirstLine int      `json:"first_line"`
	Lines     []string `json:"lines"`
}
