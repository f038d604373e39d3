package report

import "slices"

// Path is one entry, one effect that it reaches, and what a second delivery does to that effect.
type Path struct {
	// ID survives moved lines and other machines.
	ID    string `json:"id"`
	Entry Entry  `json:"entry"`
	// Route holds every call site from the entry to the effect, and Callers the function that each stands in.
	Route   []Position `json:"route"`
	Callers []string   `json:"callers"`
	// Via is the call site that tells this path from others of its entry with the same effect.
	Via    Position `json:"via,omitzero"`
	Effect Effect   `json:"effect"`
	// Transaction is where the effect's transaction begins.
	Transaction Position `json:"transaction,omitzero"`
	// SecondDelivery is a verb phrase: "charges again".
	SecondDelivery string       `json:"second_delivery"`
	Outcome        Outcome      `json:"outcome"`
	Crash          *CrashWindow `json:"crash_window,omitempty"`
	// Guard is the strongest guard, or nil.
	Guard *Guard `json:"guard"`
	// GuardID changes when the guard does, and not when its lines move.
	GuardID string  `json:"guard_id"`
	Verdict Verdict `json:"verdict"`
	// Rules names the rule of each of Findings once.
	Rules    []string  `json:"rules"`
	Findings []Finding `json:"findings"`
	// Remedy says what would mend a guard that falls short with no finding on it, or settle the verdict.
	Remedy      string   `json:"remedy,omitempty"`
	Assumptions []string `json:"assumptions"`
	// Observed is nil until a person fills it in.
	Observed *Observation `json:"observed"`
}

// Accepted reports whether a risk on the path is taken on purpose.
func (p *Path) Accepted() bool {
	return slices.ContainsFunc(p.Findings, func(f Finding) bool { return f.Accepted })
}

// EntryKind is what can be delivered twice: "consumer", "event", "job", "webhook", "cron", "retry",
// "backfill" or "request".
type EntryKind string

// Entry is something that can be delivered twice.
type Entry struct {
	Kind EntryKind `json:"kind"`
	Name string    `json:"name"`
	Pos  Position  `json:"pos"`
	// Label is the route, topic or task type.
	Label string `json:"label,omitempty"`
	// Source says who delivers again.
	Source string `json:"source,omitempty"`
	Window Window `json:"retry_window"`
}

// Basis says how a retry window is known.
type Basis string

const (
	NotKnown   Basis = "unknown"
	Unbounded  Basis = "unbounded"
	Configured Basis = "configuration"
	FromCode   Basis = "code"
	Documented Basis = "default"
)

// Seconds is a length of time.
type Seconds float64

// Window is for how long after the first delivery a second one can come.
type Window struct {
	Basis  Basis    `json:"basis"`
	Length Seconds  `json:"seconds,omitempty"`
	Pos    Position `json:"pos,omitzero"`
}

// EffectKind is what a path does to the world: "payment", "notification", "provisioning", "call",
// "publish", "write", "derived" or "unknown".
type EffectKind string

// Effect is what a path does to the world.
type Effect struct {
	Kind EffectKind `json:"kind"`
	// What is a noun phrase with no article: "Stripe refund".
	What string `json:"what"`
	// Pos is where the library call starts in first-party code.
	Pos Position `json:"pos"`
}

// Verdict is the answer for one path.
type Verdict string

const (
	Unguarded         Verdict = "unguarded"
	IdempotentLooking Verdict = "idempotent-looking"
	Unknown           Verdict = "unknown"
	Idempotent        Verdict = "idempotent"
)

// verdicts lists every verdict, worst first.
var verdicts = []Verdict{Unguarded, IdempotentLooking, Unknown, Idempotent}

// Rank orders verdicts: the worst has the lowest.
func (v Verdict) Rank() int { return slices.Index(verdicts, v) }

// Outcome is the worst thing that a second delivery does.
type Outcome string

const (
	Skipped   Outcome = "skipped"
	Converges Outcome = "converges"
	Repeats   Outcome = "repeats"
	Lost      Outcome = "lost"
	Fails     Outcome = "fails"
	Undecided Outcome = "unknown"
)

// Mishap is what must happen in a crash window for harm to follow.
type Mishap string

const (
	Crash   Mishap = "crash"
	Overlap Mishap = "overlap" // another delivery of the same event runs
	Timeout Mishap = "timeout" // the call succeeds, and its answer is lost
)

// CrashWindow is two lines of code between which a mishap repeats or loses the effect.
type CrashWindow struct {
	Mishap  Mishap   `json:"mishap"`
	After   Position `json:"after"`
	Before  Position `json:"before"`
	Outcome Outcome  `json:"outcome"`
}

// Guard is what stands between a second delivery and the effect.
type Guard struct {
	What     string   `json:"what"`
	Pos      Position `json:"pos,omitzero"`
	Key      Fact     `json:"key"`
	Storage  Fact     `json:"storage"`
	Lifetime Fact     `json:"lifetime"`
	Atomic   Fact     `json:"atomic"`
	// SafeFor is the guard's lifetime where that is finite and the other three facts are shown.
	SafeFor Seconds `json:"safe_for_seconds,omitempty"`
}

// NamedFact is a fact with its name.
type NamedFact struct {
	Name string
	Fact
}

// Facts returns the four facts, or none for a nil guard.
func (g *Guard) Facts() []NamedFact {
	if g == nil {
		return nil
	}
	return []NamedFact{{"Key", g.Key}, {"Storage", g.Storage}, {"Lifetime", g.Lifetime}, {"Atomic", g.Atomic}}
}

// Standing is how far a fact or a claim is shown.
type Standing string

const (
	Shown    Standing = "shown"
	Refuted  Standing = "refuted"
	NotShown Standing = "not shown"
)

// Fact is one of a guard's four facts.
type Fact struct {
	Standing Standing `json:"standing"`
	Text     string   `json:"text"`
	Evidence []Note   `json:"evidence"`
}

// Note is a sentence about a place.
type Note struct {
	Pos  Position `json:"pos,omitzero"`
	Text string   `json:"text"`
}

// Finding is what a rule reports on a path.
type Finding struct {
	Rule string `json:"rule"`
	// Pos is the line to change.
	Pos Position `json:"pos"`
	// Problem and Remedy are the two halves of the finding's message.
	Problem string `json:"problem"`
	Remedy  string `json:"remedy"`
	// Accepted is set where the risk is taken on purpose, for Reason.
	Accepted bool   `json:"accepted"`
	Reason   string `json:"reason,omitempty"`
}
