package machine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// call is a call of a function that is modelled, not followed.
type call struct {
	*program.Callee
	row      *catalog.Row
	sig      *program.Type
	typeArgs []*program.Type
	// recv is nil for a plain function.
	recv *term.Term
	args []*term.Term
	// address is the URL of an HTTP request.
	address string
}

// all returns the receiver, if any, and the arguments.
func (c *call) all() []*term.Term {
	if c.recv == nil {
		return c.args
	}
	return append([]*term.Term{c.recv}, c.args...)
}

// arg returns the i-th argument, or nil's term if there is none.
func (c *call) arg(i int) *term.Term {
	if i < 0 || i >= len(c.args) {
		return term.Nil
	}
	return c.args[i]
}

// param returns the index of the first parameter whose type matches, or -1.
func (c *call) param(matches func(*program.Type) bool) int {
	return slices.IndexFunc(c.sig.Params(), matches)
}

func isString(t *program.Type) bool { return t.Kind == summary.String }

// data returns the arguments after a leading context.
func (c *call) data() []*term.Term {
	if len(c.args) > 0 && c.sig.Count > 0 && c.sig.Params()[0].IsContext() {
		return c.args[1:]
	}
	return c.args
}

// spread returns the arguments with the variadic ones unpacked.
func (m *Machine) spread(c *call) []*term.Term {
	if !c.sig.Variadic || len(c.args) == 0 {
		return c.args
	}
	return append(slices.Clone(c.args[:len(c.args)-1]), m.elements(c.args[len(c.args)-1])...)
}

func (m *Machine) snapshots(values []*term.Term) []*term.Term {
	out := make([]*term.Term, len(values))
	for i, value := range values {
		out[i] = m.snapshot(value)
	}
	return out
}

func (m *Machine) resultsOf(sig *program.Type, result func(i int, t *program.Type) *term.Term) *term.Term {
	values := make([]*term.Term, len(sig.Results()))
	for i, t := range sig.Results() {
		values[i] = result(i, t)
	}
	return tuple(values...)
}

// returning gives the first result a value; an error is nil, and any other result follows the arguments.
func (m *Machine) returning(c *call, value *term.Term) *term.Term {
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term {
		switch {
		case t.IsError():
			return term.Nil
		case i == 0:
			return value
		}
		return m.callTerm(c, i, t, []*term.Term{value})
	})
}

// maxReceivers is how many alternative receivers a library's method is modelled for, one by one.
const maxReceivers = 6

func (m *Machine) callLibrary(c *call) *term.Term {
	m.hands, m.forks = false, false
	m.spend(8)
	if m.run == nil {
		m.wiring.called[c.Symbol] = true
	}
	if c.recv != nil {
		if c.recv = m.nonNil(m.narrow(c.recv)); c.recv.Kind == term.Choice && c.Owner == "DB" && (c.Package == "database/sql" || isGORMPool(c.recv)) {
			c.recv = c.recv.Args[0] // a statement does the same on any pool
		}
		if c.recv.Kind == term.Choice && len(c.recv.Args) <= maxReceivers {
			return m.split(c.recv, func(one *term.Term) *term.Term {
				each := *c
				each.recv = one
				return m.callLibrary(&each)
			})
		}
		if sig := signatureOf(c.recv); sig != nil && sig.Count == len(c.args) {
			// An adapter such as http.HandlerFunc.
			m.hands = c.recv.Born <= m.frozen
			return m.apply(c.recv, c.sig, c.args)
		}
	}
	if c.row = m.rowFor(c); c.row == nil {
		return m.unlisted(c)
	}
	return primitives[c.row.Does](m, c)
}

func (m *Machine) rowFor(c *call) *catalog.Row {
	for _, row := range c.Rows() {
		switch {
		case row.If == "":
			return row
		case row.Does == catalog.Registers:
			if sig := signatureOf(m.callback(c)); sig != nil && slices.ContainsFunc(sig.Params(), func(t *program.Type) bool { return t.Symbol().Name == row.If }) {
				return row
			}
		default:
			if part := term.OptionNamed(tuple(m.snapshots(c.all())...), row.If); part != nil && !part.Unboxed().Empty() {
				return row
			}
		}
	}
	return nil
}

type model = func(*Machine, *call) *term.Term

var (
	primitives map[catalog.Primitive]model
	readers    map[catalog.Reader]model
)

// The tables refer to the machine's methods, which refer to the tables.
func init() {
	leaf := func(origin effectkeys.Origin) model {
		return func(m *Machine, c *call) *term.Term { return m.returning(c, m.leaf(origin, c.String(), nil)) }
	}
	marks := func(mark string) model {
		return func(m *Machine, c *call) *term.Term { return m.wrapError(mark, c.arg(0)) }
	}
	primitives = map[catalog.Primitive]model{
		catalog.Harmless: (*Machine).harmless, catalog.Ignored: (*Machine).ignore, catalog.Same: (*Machine).same,
		catalog.Exits:   func(m *Machine, c *call) *term.Term { m.exit(); return term.Nil },
		catalog.Randoms: (*Machine).random, catalog.Clocks: leaf(effectkeys.Clock), catalog.Counts: leaf(effectkeys.Counter),
		catalog.Attempt: leaf(effectkeys.Delivery), catalog.Settings: (*Machine).setting,
		catalog.Decodes: (*Machine).decode, catalog.Encodes: (*Machine).encode, catalog.Builds: (*Machine).buildStruct,
		catalog.Spawns: (*Machine).spawnCallback, catalog.Calls: (*Machine).callCallback,
		catalog.Reads: func(m *Machine, c *call) *term.Term { return readers[c.row.Reader](m, c) },

		catalog.Registers: (*Machine).register, catalog.Receives: (*Machine).receiveCall, catalog.Ticks: (*Machine).feed,
		catalog.Sleeps: (*Machine).sleep, catalog.Retries: (*Machine).retry, catalog.StopsRetry: marks(permanent), catalog.AsksRetry: marks(retryable),
		catalog.Wraps: (*Machine).addMiddleware, catalog.Verifies: (*Machine).verify,

		catalog.Effects: (*Machine).effect, catalog.LooksUp: (*Machine).lookUp, catalog.Requests: (*Machine).newRequest,
		catalog.Sends: (*Machine).sendRequest, catalog.Invokes: (*Machine).invokeRemote,
		catalog.Opaque: (*Machine).opaque,

		catalog.Queries: (*Machine).query, catalog.Prepares: (*Machine).prepare, catalog.Begins: (*Machine).begin,
		catalog.Commits: (*Machine).commit, catalog.RollsBack: (*Machine).rollBack, catalog.Transacts: (*Machine).transact,

		catalog.Claims: (*Machine).keyValue, catalog.Gets: (*Machine).keyValue, catalog.Puts: (*Machine).keyValue, catalog.Increments: (*Machine).keyValue,
		catalog.Removes: (*Machine).keyValue, catalog.Expires: (*Machine).keyValue, catalog.Locks: (*Machine).keyValue,
	}
	readers = map[catalog.Reader]model{
		"fmt": (*Machine).readFmt, "strings": (*Machine).readStrings, "errors": (*Machine).readErrors, "context": (*Machine).readContext,
		"time": (*Machine).readTime, "file": (*Machine).readFile, "once": (*Machine).readOnce, "cell": (*Machine).readCell,
		"slices": (*Machine).readSlices, "reflect": (*Machine).readReflect, "wait": (*Machine).readWait, "next": (*Machine).readNext,
		"inject": (*Machine).readInject, "squirrel": (*Machine).readSquirrel, "gorm": (*Machine).readGORM,
		"rebind": (*Machine).readRebind, "copy": (*Machine).readCopyIn, "mongo": (*Machine).readMongo, "dynamodb": (*Machine).readDynamo,
		"goqu": (*Machine).readGoqu, "expression": (*Machine).follows, "gorm chain": (*Machine).readGORMChain, "batch": (*Machine).readBatch,
		"bun": (*Machine).readBun, "bun chain": (*Machine).readBunChain, "mongo session": (*Machine).readMongoSession, "dynamodb update": (*Machine).readDynamoUpdate,
		"redis": (*Machine).readRedis, "redis script": (*Machine).readRedisScript, "redis builder": (*Machine).readRedisBuilder, "redis reply": (*Machine).readRedisReply,
		"request builder": (*Machine).readRequestBuilder, "named sql": (*Machine).readNamedSQL, "task": (*Machine).readTask, "mediator": (*Machine).readMediator,
		"go-pg": (*Machine).readGoPG, "go-pg chain": (*Machine).readGoPGChain, "go-pg text": (*Machine).readGoPGText, "go-pg transaction": (*Machine).readGoPGTransaction,
		"xorm": (*Machine).readXorm, "xorm session": (*Machine).readXormSession, "ethereum rpc": (*Machine).readEthereumRPC,
		"ethereum batch": (*Machine).readEthereumBatch, "clickhouse batch": (*Machine).readClickHouseBatch, "bulk sql": (*Machine).readBulkSQL,
		"xorm text": (*Machine).readXormText,
	}
}

// HasReader reports whether the catalog may name the reader.
func HasReader(name catalog.Reader) bool { return readers[name] != nil }

// unlisted models a call that the catalog does not know. One that looks as if it could reach
// the network and change something there is unknown.
func (m *Machine) unlisted(c *call) *term.Term {
	results := c.sig.Results()
	fallible := len(results) > 0 && results[len(results)-1].IsError()
	quiet := catalog.Words().Quiet
	switch {
	case c.Own && c.recv != nil && m.sessionIn(c.recv) != nil && slices.Contains(sessionMethods, c.Name):
		return m.readMongoSession(c)
	case m.run == nil && c.startsContainer():
		return m.readInject(c)
	case m.takesFromStream(c):
		return m.returning(c, m.deliver(&call{Callee: c.Callee, row: streamRow, sig: c.sig}, results[0]))
	case c.generatedVerb() != "":
		return m.sendGenerated(c)
	case c.Standard() || c.Package == "" || !fallible || !c.IsRemote() && !sendsByName(c.Callee) || m.resultIn(c) != nil || quiet.In(c.Package) || quiet.In(c.Owner) || chores.In(c.Owner):
		return m.harmless(c)
	case submitsTransaction.In(c.Name) && !strings.Contains(c.Package, "sql"):
		return m.act(c, &Action{Kind: catalog.Payment, What: "blockchain transaction", Payload: tuple(m.snapshots(c.data())...), Sequenced: true})
	case catalog.Words().Reads.In(c.Name) && !alsoWrites.In(c.Name), c.isProcedure() && procedureReads(c.Name), c.onlyProvides():
		return m.lookUp(c)
	case c.Owner == "Cache" && fillsCache.In(c.Name) && c.param(isString) >= 0:
		return m.act(c, &Action{Kind: catalog.Derived, What: "cache entry", Converges: true, Target: m.snapshot(c.arg(c.param(isString))), Payload: tuple(m.snapshots(c.data())...)})
	case c.isProcedure() && procedureKind(c.Name) != catalog.Call:
		return m.act(c, m.procedure(c, c.Name))
	case m.run == nil && m.callback(c).Kind != term.Zero:
		return m.harmless(c)
	}
	if payload := m.spelledOut(tuple(m.snapshots(c.data())...), 0); len(term.Parts(payload, catalog.Words().Keys.In)) > 0 {
		return m.act(c, &Action{Kind: kindByName(c.Name), What: "call of " + c.String(), Payload: payload})
	}
	return m.unfollowed(c, "a call of "+c.String()+", which the catalog does not list")
}

// opaque models a call that may do anything. A flag that it is given takes its answer, which may be a guard's.
func (m *Machine) opaque(c *call) *term.Term {
	first := len(m.ops)
	results := m.unfollowed(c, "a call of "+c.String()+", which may do anything")
	if at := c.param(func(t *program.Type) bool { return t.Kind == summary.Pointer && t.Elem().Kind == summary.Bool }); at >= 0 && first < len(m.ops) {
		m.fill(c.arg(at), m.of(term.Result, m.ops[first], ""))
	}
	return results
}

func (m *Machine) ignore(c *call) *term.Term {
	m.noteStatus(c)
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term {
		switch {
		case t.IsContext():
			return m.contextIn(c.sig, c.args)
		case t.IsError():
			return term.Nil
		}
		return m.callTerm(c, i, t, nil)
	})
}

func (m *Machine) same(c *call) *term.Term {
	if len(c.all()) == 0 {
		return m.harmless(c)
	}
	value := c.all()[0]
	if results := c.sig.Results(); len(results) > 0 && results[0].Kind != summary.Slice && results[0].Kind != summary.Pointer && value.Kind == term.Pointer {
		value = m.deref(value)
	}
	return m.returning(c, value.Unboxed())
}

func (m *Machine) random(c *call) *term.Term {
	value := m.leaf(effectkeys.Random, c.String(), nil)
	if len(c.args) == 1 && c.sig.Params()[0].Kind == summary.Slice && !c.sig.Variadic {
		m.fill(c.args[0], value)
	}
	return m.returning(c, value)
}

// setting returns what the configuration gives a name, and stores it where a pointer is passed.
func (m *Machine) setting(c *call) *term.Term {
	name, _ := c.arg(c.param(isString)).Literal()
	value := term.Seal(&term.Term{Kind: term.Source, Text: cmp.Or(name, c.Name), Num: -1, Extra: &term.Extra{Origin: effectkeys.Setting, Pos: m.pos()}})
	if name == "" {
		value = m.leaf(effectkeys.Setting, c.Name, nil)
	}
	if c.arg(0).Kind == term.Pointer {
		m.fill(c.arg(0), value)
	}
	return m.returning(c, value)
}

// fill stores a value in what a pointer or a slice refers to.
func (m *Machine) fill(target, value *term.Term) {
	for when, target := range m.narrow(target).Alts {
		m.under(when, func() {
			switch target = target.Unboxed(); {
			case target.Kind == term.List:
				for _, slot := range target.Slots {
					m.write(slot.Cell, value)
				}
			case target.Kind == term.Pointer && m.read(target.Cell).Kind == term.Box && m.read(target.Cell).Args[0].Kind == term.Pointer:
				m.fill(m.read(target.Cell), value)
			case target.Kind == term.Pointer || target.Opaque():
				m.store(target, value)
			}
		})
	}
}

func (m *Machine) decode(c *call) *term.Term {
	all := c.all()
	at := len(all) - 1
	if c.sig.Variadic {
		at--
	}
	if at < 1 {
		return m.harmless(c)
	}
	from := all[at-1]
	if at > 1 && c.sig.Params()[0].Kind != summary.Pointer && c.recv == nil {
		from = all[0]
	}
	data := m.snapshot(from)
	value := m.each(data, term.Decode)
	if value.Kind == term.Decoded && all[at].Kind == term.Box {
		typed := *value
		typed.Type = all[at].Type.Base()
		value = &typed
	}
	m.decodeInto(all[at], value)
	return m.resultsOf(c.sig, func(i int, t *program.Type) *term.Term { return m.derived(c, i, t, []*term.Term{data}) })
}

// decodeInto is fill for a decoder, which writes through the pointers that it finds set: one that
// the target points to, and those that a struct embeds.
func (m *Machine) decodeInto(target, value *term.Term) {
	if address := m.narrow(target).Unboxed(); address.Kind == term.Pointer {
		if inner := m.read(address.Cell); inner.Kind == term.Pointer {
			target, address = inner, inner
		}
		if t := address.Cell.Type; t != nil {
			for _, field := range m.structFields(t) {
				if cell := fieldNamed(address.Cell, field.Name); field.Embedded && cell != nil && m.read(cell).Kind == term.Pointer {
					m.fill(m.read(cell), value)
				}
			}
		}
	}
	m.fill(target, value)
}

func (m *Machine) encode(c *call) *term.Term {
	at := max(c.param(func(t *program.Type) bool {
		return t.Kind == summary.Interface && !t.IsContext() && t.Name != "io.Writer"
	}), 0)
	value := term.New(term.Encoded, "", m.snapshot(c.arg(at)))
	if len(c.sig.Results()) == 1 && (c.recv != nil || at > 0) {
		m.writeText(c.all()[0], value)
	}
	return m.returning(c, value)
}

func (m *Machine) buildStruct(c *call) *term.Term {
	object := pointerTo(m.newCell("", c.sig.Results()[0].Elem(), term.Nil))
	for i, arg := range c.data()[:min(len(c.data()), len(c.row.Fields))] {
		m.setAttribute(object, c.row.Fields[i], arg)
	}
	m.setAttribute(object, "Metadata", m.makeMap())
	return m.returning(c, object)
}
