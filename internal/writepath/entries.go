package writepath

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/term"
)

var senders = map[catalog.EntryKind]string{
	catalog.Consumer: "the broker", catalog.Event: "a replay", catalog.Job: "the queue", catalog.Webhook: "the webhook's sender",
	catalog.Cron: "the schedule", catalog.Retry: "the retry loop", catalog.Backfill: "a second run", catalog.Request: "the client",
}

// entryOf describes the trace's entry, naming it after the handler that a route passes.
func (j *judge) entryOf(route []*machine.Site) Entry {
	delivery := j.Delivery
	handler := j.handlerOn(route)
	e := Entry{Kind: delivery.Kind, Name: handler.String(), Pos: handler.Pos(), Label: delivery.Label, Source: senders[delivery.Kind], Window: Window{Basis: NotKnown}}
	e.Packages = slices.Compact([]string{handler.Package.Path, j.Entry.Site.Func.Package.Path, j.root.Package.Path})
	switch {
	case delivery.Kind == catalog.Backfill:
		e.Window.Basis = Unbounded
	case delivery.Kind == catalog.Cron && len(j.queues) > 0:
		e.Kind, e.Source = catalog.Job, senders[catalog.Job]
	case delivery.Source != nil:
		e.Source, e.Window = delivery.Source.Name, windowOf(delivery.Source, delivery.Options)
		if e.Window.Basis == FromCode {
			e.Window.Pos = j.Entry.Site.Pos()
		}
	}
	return e
}

// handlerOn looks past middleware and wrappers for the function that the wiring chose to handle the delivery.
func (j *judge) handlerOn(route []*machine.Site) *program.Func {
	handler := j.Entry.Func
	start := slices.IndexFunc(route, func(site *machine.Site) bool { return site.Func == handler })
	if start < 0 {
		return handler
	}
	// A loop, or a wrapper around a scheduler's job, hands over once to a function of another shape.
	mayChange := j.Entry.Loops() || j.Delivery.Kind == catalog.Cron
	for i := start; i+1 < len(route); i++ {
		next := route[i+1].Func
		if mayChange && route[i].Hands && next.Generic() && !route[i].Func.Generic() {
			break // the code that picks the types is the one that knows the message
		}
		// A poller that serves several consumers hands its messages to each one's own code.
		if mayChange && route[i].Queues && j.Delivery.Kind == catalog.Consumer && next.Package != handler.Package {
			start = i + 1
			for start+1 < len(route) && route[start].Func.Declaration() == j.root {
				start++
			}
			handler, i = route[start].Func, start-1
			continue
		}
		alike := next.Signature().Hash == handler.Signature().Hash || handler.Generic() && next.Signature().Count == handler.Signature().Count
		// So does a closure that adapts the program's own kind of handler to a router's.
		adapts := i == start && strings.Contains(handler.Symbol, "$") && i+2 < len(route) && route[i+1].Hands && next.Signature().Hash == route[i+2].Func.Signature().Hash
		if route[i].Hands && (adapts || alike && !mayChange || mayChange && i-start < 3) {
			handler, mayChange = next, false
		}
	}
	return handler
}

// windowOf is a source's retry window, as the options in the code narrow it.
func windowOf(from *catalog.Source, options *term.Term) Window {
	w := Window{Basis: NotKnown}
	switch {
	case from.Window > 0:
		w = Window{Basis: Documented, Length: time.Duration(from.Window)}
	case from.Unbounded:
		w.Basis = Unbounded
	}
	if options == nil {
		return w
	}
	if attempts := numbersNamed(options, from.Attempts); len(attempts) > 0 {
		w = Window{Basis: FromCode, Length: spread(from, attempts[0], numbersNamed(options, from.Gaps))}
	}
	if kept := numbersNamed(options, from.Retention); len(kept) > 0 && (w.Length == 0 || time.Duration(kept[0]) < w.Length) {
		w = Window{Basis: FromCode, Length: time.Duration(kept[0])}
	}
	return w
}

// spread adds up the waits between attempts. The last gap serves for all later ones.
func spread(from *catalog.Source, attempts int64, gaps []int64) (total time.Duration) {
	for n := range min(attempts, 10_000) {
		if total += time.Duration(from.Gap); len(gaps) > 0 {
			total += time.Duration(gaps[min(int(n), len(gaps)-1)]) - time.Duration(from.Gap)
		}
		if from.Quartic {
			total += time.Duration(min(n*n*n*n, 1<<26)) * time.Second
		}
	}
	return max(total, time.Second)
}

// numbersNamed returns the positive constant, or list of them, that the first of the named options has.
func numbersNamed(options *term.Term, names []string) (numbers []int64) {
	part := term.PartNamed(options, names...)
	if part == nil {
		return nil
	}
	values := []*term.Term{part}
	if part.Kind == term.List {
		values = slices.Collect(part.Children)
	}
	for _, value := range values {
		if value = value.Unboxed(); value.Kind != term.Int || value.Num <= 0 {
			return nil
		}
		numbers = append(numbers, value.Num)
	}
	return numbers
}

// configure gives an entry the window that the configuration has for it.
func (o *Options) configure(e *Entry) {
	for _, name := range []string{e.Name, e.Label, e.Source, string(e.Kind)} {
		for key, length := range o.Windows {
			if name != "" && strings.EqualFold(key, name) && (e.Window.Basis != Configured || length > e.Window.Length) {
				e.Window = Window{Basis: Configured, Length: length}
			}
		}
		if e.Window.Basis == Configured {
			break
		}
	}
	replayed := e.Kind == catalog.Consumer || e.Kind == catalog.Event
	if replayed && o.ReplayHorizon > e.Window.Length && e.Window.Basis != Unbounded {
		e.Window = Window{Basis: Configured, Length: o.ReplayHorizon}
	}
}

func compareEntries(a, b Entry) int {
	return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Source, b.Source))
}

// takesJob reports whether an operation takes a row from a general job table, whose kind decides what is run.
// Such a table is a queue, and its row is no guard.
func (j *judge) takesJob(op *machine.Op) bool {
	if op.Access == nil || j.Delivery.Kind != catalog.Cron && j.Delivery.Kind != catalog.Job || !catalog.Words().JobTables.In(op.Access.Store.Name) {
		return false
	}
	return slices.ContainsFunc(j.variablesOn(op), func(v logic.Var) bool {
		column := j.Atoms[v].A.Unboxed()
		return column.Kind == term.Column && catalog.Words().Kinds.In(column.Text) && j.Atoms[v].B.Constant()
	})
}
