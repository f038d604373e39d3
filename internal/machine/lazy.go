package machine

import (
	"slices"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// A container of dependencies makes each on first use. Where some route has made it, a delivery
// is given that one: opening the database and migrating it again is no part of the delivery.

// lazyField returns the field that a getter tests, fills and has the type of, or "".
func lazyField(fn *program.Func) string {
	sig := fn.Signature()
	if fn.Receiver() == nil || len(sig.Results()) != 1 || slices.ContainsFunc(sig.Params(), func(t *program.Type) bool { return !t.IsContext() }) {
		return ""
	}
	result := sig.Results()[0]
	if result.Kind != summary.Pointer && result.Kind != summary.Interface || result.IsError() {
		return ""
	}
	// fields holds the receiver's field that a register addresses or has loaded.
	fields, tested := map[summary.Operand]string{}, ""
	for _, block := range fn.Body().Blocks {
		for _, in := range block.Instrs {
			switch {
			case in.Op == summary.FieldAddr && in.Args[0] == 0 && fn.Package.Types()[in.Type].Hash == result.Hash:
				fields[summary.Operand(in.Register)] = fn.Package.Names[in.Name]
			case in.Op == summary.Load && fields[in.Args[0]] != "":
				fields[summary.Operand(in.Register)] = fields[in.Args[0]]
			case in.Op == summary.Binary && in.Args[1] < 0 && tested == "":
				tested = fields[in.Args[0]]
			case in.Op == summary.Store && tested != "" && fields[in.Args[0]] == tested:
				return tested
			}
		}
	}
	return ""
}

// alreadyMade returns what a lazy getter of a wired object has kept, or nil.
func (m *Machine) alreadyMade(a activation, use *usage) *term.Term {
	if m.run == nil || use.lazy == "" || len(a.args) == 0 {
		return nil
	}
	owner := m.nonNil(m.narrow(a.args[0]))
	if owner.Kind != term.Pointer || !m.wired(owner.Cell) || fieldNamed(owner.Cell, use.lazy) == nil {
		return nil
	}
	kept := fieldNamed(owner.Cell, use.lazy).Value
	var elsewhere *term.Term
	for when, value := range kept.Alts {
		if value.Kind != term.Zero && m.logic.Meets(when, m.pc) {
			return m.nonNil(m.narrow(kept))
		} else if value.Kind != term.Zero {
			elsewhere = value
		}
	}
	return elsewhere
}
