package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// The attributes of a router.
const (
	middlewareList = "middleware list"
	mountedOn      = "mounted on"
	stripped       = "stripped of its prefix"
)

func (m *Machine) servesHTTP(sig *program.Type) bool {
	return sig.Count > 0 && sig.Count <= 3 && len(sig.Results()) <= 1 && slices.ContainsFunc(sig.Params(), func(t *program.Type) bool {
		return t.Base().Name != "" && !t.IsContext() && !m.prog.Owns(t) && m.prog.Catalog.MarksHandler(t.Symbol())
	})
}

// isHandler reports whether a value is first-party code that serves HTTP.
func (m *Machine) isHandler(value *term.Term) bool {
	if len(m.methodsOf(value, "ServeHTTP")) > 0 {
		return true
	}
	sig := signatureOf(value)
	return sig != nil && m.servesHTTP(sig) && m.functionOf(value) != nil
}

// isMiddleware reports whether a value is a function from a handler to a handler.
func (m *Machine) isMiddleware(value *term.Term) bool {
	sig := signatureOf(value)
	return sig != nil && sig.Count == 1 && len(sig.Args) == 2 && sig.Args[0].Hash == sig.Args[1].Hash &&
		(sig.Args[0].Kind == summary.Signature || sig.Args[0].Kind == summary.Interface && !sig.Args[0].IsError() && !sig.Args[0].IsAny())
}

// route models any router: a library call that is given a first-party HTTP handler registers it.
func (m *Machine) route(c *call) *term.Term {
	if m.run != nil {
		if c.Name == "ServeHTTP" && c.recv != nil {
			return m.serve(c)
		}
		if c.recv != nil && slices.ContainsFunc(m.spread(c), m.isHandler) && (strings.HasPrefix(c.Name, "Handle") || c.param(isString) >= 0) {
			return m.follows(c) // to register a handler is not to call it
		}
		return nil
	}
	args := m.spread(c)
	at := -1
	for i, arg := range args {
		if m.isHandler(arg) {
			at = i
		} else if arg.Kind == term.Box && arg.Unboxed().Kind == term.Call && i < c.sig.Count && slices.Contains(c.sig.Params()[i].Methods, "ServeHTTP") && c.recv != nil {
			m.setAttribute(arg.Unboxed().Root(), mountedOn, m.callTerm(c, 0, program.NoType, m.snapshots(c.all())))
		}
	}
	if at < 0 {
		return m.addVerbRoute(c)
	}
	if c.Name != "Group" {
		m.addRoute(args[at], c.recv, m.labelOf(c), c.Name, slices.Delete(slices.Clone(args), at, at+1))
	}
	return m.follows(c)
}

// addVerbRoute registers the handler of a router whose types are not known, by the shape of the call: r.POST("/path", handler).
func (m *Machine) addVerbRoute(c *call) *term.Term {
	args, verb := m.spread(c), strings.ToUpper(c.Name)
	if c.recv == nil || len(args) < 2 || !httpMethod(verb) || !strings.HasPrefix(m.labelOf(c), "/") {
		return nil
	}
	handler := args[len(args)-1]
	if sig := signatureOf(handler); sig == nil || sig.Count == 0 || m.functionOf(handler) == nil {
		return nil
	}
	m.addEntry(&Entry{Kind: catalog.Request, Label: verb + " " + m.labelOf(c), handler: handler, router: c.recv})
	return m.follows(c)
}

func (m *Machine) addRoute(handler, router *term.Term, label, verb string, wrappers []*term.Term) {
	if sig := signatureOf(handler); sig == nil || !m.servesHTTP(sig) {
		handler = m.methodsOf(handler, "ServeHTTP")[0]
	}
	if strings.HasPrefix(verb, "Listen") || strings.HasPrefix(verb, "Serve") {
		label, router = "", nil
	}
	if verb = strings.ToUpper(verb); slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE"}, verb) {
		label = verb + " " + label
	}
	m.addEntry(&Entry{Kind: catalog.Request, Label: label, handler: handler, router: router, wrappers: wrappers})
}

// addTableRoute registers a row of a table of routes: a struct with a method, a path and a handler.
func (m *Machine) addTableRoute(c *call, row *term.Term) bool {
	verb, _ := m.field(row, "Method").Literal()
	at := slices.IndexFunc(row.Args[1:], m.isHandler)
	if at < 0 || !httpMethod(verb) {
		return false
	}
	path := m.spell(m.field(row, "Path"), "*")[0].text
	for _, option := range m.spread(c) {
		if option.Kind == term.Call && strings.HasSuffix(option.Callee.Name, "Prefix") && len(option.Args) == 1 {
			path = m.spell(option.Args[0], "*")[0].text + path
		}
	}
	m.addRoute(row.Args[at+1], c.recv, path, verb, nil)
	return true
}

// addMutations registers the mutations of a schema that gqlgen has generated. Its library calls them by name.
func (m *Machine) addMutations(config *term.Term) {
	mutations := m.callByName(m.narrow(m.field(config, "Resolvers")), "Mutation")
	if mutations == nil {
		return
	}
	for _, resolver := range m.methodsOf(mutations, "*") {
		// What the resolver has by embedding the application is no mutation.
		if len(m.prog.Method(resolver.Type, resolver.Callee.Name).Through) == 0 {
			m.addEntry(&Entry{Kind: catalog.Request, Label: "mutation " + resolver.Callee.Name, handler: resolver})
		}
	}
}

func (m *Machine) addMiddleware(c *call) *term.Term {
	if c.recv != nil && m.run == nil {
		list := m.fieldCell(m.cellOf(c.recv), middlewareList, nil)
		if list.Value.Opaque() {
			list.Value = term.Nil
		}
		m.write(list, m.appendTo(m.read(list), m.list(m.spread(c)...)))
	}
	return m.returning(c, c.recv)
}

// ancestry lists a router and those that it was made from or mounted on, outermost first.
func (m *Machine) ancestry(router *term.Term) []*term.Term {
	var chain []*term.Term
	for router != nil && len(chain) < 64 {
		router = m.prefer(router, (*term.Term).Opaque)
		for _, first := range router.Alts {
			router = first.Unboxed()
			break
		}
		chain = append(chain, router)
		next := router.Parent()
		if router.Kind == term.Call && router.Callee.Owner == "" {
			next = nil
		}
		if next == nil {
			next = m.routerAttribute(router, mountedOn)
		}
		router = next
	}
	slices.Reverse(chain)
	return chain
}

// routerAttribute returns what the wiring has noted of a router, or nil.
func (m *Machine) routerAttribute(router *term.Term, name string) *term.Term {
	if cell, ok := m.cells.get(router.Hash); ok && fieldNamed(cell, name) != nil {
		return m.nonNil(fieldNamed(cell, name).Value)
	}
	return nil
}

// prefix returns the path under which a router's routes stand.
func (m *Machine) prefix(router *term.Term) string {
	var path string
	for _, link := range m.ancestry(router) {
		if mount := m.routerAttribute(link, mountedOn); mount != nil && mount.Kind == term.Call && strings.HasPrefix(mount.Callee.Name, "Handle") && m.routerAttribute(link, stripped) == nil {
			path = "" // a router that is served as a plain handler sees the whole path
		}
		if link.Kind == term.Call && len(link.Args) > 1 {
			if text, _ := link.Args[1].Literal(); strings.HasPrefix(text, "/") || text != "" && link.Callee.Name == "Group" {
				path += strings.TrimSuffix("/"+strings.TrimPrefix(text, "/"), "/")
			}
		}
	}
	return path
}

// underPrefix puts a router's prefix between a route's method and its path, which may be relative or empty.
func underPrefix(label, prefix string) string {
	verb, route, absolute := strings.Cut(label, "/")
	if method, relative, _ := strings.Cut(label, " "); httpMethod(method) && !strings.HasPrefix(relative, "/") && !strings.Contains(strings.Split(relative, "/")[0], ".") {
		verb, route = method+" ", relative
	}
	if route == "" && !absolute && prefix != "" {
		return verb + prefix
	}
	return verb + prefix + "/" + route
}

// middlewareOf returns the first-party middleware around an entry's handler, outermost first.
func (m *Machine) middlewareOf(e *Entry) []term.Alt {
	var found []term.Alt
	add := func(when logic.Cond, value *term.Term) {
		if (m.isMiddleware(value) || m.isHandler(value) && signatureOf(value) != nil) && m.functionOf(value) != nil && value.Hash != e.handler.Hash {
			found = append(found, term.Alt{When: when, Value: value})
		}
	}
	addAll := func(list *term.Term) {
		for _, slot := range m.slots(list) {
			add(slot.When, m.read(slot.Cell))
		}
	}
	routers := m.ancestry(e.router)
	if e.receipt != nil {
		routers = append(routers, e.receipt)
	}
	for _, router := range routers {
		if router.Kind == term.Call && router != e.receipt {
			for _, arg := range router.Args {
				if arg.Kind == term.List {
					addAll(arg)
				}
			}
		}
		if router.Opaque() || router.Kind == term.Pointer {
			if list := fieldNamed(m.cellOf(router), middlewareList); list != nil {
				addAll(m.read(list))
			}
		}
	}
	for _, wrapper := range e.wrappers {
		add(logic.True, wrapper)
	}
	return found
}

// handle calls an entry's handler inside its middleware.
func (m *Machine) handle(e *Entry, args []*term.Term) *term.Term {
	handler, sig := e.handler, signatureOf(e.handler)
	var before []*term.Term
	for _, wrapper := range slices.Backward(m.middlewareOf(e)) {
		if !m.isMiddleware(wrapper.Value) {
			before = slices.Insert(before, 0, wrapper.Value)
			continue
		}
		wrapperSig, inner := signatureOf(wrapper.Value), handler
		if wrapperSig.Args[0].Kind == summary.Interface {
			inner = m.each(inner, func(one *term.Term) *term.Term {
				if one.Kind == term.Box {
					return one
				}
				return term.Boxed(adapterType, one)
			})
		}
		m.under(wrapper.When, func() {
			handler = m.choose(wrapper.When, m.apply(wrapper.Value, wrapperSig, []*term.Term{inner}), handler)
		})
	}
	// The middleware is part of the wiring, though it has only now been put together.
	m.run.delivered = m.now
	m.run.rest, m.run.restArgs = append(before, handler), args
	return m.proceed(sig)
}

// adapterType boxes a plain function where middleware wants an interface.
var adapterType = &program.Type{Kind: summary.Signature, Name: "net/http.HandlerFunc"}

// proceed calls the rest of a chain. Each handler runs unless an earlier one has aborted or, where
// handlers return an error, has returned without calling Next.
func (m *Machine) proceed(sig *program.Type) *term.Term {
	r := m.run
	chain, passed := r.rest, r.passed
	if len(chain) == 0 {
		return term.Nil
	}
	r.rest, r.passed = chain[1:], logic.False
	result := term.Nil
	m.under(r.aborted.Not(), func() {
		result = m.split(chain[0], func(handler *term.Term) *term.Term {
			if signatureOf(handler) == nil && handler.Kind == term.Box && m.prog.Owns(handler.Type) {
				handler = append(append(m.methodsOf(handler, "ServeHTTP"), m.methodsOf(handler, "*")...), handler)[0]
			}
			if own := signatureOf(handler); own != nil && own.Count != len(r.restArgs) {
				return term.Nil
			}
			m.hands = true
			return m.apply(handler, sig, r.restArgs)
		})
	})
	// Middleware that is never seen to call Next has left that to a library.
	if len(r.rest) > 0 && (r.passed == logic.False || len(sig.Results()) == 0) {
		m.under(m.or(r.passed, r.aborted).Not(), func() { result = m.proceed(sig) })
	}
	r.rest, r.passed = chain, passed
	return result
}

// readNext models routers whose middleware calls Next or Abort on a context.
func (m *Machine) readNext(c *call) *term.Term {
	switch {
	case m.run == nil:
		return m.ignore(c)
	case c.Name == "Next":
		result := term.Nil
		m.under(m.run.passed.Not(), func() {
			m.run.passed = m.or(m.run.passed, m.pc)
			result = m.proceed(c.sig)
		})
		return result
	}
	m.run.aborted = m.or(m.run.aborted, m.pc)
	return m.ignore(c)
}

// serve is a library router's ServeHTTP, called by first-party code around it.
func (m *Machine) serve(c *call) *term.Term {
	e := m.run.entry
	if m.run.routed || e.router == nil || m.ancestry(e.router)[0].Hash != m.ancestry(c.recv)[0].Hash {
		return term.Nil
	}
	m.run.routed = true
	args := c.args
	if sig := signatureOf(e.handler); sig != nil && sig.Count != len(args) {
		args = m.arguments(e)
	}
	m.handle(e, args)
	m.run.routed, m.run.served = false, true
	return term.Nil
}

// serverAround returns the first-party handler that a server runs around the entry's router, or nil.
func (m *Machine) serverAround(e *Entry) *Entry {
	if e.Kind != catalog.Request && e.Kind != catalog.Webhook || e.router == nil {
		return nil
	}
	router := m.ancestry(e.router)[0]
	for _, server := range m.Entries {
		if server.Kind == catalog.Request && server.router == nil && server.Label == "" && server.handler != nil && m.holds(server.handler, router, 0) {
			return server
		}
	}
	return nil
}

// holds reports whether a handler wraps the router, through closures and the fields of small structs.
func (m *Machine) holds(handler, router *term.Term, depth int) bool {
	switch {
	case handler.Hash == router.Hash:
		return true
	case depth > 60 || handler.Opaque():
		return false
	case handler.Kind == term.Pointer && len(handler.Cell.Fields) > 0:
		return slices.ContainsFunc(handler.Cell.Fields, func(field *term.Cell) bool { return m.holds(field.Value, router, depth+20) })
	case handler.Kind == term.Pointer:
		return m.holds(handler.Cell.Value, router, depth+1)
	}
	return slices.ContainsFunc(handler.Args, func(arg *term.Term) bool { return m.holds(arg, router, depth+1) })
}

// senderOf returns the provider that posts to a route, if the route names it and the handler is in a package
// of that name that knows its signature header. The check itself is often in middleware around the whole server.
func senderOf(e *Entry) *catalog.Source {
	pkg := e.Func.Package
	if !strings.HasPrefix(e.Label, "POST ") || !slices.Contains(strings.Split(e.Label, "/"), pkg.Name) {
		return nil
	}
	for _, c := range pkg.Consts {
		if sender := catalog.Words().Sender(c.Text); sender != nil && strings.EqualFold(sender.Name, pkg.Name) {
			return sender
		}
	}
	return nil
}

// noteStatus notes where a handler answers with an HTTP error.
func (m *Machine) noteStatus(c *call) {
	if m.run == nil || m.run.delivery.Kind != catalog.Request && m.run.delivery.Kind != catalog.Webhook || c.recv == nil && c.Name != "Error" {
		return
	}
	if at := c.param(func(t *program.Type) bool { return t.Name == "int" }); at >= 0 {
		failing := m.where(c.arg(at), func(code *term.Term) logic.Cond {
			return logic.Of(code.Kind == term.Int && code.Num >= 400 && code.Num < 600)
		})
		m.run.rejects = m.or(m.run.rejects, m.and(m.pc, failing))
	}
}

// rendersError reports whether an ordinary request calls the function that turns an error into its answer, and notes that answer.
// Such a function tests the error against every kind that the program has, and guards nothing.
func (m *Machine) rendersError(a activation) bool {
	sig := a.fn.Signature()
	if m.run == nil || m.run.delivery.Kind != catalog.Request || len(sig.Results()) > 0 {
		return false
	}
	at := slices.IndexFunc(sig.Params(), (*program.Type).IsError)
	if at < 0 || !m.servesHTTP(sig) || !(catalog.Phrases{"error"}).In(a.fn.Named().Name) {
		return false
	}
	m.run.rejects = m.or(m.run.rejects, m.and(m.pc, m.isNil(a.args[len(a.args)-sig.Count+at]).Not()))
	return true
}

// maxLikeRoutes is how many routes of an ordinary request to one handler, through the same middleware, are entries of their own.
const maxLikeRoutes = 4

// foldRoutes lets the last of those stand for the rest, and names them in its label.
func foldRoutes(entries []*Entry) []*Entry {
	like := map[uint64][]*Entry{}
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		if e.Kind != catalog.Request || e.handler == nil || e.router == nil {
			return false
		}
		key := tuple(slices.DeleteFunc(append([]*term.Term{e.handler, e.router}, e.wrappers...), (*term.Term).Constant)...).Hash
		if len(like[key]) < maxLikeRoutes {
			like[key] = append(like[key], e)
			return false
		}
		like[key][maxLikeRoutes-1].Label += ", " + e.Label
		return true
	})
}
