// Package catalog holds what library calls mean, as embedded YAML in the schema that users write.
package catalog

// Library describes one library, or the user's own wrappers.
//
// A symbol is "Func" or "Type.Method" in the package Path, "/sub/pkg.Func" in a package below
// it, or "..." for everything there. Where Path is empty, symbols start with their import path.
// "*" matches any run of letters in a name. Major versions in import paths are ignored.
type Library struct {
	Name string `yaml:"name,omitempty"`
	Path string `yaml:"path,omitempty"`
	// Aliases are other import paths with the same API.
	Aliases []string `yaml:"aliases,omitempty"`
	// Calls are tried in order; the first that matches counts.
	Calls []Row `yaml:"calls,omitempty"`
	// Errors lists sentinel errors, error types and predicates by what they mean.
	Errors map[ErrorClass][]string `yaml:"errors,omitempty"`
	// PerDelivery lists fields, as "Type.Field", whose value changes when a message is delivered again.
	PerDelivery []string `yaml:"per_delivery,omitempty"`
	// Handlers lists the parameter types that make a function an HTTP handler.
	Handlers []string `yaml:"handlers,omitempty"`
}

// Row says what some calls do.
type Row struct {
	Symbols []string  `yaml:"symbols"`
	Does    Primitive `yaml:"does"`

	// Entry and Source describe what an entry, receive, tick, retry or verify row starts.
	Entry  EntryKind `yaml:"entry,omitempty"`
	Source *Source   `yaml:"source,omitempty"`
	// Method is the one to call where the handler is no function; "*" is each exported one.
	Method string `yaml:"method,omitempty"`
	// Topic is which of the string arguments, from 0, names what is subscribed to.
	Topic int `yaml:"topic,omitempty"`
	// Publishes is set where the library publishes the messages that the handler returns.
	Publishes bool `yaml:"publishes,omitempty"`

	// Effect and What describe an effect row. What also names the store of a key-value row.
	Effect    EffectKind `yaml:"effect,omitempty"`
	What      string     `yaml:"what,omitempty"`
	Converges bool       `yaml:"converges,omitempty"`
	// Settles is set where a repeat usually leaves the same state, though the call does not show that it must.
	Settles bool `yaml:"settles,omitempty"`
	// Key names the fields, headers or options of the arguments that the provider deduplicates on.
	Key []string `yaml:"key,omitempty"`
	// Lifetime is how long the provider keeps a key; Keeps names the options that set it instead.
	Lifetime Duration `yaml:"lifetime,omitempty"`
	Keeps    []string `yaml:"keeps,omitempty"`
	// If names a field or option of the arguments that must be set for the row to apply, or the type of
	// a parameter that the handler must have.
	If string `yaml:"if,omitempty"`

	// Verb is the HTTP method, where the call's name or arguments do not give it.
	Verb string `yaml:"verb,omitempty"`
	// Sequenced is set where the provider refuses a second call with the same nonce or sequence number, as a blockchain does.
	Sequenced bool `yaml:"sequenced,omitempty"`
	// OnlyMarked is set where a retry row repeats only errors marked by a retryable row.
	OnlyMarked bool `yaml:"only_marked,omitempty"`
	// StatusInResult is set where an answer with a failing HTTP status is a result, and no error.
	StatusInResult bool `yaml:"status_in_result,omitempty"`
	// Retries names the option that makes a client repeat the call by itself; "always" needs none.
	Retries string `yaml:"retries,omitempty"`

	// Memory marks a key-value store that lives in the process.
	Memory bool `yaml:"memory,omitempty"`
	// Answers says what a claim's true or non-zero result means.
	Answers Answer `yaml:"answers,omitempty"`
	// Fails is set where a taken key fails a claim, or a missing one a read.
	Fails bool `yaml:"fails,omitempty"`
	// KeyArgs is how many arguments make the key; one by default.
	KeyArgs int `yaml:"key_args,omitempty"`

	// Fields names the arguments, in order, of a build or effect row.
	Fields []string `yaml:"fields,omitempty"`
	// Reader names the Go code that reads calls which no table can describe.
	Reader Reader `yaml:"reader,omitempty"`
}

// Source is what delivers again, and for how long.
type Source struct {
	Name string `yaml:"name"`
	// Window is the documented default; it is unknown where that is zero and Unbounded is not set.
	Window    Duration `yaml:"window,omitempty"`
	Unbounded bool     `yaml:"unbounded,omitempty"`
	// AtMostOnce is set where the source itself never delivers a message again.
	AtMostOnce bool `yaml:"at_most_once,omitempty"`
	// Unordered is set where a later event can overtake an earlier one.
	Unordered bool `yaml:"unordered,omitempty"`
	// Attempts, Gaps and Retention name the options that bound the window in code.
	Attempts  []string `yaml:"attempts,omitempty"`
	Gaps      []string `yaml:"gaps,omitempty"`
	Retention []string `yaml:"retention,omitempty"`
	// Gap is the default wait between attempts. With Quartic, attempt n waits n⁴ seconds more.
	Gap     Duration `yaml:"gap,omitempty"`
	Quartic bool     `yaml:"quartic,omitempty"`
	// Headers are the request headers that give a webhook's sender away.
	Headers []string `yaml:"headers,omitempty"`
}

// Primitive is one of the things that the engine can take a call to do.
type Primitive string

const (
	Harmless Primitive = "harmless" // no effect; results follow the arguments, and callbacks run
	Ignored  Primitive = "ignore"   // a log, metric or trace
	Exits    Primitive = "exit"
	Same     Primitive = "same"    // returns its first argument, or its receiver
	Randoms  Primitive = "random"  // returns a fresh value, or fills its argument with one
	Clocks   Primitive = "clock"   // returns the time
	Counts   Primitive = "counter" // returns the next number
	Attempt  Primitive = "attempt" // returns something that differs for each delivery
	Settings Primitive = "setting" // returns or stores the setting that its first string names
	Decodes  Primitive = "decode"  // fills its last argument from the others
	Encodes  Primitive = "encode"
	Builds   Primitive = "build" // returns a struct whose Row.Fields are its arguments
	Spawns   Primitive = "go"    // runs its callback in a goroutine
	Calls    Primitive = "call"  // runs its callback and returns its results
	Reads    Primitive = "model" // is read by Row.Reader

	Registers  Primitive = "entry"   // registers a handler; on first-party code, is one
	Receives   Primitive = "receive" // returns the next messages, or a channel of them
	Ticks      Primitive = "tick"    // returns a timer or its channel
	Sleeps     Primitive = "sleep"
	Retries    Primitive = "retry"      // runs its callback until it succeeds
	StopsRetry Primitive = "permanent"  // marks an error as not to be retried
	AsksRetry  Primitive = "retryable"  // marks an error as one to retry, where only such are
	Wraps      Primitive = "middleware" // adds middleware to its receiver's handlers
	Verifies   Primitive = "verify"     // checks or parses a provider's event

	Effects  Primitive = "effect"
	LooksUp  Primitive = "lookup"  // reads from a provider
	Requests Primitive = "request" // builds an HTTP request from a method, a URL and a body
	Sends    Primitive = "http"    // sends one
	Invokes  Primitive = "grpc"
	Opaque   Primitive = "unknown" // may do anything

	Queries   Primitive = "sql" // runs the statement in its first string, or in its receiver
	Prepares  Primitive = "prepare"
	Begins    Primitive = "begin"
	Commits   Primitive = "commit"
	RollsBack Primitive = "rollback"
	Transacts Primitive = "transaction" // runs its callback in one; with a Source, the context carries it and it is retried

	Claims     Primitive = "claim" // stores a key unless it is there
	Gets       Primitive = "get"
	Puts       Primitive = "put"
	Increments Primitive = "increment"
	Removes    Primitive = "remove"
	Expires    Primitive = "expire"
	Locks      Primitive = "lock"
)

// Primitives lists them all.
var Primitives = []Primitive{
	Harmless, Ignored, Exits, Same, Randoms, Clocks, Counts, Attempt, Settings, Decodes, Encodes, Builds, Spawns, Calls, Reads,
	Registers, Receives, Ticks, Sleeps, Retries, StopsRetry, AsksRetry, Wraps, Verifies,
	Effects, LooksUp, Requests, Sends, Invokes, Opaque, Queries, Prepares, Begins, Commits, RollsBack, Transacts,
	Claims, Gets, Puts, Increments, Removes, Expires, Locks,
}

// Reader names Go code in the engine that reads a family of calls.
type Reader string

// Answer is the meaning of a claim's result.
type Answer string

const (
	AnswersNew     Answer = "new" // the default
	AnswersPresent Answer = "present"
)

// ErrorClass is what an error says about the operation that returned it.
type ErrorClass string

const (
	Missing   ErrorClass = "missing"   // no such row or key
	Duplicate ErrorClass = "duplicate" // the key is taken, or the condition failed
	Refusal   ErrorClass = "refusal"   // the provider is known not to have acted
	Driver    ErrorClass = "driver"    // a type whose code tells a duplicate from other errors
)
