package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

func (m *Machine) isInterface(t *program.Type) bool {
	return t.Kind == summary.Interface || t.Kind == summary.TypeParam
}

// box puts a value in an interface. Of one that is in an interface already, only a library's
// interface type is worth remembering: it says whose methods the value has.
func (m *Machine) box(t *program.Type, value *term.Term) *term.Term {
	if !m.isInterface(t) {
		return term.Boxed(t, value)
	}
	if t.Symbol().Package == "" || m.prog.Owns(t) || t.IsContext() {
		return value
	}
	return m.each(value, func(value *term.Term) *term.Term {
		if value.Opaque() {
			return term.Boxed(t, value)
		}
		return value
	})
}

func typeValue(t *program.Type) *term.Term { return term.Seal(&term.Term{Kind: term.TypeOf, Type: t}) }

// hasType returns the condition under which an opaque interface value holds a t.
func (m *Machine) hasType(value *term.Term, t *program.Type) logic.Cond {
	return m.test(Equal, term.New(term.Apply, "type", value), typeValue(t))
}

// assert is a type assertion.
func (m *Machine) assert(value *term.Term, t *program.Type) (*term.Term, logic.Cond) {
	var alts []term.Alt
	var holds logic.Cond
	for when, value := range value.Alts {
		if result, is := m.assertOne(value, t); is != logic.False {
			is = m.and(when, is)
			alts, holds = append(alts, term.Alt{When: is, Value: result}), m.or(holds, is)
		}
	}
	if holds == logic.False && value.Kind != term.Zero && t.Kind != summary.Bool && t.Kind != summary.String {
		// Where the code goes on all the same, it must not go on with a nil that it never had.
		return m.unknown("a failed type assertion"), holds
	}
	if len(alts) == 1 && t.Kind != summary.Bool && t.Kind != summary.String && t.Kind != summary.Pointer {
		return alts[0].Value, holds
	}
	return m.merge(append(alts, term.Alt{When: holds.Not(), Value: term.Nil})), holds
}

func (m *Machine) assertOne(value *term.Term, t *program.Type) (*term.Term, logic.Cond) {
	toInterface := m.isInterface(t)
	switch {
	case value.Kind == term.Zero:
		return nil, logic.False
	case t.IsAny() || t.Kind == summary.TypeParam:
		return value, m.isNil(value).Not()
	case value.Kind == term.Failure:
		return value, m.failureIs(value, t.Symbol(), typeValue(t))
	case value.Kind == term.Error && value.Text == anyOf:
		return m.assert(value.Args[0], t)
	case value.Kind == term.Error:
		return value, logic.Of(t.IsError())
	case value.Kind == term.Box && m.isInterface(value.Type):
		if toInterface && !slices.ContainsFunc(t.Methods, func(name string) bool { return !slices.Contains(value.Type.Methods, name) }) {
			return value, logic.True
		}
		return m.assertOne(value.Args[0], t)
	case value.Kind == term.Box && !toInterface:
		return value.Args[0], logic.Of(value.Type.Hash == t.Hash)
	case value.Kind == term.Box && (m.prog.Owns(value.Type) || value.Type.Symbol().Package == ""):
		return value, logic.Of(m.prog.Implements(value.Type, t))
	case value.Kind == term.Box && (m.prog.Implements(value.Type, t) || value.Args[0].Kind == term.Handle):
		return value, logic.True
	case value.Kind == term.Handle || value.Kind == term.Flag:
		return value, logic.True
	case value.Kind == term.Call && value.Callee.Name == "Value" && isTransaction(t):
		// No library puts a transaction under the program's own context key.
		return nil, logic.False
	case value.Kind == term.Call && value.Callee.Name == "Value" && m.run != nil && m.wiring.services[t.Hash] != nil:
		// Middleware that a library runs has put the program's service in the context.
		return m.wiring.services[t.Hash], logic.True
	case value.Kind == term.Call && value.Type != nil && value.Type.IsError() && m.prog.Owns(t) && !toInterface:
		return nil, logic.False
	case toInterface:
		return value, m.and(m.isNil(value.Unboxed()).Not(), m.test(Truth, term.New(term.Apply, "implements", value, typeValue(t)), term.Nil))
	case !value.Opaque():
		return value, logic.True
	case value.Kind == term.Column && m.op(value) != nil && m.op(value).Access.Store.Kind == Memory:
		return value, logic.True
	}
	return value, m.and(m.isNil(value).Not(), m.hasType(value, t))
}

// noteObject remembers the first object that the wiring makes of each struct that has dependencies.
func (m *Machine) noteObject(object *term.Term) *term.Term {
	t := object.Cell.Type
	if m.run == nil && t.Kind == summary.Struct && m.prog.Owns(t) &&
		slices.ContainsFunc(m.structFields(t), func(f program.Field) bool { return f.Type.Kind == summary.Interface && m.prog.Owns(f.Type) }) {
		if key := program.PointerTo(t).Hash; m.wiring.services[key] == nil {
			m.wiring.services[key] = object
		}
	}
	return object
}

func isTransaction(t *program.Type) bool {
	return t.Symbol().Name == "Tx" || slices.Contains(t.Methods, "Commit")
}

// signature returns the unnamed signature of a function type, or nil.
func (m *Machine) signature(t *program.Type) *program.Type {
	if t = m.prog.Underlying(t); t.Kind == summary.Signature && t.Name == "" {
		return t
	}
	return nil
}

// signatureOf returns the signature of a function value that is known, or nil.
func signatureOf(fn *term.Term) *program.Type {
	switch fn = fn.Unboxed(); fn.Kind {
	case term.Func:
		return fn.Callee.Sig.With(fn.TypeArgs)
	case term.Bound:
		return fn.Callee.Sig.With(fn.Type.Base().Args)
	case term.Choice:
		for _, alt := range fn.Args {
			if sig := signatureOf(alt); sig != nil {
				return sig
			}
		}
	}
	return nil
}

// structFields returns the fields of a struct type whose definition is known, or of a pointer to one.
func (m *Machine) structFields(t *program.Type) []program.Field {
	if t == nil {
		return nil
	}
	return m.prog.Underlying(t.Base()).Fields
}
