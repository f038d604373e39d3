package machine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// wiring is what the machine gathers while it runs a root.
type wiring struct {
	known     map[uint64]*Entry
	feeds     []*call
	listeners []listener
	// mishaps are the conditions under which the wiring gives up: errors, exits and panics, in order.
	mishaps []logic.Cond
	// pending are the functions that a library will call once the root has returned.
	pending []pendingCall
	escaped map[uint64]bool
	// services holds the objects that have dependencies, by their type.
	services map[uint64]*term.Term
	// results holds what costly calls returned, by their function and arguments. A third like call wires nothing new.
	results map[uint64]*term.Term
	// called holds the library functions that the wiring has reached, and ends is set if some part of it never comes back.
	called map[catalog.Symbol]bool
	ends   bool
	// subscribers are handlers given to the program's own bus.
	subscribers []*Entry
	// commands are functions that walk stored rows and have effects as they go.
	commands []*Entry
	// registered counts the registrations, and earlier the entries that there were when the present sub-command began.
	registered, earlier int
	// probes are functions that may hold a retry.
	probes    []*Entry
	container container
	mediator  mediator
	mark      logic.Mark
	atoms     int
	feedCount int
}

type pendingCall struct {
	// name is the field that holds the function, and label the command's own name.
	name, label string
	when        logic.Cond
	fn          *term.Term
}

// Wire runs a main function, or an exported one with arguments that are not known.
// With an entry kind, the function is itself taken to be a handler of that kind.
func Wire(prog *program.Program, root *program.Func, as catalog.EntryKind) *Machine {
	m := &Machine{
		Visited: map[*program.Func]bool{}, Chores: Chores{}, prog: prog, root: root, logic: logic.NewSpace(), atoms: make([]Atom, 1), pc: logic.True,
		packages: map[*program.Package][]*term.Term{}, globals: map[string]*term.Cell{}, flagNames: map[string]bool{},
		errorClasses: map[catalog.Symbol]catalog.ErrorClass{}, holdsCode: map[uint64]bool{}, perDeliveries: map[uint64]bool{}, traits: map[*program.Func]*traits{},
		opened: map[logic.Cond]logic.Cond{}, funcTypes: map[uint64]*program.Type{},
		wiring: wiring{results: map[uint64]*term.Term{}, known: map[uint64]*Entry{}, escaped: map[uint64]bool{}, services: map[uint64]*term.Term{}, called: map[catalog.Symbol]bool{}},
	}
	stopped := m.attempt(wiringSteps, func() {
		if initialiser := prog.Func(root.Package.Path + ".init"); initialiser != nil {
			m.under(logic.True, func() { m.enter(activation{fn: initialiser}) })
		}
		m.wiring.ends = m.under(logic.True, func() { m.start(as) }) == logic.False
		for len(m.wiring.pending) > 0 {
			batch := m.wiring.pending
			m.wiring.pending = nil
			// Hooks that prepare come before those that run.
			slices.SortStableFunc(batch, func(a, b pendingCall) int { return cmp.Compare(hookOrder(a.name), hookOrder(b.name)) })
			for _, call := range batch {
				m.under(call.when, func() { m.runPending(call) })
			}
		}
	})
	if m.Stopped = cmp.Or(stopped, m.Stopped); m.Stopped == "" && m.wiring.ends && len(m.Entries) == 0 && root.Package.Name == "main" {
		if missed := m.missedRegistration(root, map[*program.Func]bool{}); missed != nil {
			m.Stopped = "it seems to exit, panic or block on every route before it calls " + missed.String()
		}
	}
	m.freeze()
	return m
}

// runPending runs a hook or a sub-command. A sub-command that registers nothing and walks rows is a one-off command.
func (m *Machine) runPending(call pendingCall) {
	registered, commands := m.wiring.registered, len(m.wiring.commands)
	m.wiring.earlier = len(m.Entries)
	m.spawn(func() {
		m.apply(call.fn, signatureOf(call.fn), m.settings(signatureOf(call.fn), nil))
		m.wiring.ends = m.wiring.ends || m.pc == logic.False
	})
	if runsCommand.In(call.name) && m.wiring.registered == registered && len(m.wiring.commands) > commands {
		command := m.wiring.commands[commands]
		if !testsProgram.In(command.Func.String()) {
			command.Label, m.Entries = call.label, append(m.Entries, command)
		}
	}
}

var (
	runsCommand  = catalog.Phrases{"^ run", "^ action", "^ exec"}
	testsProgram = catalog.Phrases{"test", "tests", "loadtest", "e2e"}
)

// missedRegistration returns a call that fn can lead to, that sets up deliveries, and that the wiring never made.
func (m *Machine) missedRegistration(fn *program.Func, seen map[*program.Func]bool) *program.Callee {
	seen[fn] = true
	for _, use := range fn.Uses {
		callee := fn.Package.Callees()[use]
		switch {
		case callee.Func == nil && !m.wiring.called[callee.Symbol] && m.setsUpDeliveries(callee):
			return callee
		case callee.Func != nil && !seen[callee.Func]:
			if missed := m.missedRegistration(callee.Func, seen); missed != nil {
				return missed
			}
		}
	}
	return nil
}

func (m *Machine) setsUpDeliveries(callee *program.Callee) bool {
	return slices.ContainsFunc(callee.Rows(), func(row *catalog.Row) bool { return row.Does == catalog.Registers || row.Does == catalog.Receives }) ||
		!callee.Own && slices.ContainsFunc(callee.Sig.Params(), func(t *program.Type) bool {
			return strings.Contains(t.Name+t.Elem().Name, ".Handler") && callee.Package != "log/slog" || t.Kind == summary.Signature && t.Name == "" && m.servesHTTP(t)
		})
}

func hookOrder(name string) int {
	if strings.Contains(name, "Pre") || strings.Contains(name, "Before") {
		return 0
	}
	return 1
}

func (m *Machine) start(as catalog.EntryKind) {
	var args []*term.Term
	if receiver := m.root.Receiver(); receiver != nil {
		args = append(args, m.construct(receiver))
	}
	if as == "" {
		m.enter(activation{fn: m.root, args: append(args, m.settings(m.root.Signature(), m.root.Params[len(args):])...)})
		return
	}
	handler := funcValue(m.root.Callee(), nil, nil)
	if len(args) > 0 {
		handler = term.Seal(&term.Term{Kind: term.Bound, Type: m.root.Receiver(), Args: args, Extra: &term.Extra{Callee: handler.Callee}})
	}
	delivery := Delivery{Kind: as}
	for _, row := range m.root.Rows() {
		delivery.Source = cmp.Or(delivery.Source, row.Source)
	}
	m.addEntry(&Entry{Delivery: delivery, handler: handler})
}

// settings returns arguments that are not known but stay the same while the process runs.
func (m *Machine) settings(sig *program.Type, names []string) []*term.Term {
	args := make([]*term.Term, sig.Count)
	for i, t := range sig.Params() {
		name := t.Symbol().Name
		if i < len(names) {
			name = names[i]
		}
		args[i] = m.leaf(effectkeys.Setting, name, t)
		if t.Kind == summary.Pointer && t.Symbol().Package == m.root.Package.Path && names != nil && m.frame == nil && m.building < 2 {
			args[i] = m.construct(t)
		}
	}
	return args
}

// construct returns a value of the root's own type, made by the type's constructor if it has one.
func (m *Machine) construct(t *program.Type) *term.Term {
	value := m.leaf(effectkeys.Setting, t.Symbol().Name, t)
	var constructors []*program.Func
	for _, fn := range m.root.Package.Funcs {
		named, results := fn.Named(), fn.Signature().Results()
		if named.Owner == "" && strings.HasPrefix(named.Name, "New") && !strings.Contains(named.Name, "$") && len(results) > 0 && fn != m.root &&
			(results[0].Base().Name == t.Base().Name || results[0].Kind == summary.Interface && m.prog.Owns(results[0]) && strings.EqualFold(named.Name[3:], t.Symbol().Name)) {
			constructors = append(constructors, fn)
		}
	}
	if len(constructors) == 0 {
		return value
	}
	fn := slices.MinFunc(constructors, func(a, b *program.Func) int { return len(a.Symbol) - len(b.Symbol) })
	m.building++
	made := m.each(m.nonNil(member(m.enter(activation{fn: fn, args: m.settings(fn.Signature(), fn.Params)}), 0)), (*term.Term).Unboxed)
	m.building--
	switch isPointer := fn.Signature().Results()[0].Kind != summary.Struct; {
	case m.pc == logic.False || made.Kind == term.Zero:
		m.pc = logic.True
		return value
	case isPointer && t.Kind != summary.Pointer:
		return m.deref(made)
	case !isPointer && t.Kind == summary.Pointer:
		return pointerTo(m.newCell("", t.Elem(), made))
	}
	return made
}

func (m *Machine) freeze() {
	if len(m.Entries) == 0 && m.root.Package.Name == "main" && m.Stopped == "" {
		// A program that registers nothing and walks rows is a one-off command.
		m.Entries = m.wiring.commands[:min(len(m.wiring.commands), 1)]
	}
	m.Entries = append(m.Entries, m.wiring.probes...)
	m.frozen, m.pc = m.now, logic.True
	for _, e := range slices.Concat(m.Entries, m.wiring.subscribers) {
		e.frozen = m.frozen
		if e.Kind == catalog.Request && e.router != nil {
			e.Label = underPrefix(e.Label, m.prefix(e.router))
		}
		if e.Kind != catalog.Request {
			continue
		}
		if sender := senderOf(e); sender != nil {
			e.Kind, e.Source = catalog.Webhook, sender
		} else if !managesHooks(e.Label) && !administersHooks.In(strings.TrimPrefix(catalog.Spaced(e.Func.Declaration().Named().Name), "handle ")) && (catalog.Words().Webhook.In(e.Label) || paymentCallbacks.In(e.Label) || isProvidersCallback(e.Label)) {
			e.Kind = catalog.Webhook
		}
	}
	m.Entries = foldRoutes(m.Entries)
	m.tests.freeze()
	m.unequal.freeze()
	m.cells.freeze()
	m.wiring.mark, m.wiring.atoms, m.wiring.feedCount = m.logic.Mark(), len(m.atoms), len(m.wiring.feeds)
}

// paymentCallbacks are the names that payment providers give their webhooks.
var paymentCallbacks = catalog.Phrases{"pay callback", "payment callback", "payments callback", "pay notify", "payment notify"}

var (
	providers = catalog.Phrases{"stripe", "paddle", "lemonsqueezy", "lemon squeezy", "paypal", "razorpay", "paystack", "adyen", "mollie", "chargebee", "revenuecat", "alipay", "epay", "wxpay", "wechatpay",
		"twilio", "sendgrid", "mailgun", "postmark", "ses", "sns", "shopify", "clerk"}
	callbacks = catalog.Phrases{"event $", "events $", "notify $", "notification $", "notifications $", "callback $"}
)

// isProvidersCallback reports whether a route is a POST that is named for a provider and for what that sends.
func isProvidersCallback(label string) bool {
	return strings.HasPrefix(label, "POST ") && providers.In(label) && callbacks.In(label)
}

var managingWords = catalog.Phrases{"^ get", "^ put", "^ patch", "^ delete", "create*", "update*", "delete*", "list*", "get*", "test", "toggle", "admin", "subscriptions", "register*", "status", "retry", "regenerate*", "deliveries", "settings"}

// administersHooks matches the names of handlers that keep the list of a service's own webhooks.
var administersHooks = catalog.Phrases{"^ register hook $", "^ register webhook $", "^ create hook $", "^ create webhook $", "^ add hook $", "^ add webhook $", "^ update hook $", "^ update webhook $"}

// managesHooks reports whether a route administers webhooks rather than receiving them.
func managesHooks(label string) bool {
	return managingWords.In(label) || strings.HasSuffix(strings.TrimSuffix(label, "/"), "/webhooks") && strings.Contains(label, "/api")
}

// Subscribers returns the handlers that were given to the program's own bus. One that no entry
// turns out to reach is fed by nothing that the program shows, and is an entry itself.
func (m *Machine) Subscribers() []*Entry { return m.wiring.subscribers }

func (m *Machine) noteSubscription(a activation) {
	if m.run == nil && len(a.args) == 1 && strings.HasSuffix(a.fn.Symbol, ".NewExecutableSchema") {
		m.addMutations(a.args[0])
	}
	kind := m.traits[a.fn].subscribes
	if m.run != nil || kind == "" {
		return
	}
	args := slices.Clone(a.args[len(a.args)-a.fn.Signature().Count:])
	if a.fn.Signature().Variadic {
		args = append(args, m.elements(args[len(args)-1])...)
	}
	for _, arg := range args {
		handlers := []*term.Term{arg}
		if signatureOf(arg) == nil {
			handlers = slices.DeleteFunc(m.methodsOf(arg, "*"), func(method *term.Term) bool {
				return !HandlesEvents(method.Callee.Name) && (kind != catalog.Job || !jobVerbs.In(method.Callee.Name))
			})
		}
		for _, handler := range handlers {
			fn, sig := m.functionOf(handler), signatureOf(handler)
			if fn != nil && sig.Count > 0 && sig.MayAct() && !m.isMiddleware(handler) && !m.servesHTTP(sig) && !m.wiring.escaped[handler.Hash] {
				m.wiring.escaped[handler.Hash] = true
				m.wiring.subscribers = append(m.wiring.subscribers, &Entry{
					Kind: kind, Site: m.here(), Func: fn, handler: handler, when: m.pc, mishaps: len(m.wiring.mishaps),
				})
			}
		}
	}
}

var (
	eventVerbs = catalog.Phrases{"^ on", "^ handle", "^ apply", "^ project", "^ when"}
	jobVerbs   = catalog.Phrases{"^ run $", "^ work $", "^ perform $", "^ process", "^ execute $"}
)

// HandlesEvents reports whether a function is named as handlers of domain events are.
func HandlesEvents(name string) bool { return eventVerbs.In(name) }

func (m *Machine) noteMishap() {
	if m.run == nil {
		m.wiring.mishaps = append(m.wiring.mishaps, m.pc)
	}
}

func (m *Machine) noteReturn(f *frame, results *term.Term) {
	if m.run != nil {
		m.publishReturned(f, results)
		return
	}
	err, types := last(results), f.fn.Signature().Results()
	failed := len(types) > 0 && types[len(types)-1].IsError() && (err.Kind == term.Error || err.Kind == term.Box)
	if failed || f.caller == nil && f.fn == m.root && f.instr != lastReturn(f.body) {
		m.noteMishap()
	}
}

func lastReturn(body *summary.Body) (last *summary.Instr) {
	for i := range body.Blocks {
		instrs := body.Blocks[i].Instrs
		if end := &instrs[len(instrs)-1]; end.Op == summary.Return && (last == nil || end.Line >= last.Line) {
			last = end
		}
	}
	return last
}

// runner returns the outermost frame of a backfill, replay or rebuild, or nil.
func (m *Machine) runner() (found *frame) {
	words := catalog.Words().Runner
	for f := m.frame; f != nil; f = f.caller {
		pkg := f.fn.Package
		command := f.fn.Symbol == pkg.Path+".main" && (words.In(path.Base(pkg.Path)) || words.In(strings.Join(strings.Fields(pkg.Doc + " . .")[:2], " ")))
		if command || words.In(f.fn.Named().Name) || words.In(f.fn.Named().Owner) || !strings.Contains(f.fn.Symbol, ".init") && pkg.Name != "main" && words.In(pkg.Name) {
			found = f
		}
	}
	return found
}

// noteEffect looks at an effect during wiring: the function around it may be a backfill, or hold a retry.
func (m *Machine) noteEffect(retries bool) {
	if m.run != nil || m.frame == nil {
		return
	}
	var walks bool
	var holder, top *frame
	for f := m.frame; f != nil; f = f.caller {
		top = f
		for t := m.turn; t != nil; t = t.Outer {
			walks = walks || t.Items && t.Feed != nil
			if !t.Items && t.Site.Func == f.fn {
				holder = f
			}
		}
	}
	restart := func(f *frame) *resumption { return &resumption{activation: f.activation, header: -1} }
	if runner := m.runner(); runner != nil && m.turn != nil {
		m.addEntry(&Entry{Kind: catalog.Backfill, resume: restart(runner)})
		return
	}
	if walks {
		m.setAside(&m.wiring.commands, &Entry{Kind: catalog.Backfill, resume: restart(top)})
	}
	if retries {
		holder = cmp.Or(holder, m.frame)
	}
	if holder != nil {
		m.setAside(&m.wiring.probes, &Entry{Kind: catalog.Retry, Probe: true, resume: restart(holder)})
	}
}

// setAside is addEntry for another list.
func (m *Machine) setAside(list *[]*Entry, e *Entry) {
	kept, registered := m.Entries, m.wiring.registered
	m.Entries = *list
	m.addEntry(e)
	*list, m.Entries, m.wiring.registered = m.Entries, kept, registered
}

// startsChore reports whether a server's wiring is handing out work for each of some stored rows, which wires nothing.
func (m *Machine) startsChore() bool {
	for turn := m.turn; turn != nil && m.run == nil; turn = turn.Outer {
		if turn.Feed != nil {
			return len(m.Entries) > m.wiring.earlier && m.runner() == nil
		}
	}
	return false
}
