package summary

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// layout is a function's blocks in the order of Body, with its natural loops.
type layout struct {
	order []*ssa.BasicBlock
	// The rest is indexed by SSA's own block index.
	position []int32
	// header is the head of the innermost loop that holds a block, or nil; a header is its own.
	header []*ssa.BasicBlock
	// outer is the head of the loop around a header's.
	outer []*ssa.BasicBlock
	end   []int32
}

func layOut(fn *ssa.Function) *layout {
	n := len(fn.Blocks)
	l := &layout{position: make([]int32, n), end: make([]int32, n), header: make([]*ssa.BasicBlock, n), outer: make([]*ssa.BasicBlock, n)}
	var postorder []*ssa.BasicBlock
	seen := make([]bool, n)
	var visit func(*ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		seen[b.Index] = true
		for _, next := range slices.Backward(b.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		postorder = append(postorder, b)
	}
	visit(fn.Blocks[0])
	for _, b := range postorder {
		l.findLoop(b)
	}

	members := map[*ssa.BasicBlock][]*ssa.BasicBlock{}
	for _, b := range slices.Backward(postorder) {
		owner := l.header[b.Index]
		if owner == b {
			owner = l.outer[b.Index]
		}
		members[owner] = append(members[owner], b)
	}
	var emit func(owner *ssa.BasicBlock)
	emit = func(owner *ssa.BasicBlock) {
		for _, b := range members[owner] {
			l.position[b.Index] = int32(len(l.order))
			l.order = append(l.order, b)
			if l.header[b.Index] == b {
				emit(b)
				l.end[b.Index] = int32(len(l.order))
			}
		}
	}
	emit(nil)
	return l
}

// findLoop collects the loop that head heads, if any. Inner loops have been found already.
func (l *layout) findLoop(head *ssa.BasicBlock) {
	var work []*ssa.BasicBlock
	for _, pred := range head.Preds {
		if head.Dominates(pred) {
			l.header[head.Index] = head
			work = append(work, pred)
		}
	}
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if l.header[b.Index] == nil {
			l.header[b.Index] = head
			work = append(work, b.Preds...)
			continue
		}
		top := l.header[b.Index]
		for l.outer[top.Index] != nil {
			top = l.outer[top.Index]
		}
		if top != head {
			l.outer[top.Index] = head
			work = append(work, top.Preds...)
		}
	}
}

func (l *layout) holds(head, b *ssa.BasicBlock) bool {
	return l.position[head.Index] <= l.position[b.Index] && l.position[b.Index] < l.end[head.Index]
}

// describe says how the loop under head counts and ends.
func (l *layout) describe(head *ssa.BasicBlock) Loop {
	loop := Loop{End: l.end[head.Index], DoneBlock: -1, Pages: slices.ContainsFunc(head.Instrs, isOffset)}
	for _, b := range l.order[l.position[head.Index]:loop.End] {
		for i, next := range b.Succs {
			if l.holds(head, next) {
				continue
			}
			if testsCounter(b, head) {
				loop.Bounded = true
				loop.Counted = loop.Counted || b == head && onlyComputes(head)
			}
			if loop.DoneBlock < 0 && (endsLoop(next) || b == head && !strings.HasSuffix(head.Comment, ".body")) {
				loop.DoneBlock, loop.DoneEdge = l.position[b.Index], int32(i)
			}
		}
	}
	return loop
}

func endsLoop(b *ssa.BasicBlock) bool {
	return b.Comment == "for.done" || strings.HasPrefix(b.Comment, "range") && strings.HasSuffix(b.Comment, ".done")
}

// isOffset reports whether a variable of a loop grows by a length and is an argument of some call.
func isOffset(in ssa.Instruction) bool {
	phi, ok := in.(*ssa.Phi)
	return ok && isArgument(phi) && slices.ContainsFunc(phi.Edges, func(edge ssa.Value) bool {
		sum, ok := edge.(*ssa.BinOp)
		return ok && sum.Op == token.ADD && sum.X == phi && isLength(sum.Y)
	})
}

func isLength(value ssa.Value) bool {
	switch value := value.(type) {
	case *ssa.Convert:
		return isLength(value.X)
	case *ssa.Call:
		builtin, ok := value.Call.Value.(*ssa.Builtin)
		return ok && builtin.Name() == "len"
	}
	return false
}

func isArgument(value ssa.Value) bool {
	return slices.ContainsFunc(*value.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Convert:
			return isArgument(user)
		case *ssa.Call, *ssa.MakeInterface, *ssa.Store: // the last two fill variadic arguments and options
			return true
		}
		return false
	})
}

func onlyComputes(b *ssa.BasicBlock) bool {
	return !slices.ContainsFunc(b.Instrs, func(in ssa.Instruction) bool {
		call, ok := in.(*ssa.Call)
		if !ok {
			return false
		}
		_, builtin := call.Call.Value.(*ssa.Builtin)
		return !builtin
	})
}

func testsCounter(b, head *ssa.BasicBlock) bool {
	branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If)
	if !ok {
		return false
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	return ok && slices.ContainsFunc([]ssa.Value{test.X, test.Y}, func(operand ssa.Value) bool {
		phi, ok := unstep(operand).(*ssa.Phi)
		return ok && phi.Block() == head && counts(phi)
	})
}

// unstep returns x of "x + constant" or "x - constant", and any other value as it is.
func unstep(v ssa.Value) ssa.Value {
	if step, ok := v.(*ssa.BinOp); ok && (step.Op == token.ADD || step.Op == token.SUB) && kindOf(v.Type()) == Int {
		if _, ok := step.Y.(*ssa.Const); ok {
			return step.X
		}
	}
	return v
}

func counts(phi *ssa.Phi) bool {
	return slices.ContainsFunc(phi.Edges, func(edge ssa.Value) bool { return edge != phi && unstep(edge) == phi })
}
