package machine

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// describe is the action that an effect row stands for.
func (m *Machine) describe(c *call, payload *term.Term) *Action {
	row := c.row
	action := &Action{
		Kind: row.Effect, What: cmp.Or(row.What, "call of "+c.String()), Converges: row.Converges, Payload: payload,
		KeyNames: row.Key, Lifetime: time.Duration(row.Lifetime), Known: !c.Own, Sequenced: row.Sequenced, Settles: row.Settles,
	}
	if len(row.Keeps) > 0 {
		if keeps := term.PartNamed(tuple(append(m.snapshots(c.all()), payload)...), row.Keeps...); keeps != nil && keeps.Unboxed().Kind == term.Int {
			action.Lifetime = time.Duration(keeps.Unboxed().Num)
		}
	}
	if row.Converges {
		action.Target = payload
		if id := term.OptionNamed(payload, row.If); row.If != "" && id != nil {
			action.Target = id
		} else if data := c.data(); len(data) > 0 && c.sig.Params()[len(c.args)-len(data)].Kind == summary.String {
			action.Target = term.Join(m.snapshots(data[:min(max(row.KeyArgs, 1), len(data))])...)
		} else if part := term.OptionNamed(payload, "Key", "DocumentID", "ID", "Id"); part != nil {
			action.Target = part
		}
	}
	return action
}

func (m *Machine) effect(c *call) *term.Term {
	if results := c.sig.Results(); len(results) == 1 && results[0].Kind == summary.Chan && len(c.args) == 0 {
		return m.feed(c) // the messages are sent on the channel
	}
	inputs := m.snapshots(c.args)
	if c.recv != nil && (len(c.data()) == 0 || c.recv.Born > m.frozen && len(c.row.Key) > 0 || strings.HasSuffix(c.Owner, "Request")) {
		inputs = append(inputs, m.snapshot(c.recv))
	}
	if named := min(len(c.row.Fields), len(c.data())); named > 0 {
		inputs = append(inputs, term.WithFields(term.Nil, slices.Clone(c.row.Fields[:named]), m.snapshots(c.data()[:named])))
	}
	action := m.describe(c, tuple(inputs...))
	action.Fleeting = c.row.Source != nil && c.row.Source.AtMostOnce
	if tx, _ := m.transactionOf(c); tx != nil && action.Kind == catalog.Publish {
		op := m.access(&Access{Store: Store{Name: "the outbox"}, Verb: Insert, Sets: []Set{{"payload", action.Payload}}})
		op.Tx = tx
		op.Access.Applies, op.outcome.err = logic.True, m.choose(m.mayFail(op), m.of(term.Failure, op, ""), term.Nil)
		return m.answer(op, c)
	}
	return m.act(c, action)
}

func (m *Machine) newAction(action *Action) *Op {
	op := m.record(Acts)
	op.Action, action.Payload = action, m.spelledOut(action.Payload, 0)
	nameByCaller(op)
	m.mayFail(op)
	action.Refused, _ = m.variable(Atom{Kind: Outcome, Op: op})
	action.Answered, _ = m.variable(Atom{Kind: Outcome, Op: op})
	return op
}

// act records an outside effect and returns the call's results.
func (m *Machine) act(c *call, action *Action) *term.Term {
	outer := m.turn
	retries := m.retriesItself(c)
	if retries {
		m.turn = &Turn{Outer: outer, Site: m.here(), Born: m.tick(), Source: cmp.Or(c.row.Source, &catalog.Source{Name: "the HTTP client"})}
	}
	op := m.newAction(action)
	op.Subject = c.subject()
	fails := logic.False
	if op.Fails != 0 {
		fails = m.logic.Holds(op.Fails)
	}
	if retries {
		m.turn.Again, m.turn = m.logic.And(m.pc, fails), outer
	}
	if c.row != nil && (c.row.Does == catalog.Sends || c.row.StatusInResult) {
		fails = m.logic.And(fails, m.logic.Holds(action.Answered).Not())
	}
	op.outcome.err = m.choose(fails, m.of(term.Failure, op, ""), term.Nil)
	m.noteEffect(retries)
	return m.answer(op, c)
}

func (m *Machine) retriesItself(c *call) bool {
	if c.row == nil {
		return false
	}
	if c.recv != nil && c.row.Retries == "" {
		// A plain client may have been made by a retrying one.
		maker := c.recv.Unboxed()
		return maker.Kind == term.Call && slices.ContainsFunc(maker.Callee.Rows(), func(row *catalog.Row) bool { return row.Retries == "always" })
	}
	for _, link := range m.ancestry(c.recv) {
		if count := term.PartNamed(m.deref(link), c.row.Retries, "RetryMax"); count != nil {
			return !count.Unboxed().Empty()
		}
		if off := m.attribute(link, "RetryMax"); off.Kind == term.Int {
			return off.Num > 0
		}
	}
	return c.row.Retries == "always"
}

func (m *Machine) lookUp(c *call) *term.Term {
	op := m.record(Asks)
	op.Subject = c.subject()
	op.outcome.err = m.choose(m.mayFail(op), m.of(term.Failure, op, ""), term.Nil)
	if c.Package != "" && c.row == nil {
		m.mutate(c, append(m.snapshots(c.all()), m.of(term.Result, op, "")))
	}
	m.runCallbacks(c)
	return m.answer(op, c)
}

// newRequest builds a request from the first two strings, the method and the URL, and the body after them.
func (m *Machine) newRequest(c *call) *term.Term {
	at := c.param(isString)
	request := pointerTo(m.newCell("", c.sig.Results()[0].Elem(), term.Nil))
	if !c.Standard() {
		m.setAttribute(request, "Request", request) // a library's request embeds the plain one
	}
	m.setAttribute(request, "Method", c.arg(at))
	m.setAttribute(request, "URL", c.arg(at+1))
	m.setAttribute(request, "Body", c.arg(at+2))
	m.setAttribute(request, "Header", m.makeMap())
	m.setAttribute(request, "Context", m.contextIn(c.sig, c.args))
	return m.returning(c, request)
}

func (m *Machine) sendRequest(c *call) *term.Term {
	method, url := term.Text(cmp.Or(c.row.Verb, strings.ToUpper(c.Name))), c.arg(c.param(isString))
	payload := c.all()
	switch at := c.param(func(t *program.Type) bool { return t.Symbol().Name == "Request" }); {
	case at >= 0:
		method, url = m.attribute(c.args[at], "Method"), m.attribute(c.args[at], "URL")
		payload = []*term.Term{m.attribute(c.args[at], "Header"), m.attribute(c.args[at], "Body")}
	case c.row.Verb == "" && c.sig.Count > 1 && isString(c.sig.Params()[1]) && !httpMethod(method.Text):
		method, url = c.arg(0), c.arg(1)
	case c.recv != nil && c.recv.Born <= m.frozen:
		payload = c.args
	}
	if c.recv != nil {
		for _, link := range m.ancestry(c.recv) {
			if base := term.PartNamed(m.deref(link), "BaseURL", "HostURL"); base != nil {
				url = term.Join(base, url)
			}
		}
	}
	return m.sendTo(c, method, url, payload)
}

// sendTo classifies an HTTP request by its method and its address.
func (m *Machine) sendTo(c *call, method, url *term.Term, payload []*term.Term) *term.Term {
	url, body := m.snapshot(url), tuple(m.snapshots(payload)...)
	address := m.addressOf(url)
	c.address = address
	return m.split(m.narrow(method), func(method *term.Term) *term.Term {
		verb, known := method.Literal()
		switch verb = strings.ToUpper(verb); {
		case !known:
			return m.unfollowed(c, "an HTTP request whose method is only known at run time")
		case verb == "" || verb == "GET" || verb == "HEAD" || verb == "OPTIONS":
			return m.lookUp(c)
		}
		action := &Action{Kind: catalog.Call, What: "HTTP " + verb, Payload: tuple(url, body), Converges: verb == "PUT" || verb == "DELETE", Target: url}
		if endpoint := endpointFor(address); endpoint != nil && !action.Converges && !updatesAtStripe(address) {
			if endpoint.Effect == "" {
				return m.lookUp(c)
			}
			action.Kind, action.What, action.Lifetime = endpoint.Effect, endpoint.What, time.Duration(endpoint.Lifetime)
		} else if !action.Converges && m.onlyAsks(body) {
			return m.lookUp(c)
		} else if _, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(address, "https://"), "http://"), "/"); strings.Trim(rest, "*/") != "" {
			action.What += " to /" + rest
		}
		action.Settles = action.Kind == catalog.Call && !action.Converges && (m.namesState(address) || updatesAtStripe(address))
		return m.act(c, action)
	})
}

func httpMethod(name string) bool {
	return slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}, name)
}

// addressOf spells a URL without its query, with "*" for what is only known at run time.
func (m *Machine) addressOf(url *term.Term) string {
	if url = url.Unboxed(); url.Kind == term.Call {
		var parts []*term.Term
		term.Walk(url, func(part *term.Term) bool {
			if part.Kind == term.String || part.Kind == term.Concat {
				parts = append(parts, term.Text("/"), part)
			}
			// Neither the file that a setting is read from nor a template's placeholders are part of it.
			return part.Kind != term.Concat && part.Kind != term.Field && (part.Kind != term.Call || !strings.HasPrefix(part.Callee.Name, "Replace"))
		})
		url = term.Join(append([]*term.Term{term.New(term.Elem, "", url)}, parts...)...)
	}
	address, _, _ := strings.Cut(m.spell(url, "*")[0].text, "?")
	return strings.ReplaceAll(strings.ReplaceAll(address, "*//", "*/"), "**", "*")
}

// invokeRemote models a gRPC call, which generated code makes on behalf of its caller.
func (m *Machine) invokeRemote(c *call) *term.Term {
	procedure, _ := c.arg(c.param(isString)).Literal()
	name := path.Base(procedure)
	if procedure == "" {
		name = m.frame.fn.Named().Name
	}
	first := len(m.ops)
	var results *term.Term
	if procedureReads(name) {
		results = m.lookUp(c)
	} else {
		results = m.act(c, m.procedure(c, name))
	}
	op := m.ops[first]
	for op.Site.Func.Generated() && op.Site.Caller != nil {
		op.Site, op.Written = op.Site.Caller, op.Site.Caller
	}
	if len(c.args) > 3 {
		m.fill(c.args[3], m.of(term.Result, op, ""))
	}
	return results
}

// subject names the resource that a call is about: the last fixed part of its address, or its SDK's package and service.
func (c *call) subject() string {
	if c.address != "" {
		return strings.Trim(path.Base("/"+strings.TrimRight(c.address, "*/")), "/")
	}
	if c.Standard() {
		return ""
	}
	return c.Package + "." + c.Owner
}
