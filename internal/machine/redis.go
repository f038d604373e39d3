package machine

import (
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// readRedis models a call that takes a command's name and arguments, or that is named for the command.
func (m *Machine) readRedis(c *call) *term.Term {
	words := m.redisWords(c)
	if !hasPrefix(c.Name, "Do", "Send") {
		words = append([]*term.Term{term.Text(c.Name)}, words...)
	}
	return m.split(m.narrow(argument(words, 0)), func(name *term.Term) *term.Term {
		return m.answer(m.runRedis(c, append([]*term.Term{name}, words[min(1, len(words)):]...)), c)
	})
}

// redisWords returns the arguments that go to the server.
func (m *Machine) redisWords(c *call) (words []*term.Term) {
	for i, arg := range m.spread(c) {
		if t := c.sig.Params()[min(i, c.sig.Count-1)]; t.Name != "time.Duration" && (t.Kind != summary.Interface || t.IsAny()) {
			words = append(words, m.flattened(arg)...)
		}
	}
	return words
}

// flattened returns a slice's elements, as the clients send them, or else the one value.
func (m *Machine) flattened(arg *term.Term) (values []*term.Term) {
	all := []*term.Term{arg}
	if arg.Kind == term.List || arg.Kind == term.Box && arg.Type.Kind == summary.Slice && m.prog.Underlying(arg.Type).Elem().Name != "uint8" {
		all = m.elements(arg)
	}
	for _, value := range all {
		if value = m.plainValue(value); value.Kind == term.Zero {
			value = term.Number(0, term.Exact) // what is sent is never nil
		}
		values = append(values, value)
	}
	return values
}

// readRedisScript models a call that runs a Lua script, which is its receiver or its first string.
func (m *Machine) readRedisScript(c *call) *term.Term {
	script := c.recv
	if at := c.param(isString); at >= 0 {
		script = c.arg(at)
	}
	at := c.param(func(t *program.Type) bool { return t.Kind == summary.Slice && isString(t.Elem()) })
	return m.split(m.narrow(script), func(script *term.Term) *term.Term {
		if at < 0 { // redigo's script knows how many of the arguments are keys
			return m.answer(m.runCountedScript(c, script, stepOf(script).arg(0), m.redisWords(c)), c)
		}
		var args []*term.Term
		for _, arg := range m.elements(c.args[len(c.args)-1]) {
			args = append(args, m.flattened(arg)...)
		}
		return m.answer(m.runScript(c, script, m.snapshots(m.elements(c.arg(at))), args), c)
	})
}

// runCountedScript runs a script whose keys are the first of its arguments.
func (m *Machine) runCountedScript(c *call, script, keys *term.Term, args []*term.Term) *Op {
	if keys = numberIn(m.counted(keys)); !keys.Constant() || keys.Num < 0 || keys.Num > int64(len(args)) {
		return m.unreadRedis(c, "a Redis script whose keys are only known at run time")
	}
	return m.runScript(c, script, args[:keys.Num], args[keys.Num:])
}

// redisKeywords are the steps of rueidis's builder that stand for a word of the command, with what a duration is counted in.
var redisKeywords = map[string]time.Duration{"Nx": 0, "Get": 0, "Ex": time.Second, "ExSeconds": 0, "Px": time.Millisecond, "PxMilliseconds": 0, "Exat": 0, "ExatTimestamp": 0, "Pxat": 0}

// readRedisBuilder models a call that runs the commands which rueidis has built.
func (m *Machine) readRedisBuilder(c *call) *term.Term {
	run := func(command *term.Term) *term.Term {
		return m.split(m.narrow(command), func(command *term.Term) *term.Term {
			op := m.runRedis(c, m.builtWords(command))
			if c.sig.Variadic {
				return m.of(term.Result, op, "")
			}
			return m.answer(op, c)
		})
	}
	if !c.sig.Variadic {
		return run(c.arg(1))
	}
	slots := m.slots(c.arg(1))
	for i, slot := range slots {
		m.under(slot.When, func() { slots[i].Cell = m.newCell("", nil, run(m.read(slot.Cell))) })
	}
	return listOf(slots, term.Exact)
}

func (m *Machine) builtWords(command *term.Term) (words []*term.Term) {
	steps := m.lineage(command)
	first := slices.IndexFunc(steps, func(l step) bool { return l.Owner == "Builder" })
	if first < 0 || slices.ContainsFunc(steps, func(l step) bool { return !m.logic.Implies(m.pc, l.when) }) {
		return nil
	}
	for i, l := range steps[first:] {
		unit, isKeyword := redisKeywords[l.Name]
		if i == 0 && l.Name != "Arbitrary" {
			words = append(words, term.Text(l.Name))
		} else if isKeyword {
			words = append(words, term.Text(strings.Fields(catalog.Spaced(l.Name))[0]))
		}
		for _, arg := range l.args {
			if unit > 0 && arg.Kind == term.Int {
				arg = term.Number(arg.Num/int64(unit), term.Exact)
			}
			words = append(words, m.flattened(arg)...)
		}
	}
	return words
}

// absent returns the condition under which a reply is nil.
func (m *Machine) absent(reply *term.Term) logic.Cond {
	return m.where(reply, func(reply *term.Term) logic.Cond { return logic.Of(reply.Kind == term.Zero) })
}

// answerWithReply gives a command's reply the form of a call's results. A nil one is an error, except from redigo's own calls.
func (m *Machine) answerWithReply(op *Op, c *call, reply, err *term.Term) *term.Term {
	if !strings.Contains(c.Package, "redigo") || !hasPrefix(c.Name, "Do", "Send") {
		err = m.choose(m.and(m.isNil(err), m.absent(reply)), m.of(term.Failure, op, string(catalog.Missing)), err)
	}
	return m.resultsOf(c.sig, func(_ int, t *program.Type) *term.Term {
		switch {
		case t.IsError():
			return err
		case t.Kind == summary.Pointer || t.Kind == summary.Struct:
			return m.of(term.Result, op, "")
		}
		return m.choose(m.isNil(err), m.replyAs(t, reply), term.Nil)
	})
}

func (m *Machine) replyAs(t *program.Type, reply *term.Term) *term.Term {
	return m.each(reply, func(reply *term.Term) *term.Term {
		switch reply = reply.Unboxed(); {
		case t.Kind == summary.Bool:
			return term.When(m.isNil(numberIn(reply)).Not())
		case t.Kind == summary.Int:
			return numberIn(reply)
		case t.IsAny() && reply.Kind == term.Int:
			return term.Boxed(program.Int64, reply)
		}
		return reply
	})
}

// readRedisReply models redigo's functions that convert the reply of the latest command.
func (m *Machine) readRedisReply(c *call) *term.Term {
	for _, op := range slices.Backward(m.ops) {
		if op.outcome.reply != nil {
			return m.answerWithReply(op, c, c.arg(0), c.arg(1))
		}
	}
	return tuple(c.arg(0), c.arg(1))
}

// Batch is a MULTI block, whose commands all run or none does.
type Batch struct {
	id uint64
	// Watched is set where it is given up if a key has changed since it was read.
	Watched bool
}

// batchOf returns the MULTI block that a receiver queues commands in, or zero.
func batchOf(recv *term.Term) Batch {
	if recv == nil {
		return Batch{}
	}
	if recv = recv.Unboxed(); recv.Kind == term.Call && strings.HasPrefix(recv.Callee.Name, "TxPipeline") {
		return Batch{recv.Hash, recv.Callee.Owner == "Tx"}
	}
	return Batch{}
}
