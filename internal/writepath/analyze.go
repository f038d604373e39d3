package writepath

import (
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/summary"
)

// Analyze links the packages, walks each entry and judges its paths.
func Analyze(pkgs []*summary.Package, opts Options) *Analysis {
	if opts.Catalog == nil {
		opts.Catalog, _ = catalog.New()
	}
	said := readDirectives(pkgs)
	prog := program.Link(pkgs, opts.Catalog, said.rows)
	a := &analyser{prog: prog, opts: &opts, folders: &folders{prog: prog, byModule: map[string][]*folder{}}}
	a.popsSets = sync.OnceValue(func() bool { return popsSets(prog) })
	a.singleAttempts = sync.OnceValue(func() map[string]bool { return singleAttempts(prog) })
	go prog.Prepare()
	finder := &rootFinder{prog: prog, only: opts.Only, visited: map[*program.Func]bool{}, wired: map[*program.Package]bool{}, starts: map[*program.Func]bool{}}
	a.visited = finder.visited

	a.run(finder.mains())
	finder.findStarts()
	a.run(finder.exported())
	a.run(finder.declared())
	a.run(finder.handlers(said.claims))

	drafts := a.drafts
	join(drafts, a.opts, a.folders)
	drafts = identify(drafts)
	out := &Analysis{Waivers: said.waivers, Mistakes: said.mistakes, Failures: append(a.failures, a.folders.failures...), Gaps: a.gaps, Entries: a.entries}
	out.Claims = judgeClaims(prog, said.claims, drafts)
	out.publish(drafts)
	if opts.Only == "" {
		for _, symbol := range opts.Catalog.Unmatched(prog.Symbols()) {
			out.Mistakes = append(out.Mistakes, Note{Text: "the configured symbol " + symbol + " matches no function in the program"})
		}
	}
	return out
}

// analyser gathers what the roots yield, in a fixed order.
type analyser struct {
	prog           *program.Program
	opts           *Options
	folders        *folders
	visited        map[*program.Func]bool
	popsSets       func() bool
	singleAttempts func() map[string]bool
	yield
}

// yield is what some entries came to.
type yield struct {
	drafts   []*draft
	entries  []Entry
	gaps     []Gap
	failures []Note
	// retried lists the calls whose retries are still to be judged.
	retried []source.Position
}

func (y *yield) add(more yield) {
	y.drafts, y.entries = append(y.drafts, more.drafts...), append(y.entries, more.entries...)
	y.gaps, y.failures = append(y.gaps, more.gaps...), append(y.failures, more.failures...)
}

func (a *analyser) run(roots []root) {
	yields := make([]yield, len(roots))
	var mutex sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range roots {
		group.Go(func() error {
			visited := map[*program.Func]bool{}
			yields[i] = a.runRoot(r, visited)
			mutex.Lock()
			defer mutex.Unlock()
			maps.Copy(a.visited, visited)
			return nil
		})
	}
	_ = group.Wait()
	for _, y := range yields {
		a.add(y)
	}
}

// worker is a wired machine.
type worker struct {
	*analyser
	root    root
	machine *machine.Machine
	schemas *schemas
}

// largeService is the number of entries beyond which a subscriber that nothing feeds is only presumed to be an entry.
const largeService = 24

// entriesPerWorker is how many entries make it worth wiring another machine to share them.
const entriesPerWorker = 8

func (a *analyser) runRoot(r root, visited map[*program.Func]bool) (y yield) {
	first := &worker{analyser: a, root: r}
	if first.guarded(r.fn, &y, func() { first.machine = machine.Wire(a.prog, r.fn, r.kind) }); first.machine == nil {
		return y
	}
	if stopped := first.machine.Stopped; stopped != "" {
		y.add(first.unfinished(Entry{Kind: catalog.Backfill, Name: r.fn.String(), Pos: r.fn.Pos(), Packages: []string{r.fn.Package.Path}}, r.fn, "its wiring was not followed to the end: "+stopped))
	}
	first.schemas = newSchemas(a.folders, r.fn.Package, first.machine.Definitions)

	// Wiring is deterministic, so each worker's machine has the same entries in the same order.
	entries, subscribers := first.machine.Entries, first.machine.Subscribers()
	workers := make([]*worker, min(1+(len(entries)+len(subscribers))/entriesPerWorker, runtime.GOMAXPROCS(0)))
	workers[0] = first
	yields := make([]yield, len(entries)+len(subscribers))
	others, requests := splitByKind(entries)
	share(workers, others, func(w *worker, i int) { yields[i] = w.runEntry(w.machine.Entries[i], false) })
	shareChores(workers)
	share(workers, requests, func(w *worker, i int) { yields[i] = w.runEntry(w.machine.Entries[i], false) })
	share(workers, firstToRetry(yields), func(w *worker, i int) { yields[i] = w.runEntry(w.machine.Entries[i], true) })
	noteVisits(workers, visited)

	var unfed []int
	for i, subscriber := range subscribers {
		if !visited[subscriber.Func] {
			unfed = append(unfed, i)
		}
	}
	share(workers, unfed, func(w *worker, i int) {
		more := w.runEntry(w.machine.Subscribers()[i], false)
		// In a large service, what feeds it is likely a request that was not followed so far.
		for _, d := range more.drafts {
			d.presumed = len(entries) > largeService && d.Entry.Kind != catalog.Job
			d.hidden = d.hidden || d.presumed && d.Provisional
		}
		yields[len(entries)+i] = more
	})
	noteVisits(workers, visited)
	for _, more := range yields {
		y.add(more)
	}
	return y
}

// share hands out jobs in order. A worker that is missing is wired as the first one was.
func share(workers []*worker, jobs []int, do func(*worker, int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for n := range workers {
		group.Go(func() {
			if first := workers[0]; workers[n] == nil {
				workers[n] = &worker{first.analyser, first.root, machine.Wire(first.prog, first.root.fn, first.root.kind), first.schemas}
			}
			for i := int(next.Add(1)) - 1; i < len(jobs); i = int(next.Add(1)) - 1 {
				do(workers[n], jobs[i])
			}
		})
	}
	group.Wait()
}

// splitByKind tells ordinary requests from the other entries.
func splitByKind(entries []*machine.Entry) (others, requests []int) {
	for i, e := range entries {
		if e.Kind == catalog.Request {
			requests = append(requests, i)
		} else {
			others = append(others, i)
		}
	}
	return others, requests
}

// shareChores lets each worker know the chores that any has found.
func shareChores(workers []*worker) {
	for _, w := range workers[1:] {
		workers[0].machine.Chores.Add(w.machine.Chores)
	}
	for _, w := range workers[1:] {
		w.machine.Chores = workers[0].machine.Chores
	}
}

// firstToRetry picks, for each call that requests try again, the first request that does. The retry is one path whichever leads to it.
func firstToRetry(yields []yield) (jobs []int) {
	seen := map[source.Position]bool{}
	for i, y := range yields {
		known := len(seen)
		for _, call := range y.retried {
			seen[call] = true
		}
		if len(seen) > known {
			jobs = append(jobs, i)
		}
	}
	return jobs
}

func noteVisits(workers []*worker, visited map[*program.Func]bool) {
	for _, w := range workers {
		maps.Copy(visited, w.machine.Visited)
	}
}

// guarded turns a panic into a failure of the run that spares the other entries.
func (w *worker) guarded(fn *program.Func, y *yield, body func()) {
	defer func() {
		if reason := recover(); reason != nil {
			y.failures = append(y.failures, Note{fn.Pos(), fmt.Sprintf("internal error while analysing %s: %v\n%s", fn, reason, panicSite(string(debug.Stack())))})
		}
	}()
	body()
}

// panicSite keeps the first few frames under the panic.
func panicSite(stack string) string {
	lines := strings.Split(stack[max(strings.LastIndex(stack, "\npanic("), 0):], "\n")
	return strings.Join(lines[min(3, len(lines)):min(len(lines), 11)], "\n")
}

func (w *worker) runEntry(e *machine.Entry, forRetries bool) (y yield) {
	w.guarded(e.Func, &y, func() {
		trace := w.machine.Run(e, forRetries)
		if y.retried = trace.Retried; len(y.retried) > 0 {
			return
		}
		j := newJudge(trace, w)
		entry := j.entryOf(nil)
		if trace.Stopped == "" {
			y.drafts = j.drafts()
		} else {
			y.add(w.unfinished(entry, e.Func, "the handler was not followed to the end: "+trace.Stopped))
		}
		for _, d := range y.drafts {
			d.presumed = w.deliversOnce(e)
			for _, p := range d.protections {
				p.test, p.keyTerm = nil, nil
			}
		}
		if !e.Probe && len(y.drafts) == 0 && entry.Kind != catalog.Request && entry.Kind != catalog.Cron {
			w.opts.configure(&entry)
			y.entries = []Entry{entry}
		}
	})
	return y
}

// deliversOnce reports whether nothing shows that an entry is ever delivered to twice.
func (w *worker) deliversOnce(e *machine.Entry) bool {
	return e.Source != nil && (e.Source.AtMostOnce || e.Source.Name == machine.EventBus.Name && len(w.machine.Entries) > largeService ||
		e.Source.Name == "Temporal" && w.singleAttempts()[e.Func.Named().Name])
}

func withinBudget(body func()) (stopped string) {
	defer func() {
		if reason := recover(); reason == logic.ErrTooComplex {
			stopped = logic.ErrTooComplex.Error()
		} else if reason != nil {
			panic(reason)
		}
	}()
	body()
	return ""
}

// unfinished is the unknown path that stands for whatever a run did not get to.
func (w *worker) unfinished(entry Entry, fn *program.Func, reason string) yield {
	step := Step{Pos: entry.Pos, Func: entry.Name, Package: fn.Package.Path}
	effect := Effect{Kind: catalog.Unfollowed, What: "work of " + entry.Name, Pos: entry.Pos, Again: "may repeat it"}
	entry.Window.Basis = NotKnown
	d := &draft{Path: &Path{Entry: entry, Route: []Step{step}, Effect: effect}, root: w.root.fn, funcs: []*program.Func{fn}, blame: []Step{step}, doubt: reason}
	return yield{drafts: []*draft{d}}
}
