package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

func (m *Machine) readReflect(c *call) *term.Term {
	subject := c.arg(0)
	if c.recv != nil {
		subject = c.recv.Unboxed()
	}
	reflected := func(value *term.Term) *term.Term { return term.New(term.Reflect, "", value) }
	switch {
	case c.Name == "TypeFor" && len(c.typeArgs) == 1:
		return typeValue(c.typeArgs[0])
	case c.Name == "ValueOf":
		m.noteMapping(subject)
		return reflected(subject)
	case c.Name == "TypeOf" || c.Name == "Type" && subject.Kind == term.Reflect:
		if subject.Kind == term.Reflect {
			subject = subject.Args[0]
		}
		return m.each(subject, func(value *term.Term) *term.Term {
			if value.Kind == term.Box && !m.isInterface(value.Type) {
				return typeValue(value.Type)
			}
			return term.New(term.Apply, "type", value)
		})
	case subject.Kind == term.TypeOf:
		if result := m.reflectType(c, subject.Type); result != nil {
			return result
		}
	case subject.Kind != term.Reflect:
	case c.Name == "Interface":
		return subject.Args[0]
	case c.Name == "IsNil":
		return term.When(m.isNil(subject.Args[0].Unboxed()))
	case c.Name == "Elem" || c.Name == "Indirect":
		return reflected(m.each(subject.Args[0], func(value *term.Term) *term.Term {
			if value.Kind == term.Box && value.Type.Kind == summary.Pointer {
				return term.Boxed(value.Type.Elem(), m.deref(value))
			}
			return value
		}))
	case c.Name == "Call":
		return m.reflectCall(c, subject.Args[0])
	}
	return m.follows(c)
}

var reflectKinds = map[summary.Kind]int64{summary.Bool: 1, summary.Array: 17, summary.Chan: 18, summary.Signature: 19, summary.Interface: 20, summary.Map: 21,
	summary.Pointer: 22, summary.Slice: 23, summary.String: 24, summary.Struct: 25}

func (m *Machine) reflectType(c *call, t *program.Type) *term.Term {
	sig, index := m.signature(t), c.arg(0)
	switch {
	case c.Name == "New":
		return term.New(term.Reflect, "", term.Boxed(program.PointerTo(t), pointerTo(m.newCell("", t, term.Nil))))
	case c.Name == "Elem" && t.Elem() != program.NoType:
		return typeValue(t.Elem())
	case c.Name == "Name":
		return term.Text(program.SymbolOf(t.Name).Name)
	case c.Name == "PkgPath":
		return term.Text(program.SymbolOf(t.Name).Package)
	case c.Name == "String":
		return term.Text(t.String())
	case c.Name == "Kind" && reflectKinds[t.Kind] != 0:
		return term.Number(reflectKinds[t.Kind], term.Exact)
	case c.Name == "NumIn" && sig != nil:
		return term.Number(int64(sig.Count), term.Measured)
	case c.Name == "In" && sig != nil && index.Constant() && int(index.Num) < sig.Count && index.Num >= 0:
		return typeValue(sig.Args[index.Num])
	}
	return nil
}

func (m *Machine) reflectCall(c *call, fn *term.Term) *term.Term {
	return m.split(m.callable(fn), func(one *term.Term) *term.Term {
		sig, args := signatureOf(one), m.elements(c.arg(0))
		if sig == nil || sig.Count != len(args) {
			return m.unfollowed(c, "a call through reflection, whose function the wiring does not show")
		}
		for i, arg := range args {
			if arg.Kind == term.Reflect {
				arg = arg.Args[0]
			}
			if args[i] = arg; !m.isInterface(sig.Params()[i]) {
				args[i] = m.each(arg, (*term.Term).Unboxed)
			}
		}
		m.forks = fn.Kind == term.Choice
		returned := m.apply(one, sig, args)
		results := make([]*term.Term, len(sig.Results()))
		for i, t := range sig.Results() {
			results[i] = term.New(term.Reflect, "", m.box(t, member(returned, i)))
		}
		return m.list(results...)
	})
}

// mapping is a variable that a function of the program's own fills from a query's rows by reflection.
type mapping struct {
	query  *Op
	target *term.Term
}

// noteMapping looks for a function that was given the reflected pointer and has itself run a query.
func (m *Machine) noteMapping(target *term.Term) {
	if target.Kind != term.Box || target.Args[0].Kind != term.Pointer {
		return
	}
	for f := m.frame; f != nil; f = f.caller {
		given := slices.ContainsFunc(f.args, func(arg *term.Term) bool { return arg.Hash == target.Hash })
		if given && f.query != nil {
			f.mapping = &mapping{f.query, target}
			return
		}
	}
}

// finishMapping fills the variable as a library's row mapper would have.
func (m *Machine) finishMapping(f *frame, results *term.Term) {
	if f.mapping == nil {
		return
	}
	succeeds := logic.True
	if types := f.fn.Signature().Results(); len(types) > 0 && types[len(types)-1].IsError() {
		succeeds = m.isNil(last(results))
	}
	m.under(succeeds, func() { m.scan(f.mapping.query, []*term.Term{f.mapping.target}) })
}
