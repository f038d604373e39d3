package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// harmless models a call with no effect of its own, by the conventions that Go libraries share.
func (m *Machine) harmless(c *call) *term.Term {
	if op := m.resultIn(c); op != nil {
		return m.project(op, c)
	}
	m.noteStatus(c)
	for _, convention := range conventions {
		if result := convention(m, c); result != nil {
			return result
		}
	}
	if m.run == nil {
		m.escape(c)
	}
	inputs := m.snapshots(c.all())
	if returned := m.runCallbacks(c); returned != nil {
		inputs = append(inputs, returned)
	}
	m.mutate(c, inputs)
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term { return m.derived(c, i, t, inputs) })
}

var conventions []model

func init() {
	conventions = []model{(*Machine).errorTest, (*Machine).errorMaker, (*Machine).freshValue, (*Machine).accessor, (*Machine).decorator, (*Machine).route}
}

// follows returns results that depend on the arguments and do nothing else.
func (m *Machine) follows(c *call) *term.Term {
	inputs := m.snapshots(c.all())
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term { return m.derived(c, i, t, inputs) })
}

// derived is one result of a harmless call.
func (m *Machine) derived(c *call, i int, t *program.Type, inputs []*term.Term) *term.Term {
	switch {
	case t.IsError() && m.run == nil && (len(c.sig.Results()) > 1 || !slices.ContainsFunc([]string{"New", "Err"}, func(s string) bool { return strings.HasPrefix(c.Name, s) })):
		return term.Nil
	case t.IsContext() && c.param((*program.Type).IsContext) >= 0:
		return m.contextIn(c.sig, c.args)
	case t.Kind == summary.Bool:
		return m.flagged(c.Name, m.callTerm(c, i, t, inputs))
	}
	return m.callTerm(c, i, t, inputs)
}

// callTerm is the opaque result of a library call. An object is a new one each time.
func (m *Machine) callTerm(c *call, i int, t *program.Type, inputs []*term.Term) *term.Term {
	out := &term.Term{Kind: term.Call, Num: int64(i), Type: t, Args: inputs, Extra: &term.Extra{Callee: c.Callee, TypeArgs: c.typeArgs, Pos: m.pos()}}
	getter := c.recv != nil && len(c.args) == 0 && !t.IsError() && (t.Kind != summary.Bool || c.Name != "Next" && c.Name != "Scan")
	makes := c.Name == "R" || strings.HasPrefix(c.Name, "New")
	if (!getter || makes) && (t.Kind == summary.Pointer || t.Kind == summary.Interface && !t.IsAny() || len(c.args) == 0) {
		out.Born = m.tick()
		out.Hash = uint64(out.Born)
	}
	return term.Seal(out)
}

// contextIn returns the first context among the arguments.
func (m *Machine) contextIn(sig *program.Type, args []*term.Term) *term.Term {
	if at := slices.IndexFunc(sig.Params(), (*program.Type).IsContext); at >= 0 && at < len(args) {
		return args[at]
	}
	return m.leaf(effectkeys.Setting, "ctx", nil)
}

// accessor models SetX(v), Set(name, v), Get(name) and X() on a library's object.
func (m *Machine) accessor(c *call) *term.Term {
	if c.recv == nil {
		return nil
	}
	recv, results := c.recv.Unboxed(), c.sig.Results()
	name, _ := c.arg(0).Literal()
	chains := len(results) == 1 && results[0].Symbol().Name == c.Owner && results[0].Kind == summary.Pointer
	sets := (strings.HasPrefix(c.Name, "Set") || strings.HasPrefix(c.Name, "Add") || c.Name == "Locals") && (len(results) == 0 || chains || results[0].IsError() || c.Name == "Locals")
	switch args := m.spread(c); {
	case sets && len(args) > 0 && (m.callback(c).Kind != term.Zero && m.run == nil || m.run == nil && c.sig.Variadic):
		return nil
	case sets && len(args) == 2 && name != "" && recv.Kind == term.Map:
		m.update(recv, args[0], args[1])
	case sets && len(args) == 2 && name != "":
		m.setAttribute(recv, name, args[1])
	case sets && len(args) == 1 && len(c.Name) > 3 && c.Name != "Locals":
		m.setAttribute(recv, c.Name[3:], args[0])
	case len(args) == 1 && name != "" && len(results) > 0 && slices.Contains([]string{"Get", "MustGet", "GetHeader", "Locals", "FormValue", "PostFormValue"}, c.Name):
		if len(results) == 2 && results[1].IsError() {
			return nil
		}
		m.noteHeader(name)
		value, found := m.attribute(recv, name), logic.True
		if recv.Kind == term.Map {
			value, found = m.search(recv, args[0])
		}
		return tuple([]*term.Term{value, term.When(found)}[:min(len(results), 2)]...)
	case len(c.args) == 0 && len(results) == 1 && results[0].IsContext():
		return m.attribute(recv, "Context")
	case len(c.args) == 0 && len(results) == 1 && strings.HasPrefix(c.Name, "Get") && recv.Kind == term.Pointer:
		return m.attribute(recv, c.Name[3:])
	case len(c.args) == 0 && len(results) == 1 && m.wasSet(recv, c.Name):
		return m.attribute(recv, c.Name)
	default:
		return nil
	}
	return m.returning(c, c.recv)
}

// wasSet reports whether a library's object, or a copy of one, has been given an attribute.
func (m *Machine) wasSet(object *term.Term, name string) bool {
	switch object.Kind {
	case term.Pointer:
		field := fieldNamed(object.Cell, name)
		return field != nil && field.Type == nil && field.Value.Kind != term.Field
	case term.Choice:
		return !slices.ContainsFunc(object.Args, func(alt *term.Term) bool { return alt.Kind != term.Zero && !m.wasSet(alt, name) })
	}
	return object.Kind == term.Struct && slices.Contains(object.Names, name)
}

// setAttribute stores a named value in a library's object; until then the object has none.
func (m *Machine) setAttribute(object *term.Term, name string, value *term.Term) {
	cell := m.cellOf(object)
	fresh := fieldNamed(cell, name) == nil
	field := m.fieldCell(cell, name, nil)
	if fresh && name != "Context" && field.Value.Kind == term.Field {
		field.Value = term.Nil
	}
	m.write(field, value)
}

// decorator returns the handler that a library merely wraps.
func (m *Machine) decorator(c *call) *term.Term {
	results := c.sig.Results()
	if len(results) != 1 || results[0].Kind != summary.Interface && results[0].Kind != summary.Signature || results[0].IsError() || results[0].IsAny() || results[0].IsContext() {
		return nil
	}
	if at := c.param(func(t *program.Type) bool { return t.Hash == results[0].Hash }); at >= 0 && at < len(c.args) {
		if router := c.args[at].Unboxed(); c.Name == "StripPrefix" && router.Kind == term.Call && m.run == nil {
			m.setAttribute(router.Root(), stripped, c.args[0])
		}
		return c.args[at]
	}
	if slices.Contains(results[0].Methods, "ServeHTTP") && len(results[0].Methods) == 1 || results[0].Kind == summary.Signature && strings.Contains(results[0].Name, "Handler") {
		if at := slices.IndexFunc(c.args, m.isHandler); at >= 0 {
			return c.args[at]
		}
	}
	return nil
}

// callback returns the first argument that is a known function, or nil's term.
func (m *Machine) callback(c *call) *term.Term {
	for _, arg := range m.spread(c) {
		if signatureOf(arg) != nil {
			return arg
		}
	}
	return term.Nil
}

// schedules matches the names of calls that run a function again and again.
var schedules = catalog.Phrases{"cron", "every", "periodic*", "recurring"}

// runCallbacks calls each first-party function that a library is given, once, and returns what the last one returned.
func (m *Machine) runCallbacks(c *call) (returned *term.Term) {
	if !slices.ContainsFunc(c.args, func(arg *term.Term) bool { return signatureOf(arg) != nil }) {
		return nil
	}
	results := c.sig.Results()
	if len(results) == 1 && (results[0].Kind == summary.Signature || strings.Contains(results[0].Name, "Option")) {
		m.noteHanded(c, m.callback(c))
		return nil // an option only keeps its function
	}
	var others []*term.Term
	for _, value := range c.all() {
		if signatureOf(value) == nil {
			others = append(others, value)
		}
	}
	for _, fn := range c.args {
		sig := signatureOf(fn)
		if sig == nil || m.isMiddleware(fn) {
			continue
		}
		if m.run == nil && sig.Count > 0 && catalog.Words().Subscribes.In(c.Name) && !c.Standard() {
			m.addEntry(&Entry{Kind: catalog.Event, Source: EventBus, Label: m.labelOf(c), handler: fn})
			continue
		}
		if m.run == nil && schedules.In(c.Name) && len(sig.Results()) <= 1 && sig.MayAct() && !c.Standard() {
			m.addEntry(&Entry{Kind: catalog.Cron, Label: m.labelOf(c), handler: fn})
			continue
		}
		if len(sig.Args) == 0 && !c.Standard() && m.startsChore() {
			m.setAside(&m.wiring.probes, &Entry{Kind: catalog.Retry, Probe: true, handler: fn})
			continue
		}
		args := make([]*term.Term, sig.Count)
		when := logic.True
		for i, t := range sig.Params() {
			switch {
			case t.IsContext():
				args[i] = m.contextIn(c.sig, c.args)
			case c.recv == nil && c.sig.Count > 1 && c.sig.Params()[0].Kind == summary.Slice && t.Kind != summary.Int:
				if slots := m.slots(c.args[0]); len(slots) > 0 {
					args[i], when = m.read(slots[0].Cell), slots[0].When
					continue
				}
				fallthrough
			default:
				args[i] = m.callTerm(c, -1-i, t, m.snapshots(others))
			}
		}
		ops, entries := len(m.ops), len(m.Entries)
		m.under(when, func() { returned = m.snapshot(m.apply(fn, sig, args)) })
		if m.mayKeep(c) && len(m.Entries) == entries && slices.ContainsFunc(m.ops[ops:], (*Op).reachesOut) {
			m.addEntry(&Entry{Delivery: m.deliveryBy(c, sig), handler: fn})
		}
	}
	return returned
}

// mutate lets a call fill the variables that it is given, or add to its receiver's content.
func (m *Machine) mutate(c *call, inputs []*term.Term) {
	for i, t := range c.sig.Params() {
		target := c.arg(i)
		if t.Kind != summary.Interface || target.Kind != term.Box || target.Args[0].Kind != term.Pointer || len(t.Methods) > 0 && !filledThrough.In(t.Symbol().Name) {
			continue
		}
		if slices.ContainsFunc(fillingVerbs, func(verb string) bool { return strings.Contains(c.Name, verb) }) {
			others := slices.DeleteFunc(slices.Clone(inputs), func(input *term.Term) bool { return input.Kind == term.Box && input.Type == target.Type })
			decoded := term.Seal(&term.Term{Kind: term.Decoded, Type: target.Type.Base(), Args: []*term.Term{m.callTerm(c, 0, program.NoType, others)}})
			m.overwrite(target.Args[0].Cell, decoded)
		}
	}
	m.fillWriters(c, inputs)
	if c.recv == nil || len(c.args) == 0 || m.run == nil || c.recv.Born <= m.frozen {
		return
	}
	if strings.HasPrefix(c.Name, "Write") || strings.HasPrefix(c.Name, "Add") || strings.HasPrefix(c.Name, "Set") {
		m.writeText(c.recv, tuple(inputs[1:]...))
	}
}

// fillWriters gives content to the buffers and hashes that a call may write to.
func (m *Machine) fillWriters(c *call, inputs []*term.Term) {
	var writers []*term.Term
	if c.recv != nil && c.Name == "ReadFrom" {
		writers = append(writers, c.recv)
	}
	for i, t := range c.sig.Params() {
		if t.Name == "io.Writer" || t.Kind == summary.Pointer && t.Base().Name == "bytes.Buffer" {
			writers = append(writers, c.arg(i))
		}
	}
	for _, writer := range writers {
		if inner := writer.Unboxed(); inner.Kind == term.Pointer && !m.wired(inner.Cell) || m.run != nil && inner.Kind == term.Call && inner.Born > m.frozen {
			m.writeText(writer, m.callTerm(c, 0, program.NoType, inputs))
		}
	}
}

// filledThrough names the interfaces with methods through which libraries take a variable to fill.
var filledThrough = catalog.Phrases{"message $", "claims $", "binder $", "unmarshaler $", "validatable $"}

var fillingVerbs = []string{"Unmarshal", "Decode", "Bind", "Parse", "Process", "Load", "Read", "Scan", "Get", "Copy", "DataAs", "DataTo"}

// overwrite fills a variable from outside, but keeps the objects and functions that were wired into it.
func (m *Machine) overwrite(cell *term.Cell, value *term.Term) {
	var kept []change
	for _, field := range cell.Fields {
		if kind := field.Value.Unboxed().Kind; kind == term.Func || kind == term.Bound || field.Value.Kind == term.Box {
			kept = append(kept, change{cell: field, value: field.Value})
		}
	}
	m.store(pointerTo(cell), value)
	for _, field := range kept {
		field.cell.Value = field.value
	}
}

// spawnCallback runs a goroutine, and keeps its error for whoever waits on the receiver.
func (m *Machine) spawnCallback(c *call) *term.Term {
	if job := m.callback(c); m.run == nil && slices.ContainsFunc(m.Entries, func(e *Entry) bool { return e.handler != nil && e.handler.Hash == job.Hash }) {
		return m.ignore(c) // a scheduled job's first run, at start-up, wires nothing
	}
	m.spawn(func() {
		err := last(m.callCallback(c))
		if sig := signatureOf(m.callback(c)); c.recv != nil && sig != nil && len(sig.Results()) > 0 {
			m.under(m.isNil(err).Not(), func() { m.setAttribute(c.recv, groupError, err) })
		}
	})
	return m.ignore(c)
}

const groupError = "first error"

func (m *Machine) readWait(c *call) *term.Term {
	if field := fieldNamed(m.cellOf(c.recv), groupError); field != nil {
		return m.read(field)
	}
	return term.Nil
}

// callCallback runs a library's callback with the library's context, and returns its results as the library's.
func (m *Machine) callCallback(c *call) *term.Term {
	return m.callWith(c, m.callback(c), func(t *program.Type) *term.Term { return m.callTerm(c, -1, t, nil) })
}

func (m *Machine) callWith(c *call, fn *term.Term, argument func(*program.Type) *term.Term) *term.Term {
	sig := signatureOf(fn)
	if sig == nil {
		if at := c.param(func(t *program.Type) bool { return m.signature(t) != nil }); at >= 0 {
			fn, sig = c.arg(at), m.signature(c.sig.Params()[at])
		} else {
			return m.follows(c)
		}
	}
	args := make([]*term.Term, sig.Count)
	for i, t := range sig.Params() {
		if t.IsContext() {
			args[i] = m.contextIn(c.sig, c.args)
		} else {
			args[i] = argument(t)
		}
	}
	return m.fitResults(c, sig, m.apply(fn, sig, args))
}

// fitResults passes a callback's value and error on as those of the library call.
func (m *Machine) fitResults(c *call, sig *program.Type, returned *term.Term) *term.Term {
	have := sig.Results()
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term {
		switch {
		case t.IsError() && len(have) > 0 && have[len(have)-1].IsError():
			return last(returned)
		case t.IsError():
			return term.Nil
		case i == 0 && len(have) > 0 && !have[0].IsError():
			return member(returned, 0)
		}
		return m.callTerm(c, i, t, nil)
	})
}
