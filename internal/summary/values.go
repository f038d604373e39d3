package summary

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// fromContext reports whether a function value is one that cancels a context, and so runs none of the program's code.
func fromContext(fn ssa.Value) bool {
	return fn.Type().String() == "context.CancelFunc"
}

// answersParent reports whether a goroutine's channel is one that the function which starts it has made.
func answersParent(channel ssa.Value) bool {
	load, _ := channel.(*ssa.UnOp)
	if load == nil {
		return false
	}
	free, _ := load.X.(*ssa.FreeVar)
	if free == nil || free.Parent().Referrers() == nil || len(*free.Parent().Referrers()) != 1 {
		return false
	}
	closure, _ := (*free.Parent().Referrers())[0].(*ssa.MakeClosure)
	if closure == nil || len(*closure.Referrers()) != 1 {
		return false
	}
	_, started := (*closure.Referrers())[0].(*ssa.Go)
	variable, _ := closure.Bindings[slices.Index(free.Parent().FreeVars, free)].(*ssa.Alloc)
	return started && variable != nil && slices.ContainsFunc(*variable.Referrers(), func(use ssa.Instruction) bool {
		store, _ := use.(*ssa.Store)
		if store == nil {
			return false
		}
		_, made := store.Val.(*ssa.MakeChan)
		return made
	})
}

// addsToField reports whether a store may give a field its own value with something added.
func addsToField(store *ssa.Store) bool {
	_, field := store.Addr.(*ssa.FieldAddr)
	basic, _ := store.Val.Type().Underlying().(*types.Basic)
	switch value := store.Val.(type) {
	case *ssa.BinOp:
		return field && basic != nil && basic.Info()&types.IsNumeric != 0
	case *ssa.Call:
		return field && (basic == nil || basic.Info()&types.IsNumeric != 0) && slices.ContainsFunc(value.Call.Args, func(arg ssa.Value) bool {
			return types.Identical(arg.Type(), value.Type())
		})
	}
	return false
}
