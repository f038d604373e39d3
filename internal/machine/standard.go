package machine

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

var background = term.New(term.Context, "")

func (m *Machine) readContext(c *call) *term.Term {
	switch c.Name {
	case "Background", "TODO":
		return background
	case "WithValue":
		if m.run != nil && m.run.missed[c.arg(1).Hash] && !m.run.variables[c.arg(1).Hash] {
			// The delivery sets this key itself, so it arrives without it.
			m.run.found[c.arg(1).Hash], m.run.stale = true, true
		}
		return term.New(term.Context, "", c.arg(0), c.arg(1), c.arg(2))
	case "Value":
		return m.contextValue(c, c.recv, c.arg(0))
	case "Err":
		if m.run == nil {
			return term.Nil
		}
		_, cancelled := m.variable(Atom{Kind: Trouble, A: term.Nil})
		return m.choose(cancelled, m.newError(), term.Nil)
	case "Context":
		return m.attribute(c.recv, "Context")
	case "WithContext", "Clone":
		copied := pointerTo(m.newCell("", nil, m.deref(c.recv)))
		m.setAttribute(copied, "Context", c.arg(0))
		return copied
	}
	return term.New(term.Apply, cancellation)
}

// cancellation marks the channel of a context's Done.
const cancellation = "done"

func (m *Machine) contextValue(c *call, ctx, key *term.Term) *term.Term {
	name := key.Unboxed().Text + " " + key.Unboxed().Label()
	if key.Kind == term.Box {
		name += " " + key.Type.Symbol().Name
	}
	if m.namesFlag(name) && m.flagsVary() {
		return term.New(term.Flag, strings.TrimSpace(name))
	}
	return m.split(m.narrow(ctx), func(ctx *term.Term) *term.Term {
		for ctx.Kind == term.Context && len(ctx.Args) > 0 && ctx.Args[1].Hash != key.Hash {
			m.spend(1)
			ctx = m.narrow(ctx.Args[0])
		}
		switch {
		case ctx.Kind == term.Choice:
			return m.contextValue(c, ctx, key)
		case ctx.Kind == term.Context && len(ctx.Args) > 0:
			return ctx.Args[2]
		case ctx.Kind == term.Context || ctx.Kind == term.Zero || m.run != nil && m.run.variables[key.Hash]:
			return term.Nil
		}
		if value := m.callByName(ctx, "Value", key); value != nil {
			return value
		}
		if m.run != nil {
			m.run.missed[key.Hash] = true
		}
		return m.callTerm(c, 0, c.sig.Results()[0], []*term.Term{ctx, key})
	})
}

// Period marks a clock reading that has been cut down to a bucket.
const Period = "period"

func (m *Machine) readTime(c *call) *term.Term {
	subtract := func(a, b *term.Term) *term.Term { return term.New(term.Apply, "-", a, b) }
	switch c.Name {
	case "Since":
		return subtract(m.leaf(effectkeys.Clock, c.String(), nil), c.arg(0))
	case "Until":
		return subtract(c.arg(0), m.leaf(effectkeys.Clock, c.String(), nil))
	case "Sub":
		return subtract(c.recv, c.arg(0))
	case "Add":
		return term.New(term.Apply, "+", c.recv, c.arg(0))
	case "AddDate":
		if !slices.ContainsFunc(c.args, func(n *term.Term) bool { return !n.Constant() }) {
			days := c.args[0].Num*365 + c.args[1].Num*30 + c.args[2].Num
			return term.New(term.Apply, "+", c.recv, term.Number(days*int64(24*time.Hour), term.Exact))
		}
	case "Before":
		return term.When(m.less(c.recv, c.arg(0)))
	case "After":
		return term.When(m.less(c.arg(0), c.recv))
	case "Equal":
		return term.When(m.equal(c.recv, c.arg(0)))
	case "IsZero":
		return term.When(m.isNil(c.recv))
	case "Truncate":
		if !c.arg(0).Constant() || c.arg(0).Num >= int64(time.Minute) {
			return term.New(term.Apply, Period, c.recv)
		}
	case "Format":
		if layout, ok := c.arg(0).Literal(); ok && !strings.Contains(layout, "05") {
			return term.New(term.Apply, Period, c.recv)
		}
	case "Year", "Month", "Day", "YearDay", "ISOWeek", "Date":
		return m.resultsOf(c.sig, func(int, *program.Type) *term.Term { return term.New(term.Apply, Period, c.recv, term.Text(c.Name)) })
	}
	return m.follows(c)
}

// readFile notes the SQL files that the program names, and reads a script or statement that it embeds.
func (m *Machine) readFile(c *call) *term.Term {
	if name, _ := c.arg(0).Literal(); path.Ext(name) == ".sql" && m.run == nil {
		m.Files = append(m.Files, name)
	}
	if name, _ := m.narrow(c.arg(0)).Literal(); c.recv != nil {
		if text := m.place().Func.Package.Embedded(name); text != "" {
			return m.returning(c, term.Text(text))
		}
	}
	return m.follows(c)
}

func (m *Machine) readOnce(c *call) *term.Term {
	if c.recv == nil {
		return c.arg(0)
	}
	cell := m.cellOf(c.recv)
	if m.wired(cell) {
		// Only an effect inside is held back by it; what it sets up is there on every route.
		store := Store{Kind: Memory, Name: "a sync.Once", ID: cell.ID}
		claim := m.accessKey(store, Insert, term.Nil, term.True)
		first := len(m.ops)
		m.under(logic.True, func() { m.callCallback(c) })
		for _, op := range m.ops[first:] {
			op.When = m.and(op.When, claim.Access.Applies)
		}
		return term.Nil
	}
	done := m.fieldCell(cell, "done", nil)
	m.under(m.truth(m.prefer(m.read(done), func(t *term.Term) bool { return !t.Opaque() })).Not(), func() {
		m.write(done, term.True)
		m.callCallback(c)
	})
	return term.Nil
}

// readCell models the atomic types as plain variables.
func (m *Machine) readCell(c *call) *term.Term {
	cell := m.cellOf(c.recv)
	content := pointerTo(m.fieldCell(cell, "content", nil))
	if c.Name == "Store" {
		m.store(content, c.arg(0))
		return term.Nil
	}
	if c.sig.Results()[0].Kind != summary.Bool {
		return m.load(content)
	}
	if m.wired(cell) {
		return m.flagged(cell.Name, m.follows(c)) // another goroutine may set it at any time
	}
	return m.flagged(cell.Name, m.load(content))
}

func (m *Machine) readSlices(c *call) *term.Term {
	slots := m.slots(c.arg(0))
	// matches is the condition under which an element passes the test that the call is given.
	matches := func(slot term.Slot) (holds logic.Cond) {
		m.under(slot.When, func() {
			if sig := signatureOf(c.arg(1)); sig != nil {
				holds = m.truth(m.apply(c.arg(1), sig, []*term.Term{m.read(slot.Cell)}))
			} else {
				holds = m.equal(m.read(slot.Cell), c.arg(1))
			}
		})
		return m.and(slot.When, holds)
	}
	switch c.Name {
	case "Contains", "ContainsFunc", "IndexFunc":
		var some logic.Cond
		for _, slot := range slots {
			some = m.or(some, matches(slot))
		}
		if c.Name == "IndexFunc" {
			return m.choose(some, term.Number(0, term.Sample), term.Number(-1, term.Exact))
		}
		return term.When(some)
	case "DeleteFunc":
		for i, slot := range slots {
			slots[i].When = m.and(slot.When, matches(slot).Not())
		}
		return listOf(slots, term.Sample)
	case "Concat":
		joined := term.Nil
		for _, list := range m.spread(c) {
			joined = m.appendTo(joined, list)
		}
		return joined
	case "Chunk":
		return term.New(term.Apply, sequence, m.list(c.arg(0)))
	}
	slices.Reverse(slots)
	return term.New(term.Apply, sequence, listOf(slots, term.Exact))
}

// sequence marks an iterator over the list in its argument.
const sequence = "iterator"

// iterate calls a range-over-func loop's body for each element of a list.
func (m *Machine) iterate(list, yield *term.Term) *term.Term {
	sig := signatureOf(yield)
	for i, slot := range m.slots(list) {
		args := []*term.Term{term.Number(int64(i), term.Sample), m.read(slot.Cell)}
		outer := m.turn
		m.turn = &Turn{Outer: outer, Site: m.here(), Born: m.tick(), Items: true}
		var stopped logic.Cond
		m.under(slot.When, func() { stopped = m.and(m.truth(m.apply(yield, sig, args[2-sig.Count:])).Not(), m.pc) })
		if m.turn = outer; stopped == m.pc {
			break
		}
	}
	return term.Nil
}

// Offset returns how far a time lies from the clock reading in it, or zero if that is not known.
func Offset(t *term.Term) time.Duration {
	var offset time.Duration
	term.Walk(t, func(sum *term.Term) bool {
		if sum.Kind == term.Apply && len(sum.Args) == 2 && (sum.Text == "+" || sum.Text == "-") && sum.Args[1].Unboxed().Kind == term.Int {
			if step := time.Duration(sum.Args[1].Unboxed().Num); sum.Text == "+" {
				offset += step
			} else {
				offset -= step
			}
		}
		return true
	})
	return offset
}
