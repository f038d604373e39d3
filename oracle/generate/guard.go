package generate

// guard is what the handler stores about an event. Its flow is the body of the function around the effect.
type guard struct {
	flow        func(*writer) string
	outsideOnly bool
}

var guardAxis = axis[guard]{"guard", []option[guard]{
	{"none", 3, guard{flow: unguarded}},
	{"inbox", 8, guard{flow: func(w *writer) string { return w.marked(w.inbox()) }}},
	{"status", 4, guard{flow: func(w *writer) string { return w.marked(w.statusColumn()) }}},
	{"ledger", 16, guard{flow: ledger, outsideOnly: true}},
}}

// scope says which of the guard and the effect are in a transaction.
type scope struct {
	guard, effect handle
	// commitsDuplicate is set where a duplicate commits, rather than rolls back.
	commitsDuplicate bool
}

var scopeAxis = axis[scope]{"tx", []option[scope]{
	{"none", 3, scope{guard: onPool, effect: onPool}},
	{"shared", 10, scope{guard: onTx, effect: onTx}},
	{"shared-commits-duplicate", 2, scope{guard: onTx, effect: onTx, commitsDuplicate: true}},
	{"guard-only", 1, scope{guard: onTx, effect: onPool}},
	{"effect-only", 1, scope{guard: onPool, effect: onTx}},
}}

func (s scope) open() bool { return s.guard == onTx || s.effect == onTx }

func (s scope) begin() string {
	if !s.open() {
		return ""
	}
	return lines("tx, err := h.db.BeginTx(ctx, nil)", block("if err != nil", "return err"), "defer tx.Rollback()")
}

func (s scope) finish() string {
	if s.open() {
		return "return tx.Commit()"
	}
	return skip
}

func (s scope) onDuplicate() string {
	if s.commitsDuplicate {
		return s.finish()
	}
	return skip
}

func unguarded(w *writer) string {
	s := scopeAxis.only(func(s scope) bool {
		return !s.open() || s.guard == onPool && !w.effect.outside()
	}).pick(w.chooser)
	return lines(s.begin(), w.work(s.effect, ""), s.finish())
}

// order is the sequence of a marker's steps and the work.
type order struct {
	checks, claimsLast bool
	// releases says when the claim is taken back, if ever.
	releases release
}

type release int

const (
	neverReleased release = iota
	releasedOnFailure
	releasedAlways
)

var orderAxis = axis[order]{"order", []option[order]{
	{"claim-work", 10, order{}},
	{"work-claim", 2, order{claimsLast: true}},
	{"check-work-claim", 4, order{checks: true, claimsLast: true}},
	{"check-claim-work", 3, order{checks: true}},
	{"claim-work-undo", 1, order{releases: releasedOnFailure}},
	{"lock", 1, order{releases: releasedAlways}},
}}

// marked guards the work with an inbox row or a status column.
func (w *writer) marked(m marker) string {
	w.usesKey = true
	sequence := orderAxis.pick(w.chooser)
	claim := testAxis.pick(w.chooser)(m)
	s := scopeAxis.only(func(s scope) bool {
		return (sequence.releases == neverReleased || s.guard == onPool) &&
			(!w.effect.outside() || s.guard == s.effect) &&
			(!s.commitsDuplicate || sequence.checks || claim.result != "")
	}).pick(w.chooser)
	policy := errorAxis.pick(w.chooser)
	unlessSeen := func(o operation, rest string) string {
		if o.result != "" {
			rest = w.branch(o.repeat(), s.onDuplicate(), rest)
		}
		return lines(w.consult(o, s.guard, policy), rest)
	}

	var deferred, cleanup string
	if sequence.releases != neverReleased {
		cleanup = ifFails(w.call(keyed("release", mustExecute(m.release, "key")), s.guard), `log.Printf("release: %v", err)`)
	}
	if sequence.releases == releasedAlways {
		deferred, cleanup = block("defer func()", cleanup)+"()", ""
	}
	work := lines(deferred, w.work(s.effect, cleanup))
	var flow string
	if sequence.claimsLast {
		flow = lines(work, unlessSeen(claim, s.finish()))
	} else {
		flow = unlessSeen(claim, lines(work, s.finish()))
	}
	if sequence.checks {
		flow = unlessSeen(m.check(w), flow)
	}
	return lines(s.begin(), flow)
}
