package writepath

import (
	"slices"

	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
)

// Temporal retries an activity for ever, unless the workflow that starts it says otherwise.

const temporalWorkflows = "go.temporal.io/sdk/workflow"

// singleAttempts tells, for each name that a workflow mentions, whether all those workflows give their activities one attempt.
// Temporal itself finds an activity by its bare name.
func singleAttempts(prog *program.Program) map[string]bool {
	single := map[string]bool{}
	for _, pkg := range prog.Packages {
		for _, fn := range pkg.Funcs {
			if !slices.ContainsFunc(fn.Uses, func(use int32) bool { return isWorkflowCall(pkg.Callees()[use], "ExecuteActivity") }) {
				continue
			}
			once := allowsOneAttempt(fn)
			note := func(name string) {
				earlier, mentioned := single[name]
				single[name] = once && (earlier || !mentioned)
			}
			for _, use := range fn.Uses {
				note(pkg.Callees()[use].Name)
			}
			for _, text := range fn.Texts {
				note(pkg.Consts[text].Text)
			}
		}
	}
	return single
}

func isWorkflowCall(callee *program.Callee, name string) bool {
	return callee.Package == temporalWorkflows && callee.Name == name
}

// allowsOneAttempt reports whether each set of options that a workflow applies has a MaximumAttempts of one.
func allowsOneAttempt(fn *program.Func) bool {
	pkg, limits := fn.Package, map[summary.Operand]bool{}
	applied, single := 0, 0
	for _, block := range fn.Body().Blocks {
		for _, in := range block.Instrs {
			switch {
			case in.Op == summary.FieldAddr && pkg.Names[in.Name] == "MaximumAttempts":
				limits[summary.Operand(in.Register)] = true
			case in.Op == summary.Store && limits[in.Args[0]]:
				if in.Args[1] >= 0 || pkg.Consts[^in.Args[1]].Number != 1 {
					return false
				}
				single++
			case in.Op == summary.Call && in.Args[0] < 0 && pkg.Consts[^in.Args[0]].Kind == summary.FuncValue:
				callee := pkg.Callees()[pkg.Consts[^in.Args[0]].Number]
				if isWorkflowCall(callee, "ExecuteActivity") && applied == 0 {
					return false // under its caller's options
				} else if isWorkflowCall(callee, "WithActivityOptions") || isWorkflowCall(callee, "WithRetryPolicy") {
					applied++
				}
			}
		}
	}
	return single >= applied
}
