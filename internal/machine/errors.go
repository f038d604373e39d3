package machine

import (
	"strconv"
	"strings"
	"sync"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// The marks that retry libraries put on an error.
const (
	permanent = "permanent"
	retryable = "retryable"
)

func (m *Machine) newError(wrapped ...*term.Term) *term.Term {
	born := m.tick()
	return term.Seal(&term.Term{Kind: term.Error, Num: int64(born), Born: born, Args: wrapped})
}

// wrapError wraps some errors, unless the first is nil.
func (m *Machine) wrapError(mark string, errs ...*term.Term) *term.Term {
	return m.choose(m.isNil(errs[0]), term.Nil, term.New(term.Error, mark, errs...))
}

func (m *Machine) errorf(args []*term.Term) *term.Term {
	var wrapped []*term.Term
	format, _ := args[0].Literal()
	for _, arg := range args[1:] {
		if strings.Contains(format, "%w") && (arg.Kind != term.Box || arg.Type.Kind > summary.String) {
			wrapped = append(wrapped, arg)
		}
	}
	return m.newError(wrapped...)
}

func (m *Machine) readErrors(c *call) *term.Term {
	err := c.arg(0)
	switch c.Name {
	case "New":
		return m.newError()
	case "Errorf", "Newf":
		return m.errorf(m.spread(c))
	case "Join":
		errs, some := m.spread(c), logic.False
		for _, slot := range m.slots(err) {
			some = m.or(some, m.and(slot.When, m.isNil(m.read(slot.Cell)).Not()))
		}
		return m.choose(some, m.newError(errs...), term.Nil)
	case "Is":
		return term.When(m.inChain(err, func(link *term.Term) logic.Cond { return m.errorIs(link, c.arg(1)) }))
	case "As":
		if target := c.arg(1); target.Kind == term.Box {
			value, holds := m.errorAs(err, target.Type.Elem())
			m.under(holds, func() { m.store(target.Args[0], value) })
			return term.When(holds)
		}
	case "AsType":
		value, holds := m.errorAs(err, c.typeArgs[0])
		return tuple(value, term.When(holds))
	case "Unwrap", "Cause":
		return m.cause(err, 0)
	default:
		if c.sig.Count > 0 && c.sig.Params()[0].IsError() {
			return m.wrapError("", err)
		}
	}
	return m.follows(c)
}

func (m *Machine) cause(err *term.Term, depth int) *term.Term {
	return m.each(err, func(err *term.Term) *term.Term {
		if err.Kind == term.Error && len(err.Args) > 0 && depth < 16 {
			return m.cause(m.narrow(err.Args[0]), depth+1)
		}
		return err
	})
}

// maxLinks is how many wrapped errors one test looks at.
const maxLinks = 60

// inChain returns the condition under which an error, or one that it wraps, passes the test.
func (m *Machine) inChain(err *term.Term, test func(link *term.Term) logic.Cond) logic.Cond {
	done := map[uint64]logic.Cond{}
	beyond := sync.OnceValue(m.either)
	var search func(err *term.Term) logic.Cond
	search = func(err *term.Term) logic.Cond {
		return m.where(err, func(link *term.Term) logic.Cond {
			holds, ok := done[link.Hash]
			if ok || link.Kind == term.Zero {
				return holds
			}
			if m.spend(1); len(done) > maxLinks {
				return beyond()
			}
			done[link.Hash] = logic.False
			holds = test(link)
			var wrapped []*term.Term
			if link.Kind == term.Error {
				wrapped = link.Args
			}
			m.under(logic.True, func() {
				if inner := m.callByName(link, "Unwrap"); inner != nil {
					wrapped = []*term.Term{inner}
				}
			})
			for _, inner := range wrapped {
				holds = m.or(holds, search(inner))
			}
			done[link.Hash] = holds
			return holds
		})
	}
	return search(err)
}

func (m *Machine) errorIs(link, target *term.Term) logic.Cond {
	holds := logic.False
	m.under(logic.True, func() {
		if answer := m.callByName(link, "Is", target); answer != nil {
			holds = m.truth(answer)
		}
	})
	if link.Kind == term.Call && target.Kind != term.Error {
		return m.and(m.isNil(link).Not(), m.equal(link, target))
	}
	return m.or(holds, m.equal(link, target))
}

func (m *Machine) errorAs(err *term.Term, t *program.Type) (*term.Term, logic.Cond) {
	var found []*term.Term
	holds := m.inChain(err, func(link *term.Term) logic.Cond {
		if link.Kind == term.Error {
			return logic.False
		}
		value, is := m.assertOne(link, t)
		if is != logic.False {
			found = append(found, link, value)
		}
		return is
	})
	value := term.Nil
	for i := 0; i < len(found); i += 2 {
		this := m.inChain(err, func(link *term.Term) logic.Cond { return logic.Of(link.Hash == found[i].Hash) })
		value = m.choose(this, found[i+1], value)
	}
	return value, holds
}

// failureIs tests an operation's error against a library's sentinel, type or predicate.
func (m *Machine) failureIs(failure *term.Term, symbol catalog.Symbol, against *term.Term) logic.Cond {
	if m.prog.Package(symbol.Package) != nil && (against.Type == nil || !m.isInterface(against.Type)) {
		return logic.False
	}
	class, known := m.errorClasses[symbol]
	if !known {
		class = m.prog.Catalog.ErrorClass(symbol)
		m.errorClasses[symbol] = class
	}
	if class == "" && against.Kind != term.TypeOf {
		class = classByText(symbol.Name)
	}
	if class == catalog.Driver || class == "" && against.Kind == term.TypeOf && failure.Text == string(catalog.Duplicate) && !strings.HasPrefix(symbol.Package, "net") {
		if failure.Text != "" {
			return logic.Of(failure.Text == string(catalog.Duplicate))
		}
		class = ""
	}
	return m.failureOfClass(failure, class, against)
}

func classByText(text string) catalog.ErrorClass {
	switch words := catalog.Words(); {
	case words.DuplicateCodes.In(text):
		return catalog.Duplicate
	case words.MissingCodes.In(text):
		return catalog.Missing
	case words.RefusalCodes.In(text):
		return catalog.Refusal
	}
	return ""
}

// failureOfClass is a test for errors of one class, or where that is "", for some other error.
func (m *Machine) failureOfClass(failure *term.Term, class catalog.ErrorClass, against *term.Term) logic.Cond {
	op := m.op(failure)
	switch {
	case op == nil:
		return m.either()
	case op.Access != nil && op.Access.Store.Name == redisStore.Name && op.Access.Verb == Insert && class == catalog.Missing:
		return logic.Of(failure.Text == string(catalog.Duplicate)) // SET NX answers nil where the key is taken
	case op.Access != nil && (class == catalog.Duplicate || class == catalog.Missing) || failure.Text != "":
		op.Access.Handled = op.Access.Handled || class == catalog.Duplicate
		return logic.Of(failure.Text == string(class))
	case op.Action != nil && class != "":
		return m.and(m.logic.Holds(op.Action.Refused), m.test(Equal, term.New(term.Apply, string(class), failure), against))
	}
	return m.test(Truth, term.New(term.Apply, "is", failure, against), term.Nil)
}

// equalOutcome compares something that comes from an operation's error or status with another value.
func (m *Machine) equalOutcome(outcome, other *term.Term) (logic.Cond, bool) {
	switch root := outcome.Root(); {
	case outcome.Kind == term.Error && outcome.Text == anyOf:
		return m.equal(outcome.Args[0], other), true
	case outcome.Kind == term.Status && other.Kind == term.Int:
		return m.byStatus(outcome, func(typical int64) logic.Cond {
			if typical/100 != other.Num/100 {
				return logic.False
			}
			return m.test(Equal, outcome, other)
		}), true
	case outcome.Kind == term.Failure && other.Kind == term.Source:
		return m.failureIs(outcome, program.SymbolOf(other.Text), other), true
	case outcome.Kind == term.Failure && other.Kind == term.Int && other.Name != "":
		return m.failureOfClass(outcome, classByText(other.Name), other), true // an errno
	case outcome.Kind == term.Failure && other.Kind == term.String && other.Type != nil && !m.prog.Owns(other.Type):
		return m.failureOfClass(outcome, classByText(other.Text), other), true // a sentinel that is a constant, as redis.Nil is
	case outcome.Kind == term.Failure:
		return logic.False, true
	case root.Kind == term.Failure && other.Constant():
		text := other.Text + " " + other.Name
		if other.Kind == term.Int {
			text = strconv.FormatInt(other.Num, 10)
			if op := m.op(root); op != nil && op.Action != nil && other.Num/100 == 4 {
				text = "429"
			}
		}
		return m.failureOfClass(root, classByText(text), other), true
	case root.Kind == term.Failure && other.Kind == term.Source && other.Num == 0:
		return m.failureOfClass(root, classByText(program.SymbolOf(other.Text).Name), other), true
	case outcome.Kind == term.Call && outcome.Callee.Name == "Error" && other.Kind == term.String:
		return m.errorMentions(outcome, other.Text)
	}
	return logic.False, false
}

// errorMentions tests whether an error's message holds a text.
func (m *Machine) errorMentions(message *term.Term, text string) (logic.Cond, bool) {
	err := message.Root()
	if err.Kind != term.Failure && err.Kind != term.Error && (err.Kind != term.Choice || message.Kind != term.Call || message.Callee.Name != "Error") {
		return logic.False, false
	}
	class := classByText(text)
	if class == "" && err.Kind != term.Failure {
		return m.test(Truth, term.New(term.Apply, "mentions", err, term.Text(text)), term.Nil), true
	}
	return m.inChain(err, func(link *term.Term) logic.Cond {
		switch {
		case link.Kind == term.Failure:
			return m.failureOfClass(link, class, term.Text(text))
		case link.Kind == term.Error && len(link.Args) > 0:
			return logic.False
		}
		return m.test(Truth, term.New(term.Apply, "mentions", link, term.Text(text)), term.Nil)
	}), true
}

// Mentions returns the text that the variable looks for in an error's message, if it does.
func (a *Atom) Mentions() (text string, ok bool) {
	if a.Kind != Truth {
		return "", false
	}
	isMessage := func(t *term.Term) bool { return t.Kind == term.Call && t.Callee.Name == "Error" }
	if test := a.A; test.Kind == term.Apply && (test.Text == "mentions" || test.Text == "is") ||
		test.Kind == term.Call && textTests[test.Callee.Name] != nil && len(test.Args) == 2 && term.Find(test.Args[0], isMessage) != nil {
		return test.Args[1].Literal()
	}
	return "", false
}

// errorTest models a library's predicate on an error or its code, such as IsDuplicateKeyError.
func (m *Machine) errorTest(c *call) *term.Term {
	results := c.sig.Results()
	if len(results) != 1 || results[0].Kind != summary.Bool || len(c.all()) == 0 {
		return nil
	}
	subject := c.all()[0]
	if root := subject.Root(); root.Kind == term.Failure {
		subject = root
	} else if c.recv != nil || !c.sig.Params()[0].IsError() {
		return nil
	}
	symbol := c.Symbol
	for _, code := range c.all()[1:] {
		symbol.Name += " " + term.Sketch(code)
	}
	return term.When(m.inChain(subject, func(link *term.Term) logic.Cond {
		switch link.Kind {
		case term.Failure:
			return m.failureIs(link, symbol, term.Text(symbol.Name))
		case term.Error:
			return logic.False
		}
		return m.and(m.isNil(link).Not(), m.truth(m.callTerm(c, 0, results[0], []*term.Term{link})))
	}))
}

// byStatus decides a test of an HTTP status for each class of answer, by a typical member of it.
func (m *Machine) byStatus(status *term.Term, test func(typical int64) logic.Cond) logic.Cond {
	op := m.op(status)
	if op == nil || op.Fails == 0 {
		return test(200)
	}
	refused, answered := m.either, test(200)
	if op.Action != nil {
		refused = func() logic.Cond { return m.logic.Holds(op.Action.Refused) }
	} else {
		// To a look-up, "not found" is an answer and no failure.
		answered = m.logic.If(m.test(Equal, status, term.Number(404, term.Exact)), test(404), answered)
	}
	return m.logic.If(m.logic.Holds(op.Fails), m.logic.If(refused(), test(429), test(503)), answered)
}
