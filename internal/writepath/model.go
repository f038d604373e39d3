// Package writepath finds a program's write paths and settles what the second delivery does on each.
package writepath

import (
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/source"
)

// Analysis is all that is known about a program. It is plain data, in a fixed order.
type Analysis struct {
	Entries []Entry
	Paths   []*Path
	Claims  []Claim
	// Waivers are the //idemlint:accept and //nolint:idemlint comments.
	Waivers []Waiver
	// Gaps are the places where the analysis had to stop.
	Gaps []Gap
	// Mistakes are directives and configured symbols that are malformed or match nothing.
	Mistakes []Note
	// Failures are faults of the analyser itself. They must fail the run.
	Failures []Note
}

// Note is a sentence about a place.
type Note struct {
	Pos  source.Position
	Text string
}

// Gap is something that was not analysed.
type Gap struct {
	Note
	// Advice holds the lines of configuration that would close the gap, if any would.
	Advice string
}

// Entry is something that can be delivered twice.
type Entry struct {
	Kind catalog.EntryKind
	// Name is the handler: "billing.(*Worker).Handle".
	Name string
	Pos  source.Position
	// Label is the route, topic or task type, where the code shows one.
	Label string
	// Source says who delivers again: "Kafka", "Stripe", "the retry loop".
	Source string
	Window Window
	// Packages are the import paths of the handler, its registration and its root.
	Packages []string
}

// Basis says how a duration is known.
type Basis string

const (
	NotKnown   Basis = "unknown"
	Unbounded  Basis = "unbounded"
	Configured Basis = "configuration"
	FromCode   Basis = "code"
	Documented Basis = "default"
)

// Window is for how long after the first delivery a second one can come.
type Window struct {
	Basis Basis
	// Length is zero where Basis is NotKnown or Unbounded.
	Length time.Duration
	// Pos is the code that sets the window.
	Pos source.Position
}

// Step is one call on a route.
type Step struct {
	Pos source.Position
	// Func is the function that makes the call, and Package its import path.
	Func, Package string
}

// Effect is what a path does to the world.
type Effect struct {
	Kind catalog.EffectKind
	// What is a noun phrase with no article: "Stripe refund", "email", "increment of wallets.balance".
	What string
	// Pos is where the library call starts in first-party code.
	Pos source.Position
	// Again is a verb phrase for doing it twice: "charges again".
	Again string
	// Converges is set where doing it twice leaves what doing it once leaves.
	Converges bool
	// Increment is set on a write that adds to what is stored.
	Increment bool
}

// Verdict is the answer for one path.
type Verdict string

const (
	Idempotent        Verdict = "idempotent"
	IdempotentLooking Verdict = "idempotent-looking"
	Unguarded         Verdict = "unguarded"
	Unknown           Verdict = "unknown"
)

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

// Standing is how far one of a guard's four facts is shown.
type Standing string

const (
	Shown    Standing = "shown"
	Refuted  Standing = "refuted"
	NotShown Standing = "not shown"
)

// Fact is one of a guard's four facts.
type Fact struct {
	Standing Standing
	// Text says it in plain words and holds no position: "never expires".
	Text     string
	Evidence []Note
}

// Guard is what stands between a second delivery and the effect.
type Guard struct {
	// What is a noun phrase with no position: "a row in processed_events".
	What                           string
	Pos                            source.Position
	Key, Storage, Lifetime, Atomic Fact
	// Inputs is where the key comes from.
	Inputs effectkeys.Key
	// SafeFor is the guard's lifetime where that is finite and known.
	SafeFor time.Duration
}

// CrashWindow is two lines of code between which a crash repeats or loses the effect.
type CrashWindow struct {
	After, Before source.Position
	Outcome       Outcome
}

// Path is one entry, one effect that it reaches, and the route between them.
type Path struct {
	// ID survives moved lines and other machines.
	ID     string
	Entry  Entry
	Route  []Step
	Effect Effect
	// Transaction is where the effect's transaction begins, if it has one.
	Transaction source.Position
	// Guard is the strongest guard, or nil.
	Guard   *Guard
	Crash   *CrashWindow
	Verdict Verdict
	Outcome Outcome
	// SecondDelivery says what it does, as a verb phrase: "charges again".
	SecondDelivery string
	// Assumptions are what the verdict takes on trust, as sentences.
	Assumptions []string
	// Faults are what the rules report.
	Faults []Fault
	// Provisional is set where the packages that import this one may wire the path otherwise.
	Provisional bool
}

// Claim is a function that says it is idempotent.
type Claim struct {
	Func, Package string
	Pos           source.Position
	// Text is the directive or the sentence.
	Text     string
	Standing Standing
	// Reason names the fact that fails or is not shown.
	Reason string
	// Paths are the ids of the paths that run through the function.
	Paths []string
}

// Waiver is a comment that silences findings in a range of lines.
type Waiver struct {
	Pos source.Position
	// Package is the import path of the package that holds the comment.
	Package string
	// Rule is empty for //nolint:idemlint, which covers every rule.
	Rule, Reason string
	// FirstLine and LastLine span the function or line that the comment stands on or above.
	FirstLine, LastLine int
}
