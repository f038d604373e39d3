package machine

import (
	"slices"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/sqlfacts"
	"github.com/idemlint/idemlint/internal/term"
)

// Trace is one delivery to one entry: every operation on every route, each with its condition.
// It is valid until the machine runs again.
type Trace struct {
	Entry *Entry
	// Delivery is the entry's own, or what the run showed it to be.
	Delivery Delivery
	Ops      []*Op
	Logic    *logic.Space
	// Atoms says what each variable stands for.
	Atoms []Atom
	// Start is the condition on the wiring under which the entry exists.
	Start logic.Cond
	// Rejects is the condition under which the handler returns an error, or answers with one.
	Rejects logic.Cond
	// Runner is the function that makes the entry a backfill, if one does.
	Runner *program.Func
	// Guessed is set where a call went to the likely implementations, not to a wired one.
	Guessed bool
	// Coarse is set where calls that may hold a guard were blurred.
	Coarse bool
	// Retried lists the calls in retries, where those are all that a coarse trace has to judge.
	Retried []source.Position
	// Stopped says why the run ended early, if it did.
	Stopped string
}

// EventBus is the source of what an unlisted library gives its subscribers. It may well live in the process.
var EventBus = &catalog.Source{Name: "the event bus"}

// Site is a place in a function, with the calls that led there.
type Site struct {
	Caller       *Site
	Func         *program.Func
	Line, Column int32
	// Hands is set on a call that hands the delivery to a handler chosen by the wiring.
	Hands bool
	// Queues is set on a send that a goroutine receives, and Drops if it gives up when that is busy.
	Queues, Drops bool
	// Spawns is set on a call that starts a goroutine.
	Spawns bool
	// Forks is set on a call that goes to one of several implementations.
	Forks bool
}

// Pos is the site's position.
func (s *Site) Pos() source.Position { return s.Func.PosAt(s.Line, s.Column) }

// Route lists the sites from the entry to s.
func (s *Site) Route() []*Site {
	var route []*Site
	for ; s != nil; s = s.Caller {
		route = append(route, s)
	}
	slices.Reverse(route)
	return route
}

// AtomKind says what a variable stands for.
type AtomKind uint8

const (
	Free    AtomKind = iota // a choice that nothing explains
	Truth                   // A is true
	Equal                   // A equals B
	Less                    // A is less than B
	Trouble                 // a harmless library call, A, returns an error
	Fails                   // Op fails
	StandIn                 // For holds, given On
	Outcome                 // one of Op's other variables
)

// Atom is the meaning of a variable.
type Atom struct {
	Kind    AtomKind
	A, B    *term.Term
	Op      *Op
	For, On logic.Cond
	// At is where it is first tested.
	At Site
}

// OpKind is the kind of an operation.
type OpKind uint8

const (
	Accesses   OpKind = iota // reads or writes a store
	Acts                     // changes something outside
	Asks                     // reads from a provider
	Begins                   // a transaction
	Commits                  // Tx
	Unfollowed               // does something that is not known
)

// Op is an operation.
type Op struct {
	Index int
	Kind  OpKind
	Site  *Site
	// Written is the nearest site at which the statement or request is spelled out.
	Written *Site
	// Born is the operation's place in the order of all terms.
	Born  int32
	When  logic.Cond
	Fails logic.Var
	// Tx is the transaction's Begins; TxUnknown is set where there may be one that was not seen.
	Tx        *Op
	TxUnknown bool
	Batch     Batch
	// Serializable is set on a Begins.
	Serializable bool
	// Turn is the innermost loop, recursion or retry around the operation.
	Turn   *Turn
	Access *Access
	Action *Action
	// Subject is the kind of resource that a call or a look-up is about, where that is known.
	Subject string
	// Reason says what an Unfollowed operation is, and Advice how to classify it.
	Reason, Advice string
	// Repeated is set on an Unfollowed call that has been followed on other routes, and OnlyReads if it has written nothing there.
	Repeated, OnlyReads bool

	outcome outcome
}

// Turn is one turn of something that repeats.
type Turn struct {
	Outer *Turn
	Site  *Site
	// Born is when the turn starts: what is born later is new on each turn.
	Born int32
	// Again is the condition under which there is another turn.
	Again logic.Cond
	// Items is set where each turn has an item of its own; Feed is the read that gave it, if known.
	Items bool
	Item  *term.Term
	Feed  *Op
	// Delivers is set on the entry's own loop.
	Delivers bool
	// Source is the library that repeats, if it is not the code itself; Options are its arguments.
	Source  *catalog.Source
	Options *term.Term
	// recursion marks a call that only counts as a turn once it is seen to call itself.
	recursion bool
}

// StoreKind is the kind of a store.
type StoreKind uint8

const (
	Table StoreKind = iota
	Documents
	KeyValue
	Memory
)

// Store is a table, a collection or a key-value store.
type Store struct {
	Kind StoreKind
	Name string
	// ID tells apart stores that have one name, as those in memory do.
	ID uint64
}

// Verb is what an access does.
type Verb uint8

const (
	Read Verb = iota
	Insert
	Update
	Delete
	Lock
	Expire
)

// Set gives a column a value.
type Set struct {
	Column string
	Value  *term.Term
}

// Access is a read or write of a store. Its terms name the row's own columns by term.Stored,
// and spell operators as package sqlfacts does.
type Access struct {
	Store  Store
	Verb   Verb
	Joined []string
	Sets   []Set
	// Where is nil where every row counts.
	Where    *term.Term
	Conflict *Conflict
	// Model holds the keys that the library or struct tags show, for want of a schema.
	Model *sqlfacts.Table
	// Found is true if a row matches Where or, for an Insert, if the key is taken.
	Found logic.Var
	// Applies is the condition, given When, under which the store changes.
	Applies logic.Cond
	Locks   bool
	// TTL is how long the row lives; Expires is also set where that is not known.
	TTL     time.Duration
	Expires bool
	// Derived is set for a cache or a search index.
	Derived bool
	// Member is set where an Insert adds to a Redis set.
	Member bool
	// Handled is set once the code tests for a duplicate-key error.
	Handled bool
	// Vague is set where a part of the statement that matters was not read.
	Vague bool

	equalities []Set
}

// Equalities returns the columns that Where compares with a value. It is for a finished trace.
func (a *Access) Equalities() []Set {
	if a.equalities == nil {
		a.equalities = slices.Clip(append([]Set{}, Equalities(a.Where)...))
	}
	return a.equalities
}

// Conflict is what an Insert does where the key is taken; with none, it fails.
type Conflict struct {
	Target     []string
	Constraint string
	Ignore     bool
	Sets       []Set
	Where      *term.Term
	// Passes is true if Where holds.
	Passes logic.Var
	// Implied is set where the library replaces by key without being asked to.
	Implied bool
	// Races is set where only a unique index makes Target a key.
	Races bool
}

// Action is a call that changes something outside.
type Action struct {
	Kind      catalog.EffectKind
	What      string
	Converges bool
	// Target names the resource of a call that converges.
	Target *term.Term
	// Payload holds the arguments.
	Payload *term.Term
	// KeyNames are the parts of Payload that the provider is known to deduplicate on, for Lifetime.
	KeyNames []string
	Lifetime time.Duration
	// Settles is set on a POST that is named for a state to reach, such as a delete or an upsert, and by a catalog row.
	Settles bool
	// Fleeting is set on a message that goes only to whoever is listening at the time.
	Fleeting bool
	// Sequenced is set where the provider refuses a nonce or sequence number that it has seen.
	Sequenced bool
	// Known is set where the catalog lists all that the provider deduplicates on.
	Known bool
	// Refused is true if a failure is known to have done nothing, and Answered if it is an HTTP status.
	Refused, Answered logic.Var
}

// Passes reports whether the route to the operation goes through a function.
func (op *Op) Passes(fn *program.Func) bool {
	return slices.ContainsFunc(op.Site.Route(), func(site *Site) bool { return site.Func == fn })
}

// IsIrreversible reports whether the operation is an outside call that cannot be taken back.
func (op *Op) IsIrreversible() bool { return op.Action != nil && op.Action.Kind.Irreversible() }

// writes reports whether the operation may do more than read, or fill a cache.
func (op *Op) writes() bool {
	return op.Kind == Unfollowed && !op.OnlyReads || op.changes() && (op.Access == nil || !op.Access.Derived)
}

// changes reports whether the operation changes something beyond the process.
func (op *Op) changes() bool {
	return op.Kind == Acts || op.Access != nil && op.Access.Verb != Read && op.Access.Store.Kind != Memory
}
