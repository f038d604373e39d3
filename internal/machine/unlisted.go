package machine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// What names and signatures say about libraries and procedures that the catalog does not list.
var (
	readingNouns = catalog.Phrases{"detail $", "details $", "list $", "info $", "balance $", "^ pending", "^ subscribe", "^ sign message $"}
	writingVerbs = catalog.Phrases{
		"add", "append", "apply", "bind", "change", "clear", "create", "del", "delete", "edit", "import", "insert", "modify", "push", "put", "record",
		"refresh", "register", "remove", "replace", "report", "reset", "save", "set", "store", "submit", "sync", "update", "upload", "upsert", "write",
	}
	alsoWrites = catalog.Phrases{"or create", "or insert", "and update", "and delete", "and modify", "and replace"}
	// chores names the types that check input, download or bring a schema up to date, which is the same work however often it is done.
	chores             = catalog.Phrases{"^ validate $", "validator $", "migrator $", "downloader"}
	fillsCache         = catalog.Phrases{"^ set $", "^ set string $", "^ set int 64 $", "^ set int64 $", "^ set bytes $", "^ del $", "^ delete $"}
	submitsTransaction = catalog.Phrases{"^ send transaction $", "^ send raw transaction $", "^ broadcast transaction $", "^ broadcast tx"}
	handles            = catalog.Phrases{"^ handle", "^ consume", "^ on message", "^ on event"}
	// callsAtOnce names the calls that are done with their callback when they return.
	callsAtOnce = catalog.Phrases{"^ do", "^ go", "^ submit", "^ with", "^ try", "^ must $", "^ map", "^ filter", "^ view", "^ update", "each", "range", "walk*", "visit*", "iter*", "tx", "txn", "transact*", "retry*", "lock", "once", "migrat*"}
)

// sendsByName reports whether a library's method is named for something that cannot be taken back.
func sendsByName(callee *program.Callee) bool {
	return callee.Owner != "" && catalog.Words().Sends.In(callee.Name)
}

var (
	// finder lists its nouns, because many others are verbs too: RefundByID may refund.
	finder = regexp.MustCompile(`^(Account|Channel|Chat|Customer|Member|Organization|Project|Repository|Team|User)s?By(IDs?|Ids?|Name|Username|Email|Slug)((With)?Context)?$`)
	// tools are the types that a program works with, which no provider stores.
	tools = catalog.Phrases{"manager $", "client $", "provider $", "config $", "store $", "signer $"}
)

// onlyProvides reports whether name and signature together show a call that finds a record, makes or wraps a tool, or hangs up.
func (c *call) onlyProvides() bool {
	results := c.sig.Results()
	if len(results) != 2 {
		return c.Name == "Logout" && c.Owner != "" && len(c.data()) == 0
	} else if c.Owner != "" {
		return finder.MatchString(c.Name)
	}
	made := results[0].Symbol().Name
	wraps := strings.HasPrefix(c.Name, "Wrap") && c.param(func(t *program.Type) bool { return t.Hash == results[0].Hash }) >= 0
	return tools.In(made) && (wraps || c.Name == made+"For" || strings.HasPrefix(c.Name, made+"From"))
}

// isProcedure reports whether the call is a method of a generated gRPC client.
func (c *call) isProcedure() bool {
	return c.sig.Variadic && c.sig.Params()[c.sig.Count-1].Elem().Name == "google.golang.org/grpc.CallOption"
}

func procedureReads(name string) bool {
	return catalog.Words().Reads.In(name) || readingNouns.In(name) && !writingVerbs.In(name) && !catalog.Words().Sends.In(name)
}

func procedureKind(name string) catalog.EffectKind {
	if catalog.Words().Sends.In(name) {
		return kindByName(name)
	}
	return catalog.Call
}

// procedure is the action of a gRPC call that is no read.
func (m *Machine) procedure(c *call, name string) *Action {
	payload := tuple(m.snapshots(c.data())...)
	return &Action{Kind: procedureKind(name), What: "gRPC call " + name, Payload: payload, Converges: catalog.Words().Converging.In(name), Target: payload, Settles: progressReports.In(name)}
}

// mayKeep reports whether the wiring calls an unlisted library that may keep what it is given, to call it later.
func (m *Machine) mayKeep(c *call) bool {
	quiet := catalog.Words().Quiet
	return m.run == nil && c.row == nil && c.Package != "" && !c.Own && !c.Standard() && !quiet.In(c.Package) && !quiet.In(c.Owner) && !strings.Contains(c.Package, "migrat") &&
		(!callsAtOnce.In(c.Name) || strings.Contains(c.Name, "Handle"))
}

// reachesOut reports whether an operation may change something outside the process.
func (op *Op) reachesOut() bool {
	return op.Kind == Acts || op.Kind == Unfollowed || op.Access != nil && op.Access.Verb != Read && op.Access.Store.Kind != Memory
}

// deliveryBy guesses how an unlisted library feeds a function: by a route, with messages, or with nothing, as a timer does.
func (m *Machine) deliveryBy(c *call, handler *program.Type) Delivery {
	label := m.labelOf(c)
	source := &catalog.Source{Name: "the library behind " + c.String()}
	switch {
	case !slices.ContainsFunc(handler.Params(), func(t *program.Type) bool { return !t.IsContext() }):
		return Delivery{Kind: catalog.Cron, Label: label, Source: source}
	case strings.HasPrefix(label, "/"):
		if verb := strings.ToUpper(c.Name); httpMethod(verb) {
			label = verb + " " + label
		}
		return Delivery{Kind: catalog.Request, Label: label}
	}
	return Delivery{Kind: catalog.Event, Label: label, Source: source}
}

// noteHanded keeps a function that an unlisted library holds. It is an entry unless something else turns out to run it.
func (m *Machine) noteHanded(c *call, handler *term.Term) {
	fn, sig := m.functionOf(handler), signatureOf(handler)
	if !m.mayKeep(c) || fn == nil || sig == nil || !sig.MayAct() || fn.Reach()&program.Operates == 0 || m.isMiddleware(handler) ||
		slices.ContainsFunc(m.wiring.subscribers, func(e *Entry) bool { return e.handler.Hash == handler.Hash }) {
		return
	}
	m.wiring.subscribers = append(m.wiring.subscribers, &Entry{
		Delivery: m.deliveryBy(c, sig), Site: m.here(), Func: fn, handler: handler, when: m.pc, mishaps: len(m.wiring.mishaps),
	})
}

// noteHandedObjects does the same for the program's values that are passed as a library's interface: for its one method, or those that handle.
func (m *Machine) noteHandedObjects(c *call) {
	if !m.mayKeep(c) {
		return
	}
	for i, arg := range m.spread(c) {
		t := c.sig.Params()[min(i, c.sig.Count-1)]
		objects := []*term.Term{arg}
		if t.Kind == summary.Slice {
			if t = t.Elem(); arg.Kind == term.List {
				objects = m.elements(arg)
			}
		}
		if t.Kind != summary.Interface || !strings.Contains(t.Symbol().Package, ".") {
			continue
		}
		for _, name := range t.Methods {
			if len(t.Methods) > 1 && !handles.In(name) {
				continue
			}
			for _, object := range objects {
				for _, method := range m.methodsOf(object, name) {
					m.noteHanded(c, method)
				}
			}
		}
	}
}
